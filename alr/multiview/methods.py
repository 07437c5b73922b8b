"""The seven methods of Yao, An and Song (2017), doi:10.3969/j.issn.0372-2112.2017.01.007."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from alr.data.validation import check_count
from alr.errors import InputError
from alr.multiview.boosting import HypothesisModel
from alr.multiview.clusters import entropies, quotas, spectral_clusters
from alr.multiview.pool import QueryPool
from alr.numerics.arrays import Floats, Ints
from alr.parameters import checked, choice, integer, positive, share

MAX_CANDIDATES = 10_000  # their kernel matrix takes 800 MB


def _check_candidates(name: str, value: int) -> None:
    if check_count(name, value) > MAX_CANDIDATES:
        raise InputError(f"{name} may be at most {MAX_CANDIDATES:,}, not {value:,}.")


class Method(HypothesisModel, ABC):
    """The base class of the ways to fit hypotheses and choose batches.

    A subclass is a dataclass that defines `choose`. Its class attribute `joined` says whether one
    SVM sees all views side by side, and `boosted` whether the rounds' hypotheses are blended.

    Parameters
    ----------
    C : float, default=10.0
        The SVM's cost of a margin violation, which each item's weight multiplies.
    sharpness : float, default=2.0
        The slope of the logistic function that takes a decision value to [0, 1].
    least_error, most_error : float, default=1e-6 and 0.499
        The bounds on an error rate before it becomes the weight of a view or a round.
    recency : float, default=0.01
        What each labelled item adds to a round's weight in boosting, so later rounds count more.

    Examples
    --------
    >>> class FirstRows(Method):
    ...     def choose(self, pool, k):
    ...         return pool.unlabelled[:k]
    >>> from alr.multiview import Learner
    >>> Learner([np.eye(5)], FirstRows()).teach([0, None, 1, None, None]).query(2).tolist()
    [1, 3]
    """

    @abstractmethod
    def choose(self, pool: QueryPool, k: int) -> Ints:
        """Choose a batch for one class against the rest.

        Parameters
        ----------
        pool : QueryPool
            The items, the class's latest SVMs and the random generator.
        k : int
            The size of the batch: at least 1, and fewer than the unlabelled items.

        Returns
        -------
        ndarray of shape (k,)
            Different items of `pool.unlabelled`.
        """


class A1(Method):
    """Random selection.

    Parameters
    ----------
    C, sharpness, least_error, most_error, recency : float, optional
        How the hypotheses are fitted, as in `Method`.

    References
    ----------
    .. [1] T. Yao, P. An and J. Song, Acta Electronica Sinica, 2017,
       doi:10.3969/j.issn.0372-2112.2017.01.007.

    Examples
    --------
    >>> from alr.multiview import Learner
    >>> line, y = np.arange(9.0)[:, None], [0, *[None] * 7, 1]
    >>> len(Learner([line], A1()).teach(y).query(3))
    3
    """

    def choose(self, pool: QueryPool, k: int) -> Ints:
        return pool.rng.choice(pool.unlabelled, k, replace=False)


class A2(Method):
    """Margin sampling: choose the items nearest to the SVM's boundary.

    Parameters
    ----------
    C, sharpness, least_error, most_error, recency : float, optional
        How the hypotheses are fitted, as in `Method`.

    References
    ----------
    .. [1] S. Tong and E. Chang, "Support vector machine active learning for image retrieval", ACM
       Multimedia, 2001.

    Examples
    --------
    >>> from alr.multiview import Learner
    >>> line, y = np.arange(9.0)[:, None], [0, *[None] * 7, 1]
    >>> Learner([line], A2()).teach(y).query(3).tolist()
    [3, 2, 4]
    """

    def choose(self, pool: QueryPool, k: int) -> Ints:
        return pool.least_certain(k)


@dataclass(kw_only=True)
class A3(Method):
    """Choose items near the SVM's boundary and at a wide angle to the rest of the batch.

    Each next item has the lowest `eta` |f| + (1 - `eta`) c, where f is its decision value and c its
    largest kernel value with an item of the batch.

    Parameters
    ----------
    C, sharpness, least_error, most_error, recency : float, optional
        How the hypotheses are fitted, as in `Method`.
    eta : float, default=0.5
        The weight of uncertainty, from 0 to 1, against diversity.

    References
    ----------
    .. [1] K. Brinker, "Incorporating diversity in active learning with support vector machines",
       ICML, 2003.

    Examples
    --------
    >>> from alr.multiview import Learner
    >>> line, y = np.arange(9.0)[:, None], [0, *[None] * 7, 1]
    >>> Learner([line], A3(eta=0.2)).teach(y).query(3).tolist()
    [3, 7, 1]
    """

    eta: float = share(0.5)

    def choose(self, pool: QueryPool, k: int) -> Ints:
        distance = np.full(len(pool.views), np.inf)
        distance[pool.unlabelled] = self.eta * np.abs(pool.decisions[0, pool.unlabelled])
        chosen, costs = [int(pool.least_certain(1)[0])], distance.copy()
        while len(chosen) < k:  # K(x, x) is 1, so K is the cosine
            cosines = pool.kernels[0].row(chosen[-1])
            np.maximum(costs, distance + (1 - self.eta) * cosines, out=costs)
            costs[chosen[-1]] = np.inf
            chosen.append(int(costs.argmin()))
        return np.array(chosen)


@dataclass(kw_only=True)
class _ByProgramme(Method):
    mu: float | str = positive(1.0, also=["1/m"])

    def _by_programme(self, pool: QueryPool, rows: Ints, m: int) -> Ints:
        """Choose `m` of the candidates `rows` by their solution of the batch programme."""
        if not 0 < m < len(rows):
            return rows[:m]
        p = pool.programme(rows, m, 1 / m if isinstance(self.mu, str) else self.mu)
        return rows[self._preference(p, pool.rng)[:m]]

    def _preference(self, p: Floats, rng: np.random.Generator) -> Ints:
        """Order the candidates, best first, from the solutions `p`, which have a row a view."""
        return np.argsort(-p[0], kind="stable")


@dataclass(kw_only=True)
class A4(_ByProgramme):
    """Choose an uncertain and diverse batch by a quadratic programme.

    The programme gives each candidate a p from 0 to 1, with Σp equal to the size of the batch, that
    minimises Σ p |f| + (`mu` / 2) pᵀKp. The items of largest p are taken.

    Parameters
    ----------
    C, sharpness, least_error, most_error, recency : float, optional
        How the hypotheses are fitted, as in `Method`.
    mu : float or "1/m", default=1.0
        The weight of diversity in the programme. "1/m" is 1 over the number of items to take, which
        keeps diversity from swamping uncertainty in a large batch.
    candidates : int, default=500
        How many of the least certain items enter the programme, up to 10,000.

    References
    ----------
    .. [1] S. C. H. Hoi, R. Jin, J. Zhu and M. R. Lyu, "Semi-supervised SVM batch mode active
       learning for image retrieval", CVPR, 2008.

    Examples
    --------
    >>> from alr.multiview import Learner
    >>> line, y = np.arange(9.0)[:, None], [0, *[None] * 7, 1]
    >>> sorted(Learner([line], A4(mu="1/m")).teach(y).query(3).tolist())
    [2, 3, 4]
    """

    candidates: int = checked(500, _check_candidates)

    def choose(self, pool: QueryPool, k: int) -> Ints:
        return self._by_programme(pool, pool.least_certain(max(self.candidates, k)), k)


@dataclass(kw_only=True)
class _Hierarchical(_ByProgramme):
    threshold: int = integer(100)  # the paper's T
    items_per_centre: int = integer(20)
    clusters: int = integer(5)
    gamma: float = share(0.5)
    max_candidates: int = checked(4000, _check_candidates)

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
