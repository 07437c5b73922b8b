"""Residual active learning."""

import numpy as np

from alr.data.pool import Labels, Pool
from alr.numerics.compiled import Floats
from alr.regressors.fits import Fitter, TrainingSets
from alr.samplers.clusters import EXACT_ROWS
from alr.samplers.model_based import ModelBased

#: A second model that varies by less than this share of the labels' range is constant but for
#: rounding, as when every residual lies in the tube. All rows are then tied.
CONSTANT_BELOW = 1e-7
#: Past this many labels, or `EXACT_ROWS` rows, a batch takes several rows from each fit.
EXACT_LABELS = 1_000
#: It then takes one for every so many labels, so the models are never over 1% behind.
LABELS_PER_PICK = 100


class RSAL(ModelBased):
    """Residual active learning: choose the row with the largest predicted error.

    A second model, fitted to the first one's residuals, predicts the errors. A linear model's
    residuals hold nothing that a second linear model could find, so use a nonlinear one.

    Parameters
    ----------
    random_state : int, Generator, RandomState or None, default=0
        The seed of all random draws. None gives other draws each time.
    regressor : scikit-learn regressor, optional
        The model for both the labels and the residuals. The default is SVR.
    start : Sampler, default=RS()
        The label-free sampler that chooses while there are too few labels.
    start_size : int, default=5
        The number of labels from which the model takes over from `start`.

    References
    ----------
    .. [1] F. Douak, F. Melgani and N. Benoudjit, "Kernel ridge regression with active learning for
       wind speed prediction", Applied Energy 103, 2013.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(100, 3))
    >>> y = np.where(np.arange(100) < 5, X.sum(axis=1), np.nan)
    >>> bool(RSAL().select(X, 3, y).min() >= 5)
    True
    """

    suits = "nonlinear"

    def scores(self, pool: Pool, labels: Labels, learner: Fitter) -> Floats:
        if hasattr(learner, "with_tube_for"):  # both models take their tube from the labels
            learner = learner.with_tube_for(labels.values)
        model = learner.fit_many(pool, TrainingSets.single(*labels))
        residuals = labels.values - model.predict(Pool(pool.X[labels.rows], pool.seeds))[0]
        residual_model = learner.fit_many(pool, TrainingSets.single(labels.rows, residuals))
        scores = pool.by_block(lambda block: np.abs(residual_model.predict(block)[0]))
        if np.ptp(scores) <= CONSTANT_BELOW * np.ptp(labels.values):
            scores[:] = scores.max()
        return scores

    def _picks_per_fit(self, pool: Pool, labels: Labels) -> int:
        if len(pool) <= EXACT_ROWS and len(labels.rows) <= EXACT_LABELS:
            return 1
        return max(len(labels.rows) // LABELS_PER_PICK, 1)
