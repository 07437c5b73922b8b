"""The chance that a measurement lies within limits, read off the intervals of many levels.

Intervals may be skewed, widened and cut off. Chances that come from them cannot contradict them.
"""

from collections.abc import Hashable, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from scipy.special import ndtr

from alr.api.accuracy.copula import joint_chance, shrunken_correlation
from alr.api.by_target import for_each_target
from alr.api.models.target_model import Query, TargetModel
from alr.data.censoring import ANY_VALUE, Range
from alr.errors import InputError
from alr.numerics.arrays import Floats
from alr.regressors.fits import normal_quantile
from alr.tables.targets import Target

LEVELS = (0.2, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 0.999)
_SCORES = np.sort([sign * normal_quantile(level) for level in LEVELS for sign in (-1, 1)])


class Shares(NamedTuple):
    """Each row's chance of a value below the lower limit, and of one up to the upper limit."""

    start: Floats
    end: Floats


def check_spec(low: Any, high: Any, names: Sequence[Hashable]) -> list[Range]:
    """Return the limits of each target, from numbers or from dicts of them by target."""
    if len(names) > 1 and not all(isinstance(end, Mapping | None) for end in (low, high)):
        raise InputError(
            f"With several targets, give low and high as dicts, as in low={{{names[0]!r}: 40}}."
        )
    spec = []
    for ends in zip(*map(for_each_target, ("low", "high"), (low, high), [names] * 2), strict=True):
        if not all(end is None or (isinstance(end, Real) and end == end) for end in ends):
            raise InputError(f"low and high must be numbers or None, not {ends[0]!r}, {ends[1]!r}.")
        pairs = zip(ends, ANY_VALUE, strict=True)
        spec.append(Range(*(no_end if end is None else float(end) for end, no_end in pairs)))
        if spec[-1].low > spec[-1].high:
            raise InputError(f"No value is at least {ends[0]} and at most {ends[1]}.")
    if not any(limits.is_bounded for limits in spec):
        raise InputError("A probability needs a limit: give low, high or both.")
    return spec


def chance_of_all(models: Sequence[TargetModel], shares: Sequence[Shares]) -> Floats:
    """Return each row's chance that all these targets are within their limits."""
    starts, ends = np.swapaxes(shares, 0, 1)
    if len(models) == 1:
        return ends[0] - starts[0]
    return joint_chance(starts, ends, shrunken_correlation([model.misses for model in models]))


def shares_of_new(model: TargetModel, query: Query, limits: Range) -> Shares:
    """Place the limits in the distribution of a new measurement of each row."""
    ends = model.quantiles(query, model.predict(query.X), LEVELS)
    return _shares(ends, model.target_range, limits)


def shares_of_own(model: TargetModel, query: Query, target: Target, limits: Range) -> Shares:
    """Do that for the fitted rows, where an exact measurement decides."""
    start, end = shares_of_new(model, query, limits)
    exact = target.measured & (target.sides == 0)
    start[exact], end[exact] = 0, ~limits.excludes(target.y[exact])
    if len(rows := np.flatnonzero(target.sides)):
        own, some = Target(target.name, target.y[rows], target.sides[rows]), query.rows(rows)
        beyond, (least, most) = np.nextafter(own.y, own.sides * np.inf), model.target_range
        possible = np.where(own.sides > 0, beyond, least), np.where(own.sides < 0, beyond, most)
        ends = [model.beyond_limits(some, own, level)[1:] for level in LEVELS]
        start[rows], end[rows] = _shares(ends, possible, limits)
    return Shares(start, end)


def _shares(ends: Any, possible: Sequence[Any], limits: Range) -> Shares:
    """Invert the intervals of all `LEVELS`. What is outside the `possible` range is at its ends."""
    quantiles = np.sort(np.vstack(ends), axis=0)

    def below(value: float) -> Floats:
        inside = _share_below(quantiles, value) if np.isfinite(value) else float(value > 0)
        shares = np.where(value <= possible[0], 0, np.where(value > possible[1], 1, inside))
        return np.full(quantiles.shape[1], shares, float)

    start = below(limits.low)
    return Shares(start, np.maximum(start, below(np.nextafter(limits.high, np.inf))))


def _share_below(quantiles: Floats, value: float) -> Floats:
    """Interpolate between each row's quantiles in normal scores, which is exact for a normal."""
    upper = np.sum(quantiles < value, axis=0).clip(1, len(_SCORES) - 1)
    left, right = np.take_along_axis(quantiles, np.array([upper - 1, upper]), axis=0)
    with np.errstate(all="ignore"):
        steps = np.where(right > left, (value - left) / (right - left), np.inf)
    steps[(right == left) & (value <= left)] = -np.inf
    return ndtr(_SCORES[upper - 1] + steps * (_SCORES[upper] - _SCORES[upper - 1]))
