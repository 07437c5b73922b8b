"""Linear algebra for matrices mostly so small that a call to LAPACK costs more than the work."""

import numpy as np

from alr.numerics.compiled import Floats, compiled

_BLAS_PRODUCTS = 2_000  # multiplications from which the library is quicker


@compiled
def row_products(A: Floats, B: Floats) -> Floats:
    """Return A Bᵀ."""
    if A.size * len(B) >= _BLAS_PRODUCTS:
        return np.dot(A, B.T)
    products = np.empty((len(A), len(B)))
    for a in range(len(A)):
        for b in range(len(B)):
            total = 0.0
            for j in range(A.shape[1]):
                total += A[a, j] * B[b, j]
            products[a, b] = total
    return products


@compiled
def solve_gram(A: Floats, ridge: float, right_sides: Floats) -> None:
    """Overwrite each row b of `right_sides` with the solution of (A Aᵀ + ridge I) x = b."""
    gram = row_products(A, A)
    for i in range(len(A)):
        gram[i, i] += ridge
    factor_rows(gram, 0, len(A), ridge)
    solve_factored(gram, len(A), right_sides)


@compiled
def transposed(A: Floats) -> Floats:
    """Return Aᵀ as a C-ordered copy, so that functions compile for one layout only."""
    result = np.empty((A.shape[1], len(A)))
    for i in range(len(A)):
        for j in range(A.shape[1]):
            result[j, i] = A[i, j]
    return result


@compiled
def factor_rows(A: Floats, start: int, stop: int, min_pivot: float) -> None:
    """Turn rows `start:stop` of a lower triangle into those of its Cholesky factor, in place.

    The rows before `start` must be factored already. The diagonal holds reciprocals.
    """
    for i in range(start, stop):
        for j in range(i + 1):
            rest = A[i, j]
            for k in range(j):
                rest -= A[i, k] * A[j, k]
            A[i, j] = rest * A[j, j] if j < i else 1 / np.sqrt(max(rest, min_pivot))


@compiled
def solve_factored(factor: Floats, size: int, sides: Floats) -> None:
    """Overwrite each row of `sides[:, :size]` with its solution, for a factor from `factor_rows`.

    The sides advance together, since each step of one must wait for its last.
    """
    for i in range(size):
        for side in range(len(sides)):
            rest = sides[side, i]
            for k in range(i):
                rest -= factor[i, k] * sides[side, k]
            sides[side, i] = rest * factor[i, i]
    for back in range(size):
        row = np.uint64(size - 1 - back)
        for side in range(len(sides)):
            solved = sides[side, row] = sides[side, row] * factor[row, row]
            for k in range(row):
                sides[side, k] -= factor[row, k] * solved
