"""The forest and its trees, against scikit-learn's."""

import numpy as np
import pytest
from sklearn.ensemble import RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor
from sklearn.utils.estimator_checks import check_estimator

from alr.numerics.trees import add_estimates, grow
from alr.regressors import Forest
from tests.pools import KINDS, make_pool


@pytest.mark.parametrize("seed", range(10))
def test_a_tree_on_one_column_equals_scikit_learn_s(seed):
    rng = np.random.default_rng(seed)
    size = rng.integers(1, 200)
    X, y = rng.integers(60, size=(size, 1)) / 4, rng.normal(size=size)
    counts, query = np.bincount(rng.integers(size, size=size), minlength=size), np.arange(-9, 130)
    found = np.zeros(len(query))
    add_estimates(grow(X, y, counts[None], rng), query[:, None] / 8, found)
    expected = DecisionTreeRegressor().fit(X, y, counts).predict(query[:, None] / 8)
    np.testing.assert_allclose(found, expected)


@pytest.mark.parametrize("seed", range(10))
def test_the_first_cuts_are_scikit_learn_s(seed):
    rng = np.random.default_rng(seed)
    X, y, counts = rng.normal(size=(300, 6)), rng.normal(size=300), rng.poisson(1, 300)
    y += 3 * np.sign(X[:, :3]) @ rng.uniform(1, 2, 3)
    ours = grow(X, y, counts[None], rng)[0, :3]
    theirs = DecisionTreeRegressor(max_depth=2).fit(X, y, counts).tree_
    assert ours["column"].tolist() == theirs.feature[[0, 1, 4]].tolist()
    np.testing.assert_allclose(ours["value"], theirs.threshold[[0, 1, 4]], atol=1e-6)


@pytest.mark.parametrize("kind", KINDS)
def test_the_forest_agrees_within_the_noise_of_its_draws(kind):
    X, y = make_pool(kind, 0)
    # scikit-learn works in single precision, and rounding breaks its ties unless sums are exact.
    X, y, ours = X.astype(np.float32), np.round(1e4 * y / y.std()), Forest(5_000)
    theirs = RandomForestRegressor(300, random_state=0).fit(X[:15], y[:15])
    each = np.array([tree.predict(X) for tree in theirs.estimators_])
    misses = ours.fit(X[:15], y[:15]).predict(X) - each.mean(axis=0)
    assert np.mean(misses**2) < 4 * each.var(axis=0).mean() / 300  # rows err together


def test_equally_good_columns_are_equally_likely():
    X, counts = np.outer([0.0, 1.0], np.ones(4)), np.ones((4_000, 2), int)
    roots = grow(X, X[:, 0].copy(), counts, np.random.default_rng(0))[:, 0]
    np.testing.assert_allclose(np.bincount(roots["column"]) / 4_000, 0.25, atol=0.03)


def test_neighbouring_numbers_are_told_apart():
    X = np.repeat(1 + np.finfo(float).eps * np.arange(4), 20)[:, None]
    y = np.repeat(np.arange(4.0), 20)
    np.testing.assert_allclose(Forest().fit(X, y).predict(X), y)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_passes_scikit_learn_s_checks():
    check_estimator(Forest())


def test_deviations_are_the_spread_of_scikit_learn_s_trees():
    random = np.random.default_rng(0)
    X = random.normal(size=(90, 3))
    y = X[:40, 0] + 0.5 * random.normal(size=40)
    estimates, deviations = Forest(600).fit(X[:40], y).predict(X[40:], return_std=True)
    theirs = RandomForestRegressor(600, random_state=0).fit(X[:40], y)
    by_tree = np.array([tree.predict(X[40:]) for tree in theirs.estimators_])
    np.testing.assert_allclose(estimates, by_tree.mean(axis=0), atol=0.15)
    np.testing.assert_allclose(deviations, by_tree.std(axis=0), rtol=0.25)
