"""Which rows are worth measuring."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from alr.api import defaults
from alr.api.by_target import for_each_target
from alr.api.choice import check_request, choose_rows, fully_measured, still_to_measure
from alr.api.costs import apart_from_costs, budget_for, check_costs, check_total
from alr.api.design_size import too_few_rows
from alr.config.methods import build_method
from alr.data.censoring import Range
from alr.data.seeds import RandomState, Seeds
from alr.data.validation import check_candidates, check_same_order
from alr.errors import InputError
from alr.numerics.arrays import Ints
from alr.samplers.adaptor import as_sampler
from alr.samplers.base import Sampler
from alr.samplers.model_based import UsesModel
from alr.tables.frames import read_frame
from alr.tables.targets import Target, naming
from alr.tables.wording import row_list, warn

SAMPLER_TAKES_LIMITS = "The sampler's model takes each limit for the value itself."


def select(
    X: Any,
    n: int | None = None,
    sampler: Any = defaults.SAMPLER,
    y: ArrayLike | None = None,
    random_state: RandomState = 0,
    candidates: ArrayLike | None = None,
    regressor: Any = None,
    *,
    censored: ArrayLike | None = None,
    target_range: Any = None,
    cost: ArrayLike | str | None = None,
    budget: float | None = None,
) -> Ints:
    """Choose the `n` rows whose labels should give the most accurate model of all rows.

    No row is chosen that equals a labelled or chosen one, while others remain.

    Parameters
    ----------
    X : data frame or array-like of shape (n_rows, n_columns)
        The features. A copy is encoded and standardised, and its empty cells are filled.
    n : int, optional
        How many rows to choose. With a `budget`, it is the most, and may be left out.
    sampler : str or sampler, default="posterior_ivr"
        A name from `alr list`, or an object.
    y : array-like of shape (n_rows,) or (n_rows, n_targets), optional
        The labels, with NaN where a row has none. Labelled rows shape the choice, and are never
        chosen. A limit such as "<20" is a label. The default sampler takes it for a limit, and
        others that read labels take it for 20, with a warning. With several targets, a row may be
        chosen if it lacks any of their labels.
    random_state : int, numpy.random.Generator or None, default=0
        The seed of the sampler, be that a name or an object.
    candidates : array-like of int, or of bool of shape (n_rows,), optional
        The only rows that may be chosen, as positions or as a mask. The default sampler, `ivr`
        and the optimal designs still see all rows. Others see the candidates and labelled rows.
    regressor : str or scikit-learn regressor, optional
        The model by which a model-based sampler scores the rows, in place of its own or ridge.
    censored : array-like of the shape of `y`, optional
        The limits in numbers: -1 where the true value is below `y`, 1 where above, else 0.
    target_range : (low, high) or dict, optional
        The values that the target can have, as `alr.fit` takes them. The default sampler uses it.
    cost : array-like of shape (n_rows,) or str, optional
        What it costs to measure each row, from 0 up. It may be a column of a pandas frame `X`, or
        its name, and that column is then no feature. Rows that cannot be chosen need no cost.
    budget : float, optional
        The most that the chosen rows may cost together. The default sampler, `ivr` and the optimal
        designs seek the most informative set for it. Others choose as many rows as it buys.

    Returns
    -------
    ndarray of shape (n_chosen,)
        The positions of the chosen rows in `X`.

    Examples
    --------
    >>> import alr
    >>> X = [[0.0], [0.1], [0.2], [5.0], [5.1], [5.2]]
    >>> sorted(alr.select(X, 2, sampler="rd").tolist())
    [1, 4]
    >>> nan = float("nan")
    >>> alr.select(X, 1, sampler="rd", y=[nan, 7.5, nan, nan, nan, nan])
    array([4])
    >>> sorted(alr.select(X, 2, candidates=[2, 3]).tolist())
    [2, 3]
    >>> sorted(alr.select(X, cost=[1, 9, 9, 9, 9, 2], budget=5).tolist())
    [0, 5]
    """
    if getattr(getattr(candidates, "dtype", None), "kind", "") == "b":
        check_same_order(X, candidates, "candidates")
    are_labels = hasattr(candidates, "get_indexer") and hasattr(X, "iloc")
    if are_labels and not np.array_equal(X.index, range(len(X))):
        raise InputError("candidates must be positions: pass X.index.get_indexer(candidates).")
    if (cost is None) != (budget is None):
        raise InputError("cost and budget go together: give both, or neither.")
    if n is None and budget is None:
        raise InputError("Give n, the number of rows to choose, or cost and budget.")
    X, cost = apart_from_costs(X, cost)
    rows, sampler = read_frame(X, y, censored), build_sampler(sampler, regressor)
    eligible = still_to_measure(rows.targets, check_candidates(candidates, len(rows.X)))
    n, money = check_request(n, sampler, len(rows.targets), eligible, cost is not None), None
    if cost is not None:
        money = budget_for(check_costs(cost, eligible), check_total("budget", budget), eligible)
    ranges = _checked_ranges(target_range, rows.targets)
    pool = rows.into_pool(Seeds.of(random_state))
    chosen = choose_rows(pool, n, sampler, rows.targets, eligible, money, ranges)
    if takes_limits_for_values(sampler, rows.targets):
        warn(f"y is a limit at {row_list(np.flatnonzero(rows.sides))}. {SAMPLER_TAKES_LIMITS}")
    for line in too_few_rows(sampler, pool, np.flatnonzero(fully_measured(rows.targets)), chosen):
        warn(line)
    return chosen


def _checked_ranges(target_range: Any, targets: Sequence[Target]) -> list[Range | None]:
    stated = for_each_target("target_range", target_range, [target.name for target in targets])
    for target, ends in zip(targets, stated, strict=True):
        with naming(target.name, len(targets) > 1):
            Range.of(ends).check(target.y)
    return [None if ends is None else Range.of(ends) for ends in stated]


def build_sampler(sampler: Any, regressor: Any = None, config_dir: Path | None = None) -> Sampler:
    """Build and check a sampler, from a name or an object, with the regressor that it is to use."""
    chooser = as_sampler(build_method("sampler", sampler, config_dir))
    if regressor is not None:
        if not isinstance(chooser, UsesModel):
            raise InputError("Only a model-based sampler takes a regressor.")
        chooser = replace(chooser, regressor=build_method("regressor", regressor, config_dir))
    chooser.check_parameters()
    return chooser


def takes_limits_for_values(sampler: Sampler, targets: Sequence[Target]) -> bool:
    """Tell whether a sampler would read a label such as <20 as 20."""
    has_limits = any(target.sides.any() for target in targets)
    return has_limits and sampler.uses_labels and not sampler.reads_limits
