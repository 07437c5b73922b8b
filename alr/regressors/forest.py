"""A random forest. On a few rows, scikit-learn's spends nearly all its time setting trees up."""

from functools import partial
from typing import NamedTuple

import numpy as np

from alr.data.pool import Pool
from alr.data.validation import check_count
from alr.numerics.compiled import Floats
from alr.numerics.trees import Nodes, add_estimates, grow
from alr.regressors.base import Regressor
from alr.regressors.fits import TrainingSets


class Forests(NamedTuple):
    """The trees of each training set."""

    forests: list[Nodes]

    def predict(self, query: Pool) -> Floats:
        return np.array([query.by_block(partial(_mean_estimate, trees)) for trees in self.forests])


def _mean_estimate(trees: Nodes, block: Pool) -> Floats:
    totals = np.zeros(len(block))
    add_estimates(trees, block.X, totals)
    return totals / len(trees)


class Forest(Regressor):
    """The mean of full trees on bootstrap samples, as `RandomForestRegressor` by default.

    Breiman, "Random forests", Machine Learning 45, 2001.

    >>> X = np.arange(20.0)[:, None]
    >>> Forest().fit(X, X[:, 0] >= 10).predict([[2.0], [17.0]])
    array([0., 1.])
    """

    def __init__(self, n_estimators: int = 100) -> None:
        self.n_estimators = n_estimators

    def check_parameters(self) -> None:
        check_count("n_estimators", self.n_estimators)

    def fit_many(self, pool: Pool, sets: TrainingSets) -> Forests:
        forests = []
        for part in sets.slices():
            X, y = pool.X[sets.rows[part]], sets.targets[part]
            random = pool.seeds.stream("forest", len(y))
            counts = random.multinomial(len(y), np.full(len(y), 1 / len(y)), self.n_estimators)
            forests.append(grow(X, y, counts, random))
        return Forests(forests)
