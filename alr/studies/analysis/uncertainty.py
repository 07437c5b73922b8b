"""How well a regressor's own uncertainty holds on the test rows."""

from collections.abc import Callable
from typing import Any

import numpy as np

from alr.report.document import Omitted, ReportColumn, ReportTable
from alr.stats.curves import summary_curve, without_gaps
from alr.studies.analysis.gains import PARTIAL_NOTE, partial_remarks
from alr.studies.analysis.scores import Lineup, Pairing, Scores, SetScores, sets_note


def coverage(own: SetScores, cell: Pairing) -> float:
    """Return the percentage of test labels inside the regressor's intervals."""
    return 100 * float(summary_curve(own.of(cell, "coverage")).mean())


def nlpd(own: SetScores, cell: Pairing) -> float:
    """Return the median over repeats of the negative log density, whose tail is heavy."""
    return float(without_gaps(np.ma.median, own.of(cell, "nlpd").mean(axis=1)))


#: Each measure's heading, format, summary over the data sets, and definition.
_COLUMNS: dict[Callable[[SetScores, Pairing], float], tuple[str, str, Callable[..., Any], str]] = {
    coverage: (
        "Coverage (%)",
        ".1f",
        np.ma.mean,
        "Coverage is the mean share of test labels inside the regressor's 90% intervals.",
    ),
    nlpd: (
        "NLPD",
        ".2f",
        np.ma.median,
        "NLPD is the negative log density of the test labels, in their standard deviations; "
        "lower is better. It has wild values, so it is a median over repeats and then over sets.",
    ),
}


def uncertainty_table(scores: Scores, lineup: Lineup) -> ReportTable:
    """Tabulate coverage and the negative log density, averaged over the budgets of the AUC."""
    columns, notes = [ReportColumn("Sampler", list(lineup))], []
    for measure, (title, form, summary, definition) in _COLUMNS.items():
        by_set = [[measure(own, cell) for cell in lineup.values()] for own in scores.sets]
        if not (sets := np.isfinite(by_set).sum(axis=0)).any():
            continue
        remarks = partial_remarks(sets, len(scores.sets))
        values = without_gaps(summary, by_set, axis=0)
        columns.append(ReportColumn(title, values, form, remarks=remarks))
        if measure is coverage and len(scores.sets) > 1:
            columns.append(ReportColumn("Lowest set", np.fmin.reduce(by_set), form))
        notes += [definition, *[PARTIAL_NOTE] * any(remarks)]
    if not notes:
        raise Omitted("The regressor gives no uncertainty, or the run does not measure it.")
    budgets = f"{scores.window_note()} Here each of those budgets counts equally."
    return ReportTable(columns, [sets_note(scores.set_names), budgets, *dict.fromkeys(notes)])
