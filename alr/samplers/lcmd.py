"""Largest cluster, maximum distance."""

import numpy as np

from alr.data.pool import Labels, Pool
from alr.numerics.assignment import ScreenedRows, prepare_rows
from alr.numerics.compiled import Floats, Ints, Singles, compiled
from alr.numerics.distances import TIE, first_highest, squared_distance
from alr.samplers.base import Sampler


class LCMD(Sampler):
    """Largest cluster, maximum distance: split the group of rows that is most spread out.

    Rows are grouped by their nearest chosen row. The first choice is the row farthest from the
    mean. Each next one is the farthest from its chosen row, in the group with the largest sum of
    squared distances.

    Parameters
    ----------
    random_state : int, Generator, RandomState or None, default=0
        It has no effect, because the method draws nothing.

    References
    ----------
    .. [1] Holzmüller, Zaverkin, Kästner and Steinwart, "A framework and benchmark for deep batch
       active learning for regression", JMLR, 2023.

    Examples
    --------
    >>> LCMD().select([[0.0], [4.0], [5.0], [6.0], [9.0]], 3).tolist()
    [0, 4, 2]
    """

    nested = True

    def choose(self, pool: Pool, n: int, labels: Labels) -> Ints:
        data = ScreenedRows(pool.X, *prepare_rows(pool.X))
        nearest, groups = np.full(len(pool), np.inf), np.zeros(len(pool), np.int64)
        chosen = labels.rows.tolist() or [first_highest(data.norms)]
        for group in range(len(labels.rows) + n - 1):
            with np.errstate(all="ignore"):  # after an overflow, no row is ruled out
                products = data.singles @ data.singles[chosen[group]]
            following = _open_group(data, products, chosen[group], group, nearest, groups)
            if group == len(chosen) - 1:
                chosen.append(following)
        return np.array(chosen[len(labels.rows) :])


@compiled
def _open_group(
    data: ScreenedRows, products: Singles, centre: int, group: int, nearest: Floats, groups: Ints
) -> int:
    """Move the rows that are nearer to `centre` into its group, and return the next choice.

    The single-precision `products` rule out most rows at half the memory traffic.
    """
    X, _, singles, norms, underflow = data
    discount = 1 - (singles.shape[1] + 4) * 2.0**-22  # covers their rounding error
    nearest[centre] = -1.0  # below every distance, so it is never taken again
    sums, to_beat = np.zeros(group + 1), np.full(group + 1, -0.5)
    farthest, offset = np.zeros(group + 1, np.int64), discount * norms[centre] - underflow
    for row in range(len(X)):
        if not discount * norms[row] + offset - 2 * products[row] >= nearest[row]:
            square = squared_distance(X, row, X, centre)
            if square < nearest[row] * (1 - TIE):
                nearest[row], groups[row] = square, group
        own = np.uint64(groups[row])
        sums[own] += max(nearest[row], 0.0)
        if nearest[row] > to_beat[own]:
            farthest[own], to_beat[own] = row, nearest[row] * (1 + TIE)
    largest = first_highest(sums)
    # With only copies of chosen rows left, the first of them will do.
    return farthest[largest] if sums[largest] > 0 else first_highest(nearest)
