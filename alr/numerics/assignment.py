"""Each row's nearest centre: found in single precision, and settled in double where it is close.

The screening has a bound on its rounding error, so the result is that of double precision.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.distances import TIE, TILE, squared_distance

Singles = NDArray[np.float32]


class Rows(NamedTuple):
    """Features, with a centred single-precision copy whose width is a multiple of four."""

    X: Floats
    origin: Floats
    rough: Singles
    norms: Floats  # squared, about the origin
    underflow: float  # the least error; infinite if single precision would overflow


@compiled
def prepare_rows(X: Floats) -> tuple[Floats, Singles, Floats, float]:
    """The fields of `Rows` that follow `X`."""
    n, width = X.shape
    origin, norms, underflow = np.zeros(width), np.zeros(n), 1e-30
    rough = np.zeros((n, (width + 3) // 4 * 4), np.float32)
    for row in range(n):
        for j in range(width):
            origin[j] += X[row, j] * (1 / n)
    for row in range(n):
        norm = 0.0
        for j in range(width):
            rough[row, j] = X[row, j] - origin[j]
            norm += (X[row, j] - origin[j]) ** 2
        norms[row] = norm
        if norm > 1e30:
            underflow = np.inf
    return origin, rough, norms, underflow


@compiled
def assign(
    data: Rows, centres: Floats, rows: Ints, labels: Ints, upper: Floats, lower: Floats
) -> Ints:
    """The nearest centre for each of `rows`. On a tie a row keeps its label.

    Sets `upper` to a bound on the distance to that centre, and `lower` on that to any other.
    """
    X, origin, rough, norms, underflow = data
    width = rough.shape[1]
    weights = np.zeros((len(centres), width + 1), np.float32)  # -2c, and last ‖c‖²
    for centre in range(len(centres)):
        norm = 0.0
        for j in range(len(origin)):
            weights[centre, j] = -2 * (centres[centre, j] - origin[j])
            norm += (centres[centre, j] - origin[j]) ** 2
        weights[centre, width] = norm
    # The error is below u(‖x‖ + ‖c‖)², and so below u(8‖x‖² + 2‖x - c‖²).
    unit = (width + 4) * 2.0**-24
    nearest = np.empty(len(rows), np.int64)
    tile, work = np.zeros((width, TILE + 16), np.float32), np.empty((4, TILE), np.float32)
    for start in range(0, len(rows), TILE):
        count = min(TILE, len(rows) - start)
        for t in range(count):
            source = np.uint64(rows[start + t])
            for j in range(width):
                tile[j, t] = rough[source, j]
        _screen(tile, (count + 31) // 32 * 32, weights, work[0], work[1], work[2], work[3])
        for t in range(count):
            row = np.uint64(rows[start + t])
            error = 8 * unit * norms[row] + underflow
            most = (work[1, t] + norms[row] + error) * (1 + 4 * unit)
            least = (work[2, t] + norms[row] - error) * (1 - 4 * unit)
            if most < least:
                nearest[start + t] = int(work[0, t])
                upper[row], lower[row] = np.sqrt(most), np.sqrt(least)
            else:
                nearest[start + t] = _settle(X, rows[start + t], centres, labels[row])
                lower[row] = 0.0  # so it is looked at again next time
    return nearest


@compiled
def _screen(
    tile: Singles,
    count: int,
    weights: Singles,
    label: Singles,
    first: Singles,
    second: Singles,
    scores: Singles,
) -> None:
    """The two least values of ‖c‖² - 2x·c for each row of the tile, and the centre of the least."""
    width = len(tile)
    for t in range(count):
        label[t], first[t], second[t] = 0, np.inf, np.inf
    for centre in range(len(weights)):
        norm, name = weights[centre, width], np.float32(centre)
        for t in range(count):
            scores[t] = norm
        for j in range(0, width, 4):
            a, b = weights[centre, j], weights[centre, j + 1]
            c, d = weights[centre, j + 2], weights[centre, j + 3]
            for t in range(count):
                scores[t] += (a * tile[j, t] + b * tile[j + 1, t]) + (
                    c * tile[j + 2, t] + d * tile[j + 3, t]
                )
        for t in range(count):
            new, old = scores[t], first[t]
            second[t] = min(second[t], max(old, new))
            first[t] = min(old, new)
            label[t] = max(label[t], name if new < old else np.float32(0))


@compiled
def _settle(X: Floats, row: int, centres: Floats, own: int) -> int:
    nearest, least, noise = own, squared_distance(X, row, centres, own), 0.0
    for j in range(X.shape[1]):
        noise += 1e-26 * X[row, j] ** 2  # a mean of equal rows can differ from them by this much
    if least > noise:
        for centre in range(len(centres)):
            distance = squared_distance(X, row, centres, centre)
            if distance < least * (1 - TIE) - noise:
                nearest, least = centre, distance
    return nearest
