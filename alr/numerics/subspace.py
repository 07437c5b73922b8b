"""The distance to the hyperplane through all of a few points but one, for each point in turn.

A flat is an affine subspace: a point, a line, a plane and so on. Finding each hyperplane afresh
would be cubic in the columns. So the turns are halved again and again, and each half keeps the
flat through the points outside it, which its own halves extend.
"""

from typing import NamedTuple

import numpy as np

from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.distances import TIE


class Flats(NamedTuple):
    """For each level, the flat through the points outside the current run of 2^level turns."""

    normals: Floats  # orthonormal rows
    counts: Ints  # of the normals
    origins: Ints  # one of the points, or -1 while there is none


@compiled
def empty_flats(turns: int, width: int) -> Flats:
    """Allocate the scratch space for `leave_out`."""
    levels = 1
    while 1 << (levels - 1) < turns:
        levels += 1
    normals = np.empty((levels, width, width))
    return Flats(normals, np.empty(levels, np.int64), np.empty(levels, np.int64))


@compiled
def leave_out(flats: Flats, points: Floats, turn: int, turns: int) -> float:
    """Make level 0 the flat through all but `points[turn]`, and return a negligible distance.

    Call it for each turn from 0 to `turns`. Only the point left out may change between calls.
    """
    normals, counts, origins = flats
    top, width, extent = len(counts) - 1, points.shape[1], 0.0
    for point in range(len(points)):
        for j in range(width):
            extent = max(extent, abs(points[point, j] - points[0, j]))
    for level in range(top, -1, -1):
        if turn % (1 << level):
            continue
        if level == top:
            counts[top], origins[top], start, stop = width, -1, turns, len(points)
        else:
            counts[level], origins[level] = counts[level + 1], origins[level + 1]
            start = turn ^ (1 << level)  # the other half
            stop = min(start + (1 << level), turns)
        for i in range(counts[level]):
            for j in range(width):
                normals[level, i, j] = i == j if level == top else normals[level + 1, i, j]
        for point in range(start, stop):
            _extend(flats, level, points, point, TIE * extent)
    return TIE * extent


@compiled
def distances_to_flat(
    columns: Floats, start: int, stop: int, flats: Flats, points: Floats, negligible: float
) -> Floats:
    """Return the distances from the rows `start:stop` to the flat of level 0.

    In general position that flat is a hyperplane. Otherwise many hyperplanes pass through the
    points, and the distance to the flat is that to the farthest of them.
    """
    distances, offsets = np.zeros(stop - start), np.empty(stop - start)
    for normal in range(flats.counts[0]):
        for t in range(stop - start):
            offsets[t] = 0.0
        for j in range(len(columns)):
            weight, shift = flats.normals[0, normal, j], points[flats.origins[0], j]
            for t in range(stop - start):
                offsets[t] += weight * (columns[j, np.uint64(start + t)] - shift)
        for t in range(stop - start):
            distances[t] += offsets[t] ** 2
    for t in range(stop - start):
        distance = np.sqrt(distances[t])
        distances[t] = distance if distance > negligible else 0.0
    return distances


@compiled
def _extend(flats: Flats, level: int, points: Floats, point: int, negligible: float) -> None:
    """Extend the flat of `level` to pass through a point.

    Givens rotations make all normals but the last orthogonal to the point's offset, and the last
    is dropped.
    """
    normals, count, origin = flats.normals[level], flats.counts[level], flats.origins[level]
    if origin < 0:
        flats.origins[level] = point
        return
    heights, squares = np.empty(count), 0.0
    for i in range(count):
        height = 0.0
        for j in range(points.shape[1]):
            height += normals[i, j] * (points[point, j] - points[origin, j])
        heights[i] = height
        squares += height**2
    if not np.sqrt(squares) > negligible:
        return
    last = count - 1
    for i in range(last):
        length = np.sqrt(heights[i] ** 2 + heights[last] ** 2)
        if length > 0:
            cosine, sine, heights[last] = heights[last] / length, heights[i] / length, length
            for j in range(points.shape[1]):
                kept, dropped = normals[i, j], normals[last, j]
                normals[i, j] = cosine * kept - sine * dropped
                normals[last, j] = sine * kept + cosine * dropped
    flats.counts[level] = last
