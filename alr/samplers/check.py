"""Tells a sampler's author what their class gets wrong."""

import copy
from collections.abc import Iterator
from typing import Any

import numpy as np

from alr.data.pool import Labels, Pool
from alr.data.seeds import Seeds
from alr.numerics.compiled import Floats
from alr.samplers.adaptor import (
    ScoreAdaptor,
    SelectAdaptor,
    SelectWithModelAdaptor,
    as_sampler,
    call_select,
    check_choice,
)


def check_sampler(sampler: Any) -> None:
    """Try a sampler on small pools, awkward ones included, and raise for all that is wrong.

    Parameters
    ----------
    sampler : object
        A `Sampler`, or any object with `select(X, n, y=None)`, which may also take a `regressor`,
        or with `score(X, y, regressor)`.

    Raises
    ------
    AssertionError
        It lists each fault with the case that shows it.

    Examples
    --------
    >>> class FirstRow:
    ...     def select(self, X, n):
    ...         return [0] * n
    >>> check_sampler(FirstRow())  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    AssertionError: FirstRow has faults:
    - With 8 rows of 40: The sampler returned a repeated row: 0.
    """
    faults: dict[str, str] = {}
    for case, X, n, y in _cases(sampler):
        try:
            for fault in _faults(sampler, X, n, y):
                faults.setdefault(fault, case)
        except Exception as error:
            is_ours = type(error).__module__ == "alr.errors"
            fault = str(error) if is_ours else f"It raised {type(error).__name__}: {error}"
            faults.setdefault(fault, case)
    if faults:
        lines = "\n".join(f"- With {case}: {fault}" for fault, case in faults.items())
        raise AssertionError(f"{type(sampler).__name__} has faults:\n{lines}")


def _cases(sampler: Any) -> Iterator[tuple[str, Floats, int, Floats]]:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(40, 3))
    none = np.full(40, np.nan)
    some = np.where(np.arange(40) % 7 == 0, X.sum(axis=1) + rng.normal(size=40), np.nan)
    wrapped = as_sampler(sampler)
    y = some if isinstance(wrapped, ScoreAdaptor | SelectWithModelAdaptor) else none
    yield "8 rows of 40", X, 8, y
    yield "a single row", X, 1, y
    yield "every row of the pool", X, int(np.isnan(y).sum()), y
    yield "a pool of only two distinct rows", X[np.arange(40) % 2], 6, y
    yield "a constant column", np.c_[X, np.zeros(40)], 8, y
    yield "one column", X[:, :1], 8, y
    yield "more columns than rows", rng.normal(size=(40, 50)), 8, y
    if not isinstance(wrapped, SelectAdaptor) or wrapped.takes_labels:
        yield "6 rows labelled", X, 30, some
        yield "6 equal labels", X, 8, some * 0 + 1


def _faults(sampler: Any, X: Floats, n: int, y: Floats) -> Iterator[str]:
    wrapped, labels = as_sampler(sampler), Labels.of(y)

    def choose() -> list[int]:
        rows = wrapped.ask(Pool(X.copy(), Seeds.of(0)), n, labels)
        return check_choice(rows, n, len(X), labels.rows).tolist()

    if choose() != choose():
        yield "The same seed gave other rows. Draw from an attribute named random_state."
    is_plain = isinstance(wrapped, SelectAdaptor | SelectWithModelAdaptor | ScoreAdaptor)
    if is_plain and _changes_its_input(sampler, X, n, y):
        yield "It changes X or y in place. Work on a copy."


def _changes_its_input(sampler: Any, X: Floats, n: int, y: Floats) -> bool:
    sampler, features, labels = copy.deepcopy(sampler), X.copy(), y.copy()
    known, wrapped = ~np.isnan(y), as_sampler(sampler)
    with Seeds.of(0).as_global_state("check"):
        if isinstance(wrapped, SelectAdaptor):
            call_select(sampler, features, n, labels)
        else:
            from alr.regressors.ridge import Ridge  # scikit-learn is slow to import

            regressor = Ridge().fit(X[known], y[known])
            if isinstance(wrapped, ScoreAdaptor):
                sampler.score(features, labels, regressor)
            else:
                call_select(sampler, features, n, labels, regressor=regressor)
    return not (np.array_equal(features, X) and np.array_equal(labels, y, equal_nan=True))
