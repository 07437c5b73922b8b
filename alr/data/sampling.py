"""A fixed sample, for figures that need not look at every row of a long table."""

import numpy as np

from alr.numerics.arrays import Ints


def at_most(count: int, rows: Ints) -> Ints:
    """Return `count` of the rows, or all if there are no more. They keep their order.

    >>> at_most(5, np.array([7, 8, 9])), len(at_most(5, np.arange(100)))
    (array([7, 8, 9]), 5)
    """
    drawn = np.random.default_rng(0).choice(len(rows), min(len(rows), count), replace=False)
    return rows[np.sort(drawn)]
