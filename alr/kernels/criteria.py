"""Seven criteria for how well a kernel matrix suits labels of ±1. They leave it unchanged."""

import numpy as np
from scipy.linalg.lapack import dtrtri

from alr.kernels.matrices import shifted_cholesky, solve_cholesky, tail_sum
from alr.numerics.arrays import Floats, Ints


def solve_lssvm(K: Floats, y: Floats, lam: float) -> tuple[Floats, float]:
    """Return the least-squares SVM's coefficients and intercept. It overwrites `K`."""
    return _solve(shifted_cholesky(K, lam), y)[:2]


def spectral_measure(K: Floats, y: Floats, power: int, normaliser: str) -> float:
    """Return SM, ȳᵀNʳȳ / n, where ȳ is the class-weighted labels and N the normalised kernel."""
    total = _normaliser(K, normaliser)
    half = _class_weighted(y)
    for _ in range(power // 2):
        half = K @ half / total
    return float(half @ (K @ half / total if power % 2 else half)) / len(y)


def thresholded_measure(K: Floats, y: Floats, threshold: float, normaliser: str) -> float:
    """Return SM's second form, which counts only the eigenvalues of N above the threshold."""
    values, vectors = np.linalg.eigh(K / _normaliser(K, normaliser))
    projections = _class_weighted(y) @ vectors
    return float(np.where(values > threshold, values, 0) @ projections**2) / len(y)


def cross_validation(K: Floats, y: Floats, lam: float, folds: list[Ints]) -> float:
    """Return CV, the share of rows that are misclassified when their fold is held out."""
    wrong = 0
    for held in folds:
        rest = np.delete(np.arange(len(y)), held)
        alpha, intercept = solve_lssvm(K[rest].take(rest, axis=1), y[rest], lam)
        scores = K[held].take(rest, axis=1) @ alpha + intercept
        wrong += int(np.sum((scores > 0) != (y[held] > 0)))
    return wrong / len(y)


def leave_one_out_residuals(K: Floats, y: Floats, lam: float) -> Floats:
    """Return each label less the score of a fit without it. ELOO is their mean square."""
    factor = shifted_cholesky(K.copy(), lam)
    alpha, _, e = _solve(factor, y)
    inverse = np.triu(dtrtri(factor[0], overwrite_c=True)[0])
    return alpha / (np.einsum("ij,ij->i", inverse, inverse) - e**2 / e.sum())


def alignment(K: Floats, y: Floats) -> float:
    """Return the kernel-target alignment (KTA), which is the cosine between K and yyᵀ."""
    norm = np.linalg.norm(K)
    return float(y @ K @ y / (y @ y * norm)) if norm else 0.0


def centred_alignment(K: Floats, y: Floats) -> float:
    """Return CKTA, the alignment of the centred kernel with the centred labels."""
    means = K.mean(axis=0)
    centred = K - means
    centred -= (means - means.mean())[:, None]
    return alignment(centred, y - y.mean())


def feature_space_measure(K: Floats, y: Floats) -> float:
    """Return FSM, the classes' spread along the line between their centres over its length."""
    projections = K @ _class_weighted(y) / len(y)
    classes = projections[y > 0], projections[y < 0]
    # Shifted, so that equal values have no spread at all and narrow kernels tie exactly.
    spread = sum(np.std(one - one[0], ddof=1) for one in classes if len(one) > 1)
    gap = classes[0].mean() - classes[1].mean()
    return float(spread / gap) if gap > 0 else np.inf


def eigenvalue_ratio(K: Floats, y: Floats, lam: float, leading: int, weight: float) -> float:
    """Return ER, the training error plus `weight` times the eigenvalues' tail over their head."""
    tail = tail_sum(K, leading)
    alpha, _ = solve_lssvm(K.copy(), y, lam)
    return float(np.mean((lam * alpha) ** 2) + weight * tail / (K.trace() - tail))


def _solve(factor: tuple[Floats, bool], y: Floats) -> tuple[Floats, float, Floats]:
    """Return the coefficients, the intercept and A⁻¹1, from the Cholesky factor of A = K + λI."""
    v, e = solve_cholesky(factor, np.column_stack([y, np.ones(len(y))])).T
    intercept = v.sum() / e.sum()
    return v - intercept * e, float(intercept), e


def _class_weighted(y: Floats) -> Floats:
    return len(y) * y / np.where(y > 0, np.sum(y > 0), np.sum(y < 0))


def _normaliser(K: Floats, normaliser: str) -> float:
    return K.trace() if normaliser == "trace" else K.sum()
