"""Means over repeats with Student's intervals, and the paired t test."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtr, stdtrit

from alr.stats.bootstrap import LEVEL


class Mean(NamedTuple):
    """A mean with its sample deviation, its interval, and the two-sided p that it is 0.

    All but the mean are NaN for a single repeat.
    """

    mean: float
    sd: float
    low: float
    high: float
    p: float
    repeats: int


def mean_of(values: ArrayLike) -> Mean:
    """Of the values that are not NaN. For the paired t test, give it the differences.

    >>> first, second = np.array([3.0, 5.0, 7.0, np.nan]), np.array([2.0, 3.0, 4.0, 5.0])
    >>> [round(value, 3) for value in mean_of(first - second)]
    [2.0, 1.0, -0.484, 4.484, 0.074, 3]
    """
    kept = np.asarray(values, float)
    kept = kept[~np.isnan(kept)]
    if (n := len(kept)) < 2:
        return Mean(float(kept[0]) if n else np.nan, np.nan, np.nan, np.nan, np.nan, n)
    mean, sd = float(kept.mean()), float(kept.std(ddof=1))
    error = sd / n**0.5
    half = error * float(stdtrit(n - 1, (1 + LEVEL) / 2))
    p = 2 * float(stdtr(n - 1, -abs(mean) / error)) if error else float(mean == 0)
    return Mean(mean, sd, mean - half, mean + half, p, n)
