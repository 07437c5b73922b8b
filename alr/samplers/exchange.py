"""Search for the set of rows that leaves a Gaussian process least uncertain.

Everything works on the covariance K between candidate rows. With G, the mean over the pool of
the products of two candidates' covariances with a row, labelling the set S removes the variance
trace((K_SS + noise I)^-1 G_SS). Without G, the aim is log det(K_SS + noise I) instead.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

RANDOM_STARTS = 5
SEARCH_WORK = 1e9  # multiplications, roughly, after which no further swap is tried
TIE = 1e-9  # scores this close are equal, so that rounding does not decide between equal rows


class Design(NamedTuple):
    """The choice of a set among candidates."""

    covariance: Floats
    overlap: Floats | None
    noise: float

    def best(self, n: int, random: np.random.Generator) -> Ints:
        """The best of several local optima, its most useful row first."""
        size = len(self.covariance)
        best = self.greedy(n)
        swaps = int(SEARCH_WORK / (n * n * size))
        if n == size or swaps == 0:
            return best
        best, highest = self.improve(best, swaps)
        # A random start needs about one swap for each row before it can compete.
        for _ in range(min(RANDOM_STARTS, swaps // (4 * n))):
            rows, value = self.improve(random.choice(size, n, replace=False), swaps)
            if value > highest + TIE * abs(highest):
                best, highest = rows, value
        best = np.sort(best)
        return best[self.among(best).greedy(n)]

    def among(self, rows: Ints) -> "Design":
        """The same choice with fewer candidates."""
        square = np.ix_(rows, rows)
        overlap = None if self.overlap is None else self.overlap[square]
        return Design(self.covariance[square], overlap, self.noise)

    def greedy(self, n: int) -> Ints:
        """Add the most useful row `n` times, each by a rank-one update."""
        K, G = self.covariance, self.overlap
        variance = K.diagonal() + self.noise
        reach = np.zeros(len(K)) if G is None else G.diagonal().copy()
        # After the steps so far, K has lost factors' factors, and G has lost
        # factors' partners + partners' factors.
        factors, partners = np.zeros((2, n, len(K)))
        rows = np.empty(n, np.int64)
        for step in range(n):
            scores = variance.copy() if G is None else reach / variance
            scores[rows[:step]] = -np.inf
            row = rows[step] = _first_highest(scores)
            F, P, spread = factors[:step], partners[:step], np.sqrt(variance[row])
            factor = factors[step] = (K[row] - F[:, row] @ F) / spread
            if G is not None:
                shared = (G[row] - F[:, row] @ P - P[:, row] @ F) / spread
                partners[step] = shared - 0.5 * scores[row] * factor
                reach -= 2 * factor * partners[step]
            variance = np.maximum(variance - factor**2, self.noise)
        return rows

    def improve(self, rows: Ints, swaps: int) -> tuple[Ints, float]:
        """Make the best swap of a member for another row until none helps; also the value."""
        rows = rows.copy()
        value, gains = self._swap_gains(rows)
        for _ in range(min(swaps, 5 * len(rows))):
            member, row = divmod(_first_highest(gains.ravel()), gains.shape[1])
            if not gains[member, row] > 1e-7 * abs(value):
                break
            rows[member] = row
            value, gains = self._swap_gains(rows)
        return rows, value

    def _swap_gains(self, rows: Ints) -> tuple[float, Floats]:
        """The set's value, and its change for each member (down) and replacement (across)."""
        K, G = self.covariance, self.overlap
        across = K[rows]
        inverse = np.linalg.inv(across[:, rows] + self.noise * np.eye(len(rows)))
        weights = inverse @ across
        precision = inverse.diagonal()[:, None]
        variance = np.maximum(K.diagonal() - np.einsum("ij,ij->j", weights, across), 0) + self.noise
        shift = weights / precision
        variance_without = variance + shift * weights
        if G is None:
            value = -np.linalg.slogdet(inverse * self.noise)[1]
            gains = np.log(variance_without * precision)
        else:
            overlaps = G[rows]
            within = overlaps[:, rows]
            left = overlaps - within @ weights
            reach = G.diagonal() - np.einsum("ij,ij->j", weights, overlaps + left)
            product = inverse @ within
            own = np.einsum("ij,ij->i", product, inverse)[:, None]
            reach_without = reach + shift * (2 * inverse @ left + shift * own)
            value, gains = product.trace(), reach_without / variance_without - own / precision
        gains[:, rows] = -np.inf
        return float(value), gains


def _first_highest(scores: Floats) -> int:
    highest = scores.max()
    return int(np.argmax(scores >= highest - TIE * abs(highest)))
