import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans

from alr.numerics.kmeans import RESTARTS, kmeans, refine
from tests.pools import KINDS, make_pool


def partition(X, k, seed):
    return kmeans(X, np.ascontiguousarray(X.T), k, np.random.default_rng(seed))


def plain_seeds(X, draws):
    rows = [int(draws[0] * len(X))]
    for draw in draws[1:]:
        running = cdist(X, X[rows], "sqeuclidean").min(axis=1).cumsum()
        rows.append(running.searchsorted(draw * running[-1], side="right"))
    return X[rows]


@pytest.mark.parametrize("seed", range(8))
def test_equals_scikit_learn_from_the_same_seeds(seed):
    rng = np.random.default_rng(seed)
    X, k = rng.normal(size=(rng.integers(50, 1500), rng.integers(1, 14))), 2 + 3 * seed
    fits = [
        KMeans(k, init=plain_seeds(X, draws), n_init=1, tol=0, max_iter=200).fit(X)
        for draws in np.random.default_rng(seed).random((RESTARTS, k))
    ]
    least = min(fit.inertia_ for fit in fits)
    expected = next(fit for fit in fits if fit.inertia_ <= least * (1 + 1e-9))
    assert partition(X, k, seed).tolist() == expected.labels_.tolist()


@pytest.mark.parametrize("kind", KINDS)
def test_no_cluster_is_empty_and_no_row_would_move(kind):
    for seed in range(5):
        X = make_pool(kind, seed)[0]
        for k in (1, 7, 35, len(X)):
            labels = partition(X, k, seed)
            assert set(labels) == set(range(k))
            distances = cdist(X, [X[labels == c].mean(axis=0) for c in range(k)])
            assert (distances[np.arange(len(X)), labels] <= distances.min(axis=1) + 1e-7).all()


@pytest.mark.parametrize(("scale", "gap"), [(1, 0), (1, 1e6), (1e-30, 0), (1e40, 0)])
def test_single_precision_never_decides(scale, gap):
    """Two far groups, or an extreme scale, leave single precision nothing to go by."""
    X = np.random.default_rng(0).normal(size=(700, 6))
    X[::2] += gap
    X *= scale
    assert refine(X, X[:9].copy(), 1).tolist() == cdist(X, X[:9]).argmin(axis=1).tolist()
