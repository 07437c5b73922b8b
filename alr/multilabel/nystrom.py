"""Ridge regression with a Gaussian kernel on some centres, and its leave-one-out estimates."""

from typing import NamedTuple

import numpy as np
from sklearn.metrics.pairwise import euclidean_distances, rbf_kernel

from alr.multilabel.inputs import Matrix
from alr.numerics.arrays import Floats, Ints, Singles

PENALTIES = np.geomspace(0.03, 30, 13)  # as multiples of the centred kernel's mean eigenvalue
_MOST_MEDIANS = 10  # a mean squared distance above this many medians is due to a few wild rows
_BLOCK_ROWS = 2048  # whose kernel is held at a time


class KernelFit(NamedTuple):
    """The estimates are `rbf_kernel(rows, centres, gamma) @ coef + intercept`."""

    gamma: float
    coef: Floats
    intercept: Floats
    left_out: Floats  # each centre's estimates from the other rows' labels


def fit_kernel_ridge(
    rows: Matrix, Y: Singles, kept: Ints, sharpness: float = 1, copies: Ints | int = 1
) -> KernelFit:
    """Fit with the penalty that best predicts each centre, `rows[kept]`, when it is left out.

    At the centres' mean squared distance, the kernel has fallen to exp(-`sharpness`). `copies`
    counts the rows that are left out for each centre: itself, and those with its values and labels.
    """
    centres, means = rows[kept], Y.mean(axis=0, dtype=np.float64)
    distances = euclidean_distances(centres, squared=True)
    gamma = sharpness / _typical(
        distances, rounding=1e-12 * rows.shape[1] * abs(centres).max() ** 2
    )
    # Nystrom's features, which give the exact kernel if every row is a centre.
    values, vectors = np.linalg.eigh(np.exp(-gamma * distances))
    usable = values > 1e-9 * values[-1]
    basis = vectors[:, usable] / np.sqrt(values[usable])

    rank = basis.shape[1]
    offset, gram, moments = np.zeros(rank), np.zeros((rank, rank)), np.zeros((rank, len(means)))
    for start in range(0, len(Y), _BLOCK_ROWS):
        block = slice(start, start + _BLOCK_ROWS)
        features = rbf_kernel(rows[block], centres, gamma=gamma) @ basis
        offset += features.sum(axis=0) / len(Y)
        gram += features.T @ features
        moments += features.T @ (Y[block] - means)
    spectrum, axes = np.linalg.eigh(gram - len(Y) * np.outer(offset, offset))
    spectrum, moments = spectrum.clip(0), axes.T @ moments
    coordinates = (basis * values[usable] - offset) @ axes  # the centres', along those axes
    squares, targets = coordinates**2, Y[kept] - means

    def residuals(penalty: float) -> Floats:
        inverse = 1 / (spectrum + penalty)
        leverage = copies * (squares @ inverse + 1 / len(Y))
        return (targets - (coordinates * inverse) @ moments) / (1 - leverage)[:, None]

    penalties = PENALTIES * max(spectrum.sum() / len(Y), 1e-12)
    penalty = min(penalties, key=lambda penalty: (residuals(penalty) ** 2).sum())
    weights = axes @ (moments / (spectrum + penalty)[:, None])
    return KernelFit(gamma, basis @ weights, means - offset @ weights, Y[kept] - residuals(penalty))


def _typical(distances: Floats, rounding: float) -> float:
    """Return the mean of squared distances, unless that is far above their median."""
    apart = distances[distances > rounding]
    return min(distances.mean(), _MOST_MEDIANS * np.median(apart)) if apart.size else 1
