"""The Kennard-Stone algorithm."""

import numpy as np

from alr.data.pool import Labels, Pool
from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.distances import TIE, first_highest, squared_distance
from alr.samplers.base import Sampler
from alr.samplers.gsx import farthest_first, squares_from, squares_from_mean

#: The first pair is sought among this many rows, those farthest from the mean.
OUTER_ROWS = 5_000


class KennardStone(Sampler):
    """The Kennard-Stone algorithm, which is a farthest-first traversal from the most distant pair.

    Each next row is the farthest from its nearest chosen or labelled row. In a pool of over 5,000
    rows, the search for the first pair starts from the 5,000 that are farthest from the mean.

    Parameters
    ----------
    random_state : int, Generator, RandomState or None, default=0
        It has no effect, because the method draws nothing.

    References
    ----------
    .. [1] Kennard and Stone, "Computer aided design of experiments", 1969.

    Examples
    --------
    >>> KennardStone().select([[0.0], [4.0], [5.0], [6.0], [9.0]], 3).tolist()
    [0, 4, 1]
    """

    nested = True

    def choose(self, pool: Pool, n: int, labels: Labels) -> Ints:
        if len(labels.rows):
            return farthest_first(pool.X, labels.rows, n)
        radii = np.sqrt(squares_from_mean(pool.X))
        outer = np.argpartition(-radii, min(OUTER_ROWS, len(pool)) - 1)[:OUTER_ROWS]
        row = _end_of_longest_pair(pool.X, radii, outer[np.argsort(-radii[outer])])
        if len(pool) > OUTER_ROWS:  # there and back, in case a partner lies nearer the mean
            partner = first_highest(squares_from(pool.X, pool.X, row))
            row = min(partner, first_highest(squares_from(pool.X, pool.X, partner)))
        first = np.array([row])
        return np.concatenate([first, farthest_first(pool.X, first, n - 1)])


@compiled
def _end_of_longest_pair(X: Floats, radii: Floats, rows: Ints) -> int:
    """Return the lowest row of any most distant pair. `rows` are sorted by falling `radii`."""
    longest, end = 0.0, len(X) - 1
    for i in range(len(rows)):
        for j in range(i + 1, len(rows)):
            a, b = rows[i], rows[j]
            if (radii[a] + radii[b]) ** 2 < longest * (1 - 2 * TIE):
                break
            square = squared_distance(X, a, X, b)
            if square > longest * (1 + TIE):
                longest, end = square, min(a, b)
            elif square >= longest * (1 - TIE):
                end = min(end, a, b)
    return end
