"""Numbers that sum up learning curves. The last axis of every array is the budget."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Statistic = Literal["mean", "std"]

#: The repeats that each statistic needs.
FEWEST_REPEATS = {"mean": 1, "std": 2}


def auc(curves: ArrayLike, budgets: ArrayLike) -> Floats:
    """The trapezoid area under each curve. With a single budget, it is the value there.

    >>> auc([[4, 2, 2], [1, 1, 1]], [5, 6, 8])
    array([7., 3.])
    """
    halves = np.diff(np.asarray(budgets, float)) / 2
    weights = np.convolve(halves, [1, 1]) if len(halves) else np.ones(1)
    return np.asarray(curves, float) @ weights


def finished(scores: Floats) -> NDArray[np.bool_]:
    """Which repeats have a finite score at every budget.

    >>> finished(np.array([[1, 2], [1, np.nan]]))
    array([ True, False])
    """
    return np.asarray(np.isfinite(scores).all(axis=-1))


def summary_curve(scores: Floats, statistic: Statistic = "mean") -> Floats:
    """The mean or sample standard deviation over the finished repeats, which are the rows.

    >>> summary_curve(np.array([[1, 2], [3, 6], [np.nan, 0]]))
    array([2., 4.])
    """
    kept = scores[finished(scores)]
    if len(kept) < FEWEST_REPEATS[statistic]:
        return np.full(scores.shape[-1], np.nan)
    return kept.mean(axis=0) if statistic == "mean" else kept.std(axis=0, ddof=1)


def improvement(ratio: ArrayLike, higher_is_better: bool = False) -> Floats:
    """A ratio to a baseline as the percentage by which it is better.

    >>> improvement([0.75, 1.5])
    array([ 25., -50.])
    """
    ratio = np.asarray(ratio, float)
    return 100 * (ratio - 1) if higher_is_better else 100 * (1 - ratio)


def labels_to_match(errors: ArrayLike, budgets: ArrayLike, target: float) -> float:
    """The smallest budget at which an error curve is at or below `target`; inf if none is.

    >>> labels_to_match([9, 4, 5, 3], [5, 6, 7, 8], target=4)
    6.0
    """
    reached = np.asarray(budgets, float)[np.asarray(errors) <= target]
    return float(reached.min(initial=np.inf))
