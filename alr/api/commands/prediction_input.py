"""The files that `alr predict` reads: the measured one, and any whose rows are to be estimated."""

from collections.abc import Sequence
from pathlib import Path

from alr.progress import stage
from alr.tables.costs import is_named_like_a_cost
from alr.tables.new_rows import MissingFeaturesError, NewRows, read_new_rows
from alr.tables.options import TableOptions
from alr.tables.problem import Problem, read_problem


@stage("Reading")
def read_files(
    file: Path,
    targets: Sequence[str],
    options: TableOptions,
    cost: str | None,
    new: Path | None,
    new_sheet: str | None,
) -> tuple[Problem, NewRows | None]:
    """Read both. Rows that nobody will measure have no cost, so `new` may lack such a column."""
    measured = read_problem(file, targets, options, cost=cost, guesses_cost=True)
    if new is None:
        return measured, None
    try:
        return measured, read_new_rows(new, measured, options, new_sheet)
    except MissingFeaturesError as error:
        if cost or len(error.names) > 1 or error.names[0] not in _likely_costs(measured, options):
            raise
        (cost,) = error.names
    measured = read_problem(file, targets, options, cost=cost)
    measured.notes.append(
        f"  {cost} is taken for the cost, since {new.name} lacks it. If it is an input, add it "
        "there."
    )
    return measured, read_new_rows(new, measured, options, new_sheet)


def _likely_costs(measured: Problem, options: TableOptions) -> set[str]:
    """Name the features called a cost, of those that no option names, unless that is all."""
    asked_for = measured.table.named([*options.keep, *options.category, *options.order])
    unasked = set(measured.encoder.sources) - {column.name for column in asked_for}
    costs = set(filter(is_named_like_a_cost, unasked))
    return set() if costs == unasked else costs
