"""The time that each sampler takes to choose its rows."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from alr.numerics.arrays import Floats
from alr.report.charts import DotPanel, Dots, Estimates
from alr.report.document import Omitted, Plot, ReportColumn, ReportTable
from alr.report.wording import significant
from alr.stats.curves import without_gaps
from alr.studies.analysis.looks import regressor_styles
from alr.studies.analysis.scores import Pairing, Scores, SetScores, sets_note

_METHOD = (
    "A time is the median over repeats of choosing for all budgets of one split, on the machine "
    "of the run. A step that samplers share counts for each of them."
)


def selection_time_table(scores: Scores, regressors: Sequence[str]) -> ReportTable:
    """Tabulate milliseconds for a split: the mean over the data sets, and on the slowest."""
    samplers, times = _milliseconds(scores, regressors)
    columns, digits = [ReportColumn("Sampler", samplers)], partial(significant, digits=3)
    for regressor, own in times.items():
        mean, most = without_gaps(np.ma.mean, own), np.fmax.reduce(own, axis=1)
        sets = np.isfinite(own).sum(axis=1)
        remarks = ["partial" * int(0 < count < len(scores.sets)) for count in sets]
        columns.append(ReportColumn("Mean", mean, digits, regressor, remarks=remarks))
        columns += [ReportColumn("Slowest set", most, digits, regressor)] * (len(scores.sets) > 1)
    partial_rows = ["A partial row lacks some sets."] * any(any(c.remarks or ()) for c in columns)
    return ReportTable(columns, [sets_note(scores.set_names), _METHOD, *partial_rows])


def time_plot(scores: Scores, regressors: Sequence[str]) -> Plot:
    """Plot the times on a logarithmic axis, with the range over the data sets."""
    samplers, times = _milliseconds(scores, regressors)
    series = {}
    for regressor, own in times.items():
        shown = np.where(own > 0, own, np.nan)
        mean, least, most = (without_gaps(f, shown) for f in (np.ma.mean, np.ma.min, np.ma.max))
        series[regressor] = Estimates(mean, (least, most))
    panel = DotPanel("", "Selection time for one split (ms)", series, log=True)
    key = "A marker is the mean over the sets that a sampler ran on, and a line spans them."
    chart = Dots("Sampler", samplers, [panel], regressor_styles(scores))
    return Plot(chart.draw, [key, _METHOD])


def _milliseconds(scores: Scores, regressors: Sequence[str]) -> tuple[list[str], dict[str, Floats]]:
    """Return the samplers, and for each regressor their times by (sampler, data set)."""
    ran = {cell.sampler for cell in scores.cells if cell.regressor in regressors}
    samplers = [name for name in scores.samplers() if name in ran]
    times = {
        regressor: np.array(
            [[_median(one, Pairing(name, regressor)) for one in scores.sets] for name in samplers]
        )
        for regressor in regressors
    }
    if not any(np.isfinite(own).any() for own in times.values()):
        raise Omitted("None of its cells has a result.")
    return samplers, times


def _median(own: SetScores, cell: Pairing) -> float:
    seconds = own.seconds[own.cells[cell]] if cell in own.cells else [np.nan]
    return 1000 * float(without_gaps(np.ma.median, seconds))
