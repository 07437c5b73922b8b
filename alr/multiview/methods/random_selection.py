"""The baseline, which ignores the hypotheses."""

from alr.multiview.methods.base import Method
from alr.multiview.pool import QueryPool
from alr.numerics.arrays import Ints


class A1(Method):
    """Random selection.

    Parameters
    ----------
    C, sharpness, least_error, most_error, recency : float, optional
        How the hypotheses are fitted, as in `Method`.

    References
    ----------
    .. [1] T. Yao, P. An and J. Song, Acta Electronica Sinica, 2017,
       doi:10.3969/j.issn.0372-2112.2017.01.007.

    Examples
    --------
    >>> import numpy as np
    >>> from alr.multiview import Learner
    >>> line, y = np.arange(9.0)[:, None], [0, *[None] * 7, 1]
    >>> len(Learner([line], A1()).teach(y).query(3))
    3
    """

    def choose(self, pool: QueryPool, k: int) -> Ints:
        return pool.rng.choice(pool.unlabelled, k, replace=False)
