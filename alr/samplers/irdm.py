"""Iterative representativeness-diversity maximisation, and its ablation."""

from dataclasses import dataclass
from typing import ClassVar

from alr.data.pool import Labels, Pool
from alr.numerics.compiled import Floats, Ints
from alr.parameters import integer
from alr.samplers.alternating import sweeps
from alr.samplers.base import Sampler
from alr.samplers.clusters import Clusters, cluster


@dataclass(kw_only=True)
class IRDM(Sampler):
    """Iterative representativeness-diversity maximisation (iRDM).

    It starts from the rows of `RD`. Then each cluster in turn takes its row with the highest ratio
    of the distance to the nearest other chosen row to the mean distance within the cluster.

    Parameters
    ----------
    random_state : int, Generator, RandomState or None, default=0
        The seed of all random draws. None gives other draws each time.
    max_sweeps : int, default=5
        The most passes over the clusters. The search also ends when a set of rows recurs.

    References
    ----------
    .. [1] Ziang Liu, master's thesis on unsupervised pool-based active learning for regression,
       Huazhong University of Science and Technology.

    Examples
    --------
    >>> sorted(IRDM().select([[0.0], [1.0], [2.0], [10.0], [11.0], [12.0]], 2).tolist())
    [1, 4]
    """

    max_sweeps: int = integer(5, least=0)

    representative: ClassVar[bool] = True

    def choose(self, pool: Pool, n: int, labels: Labels) -> Ints:
        clusters = cluster(pool, len(labels.rows) + n)
        visited = clusters.largest_without(labels.rows, n)
        return self._optimise(clusters, visited, pool.X[labels.rows])

    def _optimise(
        self, clusters: Clusters, visited: Ints, fixed: Floats, hyperplane: bool = False
    ) -> Ints:
        sets = sweeps(clusters, visited, fixed, hyperplane, self.representative, self.max_sweeps)
        return list(sets)[-1]


class IDM(IRDM):
    """The ablation of `IRDM` without representativeness (iDM): only diversity counts.

    Parameters
    ----------
    random_state : int, Generator, RandomState or None, default=0
        The seed of all random draws. None gives other draws each time.
    max_sweeps : int, default=5
        The most passes over the clusters. The search also ends when a set of rows recurs.

    References
    ----------
    .. [1] Ziang Liu, master's thesis on unsupervised pool-based active learning for regression,
       Huazhong University of Science and Technology.

    Examples
    --------
    >>> sorted(IDM().select([[0.0], [1.0], [2.0], [10.0], [11.0], [12.0]], 2).tolist())
    [0, 5]
    """

    representative = False
