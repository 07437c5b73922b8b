"""AUC ratios to a baseline, with paired bootstrap confidence intervals.

Methods share their splits, so a resample takes the same repeats of a method and of its baseline.
`scipy.stats.bootstrap` has no symmetric interval, which these skewed ratios need.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr, stdtrit

from alr.numerics.arrays import Floats
from alr.stats.curves import FEWEST_REPEATS, Statistic, auc, finished

RESAMPLES = 2000
CONFIDENCE_LEVEL = 0.95
#: Fewer repeats than this have too few different resamples to give an interval.
FEWEST_FOR_INTERVAL = 5


@dataclass(frozen=True)
class Ratio:
    """An estimated ratio with its bootstrap distribution.

    Attributes
    ----------
    estimate : float
        The ratio in the sample itself.
    draws : ndarray of shape (RESAMPLES,)
        The ratio in each resample, or NaN where a resample has none.
    repeats : int
        The number of repeats in the sample.
    """

    estimate: float
    draws: Floats
    repeats: int

    @cached_property
    def interval(self) -> tuple[float, float]:
        """The symmetric bootstrap confidence interval.

        It is symmetric because the resamples of skewed errors lean the wrong way, and it is
        widened for few repeats as Student's t widens a normal interval. Its ends are NaN if there
        are too few repeats, or if more than one resample in a hundred has no ratio.
        """
        kept = self.draws[np.isfinite(self.draws)]
        if self.repeats < FEWEST_FOR_INTERVAL or len(kept) < 0.99 * RESAMPLES:
            return np.nan, np.nan
        student = stdtrit(self.repeats - 1, (1 - CONFIDENCE_LEVEL) / 2)
        tail = ndtr(student * np.sqrt(self.repeats / (self.repeats - 1)))
        half = float(np.quantile(np.abs(kept - self.estimate), 1 - 2 * tail))
        least = 0.0 if kept.min() >= 0 else -np.inf
        return max(self.estimate - half, least), self.estimate + half


NO_RATIO = Ratio(np.nan, np.full(RESAMPLES, np.nan), 0)


def paired_ratio(
    scores: Floats,
    baseline: Floats,
    budgets: ArrayLike,
    statistic: Statistic = "mean",
    floor: float = 0.0,
) -> Ratio:
    """Divide a method's AUC by the baseline's, on the repeats that both have finished.

    Parameters
    ----------
    scores, baseline : ndarray of shape (n_repeats, n_budgets)
        The scores of the method and of the baseline on the same splits, with NaN for gaps.
    budgets : array-like of shape (n_budgets,)
        The numbers of labels.
    statistic : {"mean", "std"}, default="mean"
        Whether the area is under the curve of the mean or of the standard deviation.
    floor : float, default=0.0
        There is no ratio to a baseline whose curve is on average at or below this value.

    Returns
    -------
    Ratio
        The ratio and its bootstrap distribution.

    Examples
    --------
    >>> baseline = np.array([[2.0, 2.0], [4.0, 4.0], [90.0, 90.0]])
    >>> method = np.array([[1.0, 1.0], [2.0, 2.0], [np.nan, np.nan]])
    >>> paired_ratio(method, baseline, [5, 6]).estimate
    0.5
    """
    shared = finished(scores) & finished(baseline)
    repeats = int(shared.sum())
    if repeats < FEWEST_REPEATS[statistic]:
        return NO_RATIO
    ours, theirs = _areas(np.stack([scores[shared], baseline[shared]]), budgets, statistic)
    if theirs[0] <= floor * auc(np.ones(scores.shape[1]), budgets):
        return Ratio(np.nan, NO_RATIO.draws, repeats)
    ratios = ours / np.where(theirs > 0, theirs, np.nan)
    return Ratio(float(ratios[0]), ratios[1:], repeats)


def mean_ratio(ratios: Sequence[Ratio]) -> Ratio:
    """Average ratios over data sets.

    Parameters
    ----------
    ratios : sequence of Ratio
        One ratio for each data set. A resample takes the same repeats of all the data sets that
        have equally many.

    Returns
    -------
    Ratio
        The mean and its bootstrap distribution.

    Examples
    --------
    >>> ones = np.ones((5, 1))
    >>> mean_ratio([paired_ratio(ones, 2 * ones, [5]), paired_ratio(ones, ones, [5])]).interval
    (0.75, 0.75)
    """
    if not ratios:
        return NO_RATIO
    draws = np.mean([ratio.draws for ratio in ratios], axis=0)
    repeats = min(ratio.repeats for ratio in ratios)
    return Ratio(float(np.mean([ratio.estimate for ratio in ratios])), draws, repeats)


@lru_cache(maxsize=4)
def _counts(repeats: int) -> Floats:
    """Count how often each repeat occurs, first in the sample itself and then in each resample."""
    drawn = np.random.default_rng(repeats).integers(repeats, size=(RESAMPLES, repeats))
    drawn += repeats * np.arange(RESAMPLES)[:, None]
    counts = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)
    return np.vstack([np.ones(repeats), counts])


def _areas(scores: Floats, budgets: ArrayLike, statistic: Statistic) -> Floats:
    """Turn scores of shape (method, repeat, budget) into AUCs of shape (method, resample)."""
    repeats = scores.shape[1]
    if statistic == "mean":
        return auc(scores, budgets) @ _counts(repeats).T / repeats
    centred = scores - np.median(scores, axis=1, keepdims=True)  # so that squares do not cancel
    sums, squares = _counts(repeats) @ centred, _counts(repeats) @ centred**2
    variance = np.maximum(squares - sums**2 / repeats, 0) / (repeats - 1)
    return auc(np.sqrt(variance), budgets)
