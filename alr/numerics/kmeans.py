"""k-means with k-means++ seeding, as MATLAB's: Lloyd's steps until no row moves.

Hamerly's bounds skip the rows that cannot move, which leaves the result unchanged.
"""

import numpy as np

from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.distances import TIE, TILE, squared_distance, squared_distances

RESTARTS = 5
MAX_ITERATIONS = 200
_BLOCK = 32


def kmeans(X: Floats, columns: Floats, k: int, rng: np.random.Generator) -> Ints:
    """Each row's cluster in the best of the restarts. No cluster is empty. `columns` is `X.T`."""
    best, least = np.zeros(len(X), np.int64), np.inf
    for draws in rng.random((RESTARTS if k > 1 else 0, k)):
        labels, upper, lower, centres = _seed(X, columns, draws)
        inertia = _lloyd(X, labels, upper, lower, centres)
        if inertia < least * (1 - TIE):
            best, least = labels, inertia
    return best


@compiled
def nearest_centres(columns: Floats, centres: Floats) -> Ints:
    """The nearest centre of each row, of which `columns` is the transpose."""
    labels = np.empty(columns.shape[1], np.int64)
    label, first, second = np.empty(TILE, np.int64), np.empty(TILE), np.empty(TILE)
    squares = np.empty(TILE)
    for tile in range(0, len(labels), TILE):
        count = min(TILE, len(labels) - tile)
        for centre in range(len(centres)):
            squared_distances(columns, tile, count, centres, centre, squares)
            _keep_two_nearest(squares, count, centre, label, first, second)
        for t in range(count):
            labels[tile + t] = label[t]
    return labels


@compiled
def _keep_two_nearest(
    squares: Floats, count: int, centre: int, label: Ints, first: Floats, second: Floats
) -> None:
    """Fold in the distances to one more centre. Centre 0 starts afresh, and wins ties."""
    if centre == 0:
        for t in range(count):
            label[t], first[t], second[t] = 0, squares[t], np.inf
        return
    for t in range(count):
        new, old, held = squares[t], first[t], label[t]
        nearer = new < old * (1 - TIE)
        second[t] = min(second[t], old if nearer else new)
        first[t] = new if nearer else old
        label[t] = held + (centre - held) * nearer


@compiled
def _seed(X: Floats, columns: Floats, draws: Floats) -> tuple[Ints, Floats, Floats, Floats]:
    """k-means++ from uniform draws: labels, distances to the two nearest centres, and centres."""
    n = len(X)
    centres, labels = np.empty((len(draws), X.shape[1])), np.empty(n, np.int64)
    first, second, squares = np.empty(n), np.empty(n), np.empty(n)
    for centre in range(len(draws)):
        row = int(draws[0] * n) if centre == 0 else _draw_by_weight(first, draws[centre], squares)
        for j in range(X.shape[1]):
            centres[centre, j] = X[row, j]
        squared_distances(columns, 0, n, centres, centre, squares)
        _keep_two_nearest(squares, n, centre, labels, first, second)
    for row in range(n):
        first[row], second[row] = np.sqrt(first[row]), np.sqrt(second[row])
    return labels, first, second, centres


@compiled
def _draw_by_weight(weights: Floats, draw: float, sums: Floats) -> int:
    # Sums by block overlap in the processor, where one running sum would wait on itself.
    blocks, total = len(weights) // _BLOCK, 0.0
    for block in range(blocks):
        part = 0.0
        for t in range(_BLOCK):
            part += weights[np.uint64(block * _BLOCK + t)]
        sums[block] = part
        total += part
    for row in range(blocks * _BLOCK, len(weights)):
        total += weights[row]
    rest, block = draw * total, 0
    while block < blocks and rest >= sums[block]:
        rest -= sums[block]
        block += 1
    for row in range(block * _BLOCK, len(weights)):
        rest -= weights[row]
        if rest < 0:
            return row
    return len(weights) - 1


@compiled
def _lloyd(X: Floats, labels: Ints, upper: Floats, lower: Floats, centres: Floats) -> float:
    """Improve `labels` in place and return the inertia.

    `upper` bounds a row's distance to its own centre, and `lower` that to any other.
    """
    (n, width), k = X.shape, len(centres)
    sums, sizes = np.zeros((k, width)), np.zeros(k, np.int64)
    for row in range(n):
        _count(X, row, labels[row], 1, sums, sizes)
    shift, rival_shift, doubtful = np.empty(k), np.empty(k), np.empty(n, np.int64)
    tile, squares = np.empty((width, TILE)), np.empty(TILE)
    label, first, second = np.empty(TILE, np.int64), np.empty(TILE), np.empty(TILE)
    for iteration in range(1, MAX_ITERATIONS + 1):
        for cluster in range(k):
            if sizes[cluster] == 0:
                row = _farthest_spare_row(X, labels, centres, sizes)
                _count(X, row, labels[row], -1, sums, sizes)
                _count(X, row, cluster, 1, sums, sizes)
                labels[row], lower[row] = cluster, 0.0
        noise = _recentre(centres, sums, sizes, shift, rival_shift)
        if iteration == MAX_ITERATIONS:
            break
        n_doubtful = moves = 0
        for row in range(n):
            own = np.uint64(labels[row])
            upper[row] += shift[own]
            lower[row] -= rival_shift[own]
            doubtful[np.uint64(n_doubtful)] = row
            n_doubtful += upper[row] >= lower[row]
        for start in range(0, n_doubtful, TILE):
            count = min(TILE, n_doubtful - start)
            for t in range(count):
                source = np.uint64(doubtful[start + t])
                for j in range(width):
                    tile[j, t] = X[source, j]
            padded = min(TILE, (count + 7) // 8 * 8)  # whole vectors are quicker than a remainder
            for j in range(width):
                for t in range(count, padded):
                    tile[j, t] = 0.0
            for centre in range(k):
                squared_distances(tile, 0, padded, centres, centre, squares)
                _keep_two_nearest(squares, padded, centre, label, first, second)
            for t in range(padded):
                squares[t], second[t] = np.sqrt(first[t]), np.sqrt(second[t])
            for t in range(count):
                row = doubtful[start + t]
                upper[row], lower[row] = squares[t], second[t]
                if label[t] == labels[row]:
                    continue
                if first[t] < squared_distance(X, row, centres, labels[row]) * (1 - TIE) - noise:
                    _count(X, row, labels[row], -1, sums, sizes)
                    _count(X, row, label[t], 1, sums, sizes)
                    labels[row] = label[t]
                    moves += 1
                else:  # on a tie the row stays, and is looked at again next time
                    lower[row] = 0.0
        if moves == 0:
            break
    inertia = 0.0
    for row in range(n):
        inertia += squared_distance(X, row, centres, labels[row])
    return inertia


@compiled
def _count(X: Floats, row: int, cluster: int, sign: int, sums: Floats, sizes: Ints) -> None:
    sizes[cluster] += sign
    for j in range(X.shape[1]):
        sums[cluster, j] += sign * X[row, j]


@compiled
def _recentre(
    centres: Floats, sums: Floats, sizes: Ints, shift: Floats, rival_shift: Floats
) -> float:
    """Move the centres to their means. Returns the squared distance that is mere rounding."""
    largest = runner_up = magnitude = 0.0
    for cluster in range(len(centres)):
        moved = norm = 0.0
        for j in range(centres.shape[1]):
            mean = sums[cluster, j] / sizes[cluster]
            moved += (mean - centres[cluster, j]) ** 2
            norm += mean**2
            centres[cluster, j] = mean
        shift[cluster], magnitude = np.sqrt(moved), max(magnitude, norm)
        runner_up = max(runner_up, min(largest, shift[cluster]))
        largest = max(largest, shift[cluster])
    for cluster in range(len(centres)):
        rival_shift[cluster] = runner_up if shift[cluster] == largest else largest
    return 1e-26 * magnitude


@compiled
def _farthest_spare_row(X: Floats, labels: Ints, centres: Floats, sizes: Ints) -> int:
    """The row farthest from its centre, among those that are not alone in their cluster."""
    farthest, greatest = 0, -1.0
    for row in range(len(X)):
        distance = squared_distance(X, row, centres, labels[row])
        if sizes[labels[row]] > 1 and distance * (1 - TIE) > greatest:
            farthest, greatest = row, distance
    return farthest
