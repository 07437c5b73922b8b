"""Largest cluster, maximum distance."""

from dataclasses import dataclass

import numpy as np

from alr.data.pool import Labels, Pool
from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.distances import TIE, TILE, first_highest, squared_distance
from alr.samplers.base import Sampler
from alr.samplers.gsx import squares_from_mean


@dataclass(kw_only=True)
class LCMD(Sampler):
    """Group rows by their nearest chosen row, and split the group that is most spread out.

    The first row is the farthest from the mean. Each next one is the farthest from its chosen row,
    in the group with the largest sum of squared distances.
    Holzmüller, Zaverkin, Kästner and Steinwart, "A framework and benchmark for deep batch active
    learning for regression", 2023.

    >>> LCMD().select([[0.0], [4.0], [5.0], [6.0], [9.0]], 3).tolist()
    [0, 4, 2]
    """

    nested = True

    def choose(self, pool: Pool, n: int, labels: Labels) -> Ints:
        chosen = np.concatenate([labels.rows, np.zeros(n, np.int64)])
        if not len(labels.rows):
            chosen[0] = first_highest(squares_from_mean(pool.X))
        _split_groups(pool.X, chosen, max(len(labels.rows), 1))
        return chosen[len(labels.rows) :]


@compiled
def _split_groups(X: Floats, chosen: Ints, given: int) -> None:
    """Fill in `chosen[given:]`."""
    nearest, groups = np.full(len(X), np.inf), np.zeros(len(X), np.int32)
    safe, doubtful = np.empty(len(chosen)), np.empty(TILE, np.int64)
    sums, to_beat = np.empty(len(chosen)), np.empty(len(chosen))
    farthest = np.zeros(len(chosen), np.int64)
    for new in range(len(chosen) - 1):
        nearest[chosen[new]] = -1.0  # below every distance, so it is never taken again
        for group in range(new + 1):
            # A row within half the way from its own chosen row to the new one stays in its group.
            safe[group] = squared_distance(X, chosen[group], X, chosen[new]) / 4
            sums[group], to_beat[group] = 0.0, -0.5
        for start in range(0, len(X), TILE):
            stop, count = min(start + TILE, len(X)), 0
            for row in range(np.uint64(start), np.uint64(stop)):
                doubtful[np.uint64(count)] = row
                count += nearest[row] > safe[np.uint32(groups[row])]
            for i in range(count):
                square = squared_distance(X, doubtful[i], X, chosen[new])
                if square < nearest[doubtful[i]] * (1 - TIE):
                    nearest[doubtful[i]], groups[doubtful[i]] = square, new
            for row in range(np.uint64(start), np.uint64(stop)):
                own = np.uint32(groups[row])
                sums[own] += max(nearest[row], 0.0)
                if nearest[row] > to_beat[own]:
                    farthest[own], to_beat[own] = row, nearest[row] * (1 + TIE)
        if new + 1 >= given:
            largest = first_highest(sums[: new + 1])
            # With only copies of chosen rows left, the first of them will do.
            chosen[new + 1] = farthest[largest] if sums[largest] > 0 else first_highest(nearest)
