"""Representativeness and diversity, by k-means."""

from alr.data.pool import Labels, Pool
from alr.numerics.compiled import Ints
from alr.samplers.base import Sampler
from alr.samplers.clusters import cluster


class RD(Sampler):
    """Representativeness and diversity: from each k-means cluster, take the row nearest its centre.

    To add n rows to m labelled ones, it forms m + n clusters and uses the n largest that hold no
    labelled row.

    Parameters
    ----------
    random_state : int, Generator, RandomState or None, default=0
        The seed of all random draws. None gives other draws each time.

    References
    ----------
    .. [1] D. Wu, "Pool-based sequential active learning for regression", IEEE Transactions on
       Neural Networks and Learning Systems 30(5), 2019.

    Examples
    --------
    >>> sorted(RD().select([[0.0], [1.0], [2.0], [10.0], [11.0], [12.0]], 2).tolist())
    [1, 4]
    """

    def choose(self, pool: Pool, n: int, labels: Labels) -> Ints:
        clusters = cluster(pool, len(labels.rows) + n)
        return clusters.order[clusters.central_places[clusters.largest_without(labels.rows, n)]]
