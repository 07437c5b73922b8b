"""Improved greedy sampling, on features and predictions together."""

from dataclasses import dataclass, field

import numpy as np

from alr.data.pool import Labels, Pool
from alr.numerics.compiled import Floats, compiled
from alr.numerics.distances import TILE, squared_distances
from alr.regressors.fits import Learner, TrainingSets
from alr.samplers.base import Sampler
from alr.samplers.gsx import GSx
from alr.samplers.model_based import ModelBased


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
