"""Designs on pools of any size: candidates and the pool are both thinned to a shortlist."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from alr.data.pool import Labels, Pool
from alr.data.scaling import Scaling
from alr.numerics.compiled import Floats, Ints
from alr.samplers.exchange import Design

SHORTLIST = 1500  # a pool up to this size is searched whole
MOST_CONDITIONED = 3000  # more labelled rows are stood in for by a sample of this size


class Process(NamedTuple):
    """A Gaussian process on the rows of a pool, and what a design is to achieve for it."""

    name: str
    covariance: Callable[[Ints, Ints], Floats]
    noise: float
    #: Whether to minimise the mean variance over the pool, or else to maximise the information.
    integrated: bool = True
    #: All rows, the most promising first. They get half of the shortlist.
    favourites: Callable[[], Ints] | None = None

    def choose(self, pool: Pool, n: int, labels: Labels) -> Ints:
        """`n` more rows. Very many are chosen in rounds, each from a new shortlist."""
        known, end = labels.rows, len(labels.rows) + n
        while len(known) < end:
            if len(known):
                candidates, design = self._design(pool, known)
            else:
                key = ("design", self.name, self.noise)
                candidates, design = pool.shared(key, lambda: self._design(pool, labels.rows))
            count = min(end - len(known), SHORTLIST // 2)
            picks = design.best(count, pool.seeds.stream("design", len(known), count))
            known = np.concatenate([known, candidates[picks]])
        return known[len(labels.rows) :]

    def removed(self, pool: Pool, labelled: Ints, rows: Ints) -> Floats:
        """The cumulative share of the mean variance that labelling `rows` in turn removes."""
        _, sample, weights = _summary(pool)
        explained = self._explained(pool, labelled, np.concatenate([rows, sample]))
        own, others = explained[:, : len(rows)], explained[:, len(rows) :]
        within = self.covariance(rows, rows) - own.T @ own + self.noise * np.eye(len(rows))
        across = self.covariance(rows, sample) - own.T @ others
        steps = np.linalg.solve(np.linalg.cholesky(within), across) ** 2 @ weights
        variances = self.covariance(sample, sample).diagonal() - np.sum(others**2, axis=0)
        return np.cumsum(steps) / (variances @ weights)

    def _design(self, pool: Pool, known: Ints) -> tuple[Ints, Design]:
        free = np.ones(len(pool), bool)
        free[known] = False
        order, sample, weights = _summary(pool)
        favoured = order[:0]
        if self.favourites and len(pool) - len(known) > SHORTLIST:
            ranking = pool.shared(("favourites", self.name), self.favourites)
            favoured = ranking[free[ranking]][: SHORTLIST // 2]
            free[favoured] = False
        candidates = np.union1d(favoured, order[free[order]][: SHORTLIST - len(favoured)])
        both = np.union1d(candidates, sample) if self.integrated else candidates
        at = both.searchsorted(candidates)
        covariance = self.covariance(candidates, both)
        if len(known):
            explained = self._explained(pool, known, both)
            covariance -= explained[:, at].T @ explained
        overlap = np.empty((0, 0))
        if self.integrated:
            across = covariance.take(both.searchsorted(sample), axis=1)
            across *= np.sqrt(weights)
            overlap = across @ across.T
        return candidates, Design(covariance.take(at, axis=1), overlap, self.noise)

    def _explained(self, pool: Pool, known: Ints, rows: Ints) -> Floats:
        """F, such that the labels of `known` take F'F off the covariance of `rows`."""
        noise = self.noise
        if len(known) > MOST_CONDITIONED:
            noise *= MOST_CONDITIONED / len(known)  # each one speaks for several
            known = pool.seeds.stream("stand-ins").choice(known, MOST_CONDITIONED, replace=False)
        factor = np.linalg.cholesky(self.covariance(known, known) + noise * np.eye(len(known)))
        return np.linalg.solve(factor, self.covariance(known, rows))


class Summary(NamedTuple):
    """A weighted sample of a pool, in which rare categories and far groups are not left to luck.

    It is priority sampling (Duffield, Lund and Thorup, 2007), so weighted sums are unbiased.
    """

    order: Ints  # all rows, in the order in which they are drawn
    sample: Ints  # the first of them, sorted
    weights: Floats  # the share of the pool that each of these stands for

    @classmethod
    def of(cls, pool: Pool) -> "Summary":
        """A row's chance grows with the square of its most extreme standardised value.

        For a category that is about 1 / its frequency, so rare ones get as many rows as others.
        """
        if len(pool) <= SHORTLIST:
            return cls(np.arange(len(pool)), np.arange(len(pool)), np.ones(len(pool)) / len(pool))
        scaling = pool.shared("scaling", lambda: Scaling.of(pool.X))
        blocks = np.array_split(pool.X, 1 + pool.X.size // 100_000)
        sizes = 1 + np.concatenate([np.max(scaling.apply(X) ** 2, axis=1) for X in blocks])
        waits = pool.seeds.stream("shortlist").random(len(pool)) / sizes
        order = np.argsort(waits)
        sample = np.sort(order[:SHORTLIST])
        weights = 1 / np.minimum(sizes[sample] * waits[order[SHORTLIST]], 1.0)
        return cls(order, sample, weights / weights.sum())


def _summary(pool: Pool) -> Summary:
    return pool.shared("shortlist", lambda: Summary.of(pool))
