"""An estimate for every row, from the few that have a label."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from alr.api import defaults
from alr.api.inputs import method, standardised
from alr.data.frames import encode_rows
from alr.data.pool import Labels, Pool
from alr.data.seeds import Seeds
from alr.data.validation import check_labels
from alr.errors import InputError
from alr.parameters import check_parameters
from alr.regressors.adaptor import as_learner, fitted_estimator
from alr.regressors.fits import Learner, TrainingSets

Floats = NDArray[np.float64]

_MOST_SINGLE_FOLDS = 100  # with more labels, each fit leaves out a tenth of them
_FOLDS = 10


class Estimate(NamedTuple):
    """Estimates for all rows, and how far to trust them."""

    values: Floats
    low: Floats | None  # the interval's ends, if the regressor gives one
    high: Floats | None
    error: float  # the RMSE on labelled rows, each estimated without its own label
    error_of_mean: float  # the same for the mean of the other labels
    folds: int  # as many as there are labels, unless a tenth was left out at a time


def predict(X: Any, y: ArrayLike, regressor: Any = defaults.REGRESSOR) -> Floats:
    """One estimate for each row of `X`, labelled or not.

    `X` is as for `select`, and `y` is NaN where a row has no label. `regressor` is a name or
    any scikit-learn regressor, which is left unchanged.

    >>> import alr
    >>> nan = float("nan")
    >>> alr.predict([[1], [2], [3], [4], [5]], [10, nan, 30, nan, 50], "ridge").round()
    array([11., 20., 30., 40., 49.])
    """
    pool, labels, learner = _prepared(standardised(encode_rows(X)[0]), y, regressor)
    return learner.fit_many(pool, TrainingSets.single(*labels)).predict(pool)[0]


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
    return estimate_rows(standardised(encode_rows(X)[0]), y, regressor, level)


def estimate_rows(X: Floats, y: ArrayLike, regressor: Any, level: float) -> Estimate:
    """`estimate` for features that are encoded and scaled already."""
    if not 0 < level < 1:
        raise InputError(f"level must lie between 0 and 1, not {level!r}.")
    pool, labels, learner = _prepared(X, y, regressor)
    count = folds = len(labels.rows)
    low = high = None
    if hasattr(learner, "predict_with_interval"):
        model = fitted_estimator(learner, pool, *labels)
        values, low, high = model.predict_with_interval(X, level)
        held_out = model.leave_one_out()
    else:
        folds = count if count <= _MOST_SINGLE_FOLDS else _FOLDS
        values = learner.fit_many(pool, TrainingSets.single(*labels)).predict(pool)[0]
        held_out = _cross_validated(learner, pool, labels, folds)
    mean_of_others = (labels.values.sum() - labels.values) / (count - 1)
    error, error_of_mean = (_rms(guess - labels.values) for guess in (held_out, mean_of_others))
    return Estimate(values, low, high, error, error_of_mean, folds)


def _prepared(X: Floats, y: ArrayLike, regressor: Any) -> tuple[Pool, Labels, Learner]:
    labels = Labels.of(check_labels(y, len(X)))
    if len(labels.rows) < 2:
        raise InputError(f"Estimates need at least 2 labelled rows, not {len(labels.rows)}.")
    learner = as_learner(method("regressor", regressor))
    check_parameters(learner)
    return Pool(X, Seeds.of(0)), labels, learner


def _cross_validated(learner: Learner, pool: Pool, labels: Labels, folds: int) -> Floats:
    fold_of = pool.seeds.stream("folds").permutation(len(labels.rows)) % folds
    y = np.full(len(pool), np.nan)
    y[labels.rows] = labels.values
    sets = TrainingSets.of([labels.rows[fold_of != fold] for fold in range(folds)], y)
    estimates = learner.fit_many(pool, sets).predict(Pool(pool.X[labels.rows], pool.seeds))
    return estimates[fold_of, np.arange(len(fold_of))]


def _rms(errors: Floats) -> float:
    return float(np.sqrt(np.mean(errors**2)))
