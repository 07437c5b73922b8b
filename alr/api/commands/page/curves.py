"""How a model's error falls with more labels, and how its estimate moves with one input."""

from typing import NamedTuple

import numpy as np

from alr.api.accuracy.importance import FEWEST_CONDITIONS
from alr.api.models.detection_limits import met_limits
from alr.api.models.target_model import TargetModel
from alr.numerics.arrays import Floats
from alr.tables.encoding import Feature

_SHARES = (0.4, 0.6, 0.8)
_DRAWS = 5
_POINTS = 15
_MOST_LEVELS = 12


def learning_curve(model: TargetModel) -> dict[int, float]:
    """Return the RMSE on the other labels, by the size of random parts that are fitted on."""
    evidence, random, errors = model.evidence, np.random.default_rng(0), {}
    condition = evidence.conditions()
    count = condition.max() + 1
    ranks = np.array([random.permutation(count)[condition] for _ in range(_DRAWS)])
    for share in _SHARES if count >= FEWEST_CONDITIONS else ():
        parts, squares = ranks < round(share * count), []
        for seen in parts:
            if (regressor := model.refitted(seen)) is not None:
                estimates = model.predict(evidence.X[~seen], regressor)
                met = met_limits(estimates, evidence.y[~seen], evidence.sides[~seen])
                if scored := np.count_nonzero(~met):  # as in the held-out error, the last point
                    squares.append(evidence.squared_error(estimates, ~seen) / scored)
        if squares:
            errors[round(parts.sum(axis=1).mean())] = float(np.sqrt(np.mean(squares)))
    return errors


class Dependence(NamedTuple):
    """The mean estimate of typical rows if all had one value of a feature (Friedman, 2001)."""

    feature: Feature
    values: Floats  # numbers, or positions among the feature's levels
    estimates: Floats

    @classmethod
    def of(cls, model: TargetModel, name: str) -> "Dependence | None":
        """Trace a column of the table. An embedding has no single value, and gives None."""
        encoder, rows = model.inputs.encoder, model.evidence.typical
        feature = next(one for one in encoder.features if one.origin.column == name)
        if feature.origin.width:
            return None
        own = np.array(encoder.sources, object) == name
        low, high = encoder.low[own][0], encoder.high[own][0]
        if feature.levels:
            values = np.arange(len(feature.levels), dtype=float)
        else:
            values = np.linspace(low, high, 2 if encoder.indicators[own][0] else _POINTS)
        settings = np.zeros((len(values), len(own)))
        settings[:, own] = values[:, None] if feature.width == 1 else np.eye(feature.width)
        settings = model.inputs.prepare(settings)
        estimates = np.array([model.predict(np.where(own, one, rows)).mean() for one in settings])
        if feature.levels:  # of very many, show those that stand out
            shown = np.sort(np.argsort(-np.abs(estimates - estimates.mean()))[:_MOST_LEVELS])
            values, estimates = values[shown], estimates[shown]
        return cls(feature, values, estimates)
