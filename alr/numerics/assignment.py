"""Finds each row's nearest centre in single precision, and in double where two are nearly tied.

The screening has a bound on its rounding error, so the result is that of double precision.
"""

from typing import NamedTuple

import numpy as np

from alr.numerics.compiled import Floats, Ints, Singles, compiled
from alr.numerics.distances import TIE, TILE, squared_distance

Four = tuple[np.float32, np.float32, np.float32, np.float32]

# Tiles and scratch space are flat, in lines of this fixed length. The compiler can then prove that
# the lines do not overlap, and vectorises loops that write to several.
_LINE = TILE + 16
# The scratch space has four centres' scores, then the nearest centre and the two lowest scores.
_LABEL, _FIRST, _SECOND = 4 * _LINE, 5 * _LINE, 6 * _LINE


class ScreenedRows(NamedTuple):
    """Features, with a centred single-precision copy whose width is a multiple of four."""

    X: Floats
    origin: Floats
    singles: Singles
    norms: Floats  # squared, about the origin
    underflow: float  # a floor on the error bound; infinite if single precision would overflow


@compiled
def prepare_rows(X: Floats) -> tuple[Floats, Singles, Floats, float]:
    """Return the fields of `ScreenedRows` that follow `X`."""
    n, width = X.shape
    origin, norms, underflow = np.zeros(width), np.zeros(n), 1e-30
    singles = np.zeros((n, (width + 3) // 4 * 4), np.float32)
    for row in range(n):
        for j in range(width):
            origin[j] += X[row, j] * (1 / n)
    for row in range(n):
        norm = 0.0
        for j in range(width):
            singles[row, j] = X[row, j] - origin[j]
            norm += (X[row, j] - origin[j]) ** 2
        norms[row] = norm
        if norm > 1e30:
            underflow = np.inf
    return origin, singles, norms, underflow


@compiled
def assign(data: ScreenedRows, centres: Floats, rows: Ints, labels: Ints, leads: Floats) -> Ints:
    """Return the nearest centre for each of `rows`. On a tie a row keeps its label.

    Sets each one's `leads`: every other centre is at least that much farther.
    """
    X, origin, singles, norms, underflow = data
    width = singles.shape[1]
    weights = np.zeros(((len(centres) + 3) // 4 * 4, width + 1), np.float32)  # -2c, and last ‖c‖²
    for padding in range(len(centres), len(weights)):
        weights[padding, width] = np.inf
    for centre in range(len(centres)):
        norm = 0.0
        for j in range(len(origin)):
            weights[centre, j] = -2 * (centres[centre, j] - origin[j])
            norm += (centres[centre, j] - origin[j]) ** 2
        weights[centre, width] = norm
    # The error is below u(‖x‖ + ‖c‖)², and so below u(8‖x‖² + 2‖x - c‖²), for the round-off u.
    roundoff = (width + 4) * 2.0**-24
    nearest = np.empty(len(rows), np.int64)
    tile, scratch = np.zeros(width * _LINE, np.float32), np.empty(7 * _LINE, np.float32)
    tile_norms, tile_leads = np.empty(TILE), np.empty(TILE)
    for start in range(0, len(rows), TILE):
        count = min(TILE, len(rows) - start)
        _gather(singles, rows, start, count, tile, scratch)
        _screen(tile, count, weights, scratch)
        for t in range(count):
            tile_norms[t] = norms[np.uint64(rows[np.uint64(start + t)])]
        for t in range(count):  # a loop of its own, so that the roots vectorise
            error = 8 * roundoff * tile_norms[t] + underflow
            first_at_most = (scratch[_FIRST + t] + tile_norms[t] + error) * (1 + 4 * roundoff)
            second_at_least = (scratch[_SECOND + t] + tile_norms[t] - error) * (1 - 4 * roundoff)
            tile_leads[t] = np.sqrt(second_at_least) - np.sqrt(first_at_most)
            nearest[np.uint64(start + t)] = np.int32(scratch[_LABEL + t])
        for t in range(count):
            row = np.uint64(rows[np.uint64(start + t)])
            leads[row] = tile_leads[t]
            if not tile_leads[t] > 0:
                nearest[start + t] = _exact_nearest(X, rows[start + t], centres, labels[row])
                leads[row] = 0.0  # so it is looked at again next time
    return nearest


@compiled
def _gather(
    singles: Singles, rows: Ints, start: int, count: int, tile: Singles, scratch: Singles
) -> None:
    """Fill the tile with `count` of the `rows`, a line for each column.

    Four columns are first copied side by side and then dealt out, since each of those vectorises.
    """
    width, flat = singles.shape[1], singles.ravel()
    for j in range(0, width, 4):
        for t in range(count):
            values = _four(flat, rows[np.uint64(start + t)] * width + j, 1)
            for i in range(4):
                scratch[np.uint64(4 * t + i)] = values[i]
        for t in range(count):
            for i in range(4):
                tile[np.uint64((j + i) * _LINE + t)] = scratch[np.uint64(4 * t + i)]


@compiled
def _screen(tile: Singles, count: int, weights: Singles, scratch: Singles) -> None:
    """Find the two lowest values of ‖c‖² - 2x·c for each row of the tile, and the best centre.

    Four centres meet four columns at a time, so that arithmetic and not memory sets the pace.
    """
    width, flat = weights.shape[1] - 1, weights.ravel()
    count = (count + 15) // 16 * 16  # whole vectors
    for t in range(count):
        scratch[_LABEL + t], scratch[_FIRST + t], scratch[_SECOND + t] = 0, np.inf, np.inf
    for centre in range(0, len(weights), 4):
        for i in range(4):
            norm = weights[centre + i, width]
            for t in range(count):
                scratch[i * _LINE + t] = norm
        for j in range(0, width, 4):
            at, step = centre * (width + 1) + j, width + 1
            a, b = _four(flat, at, 1), _four(flat, at + step, 1)
            c, d = _four(flat, at + 2 * step, 1), _four(flat, at + 3 * step, 1)
            for t in range(count):
                x = _four(tile, j * _LINE + t, _LINE)
                scratch[t] += _dot(a, x)
                scratch[_LINE + t] += _dot(b, x)
                scratch[2 * _LINE + t] += _dot(c, x)
                scratch[3 * _LINE + t] += _dot(d, x)
        for t in range(count):
            label, first, second = scratch[_LABEL + t], scratch[_FIRST + t], scratch[_SECOND + t]
            for i in range(4):
                new = scratch[i * _LINE + t]
                label = np.float32(centre + i) if new < first else label
                first, second = min(first, new), min(second, max(first, new))
            scratch[_LABEL + t], scratch[_FIRST + t], scratch[_SECOND + t] = label, first, second


@compiled
def _four(values: Singles, start: int, step: int) -> Four:
    a, b = values[np.uint64(start)], values[np.uint64(start + step)]
    return a, b, values[np.uint64(start + 2 * step)], values[np.uint64(start + 3 * step)]


@compiled
def _dot(a: Four, b: Four) -> np.float32:
    return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])


@compiled
def _exact_nearest(X: Floats, row: int, centres: Floats, own: int) -> int:
    """Return the nearest centre in double precision. The row's `own` centre wins a tie."""
    nearest, smallest, noise = own, squared_distance(X, row, centres, own), 0.0
    for j in range(X.shape[1]):
        noise += 1e-26 * X[row, j] ** 2  # a mean of equal rows can differ from them by this much
    if smallest > noise:
        for centre in range(len(centres)):
            distance = squared_distance(X, row, centres, centre)
            if distance < smallest * (1 - TIE) - noise:
                nearest, smallest = centre, distance
    return nearest
