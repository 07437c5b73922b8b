"""The time that each sampler takes to choose its rows."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from alr.numerics.arrays import Floats
from alr.report.charts import DotPanel, Dots, Estimates
from alr.report.document import Omitted, Plot, ReportColumn, ReportTable
from alr.report.provenance import shipped_keys
from alr.report.wording import significant
from alr.stats.curves import without_gaps
from alr.studies.analysis.gains import PARTIAL_NOTE, partial_remarks
from alr.studies.analysis.looks import regressor_styles
from alr.studies.analysis.scores import Pairing, Scores, SetScores, sets_note

_METHOD = (
    "A time is the median over repeats of choosing for all budgets of one split. A step that "
    "samplers share counts for each of them."
)


def select_seconds(own: SetScores, cell: Pairing) -> float:
    """Return the median time of choosing the rows of one split."""
    return _median_of(own.seconds, own, cell)


def fit_seconds(own: SetScores, cell: Pairing) -> float:
    """Return the median time of fitting and predicting at all budgets of one split."""
    return _median_of(own.fit_seconds, own, cell)


def shipped_times_note(scores: Scores) -> str:
    """Return a sentence on the times that were taken elsewhere, if there are any."""
    if not shipped_keys(scores.runs):
        return ""
    text = "Shipped times are of one repeat, on one thread of another machine"
    return f"{text}." if _all_shipped(scores) else f"{text}, so they compare only roughly."


def wall_clock_note(scores: Scores) -> str:
    """Return a sentence on the times that the run took itself, if there are any."""
    text = "Times are wall-clock, so a busy machine inflates this run's own."
    return "" if _all_shipped(scores) else text


def selection_time_table(scores: Scores, regressors: Sequence[str]) -> ReportTable:
    """Tabulate milliseconds for a split: the mean over the data sets, and on the slowest."""
    samplers, times = _milliseconds(scores, regressors)
    columns, digits = [ReportColumn("Sampler", samplers)], partial(significant, digits=3)
    for regressor, own in times.items():
        mean, most = without_gaps(np.ma.mean, own), np.fmax.reduce(own, axis=1)
        sets = np.isfinite(own).sum(axis=1)
        remarks = partial_remarks(sets, len(scores.sets))
        columns.append(ReportColumn("Mean", mean, digits, regressor, remarks=remarks))
        columns += [ReportColumn("Slowest set", most, digits, regressor)] * (len(scores.sets) > 1)
    partial_rows = [PARTIAL_NOTE] * any(any(c.remarks or ()) for c in columns)
    return ReportTable(columns, [sets_note(scores.set_names), *_notes(scores), *partial_rows])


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
    return Plot(chart.draw, [key, *_notes(scores)])


def _milliseconds(scores: Scores, regressors: Sequence[str]) -> tuple[list[str], dict[str, Floats]]:
    """Return the samplers, and for each regressor their times by (sampler, data set)."""
    ran = {cell.sampler for cell in scores.cells if cell.regressor in regressors}
    samplers = [name for name in scores.samplers() if name in ran]

    def by_set(cell: Pairing) -> list[float]:
        return [1000 * select_seconds(one, cell) for one in scores.sets]

    times = {
        regressor: np.array([by_set(Pairing(name, regressor)) for name in samplers])
        for regressor in regressors
    }
    if not any(np.isfinite(own).any() for own in times.values()):
        raise Omitted("None of its cells has a result.")
    return samplers, times


def _median_of(seconds: Floats, own: SetScores, cell: Pairing) -> float:
    """Return the median over the repeats that were timed, of which a shipped cell has one."""
    if cell not in own.cells:
        return np.nan
    return float(without_gaps(np.ma.median, seconds[own.cells[cell]]))


def _all_shipped(scores: Scores) -> bool:
    keys = shipped_keys(scores.runs)
    return all(cell["key"] in keys for run in scores.runs for cell in run.manifest["cells"])


def _notes(scores: Scores) -> list[str]:
    machine = shipped_times_note(scores) or "Times are from the machine of the run."
    return [*filter(None, [_METHOD, machine, wall_clock_note(scores)])]
