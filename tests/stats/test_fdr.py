import numpy as np
import pytest
from scipy import stats

from alr.stats.fdr import benjamini_hochberg


def test_it_equals_scipy_and_does_not_count_missing_tests():
    p = np.random.default_rng(0).random(30).round(2) ** 3
    adjusted = benjamini_hochberg([np.nan, *p])
    assert np.isnan(adjusted[0])
    assert adjusted[1:] == pytest.approx(stats.false_discovery_control(p))


def test_a_family_may_have_no_test():
    assert benjamini_hochberg([]).size == 0
    assert np.isnan(benjamini_hochberg([np.nan])).all()
