"""How much a model's estimates depend on each of the user's columns, and how sure that is.

An effect is the root of Sobol's total effect, by Jansen's estimator ("Analysis of variance designs
for model output", 1999). Its error is from the delete-d jackknife (Shao and Wu, 1989).
"""

from typing import Any, NamedTuple

import numpy as np
from scipy.special import stdtrit

from alr.api.models.target_model import TargetModel
from alr.errors import InputError
from alr.numerics.arrays import Floats

MOST_COLUMNS = 300
FEWEST_CONDITIONS = 6
FOLDS, ROUNDS = 5, 2
LEVEL = 0.95
#: A model must beat the mean by this factor on held-out rows for its effects to be believed.
USEFUL = 0.9
#: An effect below this share of the largest does not matter, however sure it is.
NEGLIGIBLE = 0.02


class Importance(NamedTuple):
    """The columns, largest effect first, with an interval for each, in the target's unit."""

    columns: list[str]
    effects: Floats
    low: Floats  # above 0 only for a column that clearly matters
    high: Floats
    why_none: str  # a sentence, for the case that no column clearly matters

    @classmethod
    def of(cls, model: TargetModel) -> "Importance":
        """Measure the effects, and again in models that are fitted on parts of the labels."""
        encoder = model.inputs.encoder
        sources = np.array(encoder.sources, object)
        names = list(dict.fromkeys(sources[~np.isnan(encoder.low)]))
        if len(names) > MOST_COLUMNS:
            raise InputError(
                f"Importance takes at most {MOST_COLUMNS} columns, not {len(names):,}."
            )
        groups = [sources == name for name in names]
        effects = _effects(model, model.regressor, groups)
        margins, is_useful = _margins(model, groups)
        counts = is_useful & (effects >= NEGLIGIBLE * effects.max())
        low, high = np.where(counts, (effects - margins).clip(0), 0), effects + margins
        order = np.argsort(-effects, kind="stable")
        columns, why_none = [names[j] for j in order], _why_none(model, is_useful)
        return cls(columns, effects[order], low[order], high[order], why_none)

    @property
    def clear(self) -> list[str]:
        """The columns that clearly matter."""
        return [name for name, low in zip(self.columns, self.low, strict=True) if low > 0]

    @property
    def is_telling(self) -> bool:
        """Whether any column clearly matters."""
        return bool(self.low.any())


def _why_none(model: TargetModel, is_useful: bool) -> str:
    if not model.has_many(model.evidence.n_conditions()):
        return "There are too few measurements to tell which inputs matter."
    if is_useful:
        return "No single input clearly matters. They may stand in for each other."
    return "These columns explain little or nothing of the target, so none clearly matters."


def _effects(model: TargetModel, regressor: Any, groups: list[Any]) -> Floats:
    """Give each group of columns another row's values. A line's effect is |slope| times the SD."""
    rows = model.evidence.typical
    usual, others = model.predict(rows, regressor), np.roll(rows, 1, axis=0)
    changes = [model.predict(np.where(own, others, rows), regressor) - usual for own in groups]
    return np.sqrt(np.mean(np.square(changes), axis=1) / 2)


def _margins(model: TargetModel, groups: list[Any]) -> tuple[Floats, bool]:
    """Return the intervals' half widths, and whether the model beats the mean on held-out rows."""
    evidence, unknown = model.evidence, (np.full(len(groups), np.inf), False)
    condition = evidence.conditions()
    if (count := condition.max() + 1) < FEWEST_CONDITIONS:
        return unknown
    effects, squares, random = [], np.zeros(2), np.random.default_rng(0)
    for _ in range(ROUNDS):
        fold_of = (random.permutation(count) % FOLDS)[condition]
        for seen in fold_of != np.arange(FOLDS)[:, None]:
            if (regressor := model.refitted(seen)) is None:
                return unknown
            effects.append(_effects(model, regressor, groups))
            held_out, y = model.predict(evidence.X[~seen], regressor), evidence.y[~seen]
            of_mean = np.full(len(y), evidence.y[seen].mean())
            squares += [evidence.squared_error(guess, ~seen) for guess in (held_out, of_mean)]
    errors = np.sqrt(FOLDS - 1) * np.std(effects, axis=0)
    reach = stdtrit(ROUNDS * (FOLDS - 1), (1 + LEVEL) / 2)
    return reach * errors, bool(squares[0] < USEFUL**2 * squares[1])
