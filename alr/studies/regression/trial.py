"""Scoring cells on one split."""

from collections.abc import Sequence
from dataclasses import replace
from time import perf_counter
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from alr.data.pool import NO_LABELS, Labels
from alr.engine.plan import Component, Record
from alr.numerics.compiled import Floats, Ints
from alr.regressors.fits import Fits, TrainingSets
from alr.regressors.ridge import LinearFits
from alr.samplers.adaptor import check_choice
from alr.samplers.base import Sampler
from alr.samplers.model_based import ModelBased
from alr.studies.regression.metrics import METRICS, hyperplane_angles, measure
from alr.studies.regression.split import Split


class _Selection(NamedTuple):
    sets: TrainingSets  # one for each budget
    row_numbers: pa.Array
    seconds: float


class Trial:
    """Call it with a sampler and a regressor. Label-free selections serve every regressor."""

    def __init__(
        self,
        split: Split,
        budgets: Sequence[int],
        batch_size: int,
        metrics: Sequence[str],
        row_numbers: Ints,
    ) -> None:
        self._split, self._budgets, self._batch_size = split, budgets, batch_size
        self._metrics = {name: METRICS.index(name) for name in metrics}
        self._row_numbers = row_numbers[split.pool_rows].astype(np.int32)
        self._bounds = np.cumsum([0, *budgets])
        self._offsets = pa.array(self._bounds, pa.int32())
        self._budget_column = np.array(budgets, np.int32)
        self._target_spread = float(split.pool_y.std(ddof=1))
        self._label_free: dict[Component, _Selection] = {}
        self._whole_pool_weights: dict[Component, Floats] = {}

    def __call__(self, sampler: Component, regressor: Component) -> Record:
        if isinstance(sampler.value, ModelBased):
            selection = self._select(replace(sampler.value, regressor=regressor.value))
        else:
            if sampler not in self._label_free:
                self._label_free[sampler] = self._select(sampler.value)
            selection = self._label_free[sampler]
        start = perf_counter()
        fits = regressor.value.fit_many(self._split.pool, selection.sets)
        scores = measure(np.ascontiguousarray(fits.predict(self._split.test)), self._split.test_y)
        seconds = perf_counter() - start
        if not np.isfinite(scores).all():
            raise ArithmeticError(f"{regressor.name} predicted NaN or infinity.")
        budget = {"budget": self._budget_column}
        metrics = {name: scores[row] for name, row in self._metrics.items()}
        return {
            "results": {**budget, **metrics, "angle": self._angles(regressor, fits)},
            "selections": {**budget, "rows": selection.row_numbers},
            "timings": {"select_seconds": [selection.seconds], "fit_seconds": [seconds]},
        }

    def _select(self, sampler: Sampler) -> _Selection:
        chosen, seconds = self._split.pool.memo.timed(lambda: self._choose(sampler, self._budgets))
        rows = np.concatenate(chosen)
        numbers = pa.ListArray.from_arrays(self._offsets, pa.array(self._row_numbers[rows]))
        sets = TrainingSets(rows, self._split.pool_y[rows], self._bounds)
        return _Selection(sets, numbers, seconds)

    def _choose(self, sampler: Sampler, budgets: Sequence[int]) -> list[Ints]:
        """Return the chosen rows for each of the ascending budgets."""
        if isinstance(sampler, ModelBased):
            few = [budget for budget in budgets if budget < sampler.start_size]
            chosen = self._choose(sampler.start, few) if few else []
            rows = self._label_in_turn(sampler, budgets[-1]) if few != budgets else NO_LABELS.rows
            return chosen + [rows[:budget] for budget in budgets[len(few) :]]
        if sampler.nested:
            rows = self._checked(sampler, budgets[-1])
            return [rows[:budget] for budget in budgets]
        return [self._checked(sampler, budget) for budget in budgets]

    def _checked(self, sampler: Sampler, n: int) -> Ints:
        pool = self._split.pool
        return check_choice(sampler.ask(pool, n, NO_LABELS), n, len(pool), NO_LABELS.rows)

    def _label_in_turn(self, sampler: ModelBased, n: int) -> Ints:
        """Play the user: ask for a batch, reveal its labels, and ask again."""
        pool, y = self._split.pool, self._split.pool_y
        rows = self._checked(sampler.start, sampler.start_size)
        while len(rows) < n:
            batch = min(self._batch_size, n - len(rows))
            rows = np.concatenate([rows, sampler.ask(pool, batch, Labels(rows, y[rows]))])
        return check_choice(rows, n, len(pool), NO_LABELS.rows)

    def _angles(self, regressor: Component, fits: Fits) -> Floats:
        if not isinstance(fits, LinearFits):
            return np.full(len(self._budgets), np.nan)
        if regressor not in self._whole_pool_weights:
            pool, y = self._split.pool, self._split.pool_y
            whole = regressor.value.fit_many(pool, TrainingSets.single(np.arange(len(pool)), y))
            self._whole_pool_weights[regressor] = whole.weights[0]
        reference = self._whole_pool_weights[regressor]
        return hyperplane_angles(fits.weights, reference, self._target_spread)
