"""Rank tests between methods. In a table of losses, rows are blocks and columns are methods."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

from alr.stats.curves import Floats

ALPHA = 0.05


class Friedman(NamedTuple):
    """Each method's mean rank, from 1 for the lowest loss, and the test that all are equal."""

    ranks: Floats
    statistic: float
    p: float


def dunn(groups: Sequence[ArrayLike], adjust: bool = True) -> Floats:
    """Dunn's one-sided p for each pair of groups, by default adjusted by Benjamini-Hochberg.

    >>> float(dunn([[1, 2, 3], [4, 5, 6]])[0, 1].round(4))
    0.0248
    """
    import scikit_posthocs  # slow to import, and most reports do without

    samples = [np.asarray(group, float) for group in groups]
    if np.ptp(np.concatenate(samples)) == 0:
        return np.full((len(samples), len(samples)), 0.5)
    two_sided = scikit_posthocs.posthoc_dunn(samples, p_adjust="fdr_bh" if adjust else None)
    return two_sided.to_numpy() / 2


def friedman(losses: Floats) -> Friedman:
    """Friedman's test. The statistic and p are NaN for two methods, or if all are tied.

    >>> friedman(np.array([[1, 2, 3], [1, 3, 2], [1, 2, 3], [4, 5, 6]])).ranks
    array([1.  , 2.25, 2.75])
    """
    ranks = stats.rankdata(losses, axis=1).mean(axis=0)
    if losses.shape[1] < 3 or not np.ptp(losses, axis=1).any():
        return Friedman(ranks, np.nan, np.nan)
    statistic, p = stats.friedmanchisquare(*losses.T)
    return Friedman(ranks, float(statistic), float(p))


def wilcoxon_pairs(losses: Floats) -> Floats:
    """Wilcoxon's two-sided signed-rank p for each pair of methods, by Benjamini-Hochberg.

    >>> float(wilcoxon_pairs(np.array([[0, 1], [0, 2], [0, 3], [0, 4], [0, 5]]))[0, 1])
    0.0625
    """
    first, second = np.triu_indices(losses.shape[1], 1)
    raw = _signed_rank_p(losses.T[first] - losses.T[second])
    p = np.ones((losses.shape[1],) * 2)
    p[first, second] = p[second, first] = stats.false_discovery_control(raw)
    return p


def wins(losses: Floats) -> NDArray[np.bool_]:
    """Whether method i beats method j by Wilcoxon's signed-rank test at `ALPHA`, unadjusted.

    >>> wins(np.array([np.zeros(6), np.arange(1, 7)]).T)
    array([[False,  True],
           [False, False]])
    """
    first, second = np.triu_indices(losses.shape[1], 1)
    differences = losses.T[first] - losses.T[second]
    signed_ranks = np.sign(differences) * stats.rankdata(np.abs(differences), axis=1)
    direction = signed_ranks.sum(axis=1) * (_signed_rank_p(differences) < ALPHA)
    beats = np.zeros((losses.shape[1],) * 2, bool)
    beats[first, second], beats[second, first] = direction < 0, direction > 0
    return beats


def spearman(first: Floats, second: Floats, axis: int = -1) -> Floats:
    """Spearman's correlation along an axis of two arrays; NaN where either is constant.

    >>> spearman(np.array([[1, 2, 3], [1, 2, 3]]), np.array([[1, 4, 9], [3, 2, 1]]))
    array([ 1., -1.])
    """
    middle = (first.shape[axis] + 1) / 2
    a, b = (stats.rankdata(values, axis=axis) - middle for values in (first, second))
    spread = np.sqrt((a * a).sum(axis) * (b * b).sum(axis))
    return (a * b).sum(axis) / np.where(spread > 0, spread, np.nan)


def _signed_rank_p(differences: Floats) -> Floats:
    # SciPy picks one method for a whole batch, so rows with zeros or ties go one by one.
    sizes = np.sort(np.abs(differences), axis=1)
    plain = np.diff(sizes, axis=1, prepend=0).all(axis=1)
    p = np.ones(len(differences))
    if plain.any():
        p[plain] = stats.wilcoxon(differences[plain], axis=1).pvalue
    for row in np.flatnonzero(~plain & differences.any(axis=1)):
        p[row] = stats.wilcoxon(differences[row][differences[row] != 0]).pvalue
    return p
