"""A weighted sample of a pool, in which rare categories and far groups are not left to luck."""

from typing import NamedTuple

import numpy as np

from alr.data.pool import Pool
from alr.data.scaling import Scaling
from alr.numerics.compiled import Flags, Floats, Ints, compiled


class Shortlist(NamedTuple):
    """Priority sampling (Duffield, Lund and Thorup, 2007), so weighted sums are unbiased."""

    priorities: Floats  # rows are drawn from the lowest up
    sample: Ints  # the first ones, sorted
    weights: Floats  # the share of the pool that each of them stands for

    @classmethod
    def of(cls, pool: Pool, size: int) -> "Shortlist":
        """A row's chance grows with the square of its most extreme standardised value.

        For a category that is about 1 / its frequency, so rare ones get as many rows as others.
        """
        if len(pool) <= size:
            return cls(np.zeros(len(pool)), np.arange(len(pool)), np.ones(len(pool)) / len(pool))
        chances = np.zeros(len(pool))
        _extremes(pool.X, *scaling_of(pool), chances)
        chances += 1
        priorities = pool.seeds.stream("shortlist").random(len(pool)) / chances
        order = np.argpartition(priorities, size)
        sample = np.sort(order[:size])
        weights = 1 / np.minimum(chances[sample] * priorities[order[size]], 1.0)
        return cls(priorities, sample, weights / weights.sum())

    def first(self, count: int, free: Flags) -> Ints:
        """Return the first `count` of the `free` rows to be drawn, or all if they are fewer."""
        rows = np.flatnonzero(free)
        if len(rows) <= count:
            return rows
        return rows[np.argpartition(self.priorities[rows], count)[:count]]


def scaling_of(pool: Pool) -> Scaling:
    """Return the pool's means and spreads, which every design on it shares."""
    return pool.shared("scaling", lambda: Scaling.of(pool.X))


@compiled
def _extremes(X: Floats, means: Floats, factors: Floats, squares: Floats) -> None:
    for row in range(len(X)):
        largest = 0.0
        for j in range(len(means)):
            largest = max(largest, ((X[row, j] - means[j]) * factors[j]) ** 2)
        squares[row] = largest
