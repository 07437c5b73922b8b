import numpy as np
import pytest
from scipy.spatial.distance import cdist

from alr.numerics.svr_dual import solve_svr


@pytest.mark.parametrize("seed", range(4))
def test_the_solution_meets_the_optimality_conditions(seed):
    """Includes equal rows with equal and with different labels, and nearly singular kernels."""
    rng = np.random.default_rng(seed)
    for _ in range(1500):
        m, d = rng.integers(1, 40), rng.integers(1, 12)
        X = rng.normal(size=(m, d))
        y = (X.sum(axis=1) + rng.normal(size=m) * rng.choice([0, 0.1, 3])) * 10.0 ** rng.integers(
            -3, 4
        )
        if rng.random() < 0.3:
            y = y.round()
        picks = rng.integers(m, size=m) if rng.random() < 0.5 else np.arange(m)
        X, y = X[picks], y[picks] if rng.random() < 0.7 else y
        K = np.exp(-rng.choice([0.01, 0.5]) * cdist(X, X, "sqeuclidean"))
        C, epsilon = rng.choice([0.1, 5, 50, 500]), rng.choice([0, 0.1]) * y.std()
        beta = np.empty(m)
        intercept = solve_svr(K, y, C, epsilon, beta)
        residuals, slack = y - K @ beta - intercept, 1e-7 * np.ptp(y) + 1e-11 * C
        assert abs(beta.sum()) <= slack
        assert np.abs(beta).max() <= C
        assert (
            residuals[beta < C] <= np.where(beta < 0, -epsilon, epsilon)[beta < C] + slack
        ).all()
        assert (
            residuals[beta > -C] >= np.where(beta > 0, epsilon, -epsilon)[beta > -C] - slack
        ).all()
