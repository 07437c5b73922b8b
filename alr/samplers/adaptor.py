"""Users' samplers, which need only `select(X, n, y=None)` or `score(X, y, regressor)`."""

import copy
import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from alr.data.pool import Labels, Pool
from alr.data.seeds import Seeds
from alr.errors import InputError
from alr.numerics.compiled import Floats, Ints
from alr.regressors.adaptor import fitted_estimator
from alr.regressors.fits import Fitter
from alr.samplers.base import Sampler
from alr.samplers.model_based import ModelBased


def as_sampler(sampler: Any) -> Sampler:
    """Return a `Sampler` as it is, and wrap any other object so that it behaves like one."""
    if isinstance(sampler, Sampler):
        return sampler
    if isinstance(sampler, type):
        raise InputError(f"Pass a sampler, not its class: {sampler.__name__}().")
    if callable(getattr(sampler, "select", None)):
        return SelectAdaptor(wrapped=sampler)
    if callable(getattr(sampler, "score", None)):
        return ScoreAdaptor(wrapped=sampler)
    raise InputError(
        f"{type(sampler).__name__} is not a sampler: it needs a method select(X, n, y=None) "
        "or score(X, y, regressor)."
    )


def check_choice(rows: Any, n: int, n_rows: int, labelled: Ints) -> Ints:
    """Return a sampler's `rows` as an array, if they are `n` different unlabelled rows."""
    chosen = np.asarray(rows)
    if chosen.shape != (n,):
        got = "None" if rows is None else f"an array of shape {chosen.shape}"
        raise InputError(f"The sampler was asked for {n} rows and returned {got}.")
    if chosen.dtype.kind not in "iu":
        raise InputError(f"The sampler returned {chosen.dtype} values, not integer positions.")
    listed = chosen.tolist()
    for row in (min(listed), max(listed)):
        if not 0 <= row < n_rows:
            raise InputError(f"The sampler returned row {row}, out of range for {n_rows} rows.")
    distinct = set(listed)
    if len(distinct) < n:
        row = np.bincount(listed).argmax()
        raise InputError(f"The sampler returned a repeated row: {row}.")
    if again := distinct.intersection(labelled.tolist()):
        raise InputError(f"The sampler returned row {min(again)}, which is labelled already.")
    return chosen.astype(np.int64)


@dataclass(kw_only=True)
class SelectAdaptor(Sampler):
    """Wraps a label-free sampler."""

    wrapped: Any

    def choose(self, pool: Pool, n: int, labels: Labels) -> Ints:
        arguments = {}
        if "y" in inspect.signature(self.wrapped.select).parameters:
            arguments["y"] = labels.as_vector(len(pool)) if len(labels.rows) else None
        elif len(labels.rows):
            raise InputError("To choose around labelled rows, select must take an argument y.")
        with _seeded_copy(self.wrapped, pool.seeds) as sampler:
            rows = sampler.select(pool.X.copy(), n, **arguments)
        return check_choice(rows, n, len(pool), labels.rows)


@dataclass(kw_only=True)
class ScoreAdaptor(ModelBased):
    """Wraps a model-based sampler. It is given the regressor fitted on the labelled rows."""

    wrapped: Any

    def scores(self, pool: Pool, labels: Labels, learner: Fitter) -> Floats:
        regressor = fitted_estimator(learner, pool, *labels)
        with _seeded_copy(self.wrapped, pool.seeds, len(labels.rows)) as sampler:
            returned = sampler.score(pool.X.copy(), labels.as_vector(len(pool)), regressor)
        scores = np.array(returned, dtype=np.float64)
        if scores.shape != (len(pool),):
            raise InputError(
                f"score must return one number for each of the {len(pool)} rows of X, labelled "
                f"ones too, but it returned shape {scores.shape}."
            )
        if np.isnan(np.delete(scores, labels.rows)).any():
            raise InputError("score returned NaN for an unlabelled row.")
        return scores


@contextmanager
def _seeded_copy(sampler: Any, seeds: Seeds, *numbers: int) -> Iterator[Any]:
    """Yield a seeded copy for one call, so that nothing carries over to the next."""
    sampler = copy.deepcopy(sampler)
    if hasattr(sampler, "random_state"):
        seed = seeds.integer("own draws", *numbers)
        object.__setattr__(sampler, "random_state", seed)  # a frozen dataclass too
    with seeds.as_global_state("own draws", *numbers):
        yield sampler
