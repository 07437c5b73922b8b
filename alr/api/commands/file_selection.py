"""What `alr select` does with a file that it has read."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from alr.api.choice import check_request, choose_rows, fully_measured, still_to_measure, weighs_rows
from alr.api.costs import budget_for
from alr.api.design_size import too_few_rows
from alr.api.selection import SAMPLER_TAKES_LIMITS, takes_limits_for_values
from alr.data.censoring import Range, has_scale
from alr.data.pool import Pool
from alr.data.seeds import Seeds
from alr.files import written_whole
from alr.numerics.arrays import Ints
from alr.samplers.base import Sampler
from alr.samplers.designs.budget import Budget
from alr.samplers.ivr import default_design
from alr.shell import command_line
from alr.tables.problem import Problem, check_range
from alr.tables.results import chosen_rows
from alr.tables.table import Column
from alr.tables.targets import Target
from alr.tables.wording import aligned, amount, counted, some_counts

_LEAST_LABELS_FOR_FORECAST = 5
_MOST_LABELS_FOR_FORECAST = 500
_MOST_ROWS_FOR_SPAN = 2_000  # its cost is cubic in the measured and chosen rows


class Request(NamedTuple):
    """The options of the command."""

    n: int | None
    sampler: Sampler
    seed: int
    plot: Path | None  # a file in which to draw the choice
    budget: float | None
    ranges: dict[str, Range]  # those that are stated, by target


def select_in_file(problem: Problem, request: Request) -> tuple[list[Column], list[str]]:
    """Return the chosen rows, and lines on what they cost and what they should give."""
    n, sampler, seed, plot, total, ranges = request
    targets, budget = problem.targets, None
    eligible = still_to_measure(targets, problem.available)
    n = check_request(n, sampler, len(targets), eligible, total is not None)
    stated = [ranges.get(str(target.name)) for target in targets]
    for target, ends in zip(targets, stated, strict=True):
        check_range(problem, target, Range.of(ends))
    if problem.costs and total is not None:
        costs = problem.costs.checked(problem.table, problem.rows, eligible)
        budget = budget_for(costs, total, eligible)
    unscaled = problem.X.copy() if plot else problem.X
    if foreseeable := _foreseeable(targets):
        from alr.api.commands import forecast, shared_fits  # slow, and no first round needs them

        fits = shared_fits.fit_targets(problem, foreseeable, ranges)
        pool = Pool(fits[0].pool.X, Seeds.of(seed), problem.encoder.indicators)
        shared_fits.leave_for_sampler(fits, pool)
    else:
        pool = problem.into_pool(Seeds.of(seed))
    chosen = choose_rows(pool, n, sampler, targets, eligible, budget, stated)
    labelled = np.flatnonzero(fully_measured(targets))
    if plot:
        from alr.api.plot import draw_choice  # Matplotlib is slow to import

        captions = problem.table.row_numbers[problem.rows[chosen]]
        with written_whole(plot) as draft:
            draw_choice(unscaled, problem.names, chosen, labelled, captions).savefig(draft)
    lines = [SAMPLER_TAKES_LIMITS] * takes_limits_for_values(sampler, targets)
    lines += too_few_rows(sampler, pool, labelled, chosen)
    if budget:
        lines += _spending(problem, budget, chosen, sampler)
    notes, errors = forecast.forecast_lines(problem, fits, chosen) if foreseeable else ([], [])
    return chosen_rows(problem, chosen), lines + notes + (errors or _span(pool, labelled, chosen))


def _foreseeable(targets: Sequence[Target]) -> list[Target]:
    """Return the targets whose error can be told, or none if that would take long for any."""
    if max(target.measured.sum() for target in targets) > _MOST_LABELS_FOR_FORECAST:
        return []
    enough = [target for target in targets if target.measured.sum() >= _LEAST_LABELS_FOR_FORECAST]
    return [one for one in enough if has_scale(one.y[one.measured], one.sides[one.measured])]


def _spending(problem: Problem, budget: Budget, chosen: Ints, sampler: Sampler) -> list[str]:
    unit = problem.costs and problem.costs.numbers.notation.unit
    lines = [
        f"Cost of {counted(len(chosen), 'row')}: {amount(budget.spent(chosen))} of a budget of "
        f"{amount(budget.total)}{f' ({unit})' if unit else ''}."
    ]
    if not weighs_rows(sampler):
        lines.append("This sampler does not prefer cheap rows. The default one does.")
    if problem.costs and (name := problem.costs.column.name) not in problem.encoder.sources:
        lines.append(f"Give alr predict {command_line(['--cost', name])} too: it is no feature.")
    return lines


def _span(pool: Pool, labelled: Ints, rows: Ints) -> list[str]:
    """Say in two aligned lines where further labels stop adding much, without reading any."""
    measured = len(labelled)
    if measured + len(rows) > _MOST_ROWS_FOR_SPAN:
        return []
    shares, counts = (
        default_design(pool).variance_removed(pool, labelled, rows),
        some_counts(len(rows)),
    )
    spanned = [f"{shares[count - 1]:.0%}" for count in counts]
    return [
        f"How much of the table's {'remaining ' if measured else ''}variety the first rows span. "
        "This is not accuracy:",
        *aligned([["first rows", *map(str, counts)], ["spanned", *spanned]]),
        "Only the features count in that. 'alr predict' gives the error, once rows are measured.",
    ]
