"""Improvements at single budgets, which an AUC hides."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from alr.report.document import Omitted, ReportColumn, ReportTable
from alr.report.wording import counted, prose_list, spans
from alr.studies.analysis.comparison import Comparison, compare
from alr.studies.analysis.gains import gain_column, interval_if_any, interval_note
from alr.studies.analysis.scores import Lineup, Pairing, Scores, sets_note

#: The most budgets that a table has as its columns, and as its rows.
MOST_COLUMNS, MOST_BUDGETS = 7, 60


def all_budgets(scores: Scores) -> list[int]:
    """Return the budgets that any data set has."""
    return sorted({budget for one in scores.sets for budget in one.budgets})


def spread_out(budgets: Sequence[int], most: int) -> list[int]:
    """Return at most so many budgets: the first, the last, and round ones spread between them.

    >>> spread_out([*range(5, 21), 50, 100, 200], 7)
    [5, 10, 15, 20, 50, 100, 200]
    """
    kept = list(budgets)

    def worth(index: int) -> float:
        roundness = 1 + sum(kept[index] % step == 0 for step in (5, 5, 10, 50, 100))
        return roundness * (kept[index + 1] / kept[index - 1] - 1)

    # Thinning evenly first keeps the search below short for thousands of budgets.
    kept = [*kept[: -1 : 1 + len(kept) // 1000], kept[-1]]
    while len(kept) > most:
        del kept[min(range(1, len(kept) - 1), key=worth)]
    return kept


def budget_table(
    scores: Scores, lineup: Lineup, baseline: Pairing, across_sets: bool = False
) -> ReportTable:
    """Tabulate each sampler's improvement in RMSE, with a column for each of a few budgets."""
    found, notes = _by_budget(scores, lineup, baseline, MOST_COLUMNS, across_sets)
    names = list(next(iter(found.values())).ratios)
    differ = len({tuple(one.sets) for one in found.values()}) > 1
    columns = [ReportColumn("Sampler", names)]
    for budget, one in found.items():
        group = counted(len(one.sets), "data set") * differ
        column = gain_column(counted(budget, "label"), one, names, group, across_sets)
        columns.append(replace(column, format=".1f"))
    return ReportTable(columns, notes)


def every_budget_table(scores: Scores, lineup: Lineup, baseline: Pairing) -> ReportTable:
    """Tabulate the same with a row for each budget."""
    found, notes = _by_budget(scores, lineup, baseline, MOST_BUDGETS, across_sets=False)
    columns = [
        ReportColumn("Labels", list(found), "d"),
        ReportColumn("Data sets", [len(one.sets) for one in found.values()], "d"),
    ]
    for name in next(iter(found.values())).ratios:
        values, low, high = np.array([one.gain(name) for one in found.values()]).T
        remarks = ["partial" * one.is_partial(name) for one in found.values()]
        interval = interval_if_any(low, high)
        columns.append(ReportColumn(name, values, ".1f", interval=interval, remarks=remarks))
    return ReportTable(columns, notes)


def _by_budget(
    scores: Scores, lineup: Lineup, baseline: Pairing, most: int, across_sets: bool
) -> tuple[dict[int, Comparison], list[str]]:
    if len(budgets := all_budgets(scores)) < 2:
        raise Omitted("The run has one budget.")
    found = {
        budget: compare(scores, lineup, baseline, "rmse", budget=budget)
        for budget in spread_out(budgets, most)
    }
    notes = list(dict.fromkeys(note for one in found.values() for note in one.notes))
    if not (found := {budget: one for budget, one in found.items() if one.sets}):
        raise Omitted(" ".join(notes) or "The run has nothing to compare.")
    used = [own for own in scores.sets if any(own.name in one.sets for one in found.values())]
    stops: dict[int, list[str]] = {}
    for own in used:
        stops.setdefault(own.budgets[-1], []).append(own.name)
    if early := sorted(stops.items())[:-1]:
        listed = "; ".join(f"{prose_list(names)} at {budget}" for budget, names in early)
        notes.append(f"A budget averages the sets that reach it. These stop early: {listed}.")
    if len(budgets) > most:
        notes.append(f"The run's budgets are {spans(budgets)}.")
    intervals = interval_note(scores, across_sets)
    return found, [sets_note([own.name for own in used]), intervals, *notes]
