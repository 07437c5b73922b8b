"""The SVM's dual and the batch programme, which have one form and so one solver.

Both minimise ½ xᵀKx + cᵀx within a box, at a fixed Σx. The solver is sequential minimal
optimisation with the second-order choice of pairs of Fan, Chen and Lin (JMLR 2005).
"""

import numpy as np

from alr.errors import InputError
from alr.numerics.compiled import Flags, Floats, compiled

SVM_TOLERANCE = 1e-3  # as in LIBSVM
PROGRAMME_TOLERANCE = 1e-7
MAX_STEPS = 10_000_000
_MIN_CURVATURE = 1e-12  # equal items have none


def fit_svm(K: Floats, positive: Flags, costs: Floats) -> tuple[Floats, float, Floats]:
    """Return the coefficients and intercept, and the decision values of the training items."""
    signs, x = np.where(positive, 1.0, -1.0), np.zeros(len(K))
    low, high, gradient = costs * np.minimum(signs, 0), costs * np.maximum(signs, 0), -signs
    intercept = -_minimise(K, low, high, x, gradient, SVM_TOLERANCE)
    if np.isnan(intercept):
        raise InputError(f"The SVM did not converge in {MAX_STEPS:,} steps. Lower C.")
    return x, intercept, gradient + signs + intercept


def solve_programme(K: Floats, margins: Floats, m: int, mu: float) -> Floats:
    """Return the p in [0, 1] with Σp = m that minimises p·margins + (mu / 2) pᵀKp."""
    n = len(K)
    p, start = np.zeros(n), np.argsort(margins, kind="stable")[:m]
    p[start] = 1
    if 0 < m < n:
        gradient = margins / mu + K[start].sum(axis=0)
        # Even at the limit of steps, p is feasible and as near the optimum as a ranking needs.
        _minimise(K, np.zeros(n), np.ones(n), p, gradient, PROGRAMME_TOLERANCE)
    return p


@compiled
def _minimise(
    K: Floats, low: Floats, high: Floats, x: Floats, gradient: Floats, tolerance: float
) -> float:
    """Improve a feasible `x` and its `gradient` in place. K must have 1 on its diagonal.

    Returns the gradient that the free variables share, or NaN at the limit of steps.
    """
    n = len(x)
    # Infinite where a variable cannot move that way, so that the searches need no branch.
    no_rise, no_fall, gains = np.empty(n), np.empty(n), np.empty(n)
    for t in range(n):
        no_rise[t] = 0.0 if x[t] < high[t] else np.inf
        no_fall[t] = 0.0 if x[t] > low[t] else np.inf
    # Floats from 0 up are ordered as their bits are, and only a maximum of integers vectorises.
    bits = gains.view(np.int64)
    for _ in range(MAX_STEPS):
        i, lowest = 0, np.inf
        for t in range(n):
            if gradient[t] + no_rise[t] < lowest:
                i, lowest = t, gradient[t] + no_rise[t]
        rising, violations, best = K[i], 0, 0
        for t in range(n):
            excess = max(gradient[t] - no_fall[t] - lowest, 0.0)
            violations += excess > tolerance
            gains[t] = excess * excess / max(1 - rising[t], _MIN_CURVATURE)
        if violations == 0:
            return _multiplier(gradient, no_rise, no_fall, lowest)
        for t in range(n):
            best = max(best, bits[t])
        j = 0
        while bits[j] != best:
            j += 1
        falling, above, below = K[j], high[i] - x[i], x[j] - low[j]
        step = min((gradient[j] - lowest) / (2 * max(1 - rising[j], _MIN_CURVATURE)), above, below)
        x[i] = high[i] if step == above else x[i] + step
        x[j] = low[j] if step == below else x[j] - step
        for t in (i, j):
            no_rise[t] = 0.0 if x[t] < high[t] else np.inf
            no_fall[t] = 0.0 if x[t] > low[t] else np.inf
        for t in range(n):
            gradient[t] += step * (rising[t] - falling[t])
    return np.nan


@compiled
def _multiplier(gradient: Floats, no_rise: Floats, no_fall: Floats, lowest: float) -> float:
    """Return the Lagrange multiplier of the constraint on Σx.

    It is the free variables' mean gradient or, without any, the middle of the feasible range.
    """
    total, free, highest = 0.0, 0, -np.inf
    for t in range(len(gradient)):
        highest = max(highest, gradient[t] - no_fall[t])
        if no_rise[t] == 0 and no_fall[t] == 0:
            total += gradient[t]
            free += 1
    return total / free if free else (lowest + highest) / 2
