"""Standardising and principal axes, learned from the pool."""

from typing import NamedTuple

import numpy as np

from alr.numerics.arrays import Flags, Floats

# A spread this small, relative to the values, is rounding error: the column is constant.
ROUNDING = 1e-13
# A long sum rounds by more than that, so below this spread only the range can tell.
_DOUBTFUL = 1e-6


class Scaling(NamedTuple):
    """Each column's mean, and one over its sample standard deviation (0 if it is constant)."""

    mean: Floats
    factor: Floats

    @classmethod
    def of(cls, X: Floats) -> "Scaling":
        """Learn from the cells of `X` that are not NaN."""
        count, total = np.full(X.shape[1], len(X)), np.einsum("ij->j", X)
        gaps = np.isnan(total).any()
        if gaps:
            known = ~np.isnan(X)
            count, total = known.sum(axis=0), X.sum(axis=0, where=known)
        mean, squares = total / np.maximum(count, 1), np.zeros(X.shape[1])
        for rows in _blocks(X):
            offsets = X[rows] - mean
            if gaps:
                offsets[np.isnan(offsets)] = 0.0
            squares += np.einsum("ij,ij->j", offsets, offsets)
        spread = np.sqrt(squares / np.maximum(count - 1, 1))
        varies = spread > 0
        for j in np.flatnonzero(varies & (spread < _DOUBTFUL * np.abs(mean))):
            varies[j] = np.nanmax(X[:, j]) - np.nanmin(X[:, j]) > ROUNDING * abs(mean[j])
        return cls(mean, np.divide(1.0, spread, out=np.zeros_like(mean), where=varies))

    def apply(self, X: Floats, in_place: bool = False) -> Floats:
        """Standardise. An empty cell takes its column's mean, which is 0 afterwards."""
        scaled = X if in_place else np.empty_like(X, np.float64)
        for rows in _blocks(X):
            block = np.subtract(X[rows], self.mean, out=scaled[rows])
            block *= self.factor
            block[np.isnan(block)] = 0.0
        return scaled


def column_ranges(X: Floats) -> tuple[Floats, Floats]:
    """Return each column's least and greatest value besides NaN."""
    group = max(1, 512 // X.shape[1])  # NumPy reduces long rows several times faster than short
    whole, rest = np.split(X, [len(X) // group * group])
    long = whole.reshape(-1, group * X.shape[1])
    low, high = (
        f.reduce(np.vstack([f.reduce(long, initial=np.nan).reshape(group, -1), rest]))
        for f in (np.fmin, np.fmax)
    )
    return low, high


def two_valued(X: Floats) -> Flags:
    """Which columns hold exactly two different values, besides NaN.

    >>> two_valued(np.array([[0, 1, 5], [1, 2, 5], [np.nan, 3, 5]]))
    array([ True, False, False])
    """
    columns = np.arange(X.shape[1])
    for part in (X[:64], X):  # the first rows rule out nearly every column of numbers
        cells = part if len(columns) == X.shape[1] else part[:, columns]
        low, high = np.fmin.reduce(cells), np.fmax.reduce(cells)
        plain = ~((low < cells) & (cells < high)).any(axis=0)
        columns, varied = columns[plain], (low < high)[plain]
    return np.isin(np.arange(X.shape[1]), columns[varied])


def _blocks(X: Floats) -> list[slice]:
    """Rows few enough to stay in the processor's cache from one step to the next."""
    step = 1 + 2**15 // max(X.shape[1], 1)
    return [slice(start, start + step) for start in range(0, len(X), step)]


def principal_axes(X: Floats) -> tuple[Floats, Floats]:
    """The variances along the principal axes, largest first, and the axes as columns.

    There are no more axes than rows.
    """
    centred, degrees_of_freedom = X - X.mean(axis=0), max(len(X) - 1, 1)
    if X.shape[1] > len(X):  # the covariance would be larger than the table
        axes, lengths, _ = np.linalg.svd(centred.T, full_matrices=False)
        return lengths**2 / degrees_of_freedom, np.ascontiguousarray(axes)
    variances, axes = np.linalg.eigh(centred.T @ centred / degrees_of_freedom)
    return np.maximum(variances[::-1], 0.0), np.ascontiguousarray(axes[:, ::-1])
