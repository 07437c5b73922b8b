"""Improved greedy sampling, on features and predictions together."""

from dataclasses import dataclass, field

import numpy as np

from alr.data.pool import Labels, Pool
from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.distances import TIE, TILE, squared_distance, squared_distances
from alr.regressors.fits import Fitter, TrainingSets
from alr.samplers.base import Sampler
from alr.samplers.gsx import GSx
from alr.samplers.model_based import ModelBased, Picker


@dataclass(kw_only=True)
class IGS(ModelBased):
    """Improved greedy sampling (iGS): choose a row that is new in both features and value.

    The score is the minimum of ‖x - xᵢ‖ |f(x) - yᵢ| over the labelled rows i, where f is the
    regressor fitted to them.

    Parameters
    ----------
    random_state : int, Generator, RandomState or None, default=0
        The seed of all random draws. None gives other draws each time.
    regressor : scikit-learn regressor, optional
        The model that scores the rows. The default is ridge.
    start : Sampler, default=GSx()
        The label-free sampler that chooses while there are too few labels.
    start_size : int, default=5
        The number of labels from which the model takes over from `start`.
    separate_minima : bool, default=False
        Whether to multiply the minima of the two distances instead, as Liu's thesis describes it.

    References
    ----------
    .. [1] D. Wu, C.-T. Lin and J. Huang, "Active learning for regression using greedy sampling",
       Information Sciences 474, 2019.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(100, 3))
    >>> y = np.where(np.arange(100) < 5, X.sum(axis=1), np.nan)
    >>> bool(IGS().select(X, 3, y).min() >= 5)
    True
    """

    start: Sampler = field(default_factory=GSx)
    separate_minima: bool = False

    def scores(self, pool: Pool, labels: Labels, learner: Fitter) -> Floats:
        model = learner.fit_many(pool, TrainingSets.single(*labels))
        points, separate = pool.X[labels.rows], bool(self.separate_minima)

        def score(block: Pool) -> Floats:
            estimates = model.predict(block)[0]
            return _min_product(block.columns, estimates, points, labels.values, separate)

        return pool.by_block(score)

    def _picker(self, pool: Pool, n: int, labels: Labels, learner: Fitter) -> Picker:
        if self.separate_minima:
            return super()._picker(pool, n, labels, learner)
        witnesses, squares = np.full(len(pool), -1), np.empty(len(pool))

        def best(known: Labels) -> list[int]:
            model = learner.fit_many(pool, TrainingSets.single(*known))
            estimates = pool.by_block(lambda block: model.predict(block)[0])
            estimates[known.rows] = np.nan
            return [_best_row(pool.X, estimates, known.rows, known.values, witnesses, squares)]

        return best


@compiled
def _best_row(
    X: Floats, estimates: Floats, rows: Ints, values: Floats, witnesses: Ints, squares: Floats
) -> int:
    """Return the row of highest score, among those with an estimate.

    One label with a small product rules a row out. The label that last did so is kept as the row's
    witness, with its squared distance, and is tried first because it mostly does so again.
    """
    best, to_beat = 0, -1.0
    for row in range(len(X)):
        estimate, minimum, label = estimates[row], np.inf, 0
        if np.isnan(estimate):
            continue
        if witnesses[row] >= 0:
            minimum = squares[row] * (estimate - values[witnesses[row]]) ** 2
        while label < len(rows) and minimum > to_beat:
            square = squared_distance(X, row, X, rows[label])
            product = square * (estimate - values[label]) ** 2
            if product < minimum:
                minimum, witnesses[row], squares[row] = product, label, square
            label += 1
        if minimum > to_beat:
            best, to_beat = row, minimum * (1 + 2 * TIE)
    return best


@compiled
def _min_product(
    columns: Floats, estimates: Floats, points: Floats, values: Floats, separate: bool
) -> Floats:
    """Return the score of every row."""
    scores = np.empty(len(estimates))
    squares, minimum, min_gap = np.empty(TILE), np.empty(TILE), np.empty(TILE)
    for tile in range(0, len(scores), TILE):
        count = min(TILE, len(scores) - tile)
        for t in range(count):
            minimum[t], min_gap[t] = np.inf, np.inf if separate else 1.0
        for point in range(len(points)):
            squared_distances(columns, tile, count, points, point, squares)
            for t in range(count):
                gap = (estimates[np.uint64(tile + t)] - values[point]) ** 2
                if separate:
                    minimum[t], min_gap[t] = min(minimum[t], squares[t]), min(min_gap[t], gap)
                else:
                    minimum[t] = min(minimum[t], squares[t] * gap)
        for t in range(count):
            scores[tile + t] = np.sqrt(minimum[t] * min_gap[t])
    return scores
