"""From a sampler, the targets' labels and any budget to the chosen rows."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import TypeGuard

import numpy as np

from alr.data.censoring import Range
from alr.data.pool import Labels, Pool
from alr.data.validation import check_count
from alr.errors import InputError
from alr.numerics.arrays import Flags, Floats, Ints
from alr.progress import stage
from alr.samplers.adaptor import check_choice
from alr.samplers.base import Sampler
from alr.samplers.designs.budget import Budget
from alr.samplers.designs.joint import Aim, choose_jointly, merged
from alr.samplers.designs.sampler import DesignSampler
from alr.samplers.distinct import without_repeats
from alr.tables.targets import Target


def fully_measured(targets: Sequence[Target]) -> Flags:
    """Mark the rows that have the label of every target."""
    return np.logical_and.reduce([target.measured for target in targets])


def still_to_measure(targets: Sequence[Target], candidates: Flags) -> Flags:
    """Mark the candidates that lack the label of any target."""
    return candidates & ~fully_measured(targets)


def check_request(
    n: int | None, sampler: Sampler, targets: int, eligible: Flags, capped: bool
) -> int:
    """Refuse what cannot be chosen, and return the most rows. With a budget, `n` is a cap."""
    if targets > 1 and sampler.uses_labels and not weighs_rows(sampler):
        raise InputError(
            f"This sampler goes by the labels of one target, but there are {targets}. Give it one, "
            "or use the default sampler."
        )
    count = int(eligible.sum())
    if capped:
        if not count:
            raise InputError("No row is left to choose from.")
        return count if n is None else min(check_count("n", n), count)
    if (n := check_count("n", n)) > count:
        raise InputError(f"Cannot choose {n} rows: only {count} are left to choose from.")
    return n


def weighs_rows(sampler: Sampler) -> TypeGuard[DesignSampler]:
    """Tell whether a sampler goes by a design. A user's subclass may choose in its own way."""
    return isinstance(sampler, DesignSampler) and type(sampler).choose.__module__.startswith("alr.")


@stage("Choosing rows")
def choose_rows(
    pool: Pool,
    n: int,
    sampler: Sampler,
    targets: Sequence[Target],
    eligible: Flags,
    budget: Budget | None = None,
    ranges: Sequence[Range | None] = (),
) -> Ints:
    """Do `select` on standardised rows, for a request that has passed `check_request`."""
    ranges = ranges or [None] * len(targets)
    if weighs_rows(sampler) and (budget or len(targets) > 1):
        each = zip(targets, ranges, strict=True)
        aims = merged(
            [
                Aim(sampler.design(pool, Labels.of(t.y, t.sides, ends)), t.measured)
                for t, ends in each
            ]
        )
        if budget or len(aims) > 1:
            return choose_jointly(pool, aims, n, eligible, budget or Budget(np.zeros(len(pool)), 0))
    y, sides = np.where(fully_measured(targets), targets[0].y, np.nan), targets[0].sides
    labelled = np.flatnonzero(~np.isnan(y))
    offered = eligible & budget.affordable([]) if budget else eligible

    @cache
    def choose(n: int) -> Ints:
        ask = partial(_ask, sampler, pool, y, sides, ranges[0])
        if weighs_rows(sampler) and sampler.avoids_repeats:
            return ask(n, offered)
        return without_repeats(ask, pool.X, n, labelled, offered)

    if not budget:
        return choose(n)
    return _as_many_as_fit(choose, min(n, budget.most_rows(np.flatnonzero(offered))), budget)


def _as_many_as_fit(choose: Callable[[int], Ints], most: int, budget: Budget) -> Ints:
    """Return a choice that the budget buys, while that of one more row costs too much."""
    fitting = 1
    while 2 * fitting <= most and budget.left(choose(2 * fitting)) >= 0:
        fitting *= 2
    counts = range(fitting + 1, min(2 * fitting, most) + 1)
    return choose(fitting + bisect_left(counts, True, key=lambda n: budget.left(choose(n)) < 0))


def _ask(
    sampler: Sampler,
    pool: Pool,
    y: Floats,
    sides: Ints,
    ends: Range | None,
    n: int,
    eligible: Flags,
) -> Ints:
    """Have the sampler choose among the `eligible` rows. If it cannot, hide the others from it."""
    shown = np.flatnonzero(eligible | ~np.isnan(y))
    if len(shown) < len(pool) and sampler.honours_eligible:
        shown, pool = np.arange(len(pool)), pool.restricted_to(eligible)
    elif len(shown) < len(pool):
        pool, y, sides = Pool(pool.X[shown], pool.seeds, pool.indicators), y[shown], sides[shown]
    labels = Labels.of(y, sides, ends)
    rows = shown[check_choice(sampler.ask(pool, n, labels), n, len(pool), labels.rows)]
    if len(others := rows[~eligible[rows]]):
        raise InputError(
            f"The sampler returned row {others[0]}, which is not among the candidates."
        )
    return rows
