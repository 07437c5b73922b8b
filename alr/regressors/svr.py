"""Support vector regression with a Gaussian kernel."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from alr.data.pool import Pool
from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.distances import squared_distance, squared_distances
from alr.numerics.svr_dual import solve_svr
from alr.parameters import non_negative, positive
from alr.regressors.base import Regressor
from alr.regressors.fits import TrainingSets

TUBE = 0.1
#: libsvm is quicker on more rows than this.
SMALL_SET = 200


class KernelFits(NamedTuple):
    """For each training set, a weighted sum of Gaussians centred on its rows."""

    X: Floats
    sets: TrainingSets
    coefficients: Floats
    intercepts: Floats
    gamma: float

    def predict(self, query: Pool) -> Floats:
        # The entry holds on to `X`, so no other array can take its id.
        table, slots, _ = query.shared(
            ("kernel", id(self.X), self.gamma), lambda: self._cache(query)
        )
        rows, _, bounds = self.sets
        return _expand(
            query.columns, self.X, rows, bounds, self.coefficients, self.intercepts, self.gamma,
            table, slots,
        )  # fmt: skip

    def _cache(self, query: Pool) -> tuple[Floats, Ints, Floats]:
        """Room for the kernel between training rows and the query, which every C then shares."""
        capacity = max(1, min(len(self.X), 1024, query.cache_bytes // (8 * len(query))))
        return np.empty((capacity, len(query))), np.full(capacity, -1), self.X


@dataclass(eq=False, repr=False)
class SVR(Regressor):
    """Support vector regression with the kernel exp(-gamma ‖a - b‖²), on features as they are.

    Parameters
    ----------
    C : float, default=50
        The weight of the errors against the model's norm.
    gamma : float, default=0.01
        The kernel's inverse squared length.
    epsilon : float, default=None
        The half-width of the tube within which errors cost nothing. By default it is a tenth of
        the labels' sample standard deviation.

    References
    ----------
    .. [1] Smola and Schölkopf, "A tutorial on support vector regression", Statistics and
       Computing 14, 2004.

    Examples
    --------
    >>> SVR(C=50).fit([[0.0], [1.0], [2.0]], [1.0, 2.0, 3.0]).predict([[1.0]]).round(2)
    array([2.])
    """

    C: float = positive(50)
    gamma: float = positive(0.01)
    epsilon: float | None = non_negative(None)

    def with_tube_for(self, y: Floats) -> "SVR":
        """Fix ε at the value that it would take for some labels.

        Parameters
        ----------
        y : ndarray of shape (n_labels,)
            The labels.

        Returns
        -------
        SVR
            An unfitted copy.
        """
        return SVR(self.C, self.gamma, _tube(y) if self.epsilon is None else self.epsilon)

    def fit_many(self, pool: Pool, sets: TrainingSets) -> KernelFits:
        gamma, epsilon = float(self.gamma), np.nan if self.epsilon is None else float(self.epsilon)
        coefficients, intercepts, solved = _fit(pool.X, *sets, float(self.C), gamma, epsilon)
        if not solved:
            parts = sets.slices()
            for model in np.flatnonzero(np.isnan(intercepts)):
                part = parts[model]
                X, y = pool.X[sets.rows[part]], sets.targets[part]
                coefficients[part], intercepts[model] = self._libsvm(X, y)
        return KernelFits(pool.X, sets, coefficients, intercepts, gamma)

    def _libsvm(self, X: Floats, y: Floats) -> tuple[Floats, float]:
        from sklearn import svm  # slow to import, and the thesis never needs it

        tolerance = 1e-3 * min(1.0, float(y.std()) or 1.0)  # libsvm's is in the labels' unit
        epsilon = self.with_tube_for(y).epsilon
        model = svm.SVR(C=self.C, gamma=self.gamma, epsilon=epsilon, tol=tolerance).fit(X, y)
        coefficients = np.zeros(len(y))
        coefficients[model.support_] = model.dual_coef_[0]
        return coefficients, model.intercept_[0]


@compiled
def _tube(y: Floats) -> float:
    mean = squares = 0.0
    for value in y:
        mean += value
    for value in y:
        squares += (value - mean / len(y)) ** 2
    return TUBE * np.sqrt(squares / max(len(y) - 1, 1))


@compiled
def _fit(
    X: Floats, rows: Ints, targets: Floats, bounds: Ints, C: float, gamma: float, epsilon: float
) -> tuple[Floats, Floats, bool]:
    """The intercept is NaN for each set that is left to libsvm."""
    coefficients, intercepts, solved = np.empty(len(rows)), np.empty(len(bounds) - 1), True
    for model in range(len(intercepts)):
        start, stop = bounds[model], bounds[model + 1]
        intercepts[model] = np.nan
        if stop - start <= SMALL_SET:
            K, y = np.empty((stop - start, stop - start)), targets[start:stop]
            for a in range(len(K)):
                for b in range(a + 1):
                    distance = squared_distance(X, rows[start + a], X, rows[start + b])
                    K[a, b] = K[b, a] = np.exp(-gamma * distance)
            tube = _tube(y) if np.isnan(epsilon) else epsilon
            intercepts[model] = solve_svr(K, y, C, tube, coefficients[start:stop])
        solved &= not np.isnan(intercepts[model])
    return coefficients, intercepts, solved


@compiled
def _expand(
    columns: Floats,
    X: Floats,
    rows: Ints,
    bounds: Ints,
    coefficients: Floats,
    intercepts: Floats,
    gamma: float,
    table: Floats,
    slots: Ints,
) -> Floats:
    """`table[s]` caches the kernel of training row `slots[s]`; when full, it reuses its end."""
    n = columns.shape[1]
    estimates = np.empty((len(intercepts), n))
    for model in range(len(intercepts)):
        for t in range(n):
            estimates[model, t] = intercepts[model]
        for entry in range(bounds[model], bounds[model + 1]):
            row, weight, slot = rows[entry], coefficients[entry], 0
            if weight == 0:
                continue
            while slot < len(slots) - 1 and slots[slot] != row and slots[slot] >= 0:
                slot += 1
            if slots[slot] != row:
                slots[slot] = row
                squared_distances(columns, 0, n, X, row, table[slot])
                for t in range(n):
                    table[slot, t] = np.exp(-gamma * table[slot, t])
            for t in range(n):
                estimates[model, t] += weight * table[slot, t]
    return estimates
