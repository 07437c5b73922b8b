import numpy as np
import pytest
from sklearn.decomposition import PCA

from alr.data import memo
from alr.data.scaling import Scaling, column_ranges, principal_axes


def test_a_shared_step_is_computed_once_and_counts_for_each_user(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(memo, "perf_counter", lambda: clock[0])
    cache = memo.Memo()

    def work(seconds):
        clock[0] += seconds

    def inner():
        cache.shared("inner", lambda: work(100))

    def outer():
        cache.shared("outer", lambda: (inner(), work(10)))

    users = [lambda: (outer(), work(1)), lambda: (inner(), inner(), outer()), outer, inner]
    assert [cache.timed(user)[1] for user in users] == [111, 110, 110, 100]
    assert clock[0] == 111


def test_scaling_uses_the_sample_deviation_and_fills_from_the_pool():
    pool = np.array(
        [[1, 0.1 + 0.2, np.nan], [2, 0.3, np.nan], [3, 0.3, np.nan], [np.nan, 0.3, np.nan]]
    )
    scaled = Scaling.of(pool).apply(np.array([[4.0, 9, 9], [np.nan, 0.3, 1]]))
    assert scaled.tolist() == [[2, 0, 0], [0, 0, 0]]


def test_scaling_of_a_long_table_equals_numpy_s():
    X = np.random.default_rng(0).normal(size=(100_000, 4))
    X[:, 1], X[:, 2] = 0.1, 1e9 + X[:, 2]  # constant, and small beside its mean
    for gaps in (slice(0), slice(None, None, 7)):
        X[gaps, 3] = np.nan
        expected = np.nan_to_num((X - np.nanmean(X, axis=0)) / np.nanstd(X, axis=0, ddof=1))
        expected[:, 1] = 0
        np.testing.assert_allclose(Scaling.of(X).apply(X), expected, atol=1e-4)


def test_a_wide_table_has_no_more_principal_axes_than_rows():
    X = np.random.default_rng(0).normal(size=(12, 300)) + 7
    (variances, axes), pca = principal_axes(X), PCA(11).fit(X)
    assert axes.shape == (300, 12)
    np.testing.assert_allclose(variances, [*pca.explained_variance_, 0], atol=1e-10)
    np.testing.assert_allclose(np.abs(pca.components_ @ axes), np.eye(11, 12), atol=1e-10)


def test_principal_axes_equal_scikit_learn_s():
    X = np.random.default_rng(0).normal(size=(50, 4)) * [1, 5, 2, 3] + 7
    (variances, axes), pca = principal_axes(X), PCA().fit(X)
    np.testing.assert_allclose(variances, pca.explained_variance_)
    np.testing.assert_allclose(np.abs(pca.components_ @ axes), np.eye(4), atol=1e-10)


@pytest.mark.parametrize("shape", [(1, 1), (5, 3), (1000, 3), (7, 600)])
def test_column_ranges_pass_over_nan(shape):
    X = np.random.default_rng(0).normal(size=shape)
    X[1::3, 0] = np.nan
    np.testing.assert_array_equal(column_ranges(X), [np.nanmin(X, axis=0), np.nanmax(X, axis=0)])
