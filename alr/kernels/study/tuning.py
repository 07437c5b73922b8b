"""Choosing a method's parameters on the training rows."""

import warnings
from collections.abc import Iterator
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
    losses, labels = np.zeros(len(options)), rows.padded_labels()
    for held in _held_out(rows, folds):
        if graph is None:
            X, y = np.delete(rows.X, held, axis=0), np.delete(labels, held, axis=0)
        else:
            X, y = rows.X, labels.copy()
            y[held] = np.nan
        memo = graph or Memo()
        for position, option in enumerate(options):
            candidate = clone(model).set_params(**option)
            try:
                fit_model(candidate, X, y, memo)
            except InputError:  # a grid may reach too far; if all fail, the final fit says why
                losses[position] = np.inf
                continue
            error = rows.error(candidate.predict(rows.X[held]), rows.y[held])
            losses[position] += len(held) * (error if rows.classes else error**2)
    losses[np.isnan(losses)] = np.inf
    return options[int(np.argmax(losses <= losses.min() * (1 + 1e-9)))]


def _held_out(rows: TrainingRows, folds: int) -> Iterator[Ints]:
    """Return folds with their share of each class. A class of one row is never held out."""
    order = np.arange(len(rows.y))
    if rows.classes:
        order = np.argsort(rows.y, kind="stable")
        order = order[np.bincount(rows.y.astype(int))[rows.y[order].astype(int)] > 1]
    for start in range(min(folds, len(order))):
        yield order[start :: folds if folds > 1 else 4]
