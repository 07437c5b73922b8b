import numpy as np
import pytest
from scipy.stats import skew

from alr.data.pool import Pool
from alr.data.scaling import two_valued
from alr.data.seeds import Seeds
from alr.gp import space
from alr.gp.transforms import Unskewed, Whitening


@pytest.mark.parametrize("shape", [(40, 5), (6, 20)])
def test_whitening_is_a_power_of_the_covariance(shape):
    Z = np.random.default_rng(0).normal(size=shape)
    Z -= Z.mean(axis=0)
    variances, axes = np.linalg.eigh(Z.T @ Z / len(Z))
    expected = Z @ (axes * (variances + 0.02) ** -0.3) @ axes.T
    found = Whitening.of(Z, 0.3).apply(Z)
    np.testing.assert_allclose(found, expected / np.sqrt(np.mean(expected**2)), atol=1e-9)


@pytest.mark.parametrize("transform", space.TRANSFORMS.values())
def test_a_rare_category_counts_no_more_than_a_common_one(transform):
    X = np.c_[np.arange(100) < 2, np.arange(100) % 2, np.arange(100.0), np.ones(100)]
    rare, common, _ = np.ptp(transform(X, two_valued(X)).apply(X), axis=0)
    assert rare == pytest.approx(common)


def test_skew_is_undone_either_way_and_order_is_kept_beyond_the_pool():
    z = np.random.default_rng(0).normal(size=500)
    X = np.c_[np.exp(z), -np.exp(z), z]
    transform = Unskewed(X, two_valued(X))
    assert np.all(np.abs(skew(transform.apply(X))[:2]) < 0.1 * skew(X[:, 0]))
    assert np.all(np.corrcoef(transform.apply(X).T, z)[3] ** 2 > 0.98)
    assert np.all(np.diff(transform.apply(np.linspace([-1e3] * 3, [1e3] * 3)), axis=0) > 0)


@pytest.mark.parametrize("width", [2, 9, 100])
def test_redundancy_is_the_mean_of_the_strongest_correlations(width):
    X = np.random.default_rng(0).normal(size=(60, width)).cumsum(axis=1)
    expected = np.abs(np.corrcoef(X.T) - np.eye(width)).max(axis=1).mean()
    assert space._redundancy(X, np.zeros(width, bool)) == pytest.approx(expected)


def test_indicators_are_those_that_the_pool_was_told_of():
    filled = np.c_[[0, 1, 0.4, 0.4, 0.4, 0, 0, 1], np.arange(8.0), np.ones(8)]
    told = Pool(filled, Seeds.of(0), np.array([True, False, True]))
    assert space.InputSpace.of(told).indicators.tolist() == [True, False]
    assert not space.InputSpace.of(Pool(filled, Seeds.of(0))).indicators.any()


def test_two_valued_looks_past_the_first_rows():
    X = np.zeros((200, 4))
    X[100, :3], X[150, 1], X[:70, 2] = 1, 2, np.nan
    assert two_valued(X).tolist() == [True, False, True, False]
