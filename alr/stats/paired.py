"""Means over repeats with Student's t intervals, and the paired t test."""

import warnings
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from alr.stats.bootstrap import CONFIDENCE_LEVEL


class Mean(NamedTuple):
    """A sample mean with its uncertainty, which is NaN for a single repeat.

    Attributes
    ----------
    mean, sd : float
        The sample mean and the sample standard deviation.
    low, high : float
        The ends of the mean's confidence interval.
    p : float
        The two-sided p-value of the t test that the true mean is 0.
    repeats : int
        The number of values.
    """

    mean: float
    sd: float
    low: float
    high: float
    p: float
    repeats: int


def mean_of(values: ArrayLike) -> Mean:
    """Summarise a sample by its mean, its confidence interval and a one-sample t test.

    Parameters
    ----------
    values : array-like of shape (n_repeats,)
        The sample, in which NaN is ignored. For the paired t test, pass the differences.

    Returns
    -------
    Mean
        The summary. A sample of zeros has a p-value of 1.

    Examples
    --------
    >>> first, second = np.array([3.0, 5.0, 7.0, np.nan]), np.array([2.0, 3.0, 4.0, 5.0])
    >>> [round(value, 3) for value in mean_of(first - second)]
    [2.0, 1.0, -0.484, 4.484, 0.074, 3]
    """
    kept = np.asarray(values, float)
    kept = kept[~np.isnan(kept)]
    if (n := len(kept)) < 2:
        return Mean(float(kept[0]) if n else np.nan, np.nan, np.nan, np.nan, np.nan, n)
    # SciPy warns of a sample without spread, which is no fault here.
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        test = stats.ttest_1samp(kept, 0)
        low, high = map(float, test.confidence_interval(CONFIDENCE_LEVEL))
    p = float(test.pvalue) if kept.any() else 1.0
    return Mean(float(kept.mean()), float(kept.std(ddof=1)), low, high, p, n)
