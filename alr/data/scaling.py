"""Standardising and principal axes, learned from the pool."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# A spread this small, relative to the values, is rounding error: the column is constant.
ROUNDING = 1e-13


class Scaling(NamedTuple):
    """Each column's mean, and one over its sample standard deviation (0 if it is constant)."""

    mean: NDArray[np.float64]
    factor: NDArray[np.float64]

    @classmethod
    def of(cls, X: NDArray[np.float64]) -> "Scaling":
        """Learn from the cells of `X` that are not NaN."""
        known = ~np.isnan(X)
        where = True if known.all() else known
        count = np.maximum(known.sum(axis=0), 1)
        mean = X.sum(axis=0, where=where) / count
        squares = np.zeros_like(mean)
        for start in range(0, len(X), 4096):  # in blocks, to spare a copy of a large table
            squares += np.nansum((X[start : start + 4096] - mean) ** 2, axis=0)
        spread = np.sqrt(squares / np.maximum(count - 1, 1))
        lowest, highest = np.fmin.reduce(X, axis=0), np.fmax.reduce(X, axis=0)
        varies = (highest - lowest > ROUNDING * np.abs(mean)) & (spread > 0)
        return cls(mean, np.divide(1.0, spread, out=np.zeros_like(mean), where=varies))

    def apply(self, X: NDArray[np.float64], in_place: bool = False) -> NDArray[np.float64]:
        """Standardise. An empty cell takes its column's mean, which is 0 afterwards."""
        scaled = np.subtract(X, self.mean, out=X if in_place else None)
        scaled *= self.factor
        scaled[np.isnan(scaled)] = 0.0
        return scaled


def principal_axes(X: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The variances along the principal axes, largest first, and the axes as columns."""
    centred = X - X.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred / max(len(X) - 1, 1))
    return np.maximum(variances[::-1], 0.0), np.ascontiguousarray(axes[:, ::-1])
