"""Estimates, and the cross-validated errors that say how far to trust them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from alr.api.by_target import in_columns
from alr.api.models.detection_limits import met_limits
from alr.data.censoring import Range
from alr.data.pool import Labels, Pool
from alr.data.replicates import assign_folds
from alr.numerics.arrays import Flags, Floats, Ints
from alr.regressors.fits import Fitter, TrainingSets

_MOST_SINGLE_FOLDS = 100  # with more conditions, each fit leaves out a tenth of them
_FOLDS = 10


class Prediction(NamedTuple):
    """Estimates, and the ends of their intervals, which are None if the regressor gives none."""

    values: Floats
    low: Floats | None
    high: Floats | None

    def within(self, target_range: Range) -> "Prediction":
        """Clip all three."""
        low, high = (None if end is None else end.clip(*target_range) for end in self[1:])
        return Prediction(self.values.clip(*target_range), low, high)


class HeldOut(NamedTuple):
    """Each labelled row's estimate without its condition, and the number of folds."""

    folds: int
    values: Floats
    variance: float | None = None  # the mean that the model itself gives those labels

    @classmethod
    def of(cls, learner: Fitter, pool: Pool, labels: Labels, condition: Ints) -> "HeldOut":
        """Cross-validate."""
        count, rows = int(condition.max()) + 1, labels.rows
        folds = count if count <= _MOST_SINGLE_FOLDS else _FOLDS
        if folds < 2:
            return cls(folds, np.full(len(rows), np.nan))
        fold_of = assign_folds(count, folds, pool.seeds)[condition]
        others = [rows[fold_of != fold] for fold in range(folds)]
        fits = learner.fit_many(pool, TrainingSets.of(others, labels.as_vector(len(pool))))
        estimates = fits.predict(Pool(pool.X[rows], pool.seeds))
        return cls(folds, estimates[fold_of, np.arange(len(rows))])


class Errors(NamedTuple):
    """How far held-out estimates miss some labels. A limit that is met is not scored."""

    misses: Floats  # 0 where not scored
    scored: Flags
    of_mean: float  # the RMSE of the other conditions' mean

    @classmethod
    def of(cls, estimates: Floats, labels: Floats, sides: Ints, condition: Ints) -> "Errors":
        """Score the estimates."""
        scored = ~met_limits(estimates, labels, sides)
        misses = np.where(scored, estimates - labels, 0.0)
        return cls(misses, scored, _error_of_mean(labels, condition, sides, scored))

    @property
    def rmse(self) -> float:
        """The root mean square of the scored misses."""
        return _rms(self.misses[self.scored])

    @property
    def mean_absolute(self) -> float:
        """Their mean size."""
        return float(np.mean(np.abs(self.misses[self.scored])))


class Estimate(NamedTuple):
    """Estimates for all rows, and how far to trust them.

    A condition is a set of labelled rows with equal features, which are held out together. The
    errors are NaN if there is only one. A limit such as <20 counts in them only if its held-out
    estimate is on the wrong side, and then by that distance.

    With several targets, each field has a last axis with an entry for each, as has each value of
    `forecast`, with NaN for a target that has none. `misses`, `discounted` and `far`, whose lengths
    differ by target, are then lists.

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
        For each labelled row in turn, its held-out estimate less its label, or 0 for a limit that
        the estimate meets.
    discounted : ndarray of int
        The rows whose label the model took for a mistake, and left out.
    error_without_discounted, error_of_mean_without_discounted : float
        The two errors on the other labels alone.
    error_with_gaps : float
        The error to expect on the unlabelled rows that have empty cells, where a filled-in value
        adds to `error_without_discounted`. Without such rows, the two are equal.
    far : ndarray of int
        The rows that lie far outside the labelled ones in some column.
    expected_error : float
        The RMSE to expect on the unlabelled rows. Only `gp` tells it from the held-out error. It
        is NaN if the labels are all equal.
    noise : float
        The part of it that more labels will not remove, or NaN unless the regressor is `gp`.
    forecast : dict of int to float
        With `gp`, the RMSE to expect after 5, 10 and 20 more labels, while five rows are left.
    target_range : (low, high)
        The range that the estimates keep to, as stated or guessed. An open end is infinite.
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
    error_with_gaps: float
    far: Ints
    expected_error: float
    noise: float
    forecast: dict[int, float]
    target_range: Range

    @classmethod
    def joined(cls, estimates: Sequence["Estimate"]) -> "Estimate":
        """Put the estimates of one or more targets side by side."""
        if len(estimates) == 1:
            return estimates[0]
        fields = dict(zip(cls._fields, zip(*estimates, strict=True), strict=True))
        ragged: dict[str, Any] = {
            name: list(fields.pop(name)) for name in ("misses", "discounted", "far")
        }
        forecasts = fields.pop("forecast")
        forecast = {
            more: in_columns([own.get(more, np.nan) for own in forecasts])
            for more in max(forecasts, key=len)
        }
        stacked: dict[str, Any] = {name: in_columns(own) for name, own in fields.items()}
        return cls(**(stacked | ragged), forecast=forecast)


def _error_of_mean(labels: Floats, condition: Ints, sides: Ints, scored: Flags) -> float:
    """Score the mean of the other conditions on the same rows, with each limit as a value.

    A limit that the exact labels' mean meets, such as <1000 among values near 10, stands for that.
    """
    others = len(labels) - np.bincount(condition)[condition]
    if not others.all():
        return np.nan
    typical = np.full(len(labels), labels[sides == 0].mean())
    values = np.where(met_limits(typical, labels, sides), typical, labels)
    offsets = values - values.mean()
    errors = np.bincount(condition, offsets)[condition] / others + offsets + (labels - values)
    return _rms(np.where(met_limits(labels - errors, labels, sides), 0.0, errors)[scored])


def _rms(errors: Floats) -> float:
    return float(np.sqrt(np.mean(errors**2)))
