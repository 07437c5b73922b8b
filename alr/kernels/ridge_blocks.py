"""Kernel ridge regression on one block of rows: mean squared error + λ|f|²."""

import numpy as np
from scipy.linalg.blas import dtrmm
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
    # Whitening first costs twice as much, but does not square the condition number.
    whiten = np.asfortranarray(np.triu(dtrtri(factorised(inner, rounding_level(inner))[0])[0]))
    white = ((dtrmm(1.0, whiten, K.T, trans_a=1, overwrite_b=1).T, part) for K, part in blocks)
    gram, moment = moments(white, len(inner))
    return whiten @ solved(factorised(gram, len(X) * lam + rounding_level(gram)), moment)


def solve_features(X: Floats, y: Floats, lam: float, features: FourierMap) -> Floats:
    """A weight for each feature."""
    precision = np.float32 if lam >= SAFE_PENALTY else np.float64
    count = len(features.phases)
    blocks = (
        (features(X[rows]).astype(precision, copy=False), y[rows])
        for rows in row_blocks(len(X), count)
    )
    gram, moment = moments(blocks, count)
    return solved(factorised(gram, len(X) * lam + rounding_level(gram)), moment)
