"""The hierarchical sampling of Yao, An and Song (2017): clusters, quotas, then the programme."""

from dataclasses import dataclass

import numpy as np

from alr.multiview.clusters import entropies, quotas, spectral_clusters
from alr.multiview.methods.programme import ByProgramme, check_candidates
from alr.multiview.pool import QueryPool
from alr.numerics.arrays import Floats, Ints
from alr.parameters import checked, choice, integer, share


@dataclass(kw_only=True)
class _Hierarchical(ByProgramme):
    threshold: int = integer(100)  # the paper's T
    items_per_centre: int = integer(20)
    clusters: int = integer(5)
    gamma: float = share(0.5)
    max_candidates: int = checked(4000, check_candidates)

    def _sample(self, pool: QueryPool, rows: Ints, k: int) -> Ints:
        """Cluster the candidates `rows`, give each cluster a quota, and choose within each."""
        if len(rows) > (limit := max(self.max_candidates, 2 * k)):
            rows = pool.rng.choice(rows, limit, replace=False)
        if len(rows) <= self.threshold:
            return self._by_programme(pool, rows, k)
        points = pool.views.points(rows)
        centres = max(len(rows) // self.items_per_centre, self.clusters)
        groups = spectral_clusters(points, centres, self.clusters, pool.rng)
        sizes = np.array([len(group) for group in groups])
        places = quotas(sizes, entropies(points, groups), k, self.gamma)
        parts = zip(groups, places, strict=True)
        return np.concatenate([self._by_programme(pool, rows[group], m) for group, m in parts])


@dataclass(kw_only=True)
class A5(_Hierarchical):
    """The single-view form of `A7`: boosting, and hierarchical sampling of the least certain items.

    Parameters
    ----------
    C, sharpness, least_error, most_error, recency : float, optional
        How the hypotheses are fitted, as in `Method`.
    mu, threshold, items_per_centre, clusters, gamma, max_candidates : optional
        The hierarchical sampling, as in `A7`.
    breadth : int, default=4
        How many candidates there are for each item of the batch.

    References
    ----------
    .. [1] T. Yao, P. An and J. Song, Acta Electronica Sinica, 2017,
       doi:10.3969/j.issn.0372-2112.2017.01.007.

    Examples
    --------
    >>> from alr.multiview import Learner
    >>> line, y = np.arange(9.0)[:, None], [0, *[None] * 7, 1]
    >>> sorted(Learner([line], A5(breadth=1)).teach(y).query(3).tolist())
    [2, 3, 4]
    """

    breadth: int = integer(4)

    boosted = True

    def choose(self, pool: QueryPool, k: int) -> Ints:
        return self._sample(pool, pool.least_certain(self.breadth * k), k)


@dataclass(kw_only=True)
class A6(_Hierarchical):
    """The form of `A7` without boosting, in which only the latest round's SVMs predict.

    Parameters
    ----------
    C, sharpness, least_error, most_error, recency : float, optional
        How the hypotheses are fitted, as in `Method`.
    mu, threshold, items_per_centre, clusters, gamma, max_candidates : optional
        The hierarchical sampling, as in `A7`.
    rule : {"conservative", "agreed"}, default="conservative"
        How the views' solutions are combined, as in `A7`.
    decimals : int, default=6
        The decimals to which the rule rounds, as in `A7`.

    References
    ----------
    .. [1] T. Yao, P. An and J. Song, Acta Electronica Sinica, 2017,
       doi:10.3969/j.issn.0372-2112.2017.01.007.

    Examples
    --------
    >>> from alr.multiview import Learner
    >>> views = [[[0], [1], [0], [9], [9]], [[0], [1], [9], [8], [9]]]  # they differ on item 2
    >>> Learner(views, A6()).teach([0, None, None, None, 1]).query(1).tolist()
    [2]
    """

    rule: str = choice("conservative", "agreed")
    decimals: int = integer(6, least=0)

    joined = False

    def choose(self, pool: QueryPool, k: int) -> Ints:
        contested = pool.contention()
        if len(contested) >= k:
            return contested if len(contested) == k else self._sample(pool, contested, k)
        return np.concatenate([contested, pool.least_certain(k - len(contested), contested)])

    def _preference(self, p: Floats, rng: np.random.Generator) -> Ints:
        keys = [-p.mean(axis=0), -p.min(axis=0)] if self.rule == "agreed" else [np.ptp(p, axis=0)]
        return np.lexsort([rng.random(p.shape[1]), *np.round(keys, self.decimals)])


class A7(A6):
    """Boosted SVMs on each view, and hierarchical sampling of the items where the views disagree.

    This is the paper's proposed method. The candidates are clustered, and each cluster gets a quota
    of the batch. Within a cluster, the programme of `A4` is solved for each view. If too few items
    are in dispute, the least certain fill the batch.

    Parameters
    ----------
    C, sharpness, least_error, most_error, recency : float, optional
        How the hypotheses are fitted, as in `Method`.
    mu : float or "1/m", default=1.0
        The weight of diversity in the programme. "1/m" is 1 over the number of items to take, which
        keeps diversity from swamping uncertainty in a large batch.
    threshold : int, default=100
        The most candidates that go to the programme without being clustered.
    items_per_centre : int, default=20
        How many candidates there are for each k-means centre.
    clusters : int, default=5
        The number of clusters into which a normalised cut groups the centres.
    gamma : float, default=0.5
        The weight of a cluster's size in its quota, from 0 to 1, against its entropy.
    max_candidates : int, default=4000
        Of more candidates than this, or than twice the batch if that is more, a sample is kept.
    rule : {"conservative", "agreed"}, default="conservative"
        The published rule takes the items on whose p the views differ least, even if all reject
        them. "agreed" takes those whose lowest p is highest.
    decimals : int, default=6
        The decimals to which the rule rounds before it compares. Ties are broken at random.

    References
    ----------
    .. [1] T. Yao, P. An and J. Song, Acta Electronica Sinica, 2017,
       doi:10.3969/j.issn.0372-2112.2017.01.007.

    Examples
    --------
    >>> from alr.multiview import Learner
    >>> views = [[[0], [1], [0], [9], [9]], [[0], [1], [9], [8], [9]]]  # they differ on item 2
    >>> Learner(views, A7(rule="agreed")).teach([0, None, None, None, 1]).query(1).tolist()
    [2]
    """

    boosted = True
