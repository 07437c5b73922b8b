"""An estimate for every row, from the few that have a label."""

import warnings
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from alr.api import defaults
from alr.api.inputs import method, read_inputs
from alr.data.pool import Labels, Pool
from alr.data.replicates import conditions
from alr.data.scaling import Scaling
from alr.data.seeds import Seeds
from alr.errors import InputError
from alr.numerics.arrays import Floats, Ints
from alr.parameters import check_parameters
from alr.regressors.adaptor import Wrapped, as_learner, fitted_estimator, holds_pipeline
from alr.regressors.fits import Learner, TrainingSets
from alr.tables.wording import row_list

_MOST_SINGLE_FOLDS = 100  # with more conditions, each fit leaves out a tenth of them
_FOLDS = 10


class Estimate(NamedTuple):
    """Estimates for all rows, and how far to trust them.

    A condition is a set of labelled rows with equal features, which are held out together. The
    errors are NaN if there is only one.

    Attributes
    ----------
    values : ndarray of shape (n_rows,)
        The estimates.
    low, high : ndarray of shape (n_rows,) or None
        The interval's ends, if the regressor gives one.
    error : float
        The RMSE on all labelled rows, each estimated without the labels of its condition.
    error_of_mean : float
        The same for the mean of the other conditions' labels.
    folds : int
        As many as there are conditions, unless a tenth of them was held out at a time.
    conditions : int
        How many different conditions have a label.
    misses : ndarray of shape (n_labels,)
        For each labelled row in turn, its held-out estimate less its label.
    discounted : ndarray of int
        The rows whose label the model took for a mistake, and left out.
    error_without_discounted, error_of_mean_without_discounted : float
        The two errors on the other labels alone.
    """

    values: Floats
    low: Floats | None
    high: Floats | None
    error: float
    error_of_mean: float
    folds: int
    conditions: int
    misses: Floats
    discounted: Ints
    error_without_discounted: float
    error_of_mean_without_discounted: float


def predict(X: Any, y: ArrayLike, regressor: Any = defaults.REGRESSOR) -> Floats:
    """One estimate for each row of `X`, labelled or not.

    `X` is as for `select`, and `y` is NaN where a row has no label. `regressor` is a name or
    any scikit-learn regressor, which is left unchanged. A warning names any label that the model
    takes for a mistake.

    >>> import alr
    >>> nan = float("nan")
    >>> alr.predict([[1], [2], [3], [4], [5]], [10, nan, 30, nan, 50], "ridge").round()
    array([11., 20., 30., 40., 49.])
    """
    features, labels, names = read_inputs(X, y)
    fit = _Fit(features, labels, regressor, names if hasattr(X, "columns") else None)
    _warn_of(fit.discounted)
    return fit.values()


def estimate(
    X: Any,
    y: ArrayLike,
    regressor: Any = defaults.REGRESSOR,
    level: float = defaults.INTERVAL_LEVEL,
) -> Estimate:
    """As `predict`, with an interval for each row and the leave-one-out error.

    >>> import alr
    >>> nan = float("nan")
    >>> result = alr.estimate([[1], [2], [3], [4], [5], [6]], [11, 19, nan, 41, 49, 62])
    >>> bool(result.low[2] < 30 < result.high[2]), result.error < result.error_of_mean
    (True, True)
    """
    features, labels, names = read_inputs(X, y)
    columns = names if hasattr(X, "columns") else None
    result = estimate_rows(features, labels, regressor, level, columns)
    _warn_of(result.discounted)
    return result


def estimate_rows(
    X: Floats, y: Floats, regressor: Any, level: float, columns: list[str] | None = None
) -> Estimate:
    """`estimate` for encoded features, which it scales in place."""
    if not 0 < level < 1:
        raise InputError(f"level must lie between 0 and 1, not {level!r}.")
    fit = _Fit(X, y, regressor, columns)
    labels, condition = fit.labels.values, fit.conditions
    count = folds = int(condition.max()) + 1
    if fit.model is None:
        folds = count if count <= _MOST_SINGLE_FOLDS else _FOLDS
        bounded, misses = (fit.values(), None, None), fit.cross_validated(folds) - labels
    else:
        bounded = fit.model.predict_with_interval(fit.pool.X, level)
        misses = fit.model.leave_one_out() - labels
    used = ~np.isin(fit.labels.rows, fit.discounted)
    return Estimate(
        *bounded,
        _rms(misses),
        _error_of_mean(labels, condition),
        folds,
        count,
        misses,
        fit.discounted,
        _rms(misses[used]),
        _error_of_mean(labels[used], condition[used]),
    )


class _Fit:
    """A regressor on a table's labels. A pipeline gets unscaled columns, named if `columns` are."""

    def __init__(self, X: Floats, y: Floats, regressor: Any, columns: list[str] | None) -> None:
        self.labels = Labels.of(y)
        if len(self.labels.rows) < 2:
            raise InputError(
                f"Estimates need at least 2 labelled rows, not {len(self.labels.rows)}."
            )
        regressor = method("regressor", regressor)
        self.learner: Learner = as_learner(regressor)
        check_parameters(self.learner)
        scaling = Scaling.of(X)
        self.conditions = conditions(scaling.apply(X[self.labels.rows]))
        if isinstance(self.learner, Wrapped) and holds_pipeline(regressor):
            np.copyto(X, scaling.mean, where=np.isnan(X))
            self.learner = Wrapped(regressor, columns)
        else:
            scaling.apply(X, in_place=True)
        self.pool = Pool(X, Seeds.of(0))
        self.model = None
        if hasattr(self.learner, "predict_with_interval"):
            self.model = fitted_estimator(self.learner, self.pool, *self.labels)
        self.discounted = self.labels.rows[getattr(self.model, "discounted_", [])]

    def values(self) -> Floats:
        if self.model is not None:
            return self.model.predict(self.pool.X)
        fits = self.learner.fit_many(self.pool, TrainingSets.single(*self.labels))
        return fits.predict(self.pool)[0]

    def cross_validated(self, folds: int) -> Floats:
        pool, rows = self.pool, self.labels.rows
        if folds < 2:
            return np.full(len(rows), np.nan)
        shuffled = pool.seeds.stream("folds").permutation(self.conditions.max() + 1)
        fold_of = shuffled[self.conditions] % folds
        others = [rows[fold_of != fold] for fold in range(folds)]
        fits = self.learner.fit_many(
            pool, TrainingSets.of(others, self.labels.as_vector(len(pool)))
        )
        return fits.predict(Pool(pool.X[rows], pool.seeds))[fold_of, np.arange(len(rows))]


def _warn_of(discounted: Ints) -> None:
    if len(discounted):
        warnings.warn(
            f"The model leaves out y at {row_list(discounted)}: far from every other label, and "
            "from what those predict. Labels that agree with each other always count.",
            stacklevel=3,
        )


def _error_of_mean(labels: Floats, condition: Ints) -> float:
    others = len(labels) - np.bincount(condition)[condition]
    if not others.all():
        return np.nan
    offsets = labels - labels.mean()
    return _rms(np.bincount(condition, offsets)[condition] / others + offsets)


def _rms(errors: Floats) -> float:
    return float(np.sqrt(np.mean(errors**2)))
