"""Which rows are worth measuring."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from alr.api import defaults
from alr.api.inputs import method, read_inputs, standardised
from alr.data.pool import Labels, Pool
from alr.data.replicates import conditions
from alr.data.seeds import RandomState, Seeds
from alr.data.validation import check_count
from alr.errors import InputError
from alr.numerics.arrays import Floats, Ints
from alr.samplers.adaptor import as_sampler, check_choice


def select(
    X: Any,
    n: int,
    sampler: Any = defaults.SAMPLER,
    y: ArrayLike | None = None,
    random_state: RandomState = 0,
) -> Ints:
    """The positions of the `n` rows of `X` whose labels should give the most accurate model.

    `X` is an array or a data frame; it is encoded and scaled, and its empty cells are filled.
    `y` is NaN where a row has no label. Labelled rows shape the choice and are never chosen,
    and no row equals a labelled or chosen one while others remain. `sampler` is a name or an
    object, and `random_state` seeds it in either case.

    >>> import alr
    >>> X = [[0.0], [0.1], [0.2], [5.0], [5.1], [5.2]]
    >>> sorted(alr.select(X, 2, sampler="rd").tolist())
    [1, 4]
    >>> nan = float("nan")
    >>> alr.select(X, 1, sampler="rd", y=[nan, 7.5, nan, nan, nan, nan])
    array([4])
    """
    features, labels, _ = read_inputs(X, y)
    return choose_rows(Pool(standardised(features), Seeds.of(random_state)), n, sampler, labels)


def choose_rows(pool: Pool, n: int, sampler: Any, y: Floats) -> Ints:
    """`select` for features that are encoded and scaled already."""
    chooser = as_sampler(method("sampler", sampler))
    chooser.check_parameters()
    X, labelled = pool.X, np.flatnonzero(~np.isnan(y))
    if check_count("n", n) > len(X) - len(labelled):
        raise InputError(
            f"Cannot choose {n} rows: only {len(X) - len(labelled)} are left without a label."
        )

    def choose(part: Pool, labels: Labels) -> Ints:
        return check_choice(chooser.ask(part, int(n), labels), n, len(part), labels.rows)

    def choose_among(some: Ints) -> Ints:
        return choose(Pool(X[some], pool.seeds), Labels.of(y[some]))

    # The whole pool goes first, because a row that is repeated deserves its weight.
    rows = choose(pool, Labels.of(y))
    kinds = conditions(X[np.r_[labelled, rows]])
    if len(np.setdiff1d(kinds[len(labelled) :], kinds[: len(labelled)])) == n:
        return rows
    return _choose_distinct(conditions(X), labelled, int(n), choose_among)


def _choose_distinct(kinds: Ints, labelled: Ints, n: int, choose: Callable[[Ints], Ints]) -> Ints:
    """Choose among one row of each new kind. If those are too few, repeat all kinds evenly."""
    unlabelled = np.ones(len(kinds), bool)
    unlabelled[labelled] = False
    order = np.lexsort((unlabelled, kinds))
    copies_before = np.empty(len(kinds), np.int64)
    copies_before[order] = np.arange(len(kinds)) - np.searchsorted(kinds[order], kinds[order])
    fresh = unlabelled & (copies_before == 0)
    if fresh.sum() <= n:
        free = np.flatnonzero(unlabelled)
        return free[np.argsort(copies_before[free], kind="stable")[:n]]
    among = np.flatnonzero(fresh | ~unlabelled)
    return among[choose(among)]
