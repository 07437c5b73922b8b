"""Gaussian processes with known hyperparameters, conditioned on labels.

The constant mean has a flat prior, as in ordinary kriging, and the overall scale has Jeffreys'
prior. Both are integrated out, so a new label follows Student's t distribution.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg.lapack import dpotrf, dtrtri

from alr.gp.batches import Batch
from alr.gp.kernels import Kernel, Rows
from alr.numerics.compiled import Floats, Ints

JITTER = 1e-7  # the least noise, as a share of a row's variance
_PANEL_ROWS = 256


@dataclass
class Kriging(Batch):
    """Arrays have a row for each draw. Variances are in units of the unknown scale."""

    kernel: Kernel
    noise: Floats
    rows: Rows
    labels: Floats
    #: W, the inverse of the Cholesky factor of the labels' covariance K, so that W'W = K^-1.
    #: With K^-1 itself, rounding would swamp the variance where there is little noise.
    whitener: Floats
    mean_weights: Floats  # K^-1 1, the labels' weights in the constant mean before normalising
    mean_precision: Floats  # their sum
    constant: Floats  # the mean's generalised least-squares estimate
    weights: Floats  # K^-1 (labels - constant)
    residual_sum: Floats  # of squares, weighted by K^-1
    censored: int = 0  # how many labels only stand in for a limit

    @classmethod
    def condition(
        cls,
        kernel: Kernel,
        noise: Floats,
        rows: Rows,
        labels: Floats,
        extra_noise: Floats | float = 0.0,
    ) -> "Kriging":
        """Condition on `labels` of shape (n_draws, n_labels). `noise` has shape (n_draws,).

        `extra_noise` is that of single labels, which a new measurement does not have.
        """
        whitener = kernel(rows, rows)
        diagonals = np.einsum("kii->ki", whitener)
        diagonals += JITTER * diagonals + noise[:, None] + extra_noise
        for K in whitener:
            _invert_cholesky_factor(K)
        ones, whitened = whitener.sum(axis=2), np.einsum("kij,kj->ki", whitener, labels)
        mean_precision = np.sum(ones**2, axis=1, keepdims=True)
        constant = np.sum(ones * whitened, axis=1, keepdims=True) / mean_precision
        residuals = np.einsum("kij,kj->ki", whitener, labels - constant)
        mean_weights, weights = (np.einsum("kij,ki->kj", whitener, v) for v in (ones, residuals))
        residual_sum = np.sum(residuals**2, axis=1, keepdims=True)
        solved = (whitener, mean_weights, mean_precision, constant, weights, residual_sum)
        return cls(kernel, noise[:, None], rows, labels, *solved)

    @property
    def degrees_of_freedom(self) -> int:
        """The number of exact labels, less one for the constant mean."""
        return max(self.labels.shape[1] - self.censored - 1, 1)

    @property
    def scale(self) -> Floats:
        """The estimate of the factor that turns the kernel's variances into the labels'."""
        return self.residual_sum / self.degrees_of_freedom

    def log_marginal_likelihood(self) -> Floats:
        """Return each draw's log density of its labels, up to a constant."""
        log_residual = self.degrees_of_freedom * np.log(self.residual_sum)
        log_determinant = -2 * np.log(np.einsum("kii->ki", self.whitener)).sum(axis=1)
        return -0.5 * (log_determinant + (np.log(self.mean_precision) + log_residual)[:, 0])

    def mean(self, rows: Rows) -> Floats:
        """Return the posterior means, of shape (n_draws, n_rows)."""
        return self.constant + self.kernel.weighted_sum(self.weights, self.rows, rows)

    def variance(self, rows: Rows) -> Floats:
        """Return the posterior variances without the noise, of shape (n_draws, n_rows)."""
        return remaining_variance(self.kernel.diagonal(rows), *self.cross_terms(rows))

    def precision(self, labels: Ints) -> Floats:
        """Return the block of K^-1 for some of the labels."""
        columns = self.whitener[:, :, labels]
        return columns.mT @ columns

    def held_out(self, replicates: Ints) -> tuple[Floats, Floats]:
        """Return the mean at some equal labelled rows, and the scale, without their labels.

        Dubrule, "Cross validation of kriging in a unique neighborhood", 1983.
        """
        shares, weights = self.mean_weights[:, replicates, None], self.weights[:, replicates, None]
        block = self.precision(replicates)
        residuals = np.linalg.solve(
            block - shares * shares.mT / self.mean_precision[:, None], weights
        )
        residual_sum = (self.residual_sum - np.sum(residuals * weights, axis=1)).clip(0)
        scale = residual_sum / max(self.degrees_of_freedom - len(replicates), 1)
        return self.labels[:, replicates[:1]] - residuals[:, 0], scale

    def cross_terms(self, rows: Rows) -> tuple[Floats, Floats]:
        """Return V and t: the labels take V'V off the covariance, and the unknown mean adds tt'."""
        K = self.kernel(self.rows, rows)
        trends = (1 - (self.mean_weights[:, None] @ K)[:, 0]) / np.sqrt(self.mean_precision)
        return _lower_triangular_product(self.whitener, K), trends


def remaining_variance(prior: Floats, explained: Floats, trends: Floats) -> Floats:
    """Return the posterior variances, from the prior's and the rows' `Kriging.cross_terms`."""
    return (prior - np.einsum("kin,kin->kn", explained, explained) + trends**2).clip(0)


def _invert_cholesky_factor(K: Floats) -> None:
    """Overwrite K. Its transpose is in LAPACK's own order, which spares the copies."""
    factor, failed = dpotrf(K.T, overwrite_a=True)
    if failed:
        raise np.linalg.LinAlgError("The labels' covariance is not positive definite.")
    K.T[:] = dtrtri(factor, overwrite_c=True)[0]


def _lower_triangular_product(L: Floats, B: Floats) -> Floats:
    """Multiply a panel of rows at a time, so as to pass over most of the zeros."""
    product = np.empty_like(B)
    for start in range(0, L.shape[1], _PANEL_ROWS):
        end = start + _PANEL_ROWS
        np.matmul(L[:, start:end, :end], B[:, :end], out=product[:, start:end])
    return product
