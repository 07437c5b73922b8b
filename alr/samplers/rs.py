"""Random sampling."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from alr.data.pool import Labels, Pool
from alr.samplers.base import Sampler


@dataclass(kw_only=True)
class RS(Sampler):
    """The first unlabelled rows of one random order.

    >>> len(RS(random_state=0).select([[0.0], [1.0], [2.0], [3.0]], 2))
    2
    """

    nested = True

    def choose(self, pool: Pool, n: int, labels: Labels) -> NDArray[np.int64]:
        order = pool.shared("order", lambda: pool.seeds.stream("order").permutation(len(pool)))
        first = order[: n + len(labels.rows)]
        return first[~np.isin(first, labels.rows)][:n] if len(labels.rows) else first
