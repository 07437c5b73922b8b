"""Euclidean distances, from one point to many rows at a time, and the rule for ties."""

import numpy as np

from alr.numerics.compiled import Floats, Ints, compiled

#: Scores within this relative margin are tied, so that rounding never decides a choice.
TIE = 1e-9
#: Rows handled at a time: few enough to stay in the first-level cache.
TILE = 256


@compiled
def first_highest(scores: Floats) -> int:
    """Return the lowest position among those tied for the highest score."""
    highest = -np.inf
    for position in range(len(scores)):
        if scores[position] > highest:
            highest = scores[position]
    threshold = highest * (1 - TIE if highest > 0 else 1 + TIE)
    for position in range(len(scores)):
        if scores[position] >= threshold:
            return position
    return 0


@compiled
def total_of(values: Floats, start: int, count: int) -> float:
    """Add up `count` values from `start` on, in four sums that need not wait for one another."""
    a = b = c = d = 0.0
    for t in range(start, start + count - 3, 4):
        a, b = a + values[np.uint64(t)], b + values[np.uint64(t + 1)]
        c, d = c + values[np.uint64(t + 2)], d + values[np.uint64(t + 3)]
    for t in range(start + count - count % 4, start + count):
        a += values[np.uint64(t)]
    return (a + b) + (c + d)


@compiled
def squared_distance(A: Floats, a: int, B: Floats, b: int) -> float:
    """Return the squared distance between the rows `A[a]` and `B[b]`."""
    total = 0.0
    for j in range(A.shape[1]):
        total += (A[a, j] - B[b, j]) ** 2
    return total


@compiled
def squared_distances(
    columns: Floats, start: int, count: int, points: Floats, point: int, out: Floats
) -> None:
    """Fill `out` with the squared distances from `points[point]` to `count` rows from `start` on.

    `columns` holds the rows transposed.
    """
    # Unsigned positions need no check for negative indices, which would stop vectorisation.
    first, size, width = np.uint64(start), np.uint64(count), len(columns)
    for t in range(size):
        out[t] = 0.0
    for j in range(0, width - 3, 4):
        a, b = points[point, j], points[point, j + 1]
        c, d = points[point, j + 2], points[point, j + 3]
        for t in range(size):
            out[t] = (
                out[t]
                + (columns[j, first + t] - a) ** 2
                + (columns[j + 1, first + t] - b) ** 2
                + (columns[j + 2, first + t] - c) ** 2
                + (columns[j + 3, first + t] - d) ** 2
            )
    for j in range(width - width % 4, width):
        a = points[point, j]
        for t in range(size):
            out[t] += (columns[j, first + t] - a) ** 2


@compiled
def distances_to_nearest(
    columns: Floats, start: int, stop: int, points: Floats, skip: int
) -> Floats:
    """Return how far each of the rows `start:stop` is from the nearest point but `points[skip]`."""
    nearest = np.empty(stop - start)
    squares, minima = np.empty(TILE), np.empty(TILE)
    for tile in range(start, stop, TILE):
        count = min(TILE, stop - tile)
        for t in range(count):
            minima[t] = np.inf
        for point in range(len(points)):
            if point != skip:
                squared_distances(columns, tile, count, points, point, squares)
                for t in range(count):
                    minima[t] = min(minima[t], squares[t])
        for t in range(count):
            nearest[tile - start + t] = np.sqrt(minima[t])
    return nearest


@compiled
def summed_distances(
    columns: Floats, start: int, stop: int, X: Floats, rows: Ints, count: int
) -> Floats:
    """Return, for each of the rows `start:stop`, the sum of its distances to the first `count`.

    `columns` holds `X[rows]` transposed. Each pair is measured once, and serves both of its rows.
    """
    sums, distances = np.zeros(stop - start), np.empty(TILE)
    for tile in range(start, stop, TILE):
        end = min(tile + TILE, stop)
        for point in range(start, min(start + count, end)):
            first = max(tile, point + 1)
            squared_distances(columns, first, end - first, X, rows[point], distances)
            for t in range(end - first):
                distance = distances[t] = np.sqrt(distances[t])
                sums[np.uint64(first - start + t)] += distance
            sums[point - start] += total_of(distances, 0, max(min(end, start + count) - first, 0))
    return sums
