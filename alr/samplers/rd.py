"""Representativeness and diversity, by k-means."""

from dataclasses import dataclass

from alr.data.pool import Labels, Pool
from alr.numerics.compiled import Ints
from alr.samplers.base import Sampler
from alr.samplers.clusters import cluster


@dataclass(kw_only=True)
class RD(Sampler):
    """From each k-means cluster, the row nearest its centre.

    Wu, "Pool-based sequential active learning for regression", 2019.

    >>> sorted(RD().select([[0.0], [1.0], [2.0], [10.0], [11.0], [12.0]], 2).tolist())
    [1, 4]
    """

    def choose(self, pool: Pool, n: int, labels: Labels) -> Ints:
        clusters = cluster(pool, len(labels.rows) + n)
        return clusters.order[clusters.central_places[clusters.largest_without(labels.rows, n)]]
