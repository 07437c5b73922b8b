"""Ridge regression as MATLAB's `ridge(y, X, r, 0)`."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from alr.data.pool import Pool
from alr.data.scaling import ROUNDING
from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.linalg import row_products, solve_gram, transposed
from alr.parameters import positive
from alr.regressors.base import Regressor
from alr.regressors.fits import TrainingSets


class LinearFits(NamedTuple):
    """One hyperplane for each training set."""

    weights: Floats
    intercepts: Floats

    def predict(self, query: Pool) -> Floats:
        estimates = self.weights @ query.X.T
        estimates += self.intercepts[:, None]
        return estimates


@dataclass(eq=False, repr=False)
class Ridge(Regressor):
    """Ridge regression that standardises the labelled rows before it penalises the weights by `r`.

    The intercept is not penalised, and a column that is constant on those rows gets weight 0.

    Parameters
    ----------
    r : float, default=0.1
        The penalty on the sum of the squared weights.

    References
    ----------
    .. [1] Hoerl and Kennard, "Ridge regression: biased estimation for nonorthogonal problems",
       Technometrics 12, 1970.

    Examples
    --------
    >>> Ridge(r=0.1).fit([[0.0], [1.0], [2.0]], [1.0, 3.0, 5.0]).predict([[3.0]]).round(2)
    array([6.81])
    """

    r: float = positive(0.1)
    fits_: LinearFits = field(init=False, repr=False, compare=False)

    def fit_many(self, pool: Pool, sets: TrainingSets) -> LinearFits:
        noise = pool.shared("rounding", lambda: _rounding(pool.X))
        return LinearFits(*_fit(pool.X, *sets, noise, float(self.r)))

    @property
    def coef_(self) -> Floats:
        """The weights, in the units of the features."""
        return self.fits_.weights[0]

    @property
    def intercept_(self) -> float:
        """The estimate at the origin."""
        return float(self.fits_.intercepts[0])


def _rounding(X: Floats) -> Floats:
    """Return each column's spread that is mere rounding, judged from a few hundred rows."""
    return ROUNDING * np.abs(X[:: 1 + len(X) // 512]).max(axis=0)


@compiled
def _fit(
    X: Floats, rows: Ints, targets: Floats, bounds: Ints, noise: Floats, r: float
) -> tuple[Floats, Floats]:
    width = X.shape[1]
    weights, intercepts = np.empty((len(bounds) - 1, width)), np.empty(len(bounds) - 1)
    means, factors = np.empty(width), np.empty(width)
    for model in range(len(weights)):
        start, m = bounds[model], bounds[model + 1] - bounds[model]
        Z = np.empty((width + 1, m))  # a row for each feature, and the last for the target
        for i in range(m):
            for j in range(width):
                Z[j, i] = X[rows[start + i], j]
            Z[width, i] = targets[start + i]
        for j in range(width):
            means[j], squares = _centre(Z, j)
            spread = np.sqrt(squares / max(m - 1, 1))
            factors[j] = 1 / spread if spread > max(noise[j], ROUNDING * abs(means[j])) else 0.0
            for i in range(m):
                Z[j, i] *= factors[j]
        intercepts[model], _ = _centre(Z, width)
        solution = _solve(Z[:width], Z[width:], r)[0]
        for j in range(width):
            weights[model, j] = solution[j] * factors[j]
            intercepts[model] -= weights[model, j] * means[j]
    return weights, intercepts


@compiled
def _centre(Z: Floats, j: int) -> tuple[float, float]:
    """Centre row `j`; return its mean and sum of squares. Equal values become exactly 0."""
    first, offset, squares = Z[j, 0], 0.0, 0.0
    for i in range(Z.shape[1]):
        offset += Z[j, i] - first
    mean = first + offset / Z.shape[1]
    for i in range(Z.shape[1]):
        Z[j, i] -= mean
        squares += Z[j, i] ** 2
    return mean, squares


@compiled
def _solve(columns: Floats, target: Floats, r: float) -> Floats:
    """Solve for the weights by the smaller of the primal and the dual system."""
    if len(columns) <= columns.shape[1]:
        weights = row_products(target, columns)
        solve_gram(columns, r, weights)
        return weights
    solve_gram(transposed(columns), r, target)
    return row_products(target, columns)
