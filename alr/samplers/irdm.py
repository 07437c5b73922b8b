"""Iterative representativeness-diversity maximisation, and its ablation."""

from dataclasses import dataclass
from typing import ClassVar

from alr.data.pool import Labels, Pool
from alr.data.validation import check_count
from alr.numerics.compiled import Floats, Ints
from alr.samplers.alternating import sweeps
from alr.samplers.base import Sampler
from alr.samplers.clusters import Clusters, cluster


@dataclass(kw_only=True)
class IRDM(Sampler):
    """iRDM: from each cluster, a row that is typical of it and far from the other chosen rows.

    Ziang Liu, master's thesis, Huazhong University of Science and Technology.

    >>> sorted(IRDM().select([[0.0], [1.0], [2.0], [10.0], [11.0], [12.0]], 2).tolist())
    [1, 4]
    """

    max_sweeps: int = 5

    representative: ClassVar[bool] = True

    def check_parameters(self) -> None:
        check_count("max_sweeps", self.max_sweeps, least=0)

    def choose(self, pool: Pool, n: int, labels: Labels) -> Ints:
        clusters = cluster(pool, len(labels.rows) + n)
        return self._optimise(
            clusters, clusters.largest_without(labels.rows, n), pool.X[labels.rows]
        )

    def _optimise(
        self, clusters: Clusters, visited: Ints, fixed: Floats, hyperplane: bool = False
    ) -> Ints:
        *_, rows = sweeps(
            clusters,
            visited,
            fixed,
            hyperplane=hyperplane,
            representative=self.representative,
            max_sweeps=self.max_sweeps,
        )
        return rows


@dataclass(kw_only=True)
class IDM(IRDM):
    """iDM: iRDM without representativeness.

    >>> sorted(IDM().select([[0.0], [1.0], [2.0], [10.0], [11.0], [12.0]], 2).tolist())
    [0, 5]
    """

    representative = False
