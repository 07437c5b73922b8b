"""The upper level of hierarchical sampling: spectral clusters, and each one's part of a batch."""

import numpy as np

from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.distances import squared_distances
from alr.numerics.kmeans import kmeans

_SAME_CENTRE = 1e-24  # a squared distance: means of equal items differ by rounding


def spectral_clusters(
    points: Floats, n_centres: int, n_clusters: int, rng: np.random.Generator
) -> list[Ints]:
    """Group k-means centres by normalised cut, and return the members of each group."""
    cells = _kmeans(points, min(n_centres, len(points)), rng)
    membership = cells == np.arange(cells.max() + 1)[:, None]
    squares = _pairwise(membership @ points / membership.sum(axis=1, keepdims=True))
    distinct, groups = np.unique((squares <= _SAME_CENTRE).argmax(axis=1), return_inverse=True)
    if len(distinct) > n_clusters:
        groups = _normalised_cut(squares[np.ix_(distinct, distinct)], n_clusters, rng)[groups]
    return [np.flatnonzero(groups[cells] == group) for group in range(groups.max() + 1)]


def entropies(points: Floats, clusters: list[Ints]) -> Floats:
    """Return the entropy of each cluster's Parzen density, at a bandwidth that all share."""
    squares = _pairwise(points)
    scale = -0.5 / _median_distance(squares) ** 2
    densities = [np.exp(scale * squares[own].take(own, axis=1)).sum(axis=1) for own in clusters]
    shares = [density / density.sum() for density in densities]
    return np.array([-share @ np.log(share) for share in shares])


def quotas(sizes: Ints, entropy: Floats, k: int, gamma: float) -> Ints:
    """Hand out k places, each to the cluster furthest below its share that still has items."""
    by_size = sizes / sizes.sum()
    by_entropy = entropy / entropy.sum() if entropy.any() else by_size
    shares = k * (gamma * by_size + (1 - gamma) * by_entropy)
    # A cluster's j-th place is wanted by its share less j, so the k most wanted places win.
    owners = np.repeat(np.arange(len(sizes)), sizes)
    place = np.arange(len(owners)) - (np.cumsum(sizes) - sizes)[owners]
    winners = np.argsort(place - shares[owners], kind="stable")[:k]
    return np.bincount(owners[winners], minlength=len(sizes))


def _normalised_cut(squares: Floats, n_clusters: int, rng: np.random.Generator) -> Ints:
    """Cluster by Shi and Malik's relaxation: k-means on the leading generalised eigenvectors."""
    affinity = np.exp(-0.5 * squares / _median_distance(squares) ** 2)
    scale = affinity.sum(axis=1, keepdims=True) ** -0.5
    vectors = np.linalg.eigh(scale * affinity * scale.T).eigenvectors[:, -n_clusters:]
    return _kmeans(np.ascontiguousarray(scale * vectors), n_clusters, rng)


def _kmeans(points: Floats, k: int, rng: np.random.Generator) -> Ints:
    return kmeans(points, np.ascontiguousarray(points.T), k, rng)


def _median_distance(squares: Floats) -> float:
    """Return the median of the distances that are not 0, or 1 if there is none."""
    values = _positive_pairs(squares)
    if not len(values):
        return 1.0
    middle = len(values) // 2
    values.partition(middle)  # NumPy's median partitions at two places, which is far slower
    lower = values[middle] if len(values) % 2 else values[:middle].max()
    return float(np.sqrt(lower) + np.sqrt(values[middle])) / 2


@compiled
def _pairwise(points: Floats) -> Floats:
    """Return all squared distances, which are exactly 0 between equal points."""
    columns, squares = points.T.copy(), np.zeros((len(points), len(points)))
    for i in range(1, len(points)):
        squared_distances(columns, 0, i, points, i, squares[i])
        for j in range(i):
            squares[j, i] = squares[i, j]
    return squares


@compiled
def _positive_pairs(squares: Floats) -> Floats:
    values, count = np.empty(squares.size // 2), 0
    for i in range(len(squares)):
        for j in range(i):
            values[count] = squares[i, j]
            count += squares[i, j] > 0
    return values[:count]
