"""The angle between the fitted and the whole-pool hyperplane, and how well it tracks RMSE."""

import numpy as np

from alr.numerics.arrays import Floats
from alr.report.charts import Block, Panel, PanelGrid
from alr.report.document import Omitted, Plot, ReportColumn, ReportTable
from alr.report.wording import prose_list
from alr.stats.curves import auc, finished, without_gaps
from alr.stats.ranks import spearman
from alr.studies.analysis.gains import PARTIAL_NOTE, best, partial_remarks
from alr.studies.analysis.looks import sampler_styles
from alr.studies.analysis.scores import Lineup, Scores, sets_note

_DEFINITION = (
    "The angle is between the hyperplanes fitted on the chosen rows and on the whole pool, with "
    "the target standardised. Means are over repeats and the budgets of the AUC."
)
#: Fewer points than this have no rank correlation worth printing.
_FEWEST = 3


def angle_table(scores: Scores, lineup: Lineup) -> ReportTable:
    """Tabulate each sampler's mean angle, and its rank correlation with RMSE across repeats."""
    measured = _measure(scores, lineup)
    values = np.ma.masked_invalid(np.array(list(measured.values())))
    angles, _, correlations = values.mean(axis=0).filled(np.nan).T
    sets = values[:, :, 0].count(axis=0)
    remarks = partial_remarks(sets, len(measured))
    bold = best(np.where(sets == len(measured), angles, np.nan), highest=False)
    columns = [
        ReportColumn("Sampler", list(lineup)),
        ReportColumn("Mean angle (degrees)", angles, ".1f", bold=bold, remarks=remarks),
        ReportColumn("Correlation with RMSE", correlations, ".2f"),
    ]
    notes = [
        sets_note(list(measured)),
        _DEFINITION,
        "The correlation is Spearman's, across the repeats of one sampler, set and budget.",
        *_across_samplers_note(measured),
    ]
    return ReportTable(columns, notes + [PARTIAL_NOTE] * any(remarks))


def angle_plot(scores: Scores, lineup: Lineup) -> Plot:
    """Plot the samplers' mean RMSE against their mean angle, on each data set."""
    measured, panels = _measure(scores, lineup), []
    for name, values in measured.items():
        series = {
            sampler: (row[:1], row[1:2])
            for sampler, row in zip(lineup, values, strict=True)
            if np.isfinite(row[0])
        }
        correlation = _across_samplers(values)
        title = name if np.isnan(correlation) else f"{name} ({correlation:.2f})"
        panels.append(Panel(title, series))
    block = Block("Mean angle (degrees)", "Mean RMSE", panels)
    notes = [_DEFINITION, *_across_samplers_note(measured)]
    notes += ["Each set's own stands after its name."] * (len(notes) > 1)
    return Plot(PanelGrid([block], sampler_styles(scores), lines=False).draw, notes)


def _measure(scores: Scores, lineup: Lineup) -> dict[str, Floats]:
    """Return by data set and sampler the mean angle, the mean RMSE and their correlation."""
    measured = {}
    for own in scores.sets:
        rows = np.full((len(lineup), 3), np.nan)
        span = auc(np.ones(len(own.window)), own.window)
        for row, cell in zip(rows, lineup.values(), strict=True):
            both = np.array([own.of(cell, "angle"), own.of(cell, "rmse")])
            both = both[:, finished(both).all(axis=0)]
            if both.size:
                row[:2] = auc(both.mean(axis=1), own.window) / span
            if both.shape[1] >= _FEWEST:
                row[2] = without_gaps(np.ma.mean, spearman(both[0], both[1], axis=0))
        if np.isfinite(rows).any():
            measured[own.name] = rows
    if not measured:
        raise Omitted("Only ridge has a hyperplane, and the run has no results with it.")
    return measured


def _across_samplers(values: Floats) -> float:
    known = values[np.isfinite(values[:, 0])]
    return float(spearman(known[:, 0], known[:, 1])) if len(known) >= _FEWEST else np.nan


def _across_samplers_note(measured: dict[str, Floats]) -> list[str]:
    correlations = {name: _across_samplers(values) for name, values in measured.items()}
    if np.isnan(mean := without_gaps(np.ma.mean, list(correlations.values()))):
        return []
    lacking = [name for name, value in correlations.items() if np.isnan(value)]
    scope = f", without {prose_list(lacking)}" if lacking else ""
    return [
        "Across samplers, Spearman's correlation of mean angle with mean RMSE averages "
        f"{mean:.2f}{scope}."
    ]
