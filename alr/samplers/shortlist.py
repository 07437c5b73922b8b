"""Designs on pools of any size: candidates and the pool are both thinned to a shortlist."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np

from alr.data.memo import definition
from alr.data.pool import Labels, Pool
from alr.numerics.compiled import Floats, Ints
from alr.numerics.distances import first_highest
from alr.samplers.exchange import Design
from alr.samplers.expected_error import Forecast
from alr.samplers.summary import Summary

SHORTLIST = 1500  # a pool up to this size is searched whole
MOST_CONDITIONED = 3000  # more labelled rows are stood in for by a sample of this size
MOST_HEDGED = 64  # rows in all; larger sets are dear to judge, and have few optima to compare


class Process(NamedTuple):
    """A Gaussian process on the rows of a pool, and what a design is to achieve for it."""

    name: str
    covariance: Callable[[Ints, Ints], Floats]
    noise: float
    #: Whether to minimise the mean variance over the pool, or else to maximise the information.
    integrated: bool = True
    #: All rows, the most promising first. They get half of the shortlist.
    favourites: Callable[[], Ints] | None = None
    #: Whether ridge's expected error counts as much as the process's own, among local optima.
    hedged: bool = False

    def choose(self, pool: Pool, n: int, labels: Labels) -> Ints:
        """`n` more rows. Very many are chosen in rounds, each from a new shortlist."""
        known, end = labels.rows, len(labels.rows) + n
        while len(known) < end:
            if len(known):
                candidates, design = self._design(pool, known)
            else:
                key = ("design", self._identity, self.noise, self.integrated)
                candidates, design = pool.shared(key, lambda: self._design(pool, labels.rows))
            count = min(end - len(known), SHORTLIST // 2)
            sets, values = design.optima(count, pool.seeds.stream("design", len(known), count))
            if self.hedged and len(sets) > 1 and len(known) + count <= MOST_HEDGED:
                values = self._hedged_values(pool, known, candidates[sets])
            known = np.concatenate([known, candidates[design.by_use(sets[first_highest(values)])]])
        return known[len(labels.rows) :]

    def removed(self, pool: Pool, labelled: Ints, rows: Ints) -> Floats:
        """The cumulative share of the mean variance that labelling `rows` in turn removes."""
        _, sample, weights = summary_of(pool)
        explained = self._explained(pool, labelled, np.concatenate([rows, sample]))
        own, others = explained[:, : len(rows)], explained[:, len(rows) :]
        within = self.covariance(rows, rows) - own.T @ own + self.noise * np.eye(len(rows))
        across = self.covariance(rows, sample) - own.T @ others
        steps = np.linalg.solve(np.linalg.cholesky(within), across) ** 2 @ weights
        return np.cumsum(steps) / (self._variance(pool) - np.sum(others**2, axis=0) @ weights)

    @property
    def _identity(self) -> Hashable:
        """The name tells apart only the processes that one covariance function serves."""
        return definition(self.covariance), self.name

    def _hedged_values(self, pool: Pool, known: Ints, sets: Ints) -> Floats:
        _, sample, weights = summary_of(pool)
        rows = np.union1d(known, sets)
        within = self.covariance(rows, rows) + self.noise * np.eye(len(rows))
        across, variance = self.covariance(rows, sample), self._variance(pool)
        forecast = Forecast(pool.X[rows], within, across, pool.X[sample], weights, variance)
        wholes = [rows.searchsorted(np.concatenate([known, new])) for new in sets]
        return 1 / np.array([forecast.of_process(at) * forecast.of_ridge(at) for at in wholes])

    def _variance(self, pool: Pool) -> float:
        """The mean over the pool, before any label."""

        def compute() -> float:
            _, sample, weights = summary_of(pool)
            blocks = np.array_split(sample, 1 + len(sample) // 200)
            variances = [self.covariance(block, block).diagonal() for block in blocks]
            return float(np.concatenate(variances) @ weights)

        return pool.shared(("variance", self._identity), compute)

    def _design(self, pool: Pool, known: Ints) -> tuple[Ints, Design]:
        free = np.ones(len(pool), bool)
        free[known] = False
        summary = summary_of(pool)
        sample, favoured = summary.sample, known[:0]
        if self.favourites and len(pool) - len(known) > SHORTLIST:
            ranking = pool.shared(("favourites", self._identity), self.favourites)
            favoured = ranking[free[ranking]][: SHORTLIST // 2]
            free[favoured] = False
        candidates = np.union1d(favoured, summary.first(SHORTLIST - len(favoured), free))
        both = np.union1d(candidates, sample) if self.integrated else candidates
        at = both.searchsorted(candidates)
        covariance = self.covariance(candidates, both)
        if len(known):
            explained = self._explained(pool, known, both)
            covariance -= explained[:, at].T @ explained
        overlap = np.empty((0, 0))
        if self.integrated:
            across = covariance.take(both.searchsorted(sample), axis=1)
            across *= np.sqrt(summary.weights)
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


def summary_of(pool: Pool) -> Summary:
    """The shortlist, which every design on this pool shares."""
    return pool.shared("shortlist", lambda: Summary.of(pool, SHORTLIST))
