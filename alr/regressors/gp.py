"""A mixture of Gaussian processes that needs no tuning."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from alr.data.pool import Pool
from alr.data.seeds import Seeds
from alr.data.validation import check_features, check_labels
from alr.errors import InputError
from alr.numerics.compiled import Floats
from alr.regressors.base import Regressor
from alr.regressors.fits import TrainingSets
from alr.regressors.gp_fit import Fit


class Mixtures(NamedTuple):
    """One mixture for each training set."""

    fits: list[Fit]

    def predict(self, query: Pool) -> Floats:
        return np.array([fit.mixture.predict(query.X) for fit in self.fits])


class GP(Regressor):
    """The mean of many Gaussian processes, drawn by how well they explain the labels.

    They differ in how linear, smooth and noisy they are, in which columns matter, and in the
    scales of the features and of the labels. docs/modern.md states the method.

    Attributes
    ----------
    discounted_ : ndarray of int
        Positions in `y` of the labels that the model leaves out: each lies far from every other
        label, and from what the others predict for its row.

    Examples
    --------
    >>> pool = np.arange(10.0)[:, None]
    >>> model = GP().fit(pool[[0, 2, 4, 7, 9]], [1.1, 4.9, 9.2, 14.8, 19.1], pool=pool)
    >>> model.predict([[5.0]]).round()
    array([11.])
    >>> low, high = model.predict_interval([[5.0]])
    >>> bool(8 < low[0] < 11 < high[0] < 14)
    True
    >>> bool(abs(model.leave_one_out()[2] - 9) < 1)
    True
    """

    def fit_many(self, pool: Pool, sets: TrainingSets) -> Mixtures:
        parts = [(pool.X[sets.rows[part]], sets.targets[part]) for part in sets.slices()]
        return Mixtures([Fit(pool, X, y) for X, y in parts])

    def fit(self, X: ArrayLike, y: ArrayLike, pool: ArrayLike | None = None) -> Self:
        """Fit on labelled rows. `pool` holds the features of all rows, with or without a label."""
        features, labels = self._validated(X, y)
        rows = check_features(features if pool is None else pool)
        if rows.shape[1] != features.shape[1]:
            raise InputError(f"pool has {rows.shape[1]} columns, but X has {features.shape[1]}.")
        labels = check_labels(labels, len(features)).copy()
        self.fit_ = Fit(Pool(rows, Seeds.of(0)), features, labels)
        self.fits_ = Mixtures([self.fit_])
        self.discounted_ = self.fit_.discounted
        return self

    def predict_interval(self, X: ArrayLike, level: float = 0.9) -> tuple[Floats, Floats]:
        """The bounds between which a label of each row lies with probability `level`."""
        return self.predict_with_interval(X, level)[1:]

    def predict_with_interval(
        self, X: ArrayLike, level: float = 0.9
    ) -> tuple[Floats, Floats, Floats]:
        """`predict` and `predict_interval` in one pass: estimates, lower and upper bounds."""
        if not 0 < level < 1:
            raise InputError(f"level must lie between 0 and 1, not {level!r}.")
        query = self._query(X)
        estimates, low, high = self.fit_.mixture.bounded(query.X, level)
        return estimates, low, high

    def leave_one_out(self) -> Floats:
        """For each fitted row, the estimate of a model that never saw its label.

        Rows with equal features are left out together. If all are equal, the estimates are NaN.
        """
        check_is_fitted(self)
        if len(self.fit_.y) < 2:
            raise InputError("Leaving one out needs at least 2 labelled rows.")
        return self.fit_.leave_one_out()
