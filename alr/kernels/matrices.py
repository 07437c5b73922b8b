"""The linear algebra that several of the methods share."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import linalg
from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh

from alr.errors import InputError
from alr.numerics.compiled import Floats, compiled

_DENSE_ROWS = 120  # up to here, all eigenvalues cost less than Lanczos iterations for a few


def shifted_cholesky(A: Floats, shift: float | Floats) -> tuple[Floats, bool]:
    """Return the Cholesky factor of `A + shift I`, from `A`'s lower triangle. It overwrites `A`."""
    A[np.diag_indices_from(A)] += shift
    try:
        return linalg.cho_factor(A.T, overwrite_a=True, check_finite=False)
    except linalg.LinAlgError:
        raise InputError("The penalty is too small: the system is singular. Raise it.") from None


def solve_cholesky(factor: tuple[Floats, bool], right: Floats) -> Floats:
    """Solve the system that `shifted_cholesky` factored."""
    return linalg.cho_solve(factor, right, check_finite=False)


def jitter_for(A: Floats) -> float:
    """Return a shift that keeps a computed positive semi-definite matrix positive definite."""
    return 4 * float(np.finfo(float).eps * np.trace(A))


def normal_equations(
    blocks: Iterable[tuple[NDArray[Any], Floats]], width: int
) -> tuple[Floats, Floats]:
    """Return the lower triangle of ΦᵀΦ, and Φᵀy, from blocks of rows of Φ and y.

    A block's products have its own precision, but the sums are always double.
    """
    gram, moment = np.zeros((width, width)), np.zeros(width)
    for features, targets in blocks:
        gram += linalg.get_blas_funcs("syrk", [features])(1.0, features.T).T
        moment += targets.astype(features.dtype) @ features
    return gram, moment


def leading_sum(K: Floats, count: int) -> float:
    """Return the sum of the `count` largest eigenvalues of a symmetric matrix."""
    if count == 0:
        return 0.0
    if len(K) > max(_DENSE_ROWS, 5 * count):
        product = LinearOperator(K.shape, lambda v: linalg.blas.dsymv(1.0, K.T, v), dtype=float)
        start = np.random.default_rng(0).normal(size=len(K))
        try:
            return float(eigsh(product, count, which="LA", v0=start, tol=1e-5, maxiter=30)[0].sum())
        except ArpackError:  # as when the eigenvalues are nearly equal
            pass
    return float(np.linalg.eigvalsh(K)[-count:].sum())


def tail_sum(K: Floats, skipped: int) -> float:
    """Return the sum of the eigenvalues after the `skipped` largest, floored above rounding."""
    return float(max(K.trace() - leading_sum(K, skipped), 1e-12 * K.trace()))


@compiled
def thresholding_matrix(gram: Floats, amount: float, kept: int) -> Floats:
    """Return the matrix M for which WM is W after singular value thresholding. `gram` is WᵀW.

    The `kept` largest singular values stay. The others fall by `amount`, but not below 0.
    """
    squares, axes = np.linalg.eigh(gram)
    size = len(squares)
    result = np.eye(size)
    for k in range(size - kept):
        shrinkage = amount / np.sqrt(squares[k]) if squares[k] > amount * amount else 1.0
        for i in range(size):
            for j in range(size):
                result[i, j] -= shrinkage * axes[i, k] * axes[j, k]
    return result
