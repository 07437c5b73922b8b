"""Search for the set of rows that leaves a Gaussian process least uncertain.

Everything works on the covariance K between candidate rows. With G, the mean over the pool of
the products of two candidates' covariances with a row, labelling the set S removes the variance
trace(A G_SS), where A = (K_SS + noise I)^-1. Without G, the aim is log det(K_SS + noise I).
"""

from typing import NamedTuple

import numpy as np

from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.distances import first_highest

RANDOM_STARTS = 31
PASSES = 5  # over all members, from each start
SEARCH_WORK = 1e8  # passes times members squared times candidates, so large sets get fewer


class Design(NamedTuple):
    """The choice of a set among candidates."""

    covariance: Floats
    overlap: Floats  # G, or an empty matrix
    noise: float

    def optima(self, n: int, random: np.random.Generator) -> tuple[Ints, Floats]:
        """Sorted sets that no single swap improves, and their values. The first began greedily."""
        size = len(self.covariance)
        passes = int(SEARCH_WORK / (n * n * size)) if n < size else 0
        found = [self.search(np.full(n, -1), min(passes, PASSES))]
        for _ in range(min(RANDOM_STARTS, passes // PASSES - 1)):
            found.append(self.search(random.choice(size, n, replace=False), PASSES))
        return np.sort([rows for rows, _ in found]), np.array([value for _, value in found])

    def by_use(self, rows: Ints) -> Ints:
        """The same rows, each the most useful one after those before it."""
        square = np.ix_(rows, rows)
        overlap = self.overlap[square] if self.overlap.size else self.overlap
        among = Design(self.covariance[square], overlap, self.noise)
        return rows[among.search(np.full(len(rows), -1), 0)[0]]

    def search(self, start: Ints, passes: int) -> tuple[Ints, float]:
        """Fill each -1 with the most useful row, then exchange members. Also the set's value."""
        K, G, n = self.covariance, self.overlap, len(start)
        rows, left = start.copy(), np.zeros((2, len(K)))
        left[0], left[1] = K.diagonal() + self.noise, G.diagonal() if G.size else 0.0
        inverses, work = np.zeros((2, n, n)), np.zeros((5, len(K)))
        return rows, _search(K, G, float(self.noise), rows, passes, inverses, left, work)


@compiled
def _search(
    K: Floats,
    G: Floats,
    noise: float,
    rows: Ints,
    passes: int,
    inverses: Floats,
    left: Floats,
    work: Floats,
) -> float:
    """Visit the members in turn, and give each one's place to the best row, by rank-one updates.

    `inverses` holds A and A G_SS A. `left` holds, given the members, each candidate's variance
    and its mean squared covariance with the pool; the second over the first is its gain.
    """
    A, B, n = inverses[0], inverses[1], len(rows)
    without, scores, value, settled = work[:2], work[2], 0.0, 0
    for visit in range(n * (passes + 1)):
        member, count, filling = visit % n, min(visit, n), visit < n
        if filling:
            for row in range(len(K)):
                without[0, row], without[1, row] = left[0, row], left[1, row]
        else:
            _account(K, G, rows, n, member, inverses, 1.0, left, without, work)
        for row in range(len(K)):
            variance = without[0, row] = max(without[0, row], noise)
            scores[row] = without[1, row] / variance if len(G) else variance
        for other in range(count):
            scores[rows[other]] = -np.inf
        best = rows[member] if filling and rows[member] >= 0 else first_highest(scores)
        if not filling:
            own = B[member, member] / A[member, member] if len(G) else 1 / A[member, member]
            if scores[best] <= own * (1 + 1e-6):
                settled += 1
                if settled == n:
                    break
                continue
            value -= own if len(G) else np.log(own)
            _remove(member, A, B, work)
        value += scores[best] if len(G) else np.log(scores[best])
        rows[member], count, settled = best, min(visit + 1, n), 0
        _add(K, G, rows, count, member, inverses, without, work)
        _account(K, G, rows, count, member, inverses, -1.0, without, left, work)
    return value


@compiled
def _account(
    K: Floats,
    G: Floats,
    rows: Ints,
    count: int,
    member: int,
    inverses: Floats,
    sign: float,
    before: Floats,
    after: Floats,
    work: Floats,
) -> None:
    """Give back to every candidate (sign 1), or take from it (-1), what one member explains."""
    A, B, weights, shared = inverses[0, member], inverses[1, member], work[3], work[4]
    for row in range(len(K)):
        weights[row] = shared[row] = 0.0
    for other in range(count):
        a, b, covariances = A[other], B[other], K[rows[other]]
        for row in range(len(K)):
            weights[row] += a * covariances[row]
        if len(G):
            overlaps = G[rows[other]]
            for row in range(len(K)):
                shared[row] += a * overlaps[row] - b * covariances[row]
    variance, own = 1 / A[member], B[member]
    for row in range(len(K)):
        shift = weights[row] * variance
        after[0, row] = before[0, row] + sign * shift * weights[row]
        after[1, row] = before[1, row] + sign * shift * (2 * shared[row] + shift * own)


@compiled
def _remove(member: int, A: Floats, B: Floats, work: Floats) -> None:
    u, h, precision = work[3], work[4], A[member, member]
    for i in range(len(A)):
        u[i] = A[member, i] / precision
        h[i] = 0.5 * B[member, member] * u[i] - B[member, i]
    _update(A, B, len(A), u, h, -precision)
    for i in range(len(A)):
        A[member, i] = A[i, member] = B[member, i] = B[i, member] = 0.0


@compiled
def _add(
    K: Floats,
    G: Floats,
    rows: Ints,
    count: int,
    member: int,
    inverses: Floats,
    left: Floats,
    work: Floats,
) -> None:
    A, B, u, h, new = inverses[0], inverses[1], work[3], work[4], rows[member]
    for i in range(count):
        u[i] = h[i] = 0.0
    for j in range(count):
        covariance, overlap = K[new, rows[j]], G[new, rows[j]] if len(G) else 0.0
        for i in range(count):
            u[i] += A[j, i] * covariance
            h[i] += B[j, i] * covariance - A[j, i] * overlap
    u[member], precision = -1.0, 1 / left[0, new]
    for i in range(count):
        h[i] = precision * (h[i] + 0.5 * left[1, new] * precision * u[i])
    _update(A, B, count, u, h, precision)


@compiled
def _update(A: Floats, B: Floats, count: int, u: Floats, h: Floats, factor: float) -> None:
    """A += factor u u', and B += u h' + h u'."""
    for i in range(count):
        a, b, p, q = A[i], B[i], u[i], h[i]
        for j in range(count):
            a[j] += factor * (p * u[j])
            b[j] += p * h[j] + q * u[j]
