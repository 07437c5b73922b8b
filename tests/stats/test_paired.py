import numpy as np
import pytest
from scipy import stats

from alr.stats.paired import mean_of


@pytest.mark.parametrize("n", [2, 5, 40])
def test_it_equals_students_formula(n):
    first, second = np.random.default_rng(n).normal(size=(2, n))
    ours = mean_of([*(first - second), np.nan])
    mean, error = np.mean(first - second), np.std(first - second, ddof=1) / n**0.5
    half, p = error * stats.t.ppf(0.975, n - 1), 2 * stats.t.sf(abs(mean) / error, n - 1)
    assert (ours.low, ours.high, ours.p) == pytest.approx((mean - half, mean + half, p))


@pytest.mark.filterwarnings("error")
def test_samples_without_spread():
    assert (mean_of([0, 0])[:4], mean_of([2, 2])[:4]) == ((0, 0, 0, 0), (2, 0, 2, 2))
    assert (mean_of([0, 0]).p, mean_of([2, 2]).p) == (1, 0)
    assert mean_of([2]).mean == 2 and np.isnan([mean_of([2]).p, mean_of([]).mean]).all()
