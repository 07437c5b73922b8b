"""Largest cluster, maximum distance."""

from dataclasses import dataclass

import numpy as np

from alr.data.pool import Labels, Pool
from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.distances import TIE, TILE, first_highest, squared_distances
from alr.samplers.base import Sampler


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
            chosen[0] = first_highest(squares_from(pool, pool.columns.mean(axis=1)))
        _split_groups(pool.X, pool.columns, chosen, max(len(labels.rows), 1))
        return chosen[len(labels.rows) :]


def squares_from(pool: Pool, point: Floats) -> Floats:
    """The squared distance of each row from a point."""
    squares = np.empty(len(pool))
    squared_distances(pool.columns, 0, len(pool), point[None], 0, squares)
    return squares


@compiled
def _split_groups(X: Floats, columns: Floats, chosen: Ints, given: int) -> None:
    """Fill in `chosen[given:]`."""
    nearest, groups = np.full(len(X), np.inf), np.zeros(len(X), np.int64)
    squares, counted = np.empty(TILE), 0
    for count in range(given, len(chosen)):
        for group in range(counted, count):
            nearest[chosen[group]] = -1.0  # below every distance, so it is never taken again
        sums = np.zeros(count)
        for tile in range(0, len(X), TILE):
            size = min(TILE, len(X) - tile)
            least, owners = nearest[tile : tile + size], groups[tile : tile + size]
            for group in range(counted, count):
                squared_distances(columns, tile, size, X, chosen[group], squares)
                for t in range(size):
                    closer = squares[t] < least[t] * (1 - TIE)
                    least[t] = squares[t] if closer else least[t]
                    owners[t] = group if closer else owners[t]
            for t in range(size):
                sums[np.uint64(owners[t])] += max(least[t], 0.0)
        largest, to_beat, counted = first_highest(sums), -0.5, count
        for row in range(len(X)):
            if nearest[row] > to_beat and (groups[row] == largest or sums[largest] == 0):
                chosen[count], to_beat = row, nearest[row] * (1 + TIE)
