"""AUC ratios to a baseline, with paired bootstrap intervals.

Methods share their splits, so a resample takes the same repeats of a method and of its baseline.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr, stdtrit

from alr.stats.curves import FEWEST_REPEATS, Floats, Statistic, auc, finished

RESAMPLES = 2000
LEVEL = 0.95
#: Fewer repeats than this have too few different resamples to give an interval.
FEWEST_FOR_INTERVAL = 5


@dataclass(frozen=True)
class Ratio:
    """An estimate, its value in each resample, and the number of repeats that it rests on."""

    estimate: float
    draws: Floats
    repeats: int

    @cached_property
    def interval(self) -> tuple[float, float]:
        """NaN for too few repeats, or if more than one resample in a hundred has no ratio.

        It is symmetric, because the resamples of skewed errors lean the wrong way, and widened
        for few repeats as Student's t widens a normal interval.
        """
        kept = self.draws[np.isfinite(self.draws)]
        if self.repeats < FEWEST_FOR_INTERVAL or len(kept) < 0.99 * RESAMPLES:
            return np.nan, np.nan
        student = stdtrit(self.repeats - 1, (1 - LEVEL) / 2)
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
    """A method's AUC divided by the baseline's, on the repeats that both have finished.

    The arrays have a row for each repeat, with NaN for gaps. There is no ratio to a baseline
    whose curve is on average at or below `floor`.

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
    """The mean over data sets. A resample takes the same repeats of those that have equally many.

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
    """How often each repeat occurs: first in the sample itself, then in each resample."""
    drawn = np.random.default_rng(repeats).integers(repeats, size=(RESAMPLES, repeats))
    drawn += repeats * np.arange(RESAMPLES)[:, None]
    counts = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)
    return np.vstack([np.ones(repeats), counts])


def _areas(scores: Floats, budgets: ArrayLike, statistic: Statistic) -> Floats:
    """From (method, repeat, budget) to (method, resample)."""
    repeats = scores.shape[1]
    if statistic == "mean":
        return auc(scores, budgets) @ _counts(repeats).T / repeats
    centred = scores - np.median(scores, axis=1, keepdims=True)  # so that squares do not cancel
    sums, squares = _counts(repeats) @ centred, _counts(repeats) @ centred**2
    variance = np.maximum(squares - sums**2 / repeats, 0) / (repeats - 1)
    return auc(np.sqrt(variance), budgets)
