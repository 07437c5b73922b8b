"""Cholesky factors of matrices so small that a call to LAPACK would cost more than the work."""

import numpy as np

from alr.numerics.compiled import Floats, compiled


@compiled
def factor_rows(A: Floats, start: int, stop: int, least_pivot: float) -> None:
    """Turn rows `start:stop` of a lower triangle into those of its Cholesky factor, in place.

    The rows before `start` must be factored already. The diagonal holds reciprocals.
    """
    for i in range(start, stop):
        for j in range(i + 1):
            rest = A[i, j]
            for k in range(j):
                rest -= A[i, k] * A[j, k]
            A[i, j] = rest * A[j, j] if j < i else 1 / np.sqrt(max(rest, least_pivot))


@compiled
def solve_factored(factor: Floats, size: int, x: Floats) -> None:
    """Overwrite `x[:size]` with the solution of the system that `factor_rows` factored."""
    for i in range(size):
        rest = x[i]
        for k in range(i):
            rest -= factor[i, k] * x[k]
        x[i] = rest * factor[i, i]
    for i in range(size - 1, -1, -1):
        solved = x[i] = x[i] * factor[i, i]
        for k in range(i):
            x[k] -= factor[i, k] * solved
