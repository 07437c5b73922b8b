"""What `gp` does better than other regressors as the model of a target."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from sklearn.base import clone

from alr.api.accuracy.estimates import HeldOut, Prediction
from alr.api.models.detection_limits import within_limits
from alr.api.models.novelty import Novelty
from alr.api.models.target_model import TargetModel
from alr.data.censoring import ANY_VALUE, Range
from alr.data.pool import Labels, Pool
from alr.data.replicates import assign_folds
from alr.gp.wild_cells import WildCells
from alr.numerics.arrays import Flags, Floats, Ints
from alr.tables.targets import Target

_FOLDS, _ENOUGH_ROWS = 10, 50  # for the mean variance of held-out labels


class GPModel(TargetModel):
    """It learns from limits and from the range, and its prior allows for unlabelled categories."""

    def fitted(self, pool: Pool, labels: Labels, sides: Ints) -> Any:
        return clone(self.learner).fit(
            pool.X[labels.rows], labels.values, pool, censored=sides, target_range=self.stated_range
        )

    @property
    def target_range(self) -> Range:
        return self.regressor.target_range_

    def held_out(self, pool: Pool, labels: Labels, condition: Ints, like: Floats) -> HeldOut:
        fit, count = self.regressor.fits_.fits[0], int(condition.max()) + 1
        fold_of, variances = assign_folds(count, min(count, _FOLDS), pool.seeds)[condition], []
        for own in fold_of == np.unique(fold_of)[:, None]:
            variances += fit.without(own).variance(fit.X[own], noise=True).tolist()
            if len(variances) >= _ENOUGH_ROWS:
                break
        return HeldOut(count, self._leave_one_out, float(np.mean(variances)))

    def uncertainty(self, X: Floats) -> tuple[Floats, Floats]:
        posterior = self.regressor.posterior_
        covariance = posterior.covariance(X, X)
        return covariance, posterior.variance(X, noise=True) - covariance.diagonal()

    @cached_property
    def _leave_one_out(self) -> Floats:
        return self.regressor.leave_one_out().clip(*Range.of(self.stated_range))

    def _held_out_evidence(self) -> Floats:
        return self._leave_one_out[np.searchsorted(self._labelled, self.evidence.rows)]

    def _ends(self, X: Floats, levels: Sequence[float], cut: bool) -> Floats:
        posterior = self.regressor.posterior_
        return (posterior if cut else posterior.within(ANY_VALUE)).intervals(X, levels)[1:]

    def _wild_cells(self) -> WildCells:
        return self.regressor.posterior_.space.wild

    def _takes_for_values(self, sides: Ints) -> Flags:
        return np.zeros(len(sides), bool)

    def _unknown(self, novelty: Novelty) -> Flags:
        return novelty.unseen

    def _allow_for_limits(self, found: Prediction, X: Floats, target: Target, level: float) -> None:
        """Doubt of the hidden shape widens an interval, but must not move its estimate."""
        own = np.flatnonzero(target.sides)
        values, low, high = self._interval_of_known_shape(X[own], level)
        within_limits(values, low, high, target.y[own], target.sides[own], level)
        found.values[own] = values

    def _interval_of_known_shape(self, X: Floats, level: float) -> Floats:
        return self.regressor.posterior_.interval(X, level, doubt_shape=False)
