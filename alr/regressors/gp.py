"""A mixture of Gaussian processes that needs no tuning."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from alr.data.censoring import Range, check_censored_labels, without_limit_signs
from alr.data.pool import Pool
from alr.data.validation import check_level, check_same_order
from alr.errors import InputError
from alr.gp.fit import STEPS, GPFit
from alr.gp.prior import Hyperprior, updated
from alr.numerics.compiled import Floats, Ints
from alr.parameters import integer
from alr.regressors.base import Regressor
from alr.regressors.fits import TrainingSets


class GPFits(NamedTuple):
    """One fit for each training set."""

    fits: list[GPFit]

    def predict(self, query: Pool) -> Floats:
        return np.array([fit.posterior.mean(query.X) for fit in self.fits])

    def intervals(self, query: Pool, level: float) -> list[Floats]:
        return [fit.posterior.interval(query.X, level) for fit in self.fits]


@dataclass(eq=False, repr=False)
class GP(Regressor):
    """The mean of many Gaussian processes, drawn by how well they explain the labels.

    They differ in how linear, smooth and noisy they are, in which columns matter, and in how the
    features are transformed and the labels warped. docs/modern.md states the method.

    Parameters
    ----------
    prior : dict, default=None
        Changes to the hyperparameters' prior, by the names in docs/modern.md. A number fixes one,
        and a dict changes its distribution, as in `{"length": 2, "noise": {"median": 0.3}}`.
    n_steps : int, default=1200
        The length of the Markov chain. It is doubled for up to 30 labels, and cut down to a
        quarter for the largest problems.
    discount_lone_labels : bool, default=True
        Whether to leave out a label that lies far from every other, and from what those predict.

    Attributes
    ----------
    posterior_ : alr.gp.Posterior
        The mean, variance and covariance of the target at any rows.
    discounted_ : ndarray of int
        The positions in `y` of the labels that were left out.
    target_range_ : (low, high)
        The range that the estimates keep to, as stated or guessed. An open end is infinite.

    References
    ----------
    .. [1] Rasmussen and Williams, "Gaussian Processes for Machine Learning", MIT Press, 2006.

    Examples
    --------
    >>> pool = np.arange(10.0)[:, None]
    >>> model = GP().fit(pool[[0, 2, 4, 7, 9]], [1.1, 4.9, 9.2, 14.8, 19.1], pool=pool)
    >>> estimates, deviations = model.predict([[5.0]], return_std=True)
    >>> estimates.round(), bool(0.1 < deviations[0] < 2)
    (array([11.]), True)
    >>> low, high = model.predict_interval([[5.0]])
    >>> bool(8 < low[0] < 11 < high[0] < 14)
    True
    """

    prior: Mapping[str, Any] | None = None
    n_steps: int = integer(STEPS)
    discount_lone_labels: bool = True
    fits_: GPFits = field(init=False, repr=False, compare=False)

    def check_parameters(self) -> None:
        super().check_parameters()
        self._prior()

    def fit_many(self, pool: Pool, sets: TrainingSets) -> GPFits:
        # The default sampler has made these very fits, to choose its rows.
        fit = GPFit.by_default if self.get_params() == GP().get_params() else self._fit
        return GPFits([fit(pool, pool.X[rows], y) for rows, y in sets.each()])

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        pool: ArrayLike | Pool | None = None,
        *,
        censored: ArrayLike | None = None,
        target_range: Any = None,
    ) -> Self:
        """Draw the hyperparameters, and condition on the labels.

        Parameters
        ----------
        X : array-like of shape (n_labels, n_features)
            The labelled rows.
        y : array-like of shape (n_labels,)
            Their labels. Text such as "<20" or ">500" is a limit.
        pool : array-like of shape (n_rows, n_features), default=None
            All rows, with or without a label, from which the input transforms are learnt. By
            default that is `X`.
        censored : array-like of shape (n_labels,), default=None
            The limits in numbers: -1 where the true value is below `y`, 1 where above, else 0.
        target_range : (low, high), default=None
            The values that the target can have, with None for an open end. By default the
            labels may suggest a bound at 0, 1 or 100, and `(None, None)` rules that out.

        Returns
        -------
        GP
            The fitted model.
        """
        self.check_parameters()
        check_same_order(X, y)
        check_same_order(X, censored, "censored")
        features, numbers = self._validated(X, without_limit_signs(y)[0])
        labels, sides = check_censored_labels(y, len(numbers), censored)
        (ends := Range.of(target_range)).check(labels)
        stated = None if target_range is None else ends
        fit = self._fit(self._pool(pool, X, features), features, labels.copy(), sides, stated)
        self.fits_ = GPFits([fit])
        self.posterior_, self.discounted_ = fit.posterior, fit.discounted
        self.target_range_ = fit.posterior.target_range
        return self

    def predict(self, X: ArrayLike, return_std: bool = False) -> Any:
        """Estimate the target.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The rows.
        return_std : bool, default=False
            Whether to return the standard deviations too.

        Returns
        -------
        estimates : ndarray of shape (n_rows,)
            The posterior means.
        deviations : ndarray of shape (n_rows,)
            With `return_std`, the standard deviation of a new measurement of each row.
        """
        rows = self._query(X).X
        estimates = self.posterior_.mean(rows)
        if return_std:
            return estimates, np.sqrt(self.posterior_.variance(rows, noise=True))
        return estimates

    def predict_interval(self, X: ArrayLike, level: float = 0.9) -> tuple[Floats, Floats]:
        """Give an interval for a new measurement of each row, which follows any skew.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The rows.
        level : float, default=0.9
            The probability that a measurement lies inside.

        Returns
        -------
        low : ndarray of shape (n_rows,)
            The lower bounds.
        high : ndarray of shape (n_rows,)
            The upper bounds.
        """
        return self.predict_with_interval(X, level)[1:]

    def predict_with_interval(
        self, X: ArrayLike, level: float = 0.9
    ) -> tuple[Floats, Floats, Floats]:
        """Do `predict` and `predict_interval` in one pass.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The rows.
        level : float, default=0.9
            The probability that a measurement lies inside.

        Returns
        -------
        estimates : ndarray of shape (n_rows,)
            The posterior means.
        low, high : ndarray of shape (n_rows,)
            The bounds.
        """
        rows = self._query(X).X
        estimates, low, high = self.posterior_.interval(rows, check_level(level))
        return estimates, low, high

    def wild_cells(self, X: ArrayLike) -> tuple[Ints, Ints]:
        """Find the cells that lie too far from the rest of their column to be taken as they are.

        The model does not assume that the other rows' trend reaches them, but intervals allow it.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The rows.

        Returns
        -------
        rows : ndarray of int
            The row of each such cell.
        columns : ndarray of int
            Its column.
        """
        rows = self._query(X).X
        return self.posterior_.space.wild.moved(rows)

    def leave_one_out(self) -> Floats:
        """Estimate each fitted row by a model that never saw its label.

        Returns
        -------
        ndarray of shape (n_labels,)
            Rows with equal features are left out together. If all are equal, it is NaN.
        """
        check_is_fitted(self)
        if len(self.fits_.fits[0].y) < 2:
            raise InputError("Leaving one out needs at least 2 labelled rows.")
        return self.fits_.fits[0].leave_one_out()

    def _prior(self) -> Hyperprior:
        return updated(Hyperprior(), self.prior or {})

    def _fit(
        self,
        pool: Pool,
        X: Floats,
        y: Floats,
        sides: Ints | None = None,
        target_range: Range | None = None,
    ) -> GPFit:
        discount = bool(self.discount_lone_labels)
        return GPFit(pool, X, y, self._prior(), self.n_steps, discount, sides, target_range)
