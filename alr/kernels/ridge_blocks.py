"""Kernel ridge regression on one block of rows: mean squared error + λ|f|²."""

import numpy as np
from scipy.linalg import solve_triangular
from scipy.linalg.blas import dgemm, dtrmm
from scipy.linalg.lapack import dtrtri

from alr.kernels.fourier import FourierMap
from alr.kernels.gaussian import gaussian, row_blocks
from alr.kernels.matrices import jitter_for, normal_equations, shifted_cholesky, solve_cholesky
from alr.numerics.arrays import Floats

#: From this penalty up, it outweighs the rounding error of the quick sums a hundredfold.
SAFE_PENALTY = 1e-6


def solve_exact(X: Floats, y: Floats, lam: float, tau: float) -> Floats:
    """Return a coefficient for each row."""
    return solve_cholesky(shifted_cholesky(gaussian(X, X, tau), len(X) * lam), y)


def solve_nystrom(X: Floats, y: Floats, lam: float, tau: float, centres: Floats) -> Floats:
    """Return a coefficient for each centre."""
    K_ss = gaussian(centres, centres, tau)
    blocks = ((gaussian(X[rows], centres, tau), y[rows]) for rows in row_blocks(len(X), len(K_ss)))
    if lam >= SAFE_PENALTY:
        gram, moment = normal_equations(blocks, len(K_ss))
        gram += len(X) * lam * K_ss
        return solve_cholesky(shifted_cholesky(gram, jitter_for(gram)), moment)
    # The sums square the condition number, so first take the largest directions out.
    count, basis, penalty = _whitening(K_ss, lam)
    whitened = ((_times(K, basis, count), part) for K, part in blocks)
    gram, moment = normal_equations(whitened, len(K_ss))
    gram += len(X) * lam * penalty
    jitters = jitter_for(gram[:count, :count]), jitter_for(gram[count:, count:])
    factor = shifted_cholesky(gram, np.repeat(jitters, [count, len(gram) - count]))
    return basis @ solve_cholesky(factor, moment)


def _whitening(K_ss: Floats, lam: float) -> tuple[int, Floats, Floats]:
    """Make the first centres' functions orthonormal, and the others orthogonal to them.

    It takes few if the others' sums then round a hundred times less than `lam` tolerates, and
    else all. Returns their number, the triangular change of basis, and the centres' kernel in it.
    """
    size, enough = len(K_ss), lam / np.sqrt(400 * np.finfo(float).eps)
    cholesky = np.triu(shifted_cholesky(K_ss.copy(), jitter_for(K_ss))[0])
    for count in (size // 16 + 1, size // 4 + 1, size):
        cross = cholesky[:count, count:]
        if np.linalg.norm(K_ss[count:, count:] - cross.T @ cross) <= enough * (size - count):
            break
    basis, kernel, rest = np.eye(size, order="F"), np.eye(size), cholesky[count:, count:]
    basis[:count, :count] = dtrtri(cholesky[:count, :count])[0]
    basis[:count, count:] = -solve_triangular(cholesky[:count, :count], cross, check_finite=False)
    kernel[count:, count:] = rest.T @ rest
    return count, basis, kernel


def _times(K: Floats, basis: Floats, count: int) -> Floats:
    """Return `K @ basis`, in place. The basis must be the identity below its first `count` rows."""
    if count == len(basis):
        return dtrmm(1.0, basis, K.T, trans_a=1, overwrite_b=1).T
    leading = K[:, :count].copy()
    K[:, :count] = 0
    return dgemm(1.0, basis[:count].T, leading.T, 1.0, K.T, overwrite_c=1).T


def solve_features(X: Floats, y: Floats, lam: float, features: FourierMap) -> Floats:
    """Return a weight for each feature."""
    precision = np.float32 if lam >= SAFE_PENALTY else np.float64
    count = len(features.phases)
    blocks = ((features(X[rows], precision), y[rows]) for rows in row_blocks(len(X), count))
    gram, moment = normal_equations(blocks, count)
    return solve_cholesky(shifted_cholesky(gram, len(X) * lam + jitter_for(gram)), moment)
