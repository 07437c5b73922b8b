"""Greedy sampling on the features."""

import numpy as np

from alr.data.pool import Labels, Pool
from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.distances import TIE, first_highest, squared_distance
from alr.samplers.base import Sampler


class GSx(Sampler):
    """Greedy sampling on the features, which is a farthest-first traversal.

    The first row is the nearest to the mean. Each next one is the farthest from its nearest
    chosen or labelled row.

    Parameters
    ----------
    random_state : int, Generator, RandomState or None, default=0
        It has no effect, because the method draws nothing.

    References
    ----------
    .. [1] D. Wu, C.-T. Lin and J. Huang, "Active learning for regression using greedy sampling",
       Information Sciences 474, 2019.

    Examples
    --------
    >>> GSx().select([[0.0], [4.0], [5.0], [6.0], [9.0]], 3).tolist()
    [2, 0, 4]
    """

    nested = True

    def choose(self, pool: Pool, n: int, labels: Labels) -> Ints:
        if len(labels.rows):
            return farthest_first(pool.X, labels.rows, n)
        first = np.array([first_highest(-squares_from_mean(pool.X))])
        return np.concatenate([first, farthest_first(pool.X, first, n - 1)])


def squares_from_mean(X: Floats) -> Floats:
    """Return the squared distance of each row from the mean of all."""
    return squares_from(X, np.ones((1, len(X))) @ X / len(X), 0)


@compiled
def squares_from(X: Floats, points: Floats, point: int) -> Floats:
    """Return the squared distance of each row from `points[point]`."""
    squares = np.empty(len(X))
    for row in range(len(X)):
        squares[row] = squared_distance(X, row, points, point)
    return squares


@compiled
def farthest_first(X: Floats, fixed: Ints, n: int) -> Ints:
    """Choose `n` more rows, each the farthest from its nearest among `fixed` and those before it.

    A row's distance can only shrink, so it is brought up to date only while it could still win.
    """
    chosen = np.empty(len(fixed) + n, np.int64)
    bound, compared = np.full(len(X), np.inf), np.zeros(len(X), np.int64)
    for i in range(len(fixed)):
        chosen[i], bound[fixed[i]] = fixed[i], -np.inf
    for count in range(len(fixed), len(chosen)):
        best, to_beat = 0, -1.0
        for row in range(len(X)):
            if bound[row] > to_beat:
                distance, i = bound[row], compared[row]
                while i < count and distance > to_beat:
                    distance = min(distance, squared_distance(X, row, X, chosen[i]))
                    i += 1
                bound[row], compared[row] = distance, i
                if distance > to_beat:
                    best, to_beat = row, distance * (1 + TIE)
        chosen[count], bound[best] = best, -np.inf
    return chosen[len(fixed) :]
