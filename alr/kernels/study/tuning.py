"""Choosing a method's parameters on the training rows."""

import heapq
import math
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import ParameterGrid
from sklearn.utils.validation import has_fit_parameter

from alr.data.memo import Memo
from alr.errors import InputError
from alr.kernels.study.split import TrainingRows
from alr.numerics.compiled import Floats, Ints

_SHARED_PAIRS = 5_000_000  # of rows, in all the folds that keep their kernels: 0.8 GiB for MKL


def fit_model(model: Any, X: Floats, y: Floats, memo: Memo) -> bool:
    """Fit, and say whether the solver converged. `memo` belongs to these rows."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ConvergenceWarning)
        model.fit(X, y, **({"memo": memo} if has_fit_parameter(model, "memo") else {}))
    return not any(issubclass(one.category, ConvergenceWarning) for one in caught)


def candidates(
    grid: dict[str, list[Any]], most: int | None, rng: np.random.Generator
) -> list[dict[str, Any]]:
    """Return all combinations of the values, or a random `most` of them."""
    every = ParameterGrid(grid)
    chosen = rng.choice(len(every), min(most or len(every), len(every)), replace=False)
    return [every[int(position)] for position in np.sort(chosen)]


def choose(
    model: Any, options: list[dict[str, Any]], rows: TrainingRows, folds: int, graph: Memo | None
) -> dict[str, Any]:
    """Return the first option with the least validation error.

    One fold means holding out a quarter.

    With the memo of the rows' `graph`, held-out rows stay in it without their labels.
    """
    held = list(_held_out(rows, folds))

    @lru_cache(max(1, _SHARED_PAIRS // len(rows.X) ** 2))
    def fold(number: int) -> _Fold:
        return _Fold(rows, held[number], graph)

    if hasattr(model, "_stackable") and options[0].keys() <= model._stackable().keys():
        losses = np.zeros(len(options))
        for number in range(len(held)):
            losses += fold(number).losses(clone(model), options)
        return options[int(losses.argmin())]
    # A loss only grows from fold to fold. So only the leader takes another fold, and the first
    # to pass them all has won, as it would have had every option taken every fold.
    queue = [(0.0, position, 0) for position in range(len(options))]
    while queue[0][2] < len(held):
        loss, position, passed = queue[0]
        loss += fold(passed).loss(clone(model).set_params(**options[position]))
        heapq.heapreplace(queue, (loss, position, passed + 1))
    return options[queue[0][1]]


class _Fold:
    """Its loss is the number of wrong classes, or the sum of squared errors."""

    def __init__(self, rows: TrainingRows, held: Ints, graph: Memo | None) -> None:
        self._X, self._y, self._memo = rows.X, rows.padded_labels(), graph or Memo()
        self._held_X, self._held_y, self._classes = rows.X[held], rows.y[held], rows.classes
        if graph is None:
            self._X, self._y = np.delete(self._X, held, axis=0), np.delete(self._y, held, axis=0)
        else:
            self._y[held] = np.nan

    def loss(self, model: Any) -> float:
        try:
            fit_model(model, self._X, self._y, self._memo)
        except InputError:  # a grid may reach too far; if all fail, the final fit says why
            return math.inf
        return self._loss_of(model.predict(self._held_X))

    def losses(self, model: Any, options: list[dict[str, Any]]) -> Floats:
        losses = np.full(len(options), np.inf)
        each = model._predict_each(options, self._X, self._y, self._held_X, self._memo)
        with suppress(InputError):
            for positions, estimates in each:
                losses[positions] = self._loss_of(estimates)
        return losses

    def _loss_of(self, estimates: Floats) -> float:
        errors = estimates != self._held_y if self._classes else (estimates - self._held_y) ** 2
        loss = float(errors.sum())
        return math.inf if math.isnan(loss) else loss


def _held_out(rows: TrainingRows, folds: int) -> Iterator[Ints]:
    """Return folds with their share of each class. A class of one row is never held out."""
    order = np.arange(len(rows.y))
    if rows.classes:
        order = np.argsort(rows.y, kind="stable")
        order = order[np.bincount(rows.y.astype(int))[rows.y[order].astype(int)] > 1]
    for start in range(min(folds, len(order))):
        yield order[start :: folds if folds > 1 else 4]
