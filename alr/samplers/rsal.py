"""Residual active learning."""

from dataclasses import dataclass

import numpy as np

from alr.data.pool import Labels, Pool
from alr.numerics.compiled import Floats
from alr.regressors.fits import Learner, TrainingSets
from alr.samplers.model_based import ModelBased

#: A second model that varies by less than this share of the labels' range is constant but for
#: rounding, as when every residual lies in the tube. All rows are then tied.
FLAT = 1e-7


@dataclass(kw_only=True)
class RSAL(ModelBased):
    """The row for which a second model, fitted to the first one's residuals, expects most error.

    A linear model's residuals hold nothing that a second one could find. Douak, Melgani and
    Benoudjit, 2013.

    >>> X = np.random.default_rng(0).normal(size=(100, 3))
    >>> y = np.where(np.arange(100) < 5, X.sum(axis=1), np.nan)
    >>> bool(RSAL().select(X, 3, y).min() >= 5)
    True
    """

    suits = "nonlinear"

    def scores(self, pool: Pool, labels: Labels, learner: Learner) -> Floats:
        if hasattr(learner, "with_tube_for"):  # both models take their tube from the labels
            learner = learner.with_tube_for(labels.values)
        model = learner.fit_many(pool, TrainingSets.single(*labels))
        residuals = labels.values - model.predict(Pool(pool.X[labels.rows], pool.seeds))[0]
        errors = learner.fit_many(pool, TrainingSets.single(labels.rows, residuals))
        scores = pool.by_block(lambda block: np.abs(errors.predict(block)[0]))
        if np.ptp(scores) <= FLAT * np.ptp(labels.values):
            scores[:] = scores.max()
        return scores
