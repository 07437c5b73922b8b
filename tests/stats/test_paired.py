import numpy as np
import pytest
from scipy import stats

from alr.stats.paired import mean_of


@pytest.mark.parametrize("n", [2, 5, 40])
def test_it_matches_scipy(n):
    first, second = np.random.default_rng(n).normal(size=(2, n))
    ours, test = mean_of([*(first - second), np.nan]), stats.ttest_rel(first, second)
    assert (ours.low, ours.high, ours.p) == pytest.approx(
        (*test.confidence_interval(), test.pvalue)
    )


def test_samples_without_spread():
    assert (mean_of([0, 0]).p, mean_of([2, 2]).p) == (1, 0)
    assert mean_of([2]).mean == 2 and np.isnan([mean_of([2]).p, mean_of([]).mean]).all()
