import numpy as np
import pytest
from skactiveml.pool import SubSamplingWrapper
from skactiveml.utils import call_func
from sklearn.base import clone

import alr
from alr.api.skactiveml import QueryStrategy

X = np.random.default_rng(0).normal(size=(40, 3))
Y = np.where(np.arange(40) < 4, X[:, 0], np.nan)


def test_a_query_is_our_selection():
    strategy = clone(QueryStrategy("ird", random_state=3))
    rows = call_func(strategy.query, X=X, y=Y, batch_size=5, reg="is not needed")
    np.testing.assert_array_equal(rows, alr.select(X, 5, "ird", Y, random_state=3))


def test_candidates_as_positions_or_as_features():
    strategy, offered = QueryStrategy("gsx"), np.arange(20, 30)
    rows, utilities = strategy.query(X, Y, offered, 3, return_utilities=True)
    np.testing.assert_array_equal(np.nanargmax(utilities, axis=1), rows)
    assert np.isfinite(utilities).sum(axis=1).tolist() == [10, 9, 8]
    np.testing.assert_array_equal(offered[strategy.query(X, Y, X[offered], 3)], rows)


def test_candidates_are_ours():
    offered = np.arange(20, 30)
    expected = alr.select(X, 3, y=Y, candidates=offered)
    np.testing.assert_array_equal(QueryStrategy().query(X, Y, offered, 3), expected)
    others = np.delete(np.arange(40), offered)
    rows = QueryStrategy().query(X[others], Y[others], X[offered], 3)
    assert set(offered[rows]) == set(expected)


@pytest.mark.parametrize("missing", [-1, None])
def test_another_mark_for_no_label(missing):
    y = np.where(np.isnan(Y), missing, Y)
    rows = QueryStrategy("gsx", missing_label=missing).query(X, y, batch_size=3)
    np.testing.assert_array_equal(rows, alr.select(X, 3, "gsx", Y))


def test_inside_the_librarys_own_wrapper():
    strategy = SubSamplingWrapper(QueryStrategy(), max_candidates=10, random_state=0)
    y = Y.copy()
    for _ in range(3):
        rows = strategy.query(X, y, batch_size=2)
        y[rows] = X[rows, 0]
    assert np.isfinite(y).sum() == 10
