"""Optimal designs for any covariance. On a large pool, they work on a shortlist of its rows."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np

from alr.data.memo import Value, definition
from alr.data.pool import NO_LABELS, Labels, Pool
from alr.numerics.compiled import Flags, Floats, Ints
from alr.numerics.distances import first_highest
from alr.samplers.designs.exchange import Exchange
from alr.samplers.designs.expected_error import ExpectedError
from alr.samplers.designs.shortlist import Shortlist

SHORTLIST = 1500  # a pool up to this size is searched whole
MOST_CONDITIONED = 3000  # more labelled rows are stood in for by a sample of this size
MOST_FOR_RIDGE = 64  # rows in all; larger sets are dear to judge, and have few optima to compare


class Design(NamedTuple):
    """A Gaussian process on the rows of a pool, and what a design is to achieve for it."""

    #: Between two sets of the pool's rows, as a new matrix. It may be a prior's or a posterior's.
    covariance: Callable[[Ints, Ints], Floats]
    #: The variance that a measurement adds: the same for all rows, or a function of them.
    noise: float | Callable[[Ints], Floats]
    #: Whether to minimise the mean variance over the pool, or else to maximise the information.
    integrated: bool = True
    #: All rows, the most promising first. They get half of the shortlist.
    preference: Callable[[], Ints] | None = None
    #: Whether ridge's expected error counts as much as the process's own, among local optima.
    suits_ridge: bool = False
    #: All that the covariance depends on besides the pool. Without it, nothing is cached.
    key: Hashable = None
    #: The labelled rows on which the covariance is conditioned already, as a posterior's is.
    given: Ints = NO_LABELS.rows
    #: Of the search, besides the one from the greedy set.
    random_starts: int = 31

    def choose(self, pool: Pool, n: int, labels: Labels) -> Ints:
        """Choose `n` rows around those in `labels`.

        Very many are chosen in rounds, each from a new shortlist.
        """
        known, end = labels.rows, len(labels.rows) + n
        while len(known) < end:
            if free_rows(pool, known).all():
                candidates, exchange = self._shared(pool, lambda: self._exchange(pool, labels.rows))
            else:
                candidates, exchange = self._exchange(pool, known)
            count = min(end - len(known), SHORTLIST // 2)
            random = pool.seeds.stream("design", len(known), count)
            sets, values = exchange.optima(count, self.random_starts, random)
            if self.suits_ridge and len(sets) > 1 and len(known) + count <= MOST_FOR_RIDGE:
                values = self._values_with_ridge(pool, known, candidates[sets])
            best = exchange.in_greedy_order(sets[first_highest(values)])
            known = np.concatenate([known, candidates[best]])
        return known[len(labels.rows) :]

    def variance_removed(self, pool: Pool, labelled: Ints, rows: Ints) -> Floats:
        """Return the cumulative share of the mean variance that the labels of `rows` remove."""
        _, sample, weights = shortlist_of(pool)
        explained = self._explained(pool, labelled, np.concatenate([rows, sample]))
        own, others = explained[:, : len(rows)], explained[:, len(rows) :]
        within = self.covariance(rows, rows) - own.T @ own + np.diag(self._noise(rows))
        across = self.covariance(rows, sample) - own.T @ others
        steps = np.linalg.solve(np.linalg.cholesky(within), across) ** 2 @ weights
        return np.cumsum(steps) / (self._variance(pool) - np.sum(others**2, axis=0) @ weights)

    def squared_error(self, pool: Pool, labelled: Ints) -> float:
        """Return the mean variance of a new measurement, given the `labelled` rows."""
        _, sample, weights = shortlist_of(pool)
        explained = np.sum(self._explained(pool, labelled, sample) ** 2, axis=0) @ weights
        return float(max(self._variance(pool) - explained, 0) + self._noise(sample) @ weights)

    def _shared(self, pool: Pool, compute: Callable[[], Value]) -> Value:
        if self.key is None:
            return compute()
        key = (definition(self.covariance), self.key, self.noise, self.integrated)
        return pool.shared(key, compute)

    def _noise(self, rows: Ints) -> Floats:
        return self.noise(rows) if callable(self.noise) else np.full(len(rows), float(self.noise))

    def _values_with_ridge(self, pool: Pool, known: Ints, sets: Ints) -> Floats:
        _, sample, weights = shortlist_of(pool)
        rows = np.union1d(known, sets)
        within = self.covariance(rows, rows) + np.diag(self._noise(rows))
        across, variance = self.covariance(rows, sample), self._variance(pool)
        error = ExpectedError(pool.X[rows], within, across, pool.X[sample], weights, variance)
        completed = [rows.searchsorted(np.concatenate([known, new])) for new in sets]
        return 1 / np.array([error.of_process(at) * error.of_ridge(at) for at in completed])

    def _variance(self, pool: Pool) -> float:
        """Return the mean variance over the pool, before any label."""

        def compute() -> float:
            _, sample, weights = shortlist_of(pool)
            blocks = np.array_split(sample, 1 + len(sample) // 200)
            variances = [self.covariance(block, block).diagonal() for block in blocks]
            return float(np.concatenate(variances) @ weights)

        return self._shared(pool, compute)

    def _exchange(self, pool: Pool, known: Ints) -> tuple[Ints, Exchange]:
        candidates = self.shortlisted(pool, free_rows(pool, known), SHORTLIST)
        return candidates, self.exchange_among(pool, known, candidates)

    def shortlisted(self, pool: Pool, free: Flags, count: int) -> Ints:
        """Return up to `count` of the `free` rows for a search, sorted."""
        free, preferred = free.copy(), NO_LABELS.rows
        if self.preference and free.sum() > count:
            ranking = self._shared(pool, self.preference)
            preferred = ranking[free[ranking]][: count // 2]
            free[preferred] = False
        return np.union1d(preferred, shortlist_of(pool).first(count - len(preferred), free))

    def exchange_among(self, pool: Pool, known: Ints, candidates: Ints) -> Exchange:
        """Return the choice among some sorted rows, once those `known` are labelled."""
        shortlist = shortlist_of(pool)
        sample = shortlist.sample
        both = np.union1d(candidates, sample) if self.integrated else candidates
        at = both.searchsorted(candidates)
        covariance = self.covariance(candidates, both)
        if len(explained := self._explained(pool, known, both)):
            covariance -= explained[:, at].T @ explained
        overlap = np.empty((0, 0))
        if self.integrated:
            across = covariance.take(both.searchsorted(sample), axis=1)
            across *= np.sqrt(shortlist.weights)
            overlap = across @ across.T
        return Exchange(covariance.take(at, axis=1), overlap, self._noise(candidates))

    def _explained(self, pool: Pool, known: Ints, rows: Ints) -> Floats:
        """Return F, such that the labels of `known` take F'F off the covariance of `rows`."""
        known, share = known[~np.isin(known, self.given)], 1.0
        if not len(known):
            return np.empty((0, len(rows)))
        if len(known) > MOST_CONDITIONED:
            share = MOST_CONDITIONED / len(known)  # each one speaks for several
            known = pool.seeds.stream("stand-ins").choice(known, MOST_CONDITIONED, replace=False)
        noise = np.diag(share * self._noise(known))
        factor = np.linalg.cholesky(self.covariance(known, known) + noise)
        return np.linalg.solve(factor, self.covariance(known, rows))


def free_rows(pool: Pool, labelled: Ints) -> Flags:
    """Mark the rows that may be chosen."""
    free = np.ones(len(pool), bool) if pool.eligible is None else pool.eligible.copy()
    free[labelled] = False
    return free


def shortlist_of(pool: Pool) -> Shortlist:
    """Return the shortlist, which every design on this pool shares."""
    return pool.shared("shortlist", lambda: Shortlist.of(pool, SHORTLIST))
