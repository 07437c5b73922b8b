"""Methods that choose items near the SVM's boundary."""

from dataclasses import dataclass

import numpy as np

from alr.multiview.methods.base import Method
from alr.multiview.pool import QueryPool
from alr.numerics.arrays import Floats, Ints
from alr.parameters import share


class A2(Method):
    """Margin sampling: choose the items nearest to the SVM's boundary.

    Parameters
    ----------
    C, sharpness, least_error, most_error, recency : float, optional
        How the hypotheses are fitted, as in `Method`.

    References
    ----------
    .. [1] S. Tong and E. Chang, "Support vector machine active learning for image retrieval", ACM
       Multimedia, 2001.

    Examples
    --------
    >>> from alr.multiview import Learner
    >>> line, y = np.arange(9.0)[:, None], [0, *[None] * 7, 1]
    >>> Learner([line], A2()).teach(y).query(3).tolist()
    [3, 2, 4]
    """

    def choose(self, pool: QueryPool, k: int) -> Ints:
        return pool.least_certain(k)


@dataclass(kw_only=True)
class A3(Method):
    """Choose items near the SVM's boundary and at a wide angle to the rest of the batch.

    Each next item has the lowest `eta` |f| + (1 - `eta`) c, where f is its decision value and c its
    largest kernel value with an item of the batch.

    Parameters
    ----------
    C, sharpness, least_error, most_error, recency : float, optional
        How the hypotheses are fitted, as in `Method`.
    eta : float, default=0.5
        The weight of uncertainty, from 0 to 1, against diversity.

    References
    ----------
    .. [1] K. Brinker, "Incorporating diversity in active learning with support vector machines",
       ICML, 2003.

    Examples
    --------
    >>> from alr.multiview import Learner
    >>> line, y = np.arange(9.0)[:, None], [0, *[None] * 7, 1]
    >>> Learner([line], A3(eta=0.2)).teach(y).query(3).tolist()
    [3, 7, 1]
    """

    eta: float = share(0.5)

    def choose(self, pool: QueryPool, k: int) -> Ints:
        distance = np.full(len(pool.views), np.inf)
        distance[pool.unlabelled] = self.eta * np.abs(pool.decisions[0, pool.unlabelled])
        chosen, costs = [int(pool.least_certain(1)[0])], distance.copy()
        while len(chosen) < k:
            cosines = self._cosines(pool, chosen[-1])
            np.maximum(costs, distance + (1 - self.eta) * cosines, out=costs)
            costs[chosen[-1]] = np.inf
            chosen.append(int(costs.argmin()))
        return np.array(chosen)

    def _cosines(self, pool: QueryPool, item: int) -> Floats:
        return pool.kernels[0].row(item)  # K(x, x) is 1, so K is the cosine
