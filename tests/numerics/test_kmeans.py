import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans

from alr.numerics.kmeans import RESTARTS, kmeans, refine
from tests.pools import KINDS, make_pool
from tests.reference import best


def partition(X, k, seed):
    return kmeans(X, np.ascontiguousarray(X.T), k, np.random.default_rng(seed))


def plain_seeds(X, draws):
    rows = [int(draws[0, 0] * len(X))]
    for trials in draws[1:]:
        nearest = cdist(X, X[rows], "sqeuclidean").min(axis=1)
        candidates = nearest.cumsum().searchsorted(trials * nearest.sum(), side="right")
        inertias = np.minimum(nearest, cdist(X[candidates], X, "sqeuclidean")).sum(axis=1)
        rows.append(candidates[best(-inertias)])
    return X[rows]


@pytest.mark.parametrize("seed", range(8))
def test_equals_scikit_learn_from_the_same_seeds(seed):
    rng = np.random.default_rng(seed)
    X, k = rng.normal(size=(rng.integers(50, 1500), rng.integers(1, 14))), 2 + 3 * seed
    fits = [
        KMeans(k, init=plain_seeds(X, draws), n_init=1, tol=0, max_iter=200).fit(X)
        for draws in np.random.default_rng(seed).random((RESTARTS, k, 2 + int(np.log(k))))
    ]
    least = min(fit.inertia_ for fit in fits)
    expected = next(fit for fit in fits if fit.inertia_ <= least * (1 + 1e-9))
    assert partition(X, k, seed).tolist() == expected.labels_.tolist()


def test_finds_blobs_as_well_as_scikit_learn():
    """Plain k-means++ leaves several percent more inertia here."""
    rng = np.random.default_rng(0)
    X = 3 * rng.normal(size=(30, 11))[rng.integers(30, size=600)] + rng.normal(size=(600, 11))

    def inertia(labels):
        return sum(X[labels == c].var(axis=0).sum() * (labels == c).sum() for c in range(20))

    ours = np.mean([inertia(partition(X, 20, seed)) for seed in range(20)])
    fits = [KMeans(20, n_init=RESTARTS, random_state=seed).fit(X) for seed in range(20)]
    assert ours == pytest.approx(np.mean([fit.inertia_ for fit in fits]), rel=0.015)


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
