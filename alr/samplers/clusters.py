"""A pool's k-means partition, which RD, the alternating samplers and RD-EMCM share."""

from functools import cached_property

import numpy as np

from alr.data.pool import Pool
from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.distances import first_highest, squared_distance, summed_distances
from alr.numerics.kmeans import MAX_ITERATIONS, kmeans, refine

#: Up to this many rows everything is exact. Above it, the two steps that do not scale use samples.
EXACT_ROWS = 10_000
SAMPLE_ROWS_PER_CLUSTER = 20
#: Lloyd's steps on all rows, times the rows: enough to converge on 100,000.
ROW_STEPS, MIN_STEPS = 20_000_000, 10
REFERENCE_ROWS = 256
MIN_MEAN_DISTANCE = 1e-12


class Clusters:
    """A partition, with the rows listed cluster by cluster: `order[bounds[c]:bounds[c + 1]]`.

    A *place* is a position in `order`. Within a cluster the rows ascend.
    """

    def __init__(self, pool: Pool, labels: Ints, k: int) -> None:
        # Not the pool itself: it caches this object, and a cycle would keep both in memory.
        self._X, self._seeds = pool.X, pool.seeds
        self.labels = labels
        self.order, self.bounds = _sort_by_cluster(labels, k)

    def members(self, cluster: int) -> Ints:
        return self.order[self.bounds[cluster] : self.bounds[cluster + 1]]

    def largest_without(self, rows: Ints, n: int) -> Ints:
        """Return the `n` largest clusters that hold none of `rows`, in their own order."""
        sizes = self.bounds[1:] - self.bounds[:-1]
        if n == len(sizes):
            return np.arange(n)
        sizes[self.labels[rows]] = 0
        return np.sort((-sizes).argsort(kind="stable")[:n])

    @cached_property
    def columns(self) -> Floats:
        """The features, with a column for each place."""
        return _transposed_rows(self._X, self.order)

    @cached_property
    def central_places(self) -> Ints:
        """For each cluster, the place of the row nearest its centre."""
        return _central_places(self._X, self.order, self.bounds)

    def mean_distances(self, clusters: Ints) -> Floats:
        """Return, by place, each row's mean distance to the other rows of its cluster.

        Only the places of the given `clusters` are filled.
        """
        if len(self.order) <= EXACT_ROWS:
            return _mean_distances(
                self._X, self.order, self.columns, self.bounds, clusters, EXACT_ROWS
            )
        places, rng = np.arange(len(self.order)), self._seeds.stream("reference rows")
        for cluster in clusters:  # shuffled, as the first rows of a sorted table are all alike
            rng.shuffle(places[self.bounds[cluster] : self.bounds[cluster + 1]])
        rows, found = self.order[places], np.empty(len(places))
        columns = _transposed_rows(self._X, rows)
        found[places] = _mean_distances(
            self._X, rows, columns, self.bounds, clusters, REFERENCE_ROWS
        )
        return found


def cluster(pool: Pool, k: int) -> Clusters:
    """Return the pool's partition into `k` clusters, none of them empty."""
    if len(pool) <= EXACT_ROWS:
        return pool.shared(("clusters", k), lambda: Clusters(pool, _cluster_labels(pool, k), k))
    return Clusters(pool, _cluster_labels(pool, k), k)  # too large to keep one for every k


def _cluster_labels(pool: Pool, k: int) -> Ints:
    rng = pool.seeds.stream("k-means", k)
    size = max(EXACT_ROWS, SAMPLE_ROWS_PER_CLUSTER * k)
    if len(pool) <= size:
        return kmeans(pool.X, pool.columns, k, rng)
    rows = rng.choice(len(pool), size, replace=False)
    sample = Pool(pool.X[rows], pool.seeds)
    sample_labels = kmeans(sample.X, sample.columns, k, rng)
    centres = _means(sample.X, *_sort_by_cluster(sample_labels, k))
    return refine(pool.X, centres, min(max(ROW_STEPS // len(pool), MIN_STEPS), MAX_ITERATIONS))


@compiled
def _sort_by_cluster(labels: Ints, k: int) -> tuple[Ints, Ints]:
    bounds, order = np.zeros(k + 2, np.int64), np.empty(len(labels), np.int64)
    for label in labels:
        bounds[label + 2] += 1
    for label in range(k):
        bounds[label + 2] += bounds[label + 1]
    for row in range(len(labels)):
        order[bounds[labels[row] + 1]] = row
        bounds[labels[row] + 1] += 1
    return order, bounds[: k + 1]


@compiled
def _transposed_rows(X: Floats, rows: Ints) -> Floats:
    columns = np.empty((X.shape[1], len(rows)))
    for start in range(0, len(rows), 64):
        for j in range(X.shape[1]):
            for place in range(start, min(start + 64, len(rows))):
                columns[j, place] = X[rows[place], j]
    return columns


@compiled
def _means(X: Floats, order: Ints, bounds: Ints) -> Floats:
    means = np.zeros((len(bounds) - 1, X.shape[1]))
    for cluster in range(len(means)):
        for place in range(bounds[cluster], bounds[cluster + 1]):
            for j in range(X.shape[1]):
                means[cluster, j] += X[order[place], j]
        for j in range(X.shape[1]):
            means[cluster, j] /= bounds[cluster + 1] - bounds[cluster]
    return means


@compiled
def _central_places(X: Floats, order: Ints, bounds: Ints) -> Ints:
    centres = _means(X, order, bounds)
    places, closeness = np.empty(len(centres), np.int64), np.empty(len(order))
    for cluster in range(len(centres)):
        start, stop = bounds[cluster], bounds[cluster + 1]
        for place in range(start, stop):
            closeness[place] = -squared_distance(X, order[place], centres, cluster)
        places[cluster] = start + first_highest(closeness[start:stop])
    return places


@compiled
def _mean_distances(
    X: Floats, rows: Ints, columns: Floats, bounds: Ints, clusters: Ints, max_references: int
) -> Floats:
    """Measure against the first `max_references` of each cluster's `rows`."""
    mean_distances = np.empty(len(rows))
    for cluster in clusters:
        start, stop = bounds[cluster], bounds[cluster + 1]
        references = min(max_references, stop - start)
        sums = summed_distances(columns, start, stop, X, rows, references)
        # On average, this many of the references are not the row itself.
        others = references * max(stop - start - 1, 1) / (stop - start)
        for place in range(start, stop):
            mean_distances[place] = max(sums[place - start] / others, MIN_MEAN_DISTANCE)
    return mean_distances
