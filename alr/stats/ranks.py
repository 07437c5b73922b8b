"""Rank tests between methods.

In a table of losses, the rows are blocks (data sets or repeats) and the columns are methods.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from alr.numerics.arrays import Flags, Floats
from alr.stats.fdr import benjamini_hochberg

ALPHA = 0.05


class Friedman(NamedTuple):
    """The result of Friedman's test.

    Attributes
    ----------
    ranks : ndarray of shape (n_methods,)
        Each method's mean rank, where 1 is the lowest loss.
    statistic, p : float
        The chi-squared statistic and the p-value of the hypothesis that all methods are equal.
    """

    ranks: Floats
    statistic: float
    p: float


def dunn(groups: Sequence[ArrayLike], adjust: bool = True) -> Floats:
    """Compare each pair of independent samples by Dunn's test.

    Parameters
    ----------
    groups : sequence of array-like
        One sample for each method.
    adjust : bool, default=True
        Whether the two-sided p-values are adjusted by Benjamini-Hochberg before they are halved.

    Returns
    -------
    ndarray of shape (n_methods, n_methods)
        The one-sided p-values.

    References
    ----------
    Dunn (1964), "Multiple comparisons using rank sums".

    Examples
    --------
    >>> float(dunn([[1, 2, 3], [4, 5, 6]])[0, 1].round(4))
    0.0248
    """
    import scikit_posthocs  # slow to import, and most reports do without

    samples = [np.asarray(group, float) for group in groups]
    if np.ptp(np.concatenate(samples)) == 0:
        return np.full((len(samples), len(samples)), 0.5)
    p = scikit_posthocs.posthoc_dunn(samples, p_adjust="fdr_bh" if adjust else None)
    return p.to_numpy() / 2


def friedman_test(losses: Floats) -> Friedman:
    """Test whether all methods rank equally, by Friedman's test.

    Parameters
    ----------
    losses : ndarray of shape (n_blocks, n_methods)
        Each method's loss in each block.

    Returns
    -------
    Friedman
        The mean ranks and the test, which is NaN for two methods or if all are tied.

    References
    ----------
    Demšar (2006), "Statistical comparisons of classifiers over multiple data sets".

    Examples
    --------
    >>> friedman_test(np.array([[1, 2, 3], [1, 3, 2], [1, 2, 3], [4, 5, 6]])).ranks
    array([1.  , 2.25, 2.75])
    """
    ranks = stats.rankdata(losses, axis=1).mean(axis=0)
    if losses.shape[1] < 3 or not np.ptp(losses, axis=1).any():
        return Friedman(ranks, np.nan, np.nan)
    statistic, p = stats.friedmanchisquare(*losses.T)
    return Friedman(ranks, float(statistic), float(p))


def wilcoxon_pairs(losses: Floats) -> Floats:
    """Compare each pair of methods by Wilcoxon's signed-rank test.

    Parameters
    ----------
    losses : ndarray of shape (n_blocks, n_methods)
        Each method's loss in each block.

    Returns
    -------
    ndarray of shape (n_methods, n_methods)
        The two-sided p-values, adjusted over all pairs by Benjamini-Hochberg.

    Examples
    --------
    >>> float(wilcoxon_pairs(np.array([[0, 1], [0, 2], [0, 3], [0, 4], [0, 5]]))[0, 1])
    0.0625
    """
    first, second = np.triu_indices(losses.shape[1], 1)
    raw = _signed_rank_p(losses.T[first] - losses.T[second])
    p = np.ones((losses.shape[1],) * 2)
    p[first, second] = p[second, first] = benjamini_hochberg(raw)
    return p


def wins(losses: Floats) -> Flags:
    """Find which method beats which, by unadjusted signed-rank tests at the level `ALPHA`.

    Parameters
    ----------
    losses : ndarray of shape (n_blocks, n_methods)
        Each method's loss in each block.

    Returns
    -------
    ndarray of bool, of shape (n_methods, n_methods)
        Whether the method of the row has significantly lower losses than that of the column.

    Examples
    --------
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
    """Compute Spearman's rank correlation along one axis of two arrays.

    Parameters
    ----------
    first, second : ndarray
        Arrays of the same shape.
    axis : int, default=-1
        The axis that holds the observations.

    Returns
    -------
    ndarray
        The correlations, without that axis. They are NaN where either array is constant.

    Examples
    --------
    >>> spearman(np.array([[1, 2, 3], [1, 2, 3]]), np.array([[1, 4, 9], [3, 2, 1]]))
    array([ 1., -1.])
    """
    # SciPy's spearmanr correlates all pairs of columns, and its spearmanrho needs SciPy 1.17.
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
