"""k-means: greedy k-means++ seeding, as scikit-learn's, then Lloyd's steps until no row moves.

Hamerly's bounds skip the rows that cannot move, which leaves the result unchanged.
"""

import numpy as np

from alr.numerics.assignment import ScreenedRows, assign, prepare_rows
from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.distances import (
    TIE,
    TILE,
    first_highest,
    squared_distance,
    squared_distances,
    total_of,
)

RESTARTS = 5
MAX_ITERATIONS = 200
_BLOCK = 32


def kmeans(X: Floats, columns: Floats, k: int, rng: np.random.Generator) -> Ints:
    """Return each row's cluster in the best restart. No cluster is empty. `columns` is `X.T`."""
    best, best_inertia = np.zeros(len(X), np.int64), np.inf
    data = ScreenedRows(X, *prepare_rows(X))
    for draws in rng.random((RESTARTS if k > 1 else 0, k, 2 + int(np.log(k)))):
        labels, leads, centres = _seed_centres(X, columns, draws)
        inertia = _lloyd(data, labels, leads, centres, MAX_ITERATIONS)
        if inertia < best_inertia * (1 - TIE):
            best, best_inertia = labels, inertia
    return best


def refine(X: Floats, centres: Floats, iterations: int) -> Ints:
    """Take Lloyd's steps from these centres, and return each row's cluster. None is empty."""
    data, leads = ScreenedRows(X, *prepare_rows(X)), np.zeros(len(X))
    labels = assign(data, centres, np.arange(len(X)), np.zeros(len(X), np.int64), leads)
    _lloyd(data, labels, leads, centres.copy(), iterations)
    return labels


@compiled
def _seed_centres(X: Floats, columns: Floats, draws: Floats) -> tuple[Ints, Floats, Floats]:
    """Return the first labels, their leads as `assign` has them, and the centres.

    Each draw names a candidate row, in proportion to its squared distance from the centres so far.
    Of a centre's candidates, the one that leaves the least inertia wins.
    """
    n, (k, trials) = len(X), draws.shape
    centres, labels = np.empty((k, X.shape[1])), np.zeros(n, np.int64)
    first, second = np.full(n, np.inf), np.full(n, np.inf)
    squares, candidates = np.empty((trials, n)), np.full(1, int(draws[0, 0] * n))
    for centre in range(k):
        if centre > 0:
            candidates = _draw_by_weight(first, draws[centre])
        winner = _try_candidates(X, columns, candidates, first, squares)
        for j in range(X.shape[1]):
            centres[centre, j] = X[candidates[winner], j]
        for row in range(n):
            new, old = squares[winner, row], first[row]
            second[row] = min(second[row], max(old, new))
            first[row] = min(old, new)
            labels[row] = max(labels[row], centre if new < old * (1 - TIE) else 0)
    for row in range(n):
        second[row] = np.sqrt(second[row]) - np.sqrt(first[row])
    return labels, second, centres


@compiled
def _try_candidates(
    X: Floats, columns: Floats, candidates: Ints, nearest: Floats, squares: Floats
) -> int:
    """Fill `squares` with each candidate's squared distances, and return the best one's place."""
    partial_sums, gains = np.zeros(len(candidates) * TILE), np.empty(len(candidates))
    for start in range(0, len(X), TILE):
        count = min(TILE, len(X) - start)
        for trial in range(len(candidates)):
            squared_distances(columns, start, count, X, candidates[trial], squares[trial, start:])
            for t in range(count):
                row = np.uint64(start + t)
                partial_sums[np.uint64(trial * TILE + t)] += min(nearest[row], squares[trial, row])
    for trial in range(len(candidates)):
        gains[trial] = -total_of(partial_sums, trial * TILE, min(TILE, len(X)))
    return first_highest(gains)


@compiled
def _draw_by_weight(weights: Floats, draws: Floats) -> Ints:
    sums = np.empty(len(weights) // _BLOCK)  # by block, so that a draw can skip most rows
    for block in range(len(sums)):
        sums[block] = total_of(weights, block * _BLOCK, _BLOCK)
    total = total_of(sums, 0, len(sums))
    total += total_of(weights, len(sums) * _BLOCK, len(weights) % _BLOCK)
    rows = np.empty(len(draws), np.int64)
    for i in range(len(draws)):
        rest, block = draws[i] * total, 0
        while block < len(sums) and rest >= sums[block]:
            rest -= sums[block]
            block += 1
        row = min(block * _BLOCK, len(weights) - 1)
        while row < len(weights) - 1 and rest >= weights[row]:
            rest -= weights[row]
            row += 1
        rows[i] = row
    return rows


@compiled
def _lloyd(
    data: ScreenedRows, labels: Ints, leads: Floats, centres: Floats, iterations: int
) -> float:
    """Improve `labels` in place and return the inertia.

    A row cannot move while it has a lead: the least by which any other centre is farther away.
    """
    X = data.X
    (n, width), k = X.shape, len(centres)
    sums, sizes = np.zeros((k, width)), np.zeros(k, np.int64)
    for row in range(n):
        _add_row(X, row, labels[row], 1, sums, sizes)
    losses, unsettled = np.empty(k), np.empty(n, np.int64)
    for iteration in range(1, iterations + 1):
        for cluster in range(k):
            if sizes[cluster] == 0:
                row = _farthest_movable_row(X, labels, centres, sizes)
                _add_row(X, row, labels[row], -1, sums, sizes)
                _add_row(X, row, cluster, 1, sums, sizes)
                labels[row], leads[row] = cluster, 0.0
        _recentre(centres, sums, sizes, losses)
        if iteration == iterations:
            break
        n_unsettled = moves = 0
        for row in range(n):
            lead = leads[row] = leads[row] - losses[np.uint64(labels[row])]
            unsettled[np.uint64(n_unsettled)] = row
            n_unsettled += not lead > 0
        nearest = assign(data, centres, unsettled[:n_unsettled], labels, leads)
        for i in range(n_unsettled):  # gathering those that move first spares a branch on each
            unsettled[np.uint64(moves)], nearest[np.uint64(moves)] = unsettled[i], nearest[i]
            moves += nearest[i] != labels[np.uint64(unsettled[i])]
        for i in range(moves):
            row = unsettled[i]
            _add_row(X, row, labels[row], -1, sums, sizes)
            _add_row(X, row, nearest[i], 1, sums, sizes)
            labels[row] = nearest[i]
        if moves == 0:
            break
    inertia = 0.0
    for row in range(n):
        inertia += squared_distance(X, row, centres, labels[row])
    return inertia


@compiled
def _add_row(X: Floats, row: int, cluster: int, sign: int, sums: Floats, sizes: Ints) -> None:
    """Add a row to a cluster's sum and size or, with a `sign` of -1, take it out."""
    sizes[np.uint64(cluster)] += sign
    for j in range(X.shape[1]):
        sums[np.uint64(cluster), j] += sign * X[np.uint64(row), j]


@compiled
def _recentre(centres: Floats, sums: Floats, sizes: Ints, losses: Floats) -> None:
    """Move the centres to their means, and note the most lead that each one's rows can lose."""
    largest = runner_up = 0.0
    for cluster in range(len(centres)):
        moved = 0.0
        for j in range(centres.shape[1]):
            mean = sums[cluster, j] / sizes[cluster]
            moved += (mean - centres[cluster, j]) ** 2
            centres[cluster, j] = mean
        shift = losses[cluster] = np.sqrt(moved)
        runner_up = max(runner_up, min(largest, shift))
        largest = max(largest, shift)
    for cluster in range(len(centres)):
        losses[cluster] += runner_up if losses[cluster] == largest else largest


@compiled
def _farthest_movable_row(X: Floats, labels: Ints, centres: Floats, sizes: Ints) -> int:
    """Return the row farthest from its centre, among those that are not alone in their cluster."""
    farthest, greatest = 0, -1.0
    for row in range(len(X)):
        distance = squared_distance(X, row, centres, labels[row])
        if sizes[labels[row]] > 1 and distance * (1 - TIE) > greatest:
            farthest, greatest = row, distance
    return farthest
