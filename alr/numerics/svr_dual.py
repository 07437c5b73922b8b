"""An exact active-set solver for small support vector regressions.

It minimises ½ βᵀKβ - yᵀβ + ε Σ|β| subject to Σβ = 0 and |β| ≤ C. The kernels of a few nearby
rows are ill-conditioned, which costs SMO hundreds of steps and this solver about two a row.
"""

import numpy as np

from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.linalg import factor_rows, solve_factored

# Equal rows make K singular. The floor turns that into a long step, which a bound then cuts short.
MIN_PIVOT = 1e-12


@compiled
def solve_svr(K: Floats, y: Floats, C: float, epsilon: float, beta: Floats) -> float:
    """Fill `beta` and return the intercept, or NaN if the solver does not converge."""
    m = len(y)
    residuals, factor = np.empty(m), np.empty((m, m))
    sides, signs = np.empty((2, m)), np.empty(m)
    step, ones = sides[0], sides[1]
    free = np.empty(m, np.int64)  # the coefficients that may move, each keeping its sign
    extent = 0.0
    for i in range(m):
        beta[i], residuals[i] = 0.0, y[i] - y[0]
        extent = max(extent, abs(residuals[i]))
    tolerance, n_free, intercept = 1e-9 * extent + 1e-13 * C, 0, 0.0

    for _ in range(100 * m + 100):
        rise, lowest, fall, highest = _intercept_bounds(residuals, beta, C, epsilon)
        if lowest - highest <= tolerance:
            return y[0] + (lowest + highest) / 2
        rises = lowest - intercept >= intercept - highest
        entering = rise if rises else fall
        if not _contains(free, n_free, entering):
            free[n_free] = entering
            signs[entering] = 1.0 if beta[entering] > 0 or (beta[entering] == 0 and rises) else -1.0
            n_free += 1
            _refactor(K, free, n_free - 1, n_free, factor)

        while True:  # Newton steps on the free coefficients, until no bound is in the way
            for a in range(n_free):
                step[a], ones[a] = residuals[free[a]] - epsilon * signs[free[a]] - intercept, 1.0
            solve_factored(factor, n_free, sides)
            total = weight = 0.0
            for a in range(n_free):
                total += step[a]
                weight += ones[a]
            intercept += total / weight
            if n_free == 1:
                break
            drift = 0.0
            for a in range(n_free):
                step[a] -= ones[a] * (total / weight)
                drift += step[a]
            length, blocking = 1.0, -1
            for a in range(n_free):
                step[a] -= drift / n_free
                size, growth = abs(beta[free[a]]), step[a] * signs[free[a]]
                room = C - size if growth > 0 else size
                if abs(growth) * length > room:
                    length, blocking = room / abs(growth), a
            for a in range(n_free):
                _update_coefficient(
                    K, free[a], signs[free[a]], length * step[a], C, beta, residuals
                )
            if blocking < 0:
                break
            n_free -= 1
            for a in range(blocking, n_free):
                free[a] = free[a + 1]
            _refactor(K, free, blocking, n_free, factor)
    return np.nan


@compiled
def _intercept_bounds(
    residuals: Floats, beta: Floats, C: float, epsilon: float
) -> tuple[int, float, int, float]:
    """Return the bounds that optimality puts on the intercept, each after the row that sets it.

    Below the first bound a coefficient would rise, and above the second one would fall.
    """
    rise, lowest, fall, highest = 0, -np.inf, 0, np.inf
    for i in range(len(beta)):
        low = residuals[i] - (epsilon if beta[i] >= 0 else -epsilon)
        high = residuals[i] + (epsilon if beta[i] <= 0 else -epsilon)
        if beta[i] < C and low > lowest:
            rise, lowest = i, low
        if beta[i] > -C and high < highest:
            fall, highest = i, high
    return rise, lowest, fall, highest


@compiled
def _contains(free: Ints, n_free: int, i: int) -> bool:
    found = False
    for a in range(n_free):
        found |= free[a] == i
    return found


@compiled
def _refactor(K: Floats, free: Ints, start: int, stop: int, factor: Floats) -> None:
    """Update rows `start:stop` of the Cholesky factor of the free coefficients' kernel."""
    for a in range(start, stop):
        for b in range(a + 1):
            factor[a, b] = K[free[a], free[b]]
    factor_rows(factor, start, stop, MIN_PIVOT)


@compiled
def _update_coefficient(
    K: Floats, i: int, sign: float, change: float, C: float, beta: Floats, residuals: Floats
) -> None:
    """Change one coefficient, landing exactly on a bound that it reaches to within rounding."""
    size, slack = sign * (beta[i] + change), 1e-11 * abs(change)
    moved = 0.0 if size <= slack else sign * (C if size >= C - slack - 1e-14 * C else size)
    change, beta[i] = moved - beta[i], moved
    for j in range(len(beta)):
        residuals[j] -= change * K[i, j]
