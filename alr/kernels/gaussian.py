"""Gaussian kernel matrices: for one width, for a series of widths, and in blocks of rows."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from alr.numerics.compiled import Floats, compiled

MIN_EXPONENT = -200.0  # subnormal numbers are slow
_BLOCK_NUMBERS = 2**21
_MAX_SQUARINGS = 15  # each doubles the rounding error


def row_blocks(rows: int, width: int) -> list[slice]:
    """Split the rows into slices, each short enough for a matrix of this width to be small."""
    step = max(256, _BLOCK_NUMBERS // width)
    return [slice(start, start + step) for start in range(0, rows, step)]


def typical_width(X: Floats) -> float:
    """Return the sigma at which two rows at the root-mean-square distance have a kernel of 1/e."""
    mean = X.mean(axis=0)
    squares = sum(((X[block] - mean) ** 2).sum() for block in row_blocks(*X.shape))
    return float(np.sqrt(squares / len(X))) or 1.0


def candidate_widths(taus: ArrayLike | None, X: Floats, max_power: int) -> Floats:
    """Return the candidate kernels' τ. The default is each power of 2 within ±`max_power`.

    That suits features in [-1, 1]. For rows on another scale the powers shift, just far enough to
    reach from a sixteenth of the typical τ to four times it.
    """
    if taus is not None:
        return np.ravel(taus).astype(float)
    typical = round(2 * np.log2(typical_width(X)))
    shift = typical - np.clip(typical, 4 - max_power, max_power - 2)
    return np.ldexp(1.0, np.arange(-max_power, max_power + 1) + shift)


def log_kernel(A: Floats, B: Floats, tau: float = 1.0) -> Floats:
    """Return -|a - b|² / 2τ for all pairs of rows, by one matrix product."""
    origin = B.mean(axis=0)  # near the data, so that a large offset costs no digits
    a, b = (A - origin) / np.sqrt(tau), (B - origin) / np.sqrt(tau)
    left = np.column_stack([a, -0.5 * np.einsum("ij,ij->i", a, a), np.ones(len(a))])
    right = np.column_stack([b, np.ones(len(b)), -0.5 * np.einsum("ij,ij->i", b, b)])
    products = left @ right.T
    if A is B:
        np.fill_diagonal(products, 0.0)
    return products


def gaussian(A: Floats, B: Floats, tau: float) -> Floats:
    """Return exp(-|a - b|² / 2τ) for all pairs of rows. τ is σ².

    >>> gaussian(np.array([[0.0], [2.0]]), np.array([[0.0]]), tau=2).round(3).tolist()
    [[1.0], [0.368]]
    """
    return _exponentiate(log_kernel(A, B, tau))


def kernels_by_width(A: Floats, B: Floats, taus: Floats) -> Iterator[tuple[int, Floats]]:
    """Yield each width's position and kernel, widest first. The next kernel overwrites the last.

    Halving τ squares the kernel, which costs a tenth of an exponential.
    """
    unit = log_kernel(A, B)
    K, previous, squarings = np.empty_like(unit), 0.0, 0
    for position in np.argsort(-taus, kind="stable"):
        if 2 * taus[position] == previous and squarings < _MAX_SQUARINGS:
            _square(K.reshape(-1))
            squarings += 1
        else:
            _exponentiate(np.divide(unit, taus[position], out=K))
            squarings = 0
        previous = taus[position]
        yield int(position), K


class Expansion(NamedTuple):
    """A kernel expansion: the function `intercept + Σ coefficients[j] k(centres[j], x)`."""

    centres: Floats
    coefficients: Floats
    tau: float
    intercept: float

    def __call__(self, X: Floats) -> Floats:
        blocks = row_blocks(len(X), len(self.centres))
        parts = [gaussian(X[rows], self.centres, self.tau) @ self.coefficients for rows in blocks]
        return np.concatenate(parts) + self.intercept


def _exponentiate(values: Floats) -> Floats:
    return np.exp(np.clip(values, MIN_EXPONENT, 0.0, out=values), out=values)


@compiled
def _square(values: Floats) -> None:
    floor = np.exp(MIN_EXPONENT)
    for i in range(len(values)):
        values[i] = max(values[i] * values[i], floor)
