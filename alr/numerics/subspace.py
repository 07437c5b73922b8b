"""Distance to the hyperplane through a few points."""

import numpy as np

from alr.numerics.compiled import Floats, compiled
from alr.numerics.distances import TIE


@compiled
def distances_to_span(columns: Floats, start: int, stop: int, points: Floats, skip: int) -> Floats:
    """From the rows `start:stop` to the flat through `points`, leaving out `points[skip]`.

    In general position that flat is a hyperplane. Otherwise many hyperplanes pass through the
    points, and the distance to the flat is that to the farthest of them.
    """
    width, origin = points.shape[1], 1 if skip == 0 else 0
    basis, rank, extent = np.empty((width + 1, width)), 0, 0.0
    for point in range(len(points)):
        for j in range(width):
            extent = max(extent, abs(points[point, j] - points[origin, j]))
    for point in range(origin + 1, len(points)):
        if point != skip:
            for j in range(width):
                basis[rank, j] = points[point, j] - points[origin, j]
            rank += _orthonormalise(basis, rank, TIE * extent)

    distances, offsets = np.zeros(stop - start), np.empty(stop - start)
    for normal in range(rank, width):
        axis, least = 0, np.inf  # the axis that the basis covers least
        for j in range(width):
            covered = 0.0
            for i in range(normal):
                covered += basis[i, j] ** 2
            if covered < least:
                axis, least = j, covered
        for j in range(width):
            basis[normal, j] = j == axis
        _orthonormalise(basis, normal, 0.0)
        for t in range(stop - start):
            offsets[t] = 0.0
        for j in range(width):
            weight, shift = basis[normal, j], points[origin, j]
            for t in range(stop - start):
                offsets[t] += weight * (columns[j, np.uint64(start + t)] - shift)
        for t in range(stop - start):
            distances[t] += offsets[t] ** 2
    for t in range(stop - start):
        distance = np.sqrt(distances[t])
        distances[t] = distance if distance > TIE * extent else 0.0
    return distances


@compiled
def _orthonormalise(basis: Floats, row: int, negligible: float) -> bool:
    """Make `basis[row]` a unit vector orthogonal to those before it, if anything is left of it."""
    for _ in range(2):  # Gram-Schmidt needs a second pass to be accurate
        for i in range(row):
            overlap = 0.0
            for j in range(basis.shape[1]):
                overlap += basis[i, j] * basis[row, j]
            for j in range(basis.shape[1]):
                basis[row, j] -= overlap * basis[i, j]
    length = 0.0
    for j in range(basis.shape[1]):
        length += basis[row, j] ** 2
    length = np.sqrt(length)
    for j in range(basis.shape[1]):
        basis[row, j] /= length
    return length > negligible
