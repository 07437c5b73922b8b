"""Improved greedy sampling, on features and predictions together."""

from dataclasses import dataclass, field

import numpy as np

from alr.data.pool import Labels, Pool
from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.distances import TIE, TILE, squared_distance, squared_distances
from alr.regressors.fits import Learner, TrainingSets
from alr.samplers.base import Sampler
from alr.samplers.gsx import GSx
from alr.samplers.model_based import ModelBased, Picker


@dataclass(kw_only=True)
class IGS(ModelBased):
    """iGS: the row whose least product of distances, in features and in value, is greatest.

    With `separate_minima`, the two least distances are multiplied instead, as the thesis's text
    has it. Wu, Lin and Huang, "Active learning for regression using greedy sampling", 2019.

    >>> X = np.random.default_rng(0).normal(size=(100, 3))
    >>> y = np.where(np.arange(100) < 5, X.sum(axis=1), np.nan)
    >>> bool(IGS().select(X, 3, y).min() >= 5)
    True
    """

    start: Sampler = field(default_factory=GSx)
    separate_minima: bool = False

    def scores(self, pool: Pool, labels: Labels, learner: Learner) -> Floats:
        model = learner.fit_many(pool, TrainingSets.single(*labels))
        points, separate = pool.X[labels.rows], bool(self.separate_minima)

        def score(block: Pool) -> Floats:
            estimates = model.predict(block)[0]
            return _least_product(block.columns, estimates, points, labels.values, separate)

        return pool.by_block(score)

    def _picker(self, pool: Pool, n: int, labels: Labels, learner: Learner) -> Picker:
        if self.separate_minima:
            return super()._picker(pool, n, labels, learner)
        witnesses, squares = np.full(len(pool), -1), np.empty(len(pool))

        def best(known: Labels) -> int:
            model = learner.fit_many(pool, TrainingSets.single(*known))
            estimates = pool.by_block(lambda block: model.predict(block)[0])
            estimates[known.rows] = np.nan
            return _best_row(pool.X, estimates, *known, witnesses, squares)

        return best


@compiled
def _best_row(
    X: Floats, estimates: Floats, rows: Ints, values: Floats, witnesses: Ints, squares: Floats
) -> int:
    """The row of highest score, among those with an estimate.

    One label with a small product rules a row out. The label that last did so is its witness, whose
    squared distance is kept, and it mostly does so again.
    """
    best, to_beat = 0, -1.0
    for row in range(len(X)):
        estimate, least, label = estimates[row], np.inf, 0
        if np.isnan(estimate):
            continue
        if witnesses[row] >= 0:
            least = squares[row] * (estimate - values[witnesses[row]]) ** 2
        while label < len(rows) and least > to_beat:
            square = squared_distance(X, row, X, rows[label])
            product = square * (estimate - values[label]) ** 2
            if product < least:
                least, witnesses[row], squares[row] = product, label, square
            label += 1
        if least > to_beat:
            best, to_beat = row, least * (1 + 2 * TIE)
    return best


@compiled
def _least_product(
    columns: Floats, estimates: Floats, points: Floats, values: Floats, separate: bool
) -> Floats:
    scores = np.empty(len(estimates))
    squares, least, least_gap = np.empty(TILE), np.empty(TILE), np.empty(TILE)
    for tile in range(0, len(scores), TILE):
        count = min(TILE, len(scores) - tile)
        for t in range(count):
            least[t], least_gap[t] = np.inf, np.inf if separate else 1.0
        for point in range(len(points)):
            squared_distances(columns, tile, count, points, point, squares)
            for t in range(count):
                gap = (estimates[np.uint64(tile + t)] - values[point]) ** 2
                if separate:
                    least[t], least_gap[t] = min(least[t], squares[t]), min(least_gap[t], gap)
                else:
                    least[t] = min(least[t], squares[t] * gap)
        for t in range(count):
            scores[tile + t] = np.sqrt(least[t] * least_gap[t])
    return scores
