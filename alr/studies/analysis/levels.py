"""Exhibits of the scores themselves, which need no baseline."""

from collections.abc import Sequence

import numpy as np

from alr.report.charts import Block, Panel, PanelGrid
from alr.report.document import Omitted, Plot, ReportColumn, ReportTable
from alr.report.style import Style
from alr.report.wording import significant
from alr.stats.curves import auc, finished, summary_curve
from alr.studies.analysis.gains import best
from alr.studies.analysis.looks import sampler_styles
from alr.studies.analysis.scores import HIGHER_IS_BETTER, MAIN_METRICS, TITLES, Lineup, Scores

_NO_RESULTS = "None of its cells has a result."


def curve_plot(
    scores: Scores,
    lineup: Lineup,
    metrics: Sequence[str] = MAIN_METRICS,
    styles: dict[str, Style] | None = None,
) -> Plot:
    """Plot mean curves against the budget, with a panel for each metric and data set.

    `styles` is for names in the lineup that are not samplers.
    """
    blocks = []
    for metric in metrics:
        panels = []
        for own in scores.sets:
            curves = {name: own.of(cell, metric, own.budgets) for name, cell in lineup.items()}
            means = {name: summary_curve(curve) for name, curve in curves.items()}
            x = np.array(own.budgets, float)
            if series := {name: (x, y) for name, y in means.items() if np.isfinite(y).all()}:
                panels.append(Panel(own.name, series))
        if panels:
            log_y = metric not in HIGHER_IS_BETTER
            blocks.append(Block("Labels", f"Mean {TITLES[metric]}", panels, True, log_y))
    if not blocks:
        raise Omitted(_NO_RESULTS)
    whole = all(own.done(cell).all() for own in scores.sets for cell in lineup.values())
    notes = ["Each point is a mean over repeats. Axes that span a wide range are logarithmic."]
    notes += [] if whole else ["Some curves are missing or rest on fewer repeats: see the gaps."]
    return Plot(PanelGrid(blocks, sampler_styles(scores) | (styles or {})).draw, notes)


def auc_table(scores: Scores, lineup: Lineup, metrics: Sequence[str]) -> ReportTable:
    """Tabulate the AUC of each sampler's mean curve on each data set."""
    columns = [ReportColumn("Sampler", list(lineup))]
    for metric in metrics:
        for own in scores.sets:
            curves = [own.of(cell, metric) for cell in lineup.values()]
            areas = auc([summary_curve(one) for one in curves], own.window)
            counts = np.array([finished(one).sum() for one in curves])
            remarks = [f"n = {count}" * int(0 < count < counts.max()) for count in counts]
            whole = np.where(counts == counts.max(), areas, np.nan)
            bold = best(whole, highest=metric in HIGHER_IS_BETTER)
            column = ReportColumn(own.name, areas, significant, TITLES[metric], bold, None, remarks)
            columns.append(column)
    if all(np.isnan(column.values).all() for column in columns[1:]):
        raise Omitted(_NO_RESULTS)
    notes = [scores.window_note()]
    if any(any(column.remarks or ()) for column in columns):
        notes.append("n counts the repeats of a cell that has fewer than the others.")
    return ReportTable(columns, notes)
