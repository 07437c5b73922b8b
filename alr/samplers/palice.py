"""P-ALICE: importance sampling for a linear model."""

import numpy as np

from alr.data.pool import Labels, Pool
from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.distances import first_highest
from alr.numerics.linalg import row_products, solve_gram, transposed
from alr.samplers.base import Sampler

EXPONENTS = np.array([*range(0, 40, 10), *range(40, 60), *range(60, 101, 10)]) / 100
DIAGONAL_SHIFT = 1e-6


class PALICE(Sampler):
    """P-ALICE: draw rows by importance sampling, for a linear model.

    For each of 29 powers from 0 to 1, rows are drawn in proportion to that power of their
    leverage. The draw is kept whose weighted least-squares fit has the least variance on the pool.

    Parameters
    ----------
    random_state : int, Generator, RandomState or None, default=0
        The seed of all random draws. None gives other draws each time.

    References
    ----------
    .. [1] M. Sugiyama and S. Nakajima, "Pool-based active learning in approximate linear
       regression", Machine Learning 75(3), 2009.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(100, 3))
    >>> len(set(PALICE(random_state=0).select(X, 6)))
    6
    """

    suits = "linear"

    def choose(self, pool: Pool, n: int, labels: Labels) -> Ints:
        X = pool.shared("within span", lambda: _within_span(pool.X))
        root, cumulative = pool.shared("P-ALICE", lambda: _leverages(X))
        draws = pool.seeds.stream("P-ALICE", n).random((len(EXPONENTS), n))
        return _best_draw(X, root, cumulative, labels.rows, draws)


def _within_span(X: Floats) -> Floats:
    """Rotate a wide pool into as many columns as rows. No leverage or variance changes."""
    return X if X.shape[1] <= len(X) else np.ascontiguousarray(np.linalg.qr(X.T).R.T)


def _leverages(X: Floats) -> tuple[Floats, Floats]:
    """Return a root R of the design's second moments U = RᵀR, and the leverages' running sums.

    The sums have a row for each of the `EXPONENTS` to which the leverages are raised.
    """
    mean = X.mean(axis=0, keepdims=True)
    moments = np.block([[np.ones((1, 1)), mean], [mean.T, X.T @ X / len(X)]])
    variances, axes = np.linalg.eigh(moments)
    scales = np.sqrt(np.maximum(variances, 0.0) + DIAGONAL_SHIFT)
    whitening = axes / scales
    cumulative = np.zeros((len(EXPONENTS), len(X) + 1))
    for start in range(0, len(X), 4096):
        whitened = X[start : start + 4096] @ whitening[1:] + whitening[0]
        powers = np.exp(np.outer(EXPONENTS, np.log(np.einsum("ij,ij->i", whitened, whitened))))
        powers[:, 0] += cumulative[:, start]
        np.cumsum(powers, axis=1, out=cumulative[:, start + 1 : start + 4097])
    return np.ascontiguousarray((axes * scales).T), cumulative


@compiled
def _best_draw(X: Floats, root: Floats, cumulative: Floats, fixed: Ints, draws: Floats) -> Ints:
    sets = np.empty((len(draws), len(fixed) + draws.shape[1]), np.int64)
    scores = np.empty(len(draws))
    for power in range(len(draws)):
        _draw(cumulative[power], fixed, draws[power], sets[power])
        scores[power] = -_variance(X, root, cumulative[power], sets[power])
    return sets[first_highest(scores)][len(fixed) :]


@compiled
def _draw(cumulative: Floats, fixed: Ints, draws: Floats, rows: Ints) -> None:
    """Fill `rows` with `fixed`, then with weighted draws without replacement."""
    taken, remaining = np.empty(len(rows), np.int64), cumulative[-1]  # `taken` stays sorted
    for count in range(len(rows)):
        if count < len(fixed):
            row = fixed[count]
        else:
            # Step over the weights of the rows that are taken, then bisect between two of them.
            target, low, high = draws[count - len(fixed)] * remaining, 0, len(cumulative) - 1
            gap_start = gap_stop = 0
            for i in range(count + 1):
                stop = taken[i] if i < count else high
                if low < stop:
                    gap_start, gap_stop = low, stop
                    if target < cumulative[stop]:
                        break
                if i < count:
                    target += cumulative[stop + 1] - cumulative[stop]
                    low = stop + 1
            while gap_stop - gap_start > 1:
                middle = (gap_start + gap_stop) // 2
                if cumulative[middle] <= target:
                    gap_start = middle
                else:
                    gap_stop = middle
            row = gap_start
        rows[count] = row
        remaining -= cumulative[row + 1] - cumulative[row]
        place = count
        while place > 0 and taken[place - 1] > row:
            taken[place] = taken[place - 1]
            place -= 1
        taken[place] = row


@compiled
def _variance(X: Floats, root: Floats, cumulative: Floats, rows: Ints) -> float:
    """Return trace(U L Lᵀ), where L maps these rows' labels to weighted least-squares estimates."""
    size, width = len(rows), X.shape[1] + 1
    design, scales = np.empty((size, width)), np.empty(size)  # scaled by the roots of the weights
    for i in range(size):
        scales[i] = 1 / np.sqrt(cumulative[rows[i] + 1] - cumulative[rows[i]])
        for j in range(width):
            design[i, j] = scales[i] * (X[rows[i], j - 1] if j else 1.0)
    if size < width:  # the dual system is the smaller
        influence = row_products(root, design)
        solve_gram(design, DIAGONAL_SHIFT, influence)
    else:
        solved = root.copy()
        solve_gram(transposed(design), DIAGONAL_SHIFT, solved)
        influence = row_products(solved, design)
    variance = 0.0
    for j in range(width):
        for i in range(size):
            variance += (influence[j, i] * scales[i]) ** 2
    return variance
