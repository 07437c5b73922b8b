from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from alr.stats.ranks import dunn, friedman_test, spearman, wilcoxon_pairs, wins

WORKED = [[1, 1, 3, 4, 5], [2, 2, 3, 5, 5], [4, 5, 6, 8, 8], [5, 5, 7, 8, 9]]
PAIRS = np.triu_indices(4, 1)


def test_dunn_equals_the_worked_example():
    raw = [0.3318890559, 0.0104618335, 0.0035755564, 0.0304200219, 0.0120660003, 0.3518372402]
    adjusted = [0.7036744804, 0.0482640012, 0.0429066770, 0.0912600656, 0.0482640012, 0.7036744804]
    assert dunn(WORKED, adjust=False)[PAIRS] == pytest.approx(raw, abs=1e-10)
    assert 2 * dunn(WORKED)[PAIRS] == pytest.approx(adjusted, abs=1e-10)


def test_dunn_keeps_the_order_of_more_than_nine_groups():
    groups = [np.arange(30.0)] * 12
    groups[10] = groups[0] + 100
    assert np.flatnonzero(dunn(groups)[0] < 0.025).tolist() == [10]


def test_friedman_equals_its_formula():
    losses = np.random.default_rng(0).normal(size=(9, 4)) + np.arange(4) / 2
    ranks = (losses.argsort(axis=1).argsort(axis=1) + 1).mean(axis=0)
    statistic = 12 * 9 / (4 * 5) * ((ranks - 2.5) ** 2).sum()
    found = friedman_test(losses)
    assert found.ranks == pytest.approx(ranks)
    assert (found.statistic, found.p) == pytest.approx((statistic, stats.chi2.sf(statistic, 3)))


@pytest.mark.parametrize("blocks", [8, 11, 30, 80])
def test_wilcoxon_pairs_equal_scipy_one_pair_at_a_time(blocks):
    losses = np.random.default_rng(blocks).normal(size=(blocks, 4)) + np.arange(4) / 2
    losses[:2, 1] = losses[:2, 0]
    differences = [losses[:, i] - losses[:, j] for i, j in combinations(range(4), 2)]
    raw = [stats.wilcoxon(one[one != 0]).pvalue for one in differences]
    found = wilcoxon_pairs(losses)
    assert found[PAIRS] == pytest.approx(stats.false_discovery_control(raw))
    assert (found == found.T).all()


def test_a_win_needs_a_significant_difference():
    losses = np.random.default_rng(0).normal(size=(40, 3)) + np.array([0, 0, -3])
    assert np.argwhere(wins(losses)).tolist() == [[2, 0], [2, 1]]


@pytest.mark.filterwarnings("error")
def test_methods_that_all_tie_differ_in_no_test():
    losses = np.ones((7, 3))
    assert (wilcoxon_pairs(losses) == 1).all()
    assert (dunn(list(losses.T)) == 0.5).all()
    assert not wins(losses).any()
    assert np.isnan(friedman_test(losses).p)
    assert np.isnan(spearman(losses, losses)).all()


def test_spearman_equals_scipy_with_ties():
    first, second = np.random.default_rng(0).integers(5, size=(2, 12, 3))
    expected = [stats.spearmanr(a, b).statistic for a, b in zip(first.T, second.T, strict=True)]
    assert spearman(first, second, axis=0) == pytest.approx(expected)
