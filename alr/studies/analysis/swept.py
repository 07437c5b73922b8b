"""Curves over a swept parameter of a sampler or a regressor."""

from collections.abc import Collection

import numpy as np

from alr.numerics.arrays import Floats
from alr.report.charts import Block, Panel, PanelGrid
from alr.report.document import Exhibit, Omitted, Plot, ReportColumn, ReportTable
from alr.report.wording import prose_list
from alr.stats.bootstrap import mean_ratio
from alr.studies.analysis.comparison import set_ratio
from alr.studies.analysis.gains import best, interval_if_any, interval_note
from alr.studies.analysis.levels import banded
from alr.studies.analysis.looks import regressor_styles, sampler_styles
from alr.studies.analysis.methods import Sweep, sweeps
from alr.studies.analysis.scores import Pairing, Scores, sets_note


def sweep_exhibits(
    scores: Scores,
    baseline: str,
    focus: Collection[str] = (),
    tag: str = "",
    samplers: Collection[str] | None = None,
    note: str = "",
) -> list[Exhibit]:
    """Return a figure and a table for each swept parameter. `baseline` is a sampler.

    A regressor's parameter gets a curve for each of `samplers`, by default all. `note` ends the
    notes of each exhibit.
    """
    exhibits, shown = [], [one for one in scores.samplers() if samplers is None or one in samplers]
    for sweep in sweeps(scores):
        name = f"{sweep.method}-{sweep.parameter}"
        title = f"RMSE against {sweep.parameter} of {sweep.method}"
        bodies: tuple[Plot | Omitted, ReportTable | Omitted]
        try:
            bodies = _bodies(scores, sweep, baseline, focus, shown, note)
        except Omitted as reason:
            bodies = reason, reason
        exhibits += [
            Exhibit(f"sweep-curve-{name}", title, bodies[0], tag=tag),
            Exhibit(f"sweep-{name}", f"{title}, in numbers", bodies[1], tag=tag, folded=True),
        ]
    return exhibits


def _bodies(
    scores: Scores,
    sweep: Sweep,
    baseline: str,
    focus: Collection[str],
    samplers: list[str],
    note: str,
) -> tuple[Plot, ReportTable]:
    names = list(sweep.names.values())
    if sweep.axis == "sampler":  # a curve for each regressor
        unit, styles = f"{baseline} with the same regressor", regressor_styles(scores)
        lines = {
            other: ([Pairing(name, other) for name in names], Pairing(baseline, other))
            for other in scores.regressors
        }
    else:  # one divisor for all, or the parameter's own effect would cancel
        divisor = Pairing(baseline, names[0])
        unit, styles = str(divisor), sampler_styles(scores)
        lines = {other: ([Pairing(other, name) for name in names], divisor) for other in samplers}
    curves, sets = _curves(scores, lines)
    x = np.array(list(sweep.names))
    notes = [
        sets_note(sets),
        scores.window_note(),
        f"Each set's RMSE AUC is divided by that of {unit}, so lower is better. A point is left "
        "out unless it has all these sets.",
        interval_note(scores),
        *filter(None, [note]),
    ]
    columns = [ReportColumn(sweep.parameter, x, "g")]
    for name, (values, low, high) in curves.items():
        interval = interval_if_any(low, high)
        columns.append(ReportColumn(name, values, ".3f", "", best(values, highest=False), interval))
    shown = [name for name in banded(curves, baseline, focus) if np.isfinite(curves[name][1]).any()]
    series = {name: (x, own[0]) for name, own in curves.items()}
    panel = Panel("", series, {name: (curves[name][1], curves[name][2]) for name in shown})
    label = f"RMSE AUC, as a ratio to\n{unit}"
    block = Block(f"{sweep.parameter} of {sweep.method}", label, [panel], True)
    key = [f"The bands show them for {prose_list(shown)}."] if shown else []
    return Plot(PanelGrid([block], styles).draw, notes + key), ReportTable(columns, notes)


def _curves(
    scores: Scores, lines: dict[str, tuple[list[Pairing], Pairing]]
) -> tuple[dict[str, Floats], list[str]]:
    """Return each line by (value and ends of its interval, point), and the data sets behind it."""
    ratios = {
        name: [[set_ratio(one, cell, divisor, "rmse") for one in scores.sets] for cell in cells]
        for name, (cells, divisor) in lines.items()
    }
    known = np.array(
        [[[bool(one.areas) for one in own] for own in line] for line in ratios.values()]
    )
    used = np.flatnonzero(known.any(axis=(0, 1)))
    curves = {}
    for name, line in ratios.items():
        means = [mean_ratio([own[index] for index in used]) for own in line]
        curve = np.array([(one.estimate, *one.interval) for one in means]).T
        if np.isfinite(curve[0]).sum() > 1:
            curves[name] = curve
    if not curves:
        raise Omitted(
            "Fewer than two of the parameter's values have results beside the baseline's."
        )
    return curves, [scores.set_names[index] for index in used]
