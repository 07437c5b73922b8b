"""Informativeness, representativeness and diversity for a linear model, and its ablation."""

import numpy as np

from alr.data.pool import NO_LABELS, Labels, Pool
from alr.data.scaling import principal_axes
from alr.numerics.compiled import Floats, Ints
from alr.samplers.clusters import EXACT_ROWS, Clusters, cluster
from alr.samplers.irdm import IRDM

# An axis with less than this share of the first one's variance holds only rounding error.
MIN_VARIANCE_SHARE = 1e-13


class IRD(IRDM):
    """Informativeness, representativeness and diversity: a label-free design for a linear model.

    From each k-means cluster it takes a typical row that is far from the hyperplane through the
    other chosen rows. That needs d + 1 rows in d dimensions. Fewer are chosen on the leading
    principal components, and any further ones as by `IRDM`.

    Parameters
    ----------
    random_state : int, Generator, RandomState or None, default=0
        The seed of all random draws. None gives other draws each time.
    max_sweeps : int, default=5
        The most passes over the clusters. The search also ends when a set of rows recurs.

    References
    ----------
    .. [1] Ziang Liu, master's thesis on unsupervised pool-based active learning for regression,
       Huazhong University of Science and Technology.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(100, 3))
    >>> len(set(IRD(random_state=0).select(X, 6)))
    6
    """

    def choose(self, pool: Pool, n: int, labels: Labels) -> Ints:
        axes = pool.shared("spanning axes", lambda: _spanning_axes(pool.X))
        total, simplex = len(labels.rows) + n, axes.shape[1] + 1
        if 1 < total <= simplex:
            return self._span_simplex(pool, axes, n, labels.rows)
        if len(labels.rows) or 1 in (total, simplex):
            return super().choose(pool, n, labels)
        key = ("simplex", type(self), self.max_sweeps)
        first, others, rest = pool.shared(key, lambda: self._set_simplex_aside(pool, axes))
        clusters = cluster(rest, n - simplex)
        further = self._optimise(clusters, np.arange(n - simplex), pool.X[first])
        return np.concatenate([first, others[further]])

    def _span_simplex(self, pool: Pool, axes: Floats, n: int, fixed: Ints) -> Ints:
        total = len(fixed) + n
        projected = _projection(pool, axes, total - 1)
        # On all of its axes the pool is merely rotated, so it keeps the partition that RD uses.
        labels = cluster(pool if total - 1 == axes.shape[1] else projected, total).labels
        clusters = Clusters(projected, labels, total)
        visited = clusters.largest_without(fixed, n)
        return self._optimise(clusters, visited, projected.X[fixed], hyperplane=True)

    def _set_simplex_aside(self, pool: Pool, axes: Floats) -> tuple[Ints, Ints, Pool]:
        first = self._span_simplex(pool, axes, axes.shape[1] + 1, NO_LABELS.rows)
        others = np.delete(np.arange(len(pool)), first)
        return first, others, pool.derived(pool.X[others], ("without", first.tobytes()))


class ID(IRD):
    """The ablation of `IRD` without representativeness: only the distance to the hyperplane counts.

    Parameters
    ----------
    random_state : int, Generator, RandomState or None, default=0
        The seed of all random draws. None gives other draws each time.
    max_sweeps : int, default=5
        The most passes over the clusters. The search also ends when a set of rows recurs.

    References
    ----------
    .. [1] Ziang Liu, master's thesis on unsupervised pool-based active learning for regression,
       Huazhong University of Science and Technology.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(100, 3))
    >>> len(set(ID(random_state=0).select(X, 6)))
    6
    """

    representative = False


def _spanning_axes(X: Floats) -> Floats:
    """Return the principal axes along which the rows vary.

    With dependent columns, such as a category's indicators, every row would lie in the one
    hyperplane, and rounding would decide the choice.
    """
    variances, axes = principal_axes(X)
    return axes[:, variances > MIN_VARIANCE_SHARE * variances[0]]


def _projection(pool: Pool, axes: Floats, width: int) -> Pool:
    def project() -> Pool:
        return pool.derived(pool.X @ axes[:, :width], ("components", width))

    return pool.shared(("projection", width), project) if len(pool) <= EXACT_ROWS else project()
