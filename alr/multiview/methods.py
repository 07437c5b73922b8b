"""The seven methods of Yao, An and Song (2017), doi:10.3969/j.issn.0372-2112.2017.01.007."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from alr.data.validation import check_count, check_positive
from alr.errors import InputError, unknown_name
from alr.multiview.boosting import Model
from alr.multiview.clusters import entropies, quotas, spectral_clusters
from alr.multiview.pool import Pool
from alr.numerics.compiled import Floats, Ints

MAX_CANDIDATES = 10_000  # their kernel matrix takes 800 MB
RULES = ("conservative", "agreed")


@dataclass(kw_only=True)
class Method(Model, ABC):
    """A way to fit hypotheses and choose batches. Subclasses are dataclasses that write `choose`.

    >>> class FirstRows(Method):
    ...     def choose(self, pool, k):
    ...         return pool.unlabelled[:k]
    >>> from alr.multiview import Learner
    >>> Learner([np.eye(5)], FirstRows()).teach([0, None, 1, None, None]).query(2).tolist()
    [1, 3]
    """

    @abstractmethod
    def choose(self, pool: Pool, k: int) -> Ints:
        """`k` different items of `pool.unlabelled`: at least 1, and fewer than all."""


@dataclass(kw_only=True)
class A1(Method):
    """Random selection.

    >>> from alr.multiview import Learner
    >>> line, y = np.arange(9.0)[:, None], [0, *[None] * 7, 1]
    >>> len(Learner([line], A1()).teach(y).query(3))
    3
    """

    def choose(self, pool: Pool, k: int) -> Ints:
        return pool.rng.choice(pool.unlabelled, k, replace=False)


@dataclass(kw_only=True)
class A2(Method):
    """The items nearest to the SVM's boundary (Tong and Chang 2001).

    >>> from alr.multiview import Learner
    >>> line, y = np.arange(9.0)[:, None], [0, *[None] * 7, 1]
    >>> Learner([line], A2()).teach(y).query(3).tolist()
    [3, 2, 4]
    """

    def choose(self, pool: Pool, k: int) -> Ints:
        return pool.least_certain(k)


@dataclass(kw_only=True)
class A3(Method):
    """Near the boundary and at a wide angle to the rest of the batch (Brinker 2003).

    >>> from alr.multiview import Learner
    >>> line, y = np.arange(9.0)[:, None], [0, *[None] * 7, 1]
    >>> Learner([line], A3(eta=0.2)).teach(y).query(3).tolist()
    [3, 7, 1]
    """

    eta: float = 0.5

    def check_parameters(self) -> None:
        super().check_parameters()
        _check_share("eta", self.eta)

    def choose(self, pool: Pool, k: int) -> Ints:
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
class _Programmed(Method):
    mu: float | str = 1.0  # the weight of diversity: a number, or "1/m" for a quota of m

    def check_parameters(self) -> None:
        super().check_parameters()
        if not isinstance(self.mu, str):
            check_positive("mu", self.mu)
        elif self.mu != "1/m":
            raise InputError(f"mu must be a number above 0 or '1/m', not {self.mu!r}.")

    def _within(self, pool: Pool, rows: Ints, m: int) -> Ints:
        if not 0 < m < len(rows):
            return rows[:m]
        p = pool.programme(rows, m, 1 / m if isinstance(self.mu, str) else self.mu)
        return rows[self._preference(p, pool.rng)[:m]]

    def _preference(self, p: Floats, rng: np.random.Generator) -> Ints:
        return np.argsort(-p[0], kind="stable")


@dataclass(kw_only=True)
class A4(_Programmed):
    """The batch programme of Hoi, Jin, Zhu and Lyu (2008), on the least certain `candidates`.

    >>> from alr.multiview import Learner
    >>> line, y = np.arange(9.0)[:, None], [0, *[None] * 7, 1]
    >>> sorted(Learner([line], A4(mu="1/m")).teach(y).query(3).tolist())
    [2, 3, 4]
    """

    candidates: int = 500

    def check_parameters(self) -> None:
        super().check_parameters()
        _check_candidates("candidates", self.candidates)

    def choose(self, pool: Pool, k: int) -> Ints:
        return self._within(pool, pool.least_certain(max(self.candidates, k)), k)


@dataclass(kw_only=True)
class _Hierarchical(_Programmed):
    threshold: int = 100  # the paper's T: more candidates than this are clustered
    items_per_centre: int = 20
    clusters: int = 5
    gamma: float = 0.5  # the weight of a cluster's size, against its entropy
    max_candidates: int = 4000  # of more, a random sample is kept, of at least twice the batch

    def check_parameters(self) -> None:
        super().check_parameters()
        for name in ("threshold", "items_per_centre", "clusters"):
            check_count(name, getattr(self, name))
        _check_share("gamma", self.gamma)
        _check_candidates("max_candidates", self.max_candidates)

    def _sample(self, pool: Pool, rows: Ints, k: int) -> Ints:
        if len(rows) > (most := max(self.max_candidates, 2 * k)):
            rows = pool.rng.choice(rows, most, replace=False)
        if len(rows) <= self.threshold:
            return self._within(pool, rows, k)
        points = pool.views.points(rows)
        centres = max(len(rows) // self.items_per_centre, self.clusters)
        groups = spectral_clusters(points, centres, self.clusters, pool.rng)
        sizes = np.array([len(group) for group in groups])
        places = quotas(sizes, entropies(points, groups), k, self.gamma)
        parts = zip(groups, places, strict=True)
        return np.concatenate([self._within(pool, rows[group], m) for group, m in parts])


@dataclass(kw_only=True)
class A5(_Hierarchical):
    """A7 with one view. Its candidates are the least certain, `breadth` times as many as needed.

    >>> from alr.multiview import Learner
    >>> line, y = np.arange(9.0)[:, None], [0, *[None] * 7, 1]
    >>> sorted(Learner([line], A5(breadth=1)).teach(y).query(3).tolist())
    [2, 3, 4]
    """

    breadth: int = 4

    boosted = True

    def check_parameters(self) -> None:
        super().check_parameters()
        check_count("breadth", self.breadth)

    def choose(self, pool: Pool, k: int) -> Ints:
        return self._sample(pool, pool.least_certain(self.breadth * k), k)


@dataclass(kw_only=True)
class A6(_Hierarchical):
    """A7 without boosting.

    >>> from alr.multiview import Learner
    >>> views = [[[0], [1], [0], [9], [9]], [[0], [1], [9], [8], [9]]]  # they differ on item 2
    >>> Learner(views, A6()).teach([0, None, None, None, 1]).query(1).tolist()
    [2]
    """

    rule: str = "conservative"
    decimals: int = 6  # to which the rule rounds before it compares

    joined = False

    def check_parameters(self) -> None:
        super().check_parameters()
        check_count("decimals", self.decimals, least=0)
        if self.rule not in RULES:
            raise unknown_name("rule", str(self.rule), RULES)

    def choose(self, pool: Pool, k: int) -> Ints:
        contested = pool.contention()
        if len(contested) >= k:
            return contested if len(contested) == k else self._sample(pool, contested, k)
        return np.concatenate([contested, pool.least_certain(k - len(contested), contested)])

    def _preference(self, p: Floats, rng: np.random.Generator) -> Ints:
        keys = [-p.mean(axis=0), -p.min(axis=0)] if self.rule == "agreed" else [np.ptp(p, axis=0)]
        return np.lexsort([rng.random(p.shape[1]), *np.round(keys, self.decimals)])


@dataclass(kw_only=True)
class A7(A6):
    """The proposed method: boosted SVMs on each view, and hierarchical sampling where they differ.

    The published `rule` takes the items on whose p the views differ least, even if all reject
    them. "agreed" takes those whose lowest p is highest.

    >>> from alr.multiview import Learner
    >>> views = [[[0], [1], [0], [9], [9]], [[0], [1], [9], [8], [9]]]  # they differ on item 2
    >>> Learner(views, A7(rule="agreed")).teach([0, None, None, None, 1]).query(1).tolist()
    [2]
    """

    boosted = True


def _check_share(name: str, value: float) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise InputError(f"{name} must be a number from 0 to 1, not {value!r}.")


def _check_candidates(name: str, value: int) -> None:
    if check_count(name, value) > MAX_CANDIDATES:
        raise InputError(f"{name} may be at most {MAX_CANDIDATES:,}, not {value:,}.")
