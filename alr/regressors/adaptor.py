"""Any scikit-learn regressor, standing in for one of ours."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from alr.data.pool import Pool
from alr.data.seeds import Seeds
from alr.errors import InputError
from alr.numerics.arrays import Floats, Ints
from alr.regressors.fits import Fitter, TrainingSets, normal_interval, without_interval

#: `call(method, **options)` calls a method of a fitted estimator on some rows.
Caller = Callable[..., list[Floats]]


def as_learner(regressor: Any) -> Fitter:
    """Return one of ours as it is, and any other regressor or pipeline wrapped."""
    if isinstance(regressor, type):
        raise InputError(f"Pass a regressor, not its class: {regressor.__name__}().")
    if hasattr(regressor, "fit_many"):
        return regressor
    if not all(hasattr(regressor, method) for method in ("fit", "predict")):
        raise InputError(
            f"{type(regressor).__name__} is not a regressor: it needs fit and predict."
        )
    return Wrapped(regressor)


def holds_pipeline(regressor: Any) -> bool:
    """Tell whether a regressor is a pipeline, or wraps one as a grid search does."""
    from sklearn.pipeline import Pipeline

    parts = regressor.get_params().values() if hasattr(regressor, "get_params") else ()
    return any(isinstance(part, Pipeline) for part in (regressor, *parts))


def final_estimator(fitted: Any) -> Any:
    """Look inside fitted searches and pipelines for the estimator that predicts."""
    if hasattr(fitted, "named_steps"):
        return final_estimator(fitted[-1])
    return final_estimator(fitted.best_estimator_) if hasattr(fitted, "best_estimator_") else fitted


def source_of_std(fitted: Any) -> Any:
    """Return the estimator whose `predict` takes `return_std`, or None if there is none.

    A pipeline hands that on to its last step. A search does not, so its best estimator is asked,
    and a pipeline that ends in a search has none.
    """
    source = last = getattr(fitted, "best_estimator_", fitted)
    while hasattr(last, "named_steps"):
        last = last[-1]
    return source if "return_std" in inspect.signature(last.predict).parameters else None


def interval_of(fitted: Any, call: Caller, level: float) -> list[Floats] | None:
    """Return an estimator's estimates and bounds, or None if it has no uncertainty."""
    if hasattr(fitted, "predict_with_interval"):
        return call(fitted.predict_with_interval, level=level)
    if (source := source_of_std(fitted)) is None:
        return None
    estimates, deviations = call(source.predict, return_std=True)
    return normal_interval(estimates, deviations, level)


def call_estimator(
    method: Callable[..., Any], X: Floats, columns: list[str] | None, seeds: Seeds, **options: Any
) -> list[Floats]:
    """Call a fitted estimator's method on rows, and check the one or more vectors that it gives."""
    owner = type(getattr(method, "__self__", method))
    is_ours = owner.__module__.startswith("alr.regressors.")  # no global draws, no writes to X
    with nullcontext() if is_ours else seeds.as_global_state("predict"):
        result = method(X if is_ours else _copied(X, columns), **options)
    parts = result if options else [result]
    vectors = [np.array(part, np.float64).ravel() for part in parts]
    if not all(np.isfinite(vector).all() for vector in vectors):
        raise InputError(f"{owner.__name__} predicted NaN or infinity.")
    return vectors


def fitted_estimator(learner: Fitter, pool: Pool, rows: Ints, targets: Floats) -> Any:
    """Return a fresh scikit-learn estimator, fitted on these rows and seeded from the pool."""
    from sklearn.base import clone  # slow to import, and label-free samplers never need it

    original, columns = learner if isinstance(learner, Wrapped) else (learner, None)
    estimator = clone(original, safe=False)
    if hasattr(estimator, "get_params"):
        for name, value in estimator.get_params().items():
            if name.rpartition("__")[2] == "random_state" and value is None:
                estimator.set_params(**{name: pool.seeds.integer("regressor")})
    whole = pool.X if isinstance(learner, Wrapped) else pool  # ours use what the encoder knew
    unlabelled = {"pool": whole} if "pool" in inspect.signature(estimator.fit).parameters else {}
    with pool.seeds.as_global_state("fit") if isinstance(learner, Wrapped) else nullcontext():
        estimator.fit(_copied(pool.X[rows], columns), targets.copy(), **unlabelled)
    return estimator


def _copied(X: Floats, columns: list[str] | None) -> Any:
    """Copy, as StandardScaler(copy=False) writes to its input. With names, make a data frame."""
    if columns is None:
        return X.copy()
    import pandas as pd

    return pd.DataFrame(X, columns=columns, copy=True)


class EstimatorFits(NamedTuple):
    """Fitted scikit-learn estimators."""

    estimators: list[Any]
    columns: list[str] | None

    def predict(self, query: Pool) -> Floats:
        return np.array([call(model.predict)[0] for model, call in self._calls(query)])

    def intervals(self, query: Pool, level: float) -> list[list[Floats]]:
        return [
            interval_of(model, call, level) or without_interval(call(model.predict)[0])
            for model, call in self._calls(query)
        ]

    def _calls(self, query: Pool) -> Iterator[tuple[Any, Caller]]:
        for index, model in enumerate(self.estimators):  # a committee's members must draw apart
            seeds = Seeds((*query.seeds.entropy, index))
            yield model, partial(call_estimator, X=query.X, columns=self.columns, seeds=seeds)


class Wrapped(NamedTuple):
    """Fits a clone for each training set."""

    estimator: Any
    columns: list[str] | None = None  # if given, it is fitted on data frames

    def fit_many(self, pool: Pool, sets: TrainingSets) -> EstimatorFits:
        fitted = [fitted_estimator(self, pool, *part) for part in sets.each()]
        return EstimatorFits(fitted, self.columns)
