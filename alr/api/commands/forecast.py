"""The error to expect once the chosen rows are measured, by the models that `alr predict` fits."""

import numpy as np

from alr.api import defaults
from alr.api.accuracy.outlook import likely_factor
from alr.api.commands.trust import guessed_range, left_out
from alr.api.models.fitting import TableFit
from alr.data.sampling import at_most
from alr.numerics.arrays import Ints
from alr.progress import stage
from alr.tables.problem import Problem
from alr.tables.wording import aligned, listed, rough, some_counts

_MOST_ROWS = 500  # of those chosen, and of those whose intervals are looked at


@stage("Forecasting the error")
def forecast_lines(
    problem: Problem, fits: list[TableFit], chosen: Ints
) -> tuple[list[str], list[str]]:
    """Return what the models doubt or assume, and a table of the errors, if any can be told."""
    chosen, notes, told, factor = chosen[:_MOST_ROWS], [], {}, 0.0
    for fit in fits:
        if not len(rows := fit.unmeasured):
            continue
        sample = at_most(_MOST_ROWS, rows)
        prediction = fit.model.estimate(fit.query.rows(sample), defaults.INTERVAL_LEVEL)
        own = left_out(fit, problem) + guessed_range(fit, prediction)
        notes += own if len(problem.targets) == 1 else [f"{fit.target.name}: {x}" for x in own]
        is_new = ~fit.target.measured[chosen]
        errors, noise = fit.outlook(chosen[is_new])
        by_count = [errors[gained] for gained in np.cumsum([0, *is_new]) if gained < len(errors)]
        if len(by_count) > 1 and not np.isnan(noise):
            told[fit.target.name] = by_count, noise
            factor = max(factor, likely_factor(fit.n_conditions))
    if not told:
        return notes, []
    counts = [0, *some_counts(max(len(errors) for errors, _ in told.values()) - 1)]
    table = [["first rows", *map(str, counts), "noise"]]
    for name, (errors, noise) in told.items():
        cells = [rough(errors[count]) if count < len(errors) else "-" for count in counts]
        table.append([str(name), *cells, rough(noise)])
    lines = [
        f"The error (RMSE) to expect on the other rows, give or take a factor of {factor:g}, "
        "after measuring:",
        *aligned(table),
    ]
    if untold := [t.name for t in problem.targets if t.name not in told and not t.measured.all()]:
        lines.append(f"No forecast yet for {listed(untold)}.")
    return notes, lines
