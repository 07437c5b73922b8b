"""Kernel ridge regression on one block of rows: mean squared error + λ|f|²."""

import numpy as np
from scipy.linalg import solve_triangular
from scipy.linalg.blas import dgemm, dtrmm
from scipy.linalg.lapack import dtrtri

from alr.kernels.fourier import FourierMap
from alr.kernels.gaussian import gaussian, row_blocks
from alr.kernels.matrices import factorised, moments, rounding_level, solved
from alr.numerics.compiled import Floats

#: From this penalty up, it outweighs the rounding error of the quick sums a hundredfold.
SAFE_PENALTY = 1e-6


def solve_exact(X: Floats, y: Floats, lam: float, tau: float) -> Floats:
    """A coefficient for each row."""
    return solved(factorised(gaussian(X, X, tau), len(X) * lam), y)


def solve_nystrom(X: Floats, y: Floats, lam: float, tau: float, centres: Floats) -> Floats:
    """A coefficient for each centre."""
    inner = gaussian(centres, centres, tau)
    blocks = ((gaussian(X[rows], centres, tau), y[rows]) for rows in row_blocks(len(X), len(inner)))
    if lam >= SAFE_PENALTY:
        gram, moment = moments(blocks, len(inner))
        gram += len(X) * lam * inner
        return solved(factorised(gram, rounding_level(gram)), moment)
    # The sums square the condition number, so first take the largest directions out.
    count, basis, penalty = _whitening(inner, lam)
    gram, moment = moments(((_times(K, basis, count), part) for K, part in blocks), len(inner))
    gram += len(X) * lam * penalty
    levels = rounding_level(gram[:count, :count]), rounding_level(gram[count:, count:])
    return basis @ solved(factorised(gram, np.repeat(levels, [count, len(gram) - count])), moment)


def _whitening(inner: Floats, lam: float) -> tuple[int, Floats, Floats]:
    """Make the first centres' functions orthonormal, and the others orthogonal to them.

    It takes few if the others' sums then round a hundred times less than `lam` tolerates, and
    else all. Returns their number, the triangular change of basis, and the centres' kernel in it.
    """
    size, enough = len(inner), lam / np.sqrt(400 * np.finfo(float).eps)
    root = np.triu(factorised(inner.copy(), rounding_level(inner))[0])
    for count in (size // 16 + 1, size // 4 + 1, size):
        shares = root[:count, count:]
        if np.linalg.norm(inner[count:, count:] - shares.T @ shares) <= enough * (size - count):
            break
    basis, kernel, rest = np.eye(size, order="F"), np.eye(size), root[count:, count:]
    basis[:count, :count] = dtrtri(root[:count, :count])[0]
    basis[:count, count:] = -solve_triangular(root[:count, :count], shares, check_finite=False)
    kernel[count:, count:] = rest.T @ rest
    return count, basis, kernel


def _times(K: Floats, basis: Floats, count: int) -> Floats:
    """`K @ basis` in place, for a basis that is the identity below its first `count` rows."""
    if count == len(basis):
        return dtrmm(1.0, basis, K.T, trans_a=1, overwrite_b=1).T
    leading = K[:, :count].copy()
    K[:, :count] = 0
    return dgemm(1.0, basis[:count].T, leading.T, 1.0, K.T, overwrite_c=1).T


def solve_features(X: Floats, y: Floats, lam: float, features: FourierMap) -> Floats:
    """A weight for each feature."""
    precision = np.float32 if lam >= SAFE_PENALTY else np.float64
    count = len(features.phases)
    blocks = ((features(X[rows], precision), y[rows]) for rows in row_blocks(len(X), count))
    gram, moment = moments(blocks, count)
    return solved(factorised(gram, len(X) * lam + rounding_level(gram)), moment)
