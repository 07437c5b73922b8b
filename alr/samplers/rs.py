"""Random sampling."""

import numpy as np

from alr.data.pool import Labels, Pool
from alr.numerics.arrays import Ints
from alr.samplers.base import Sampler


class RS(Sampler):
    """Random sampling: take the first unlabelled rows of one random order.

    Parameters
    ----------
    random_state : int, Generator, RandomState or None, default=0
        The seed of all random draws. None gives other draws each time.

    Examples
    --------
    >>> len(RS(random_state=0).select([[0.0], [1.0], [2.0], [3.0]], 2))
    2
    """

    nested = True

    def choose(self, pool: Pool, n: int, labels: Labels) -> Ints:
        order = pool.shared("order", lambda: pool.seeds.stream("order").permutation(len(pool)))
        first = order[: n + len(labels.rows)]
        return first[~np.isin(first, labels.rows)][:n] if len(labels.rows) else first
