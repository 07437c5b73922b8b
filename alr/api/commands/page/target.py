"""The page's sections on one target."""

from functools import partial
from typing import Any

import numpy as np

from alr.api.accuracy.estimates import Estimate
from alr.api.accuracy.importance import NEGLIGIBLE, Importance
from alr.api.commands.page import figures
from alr.api.commands.page.curves import Dependence, learning_curve
from alr.api.commands.page.rows import format_for, naming_columns
from alr.api.models.fitting import TableFit
from alr.numerics.arrays import Flags
from alr.report.document import Exhibit, Plot, ReportColumn, ReportTable
from alr.tables.problem import Problem

_SUSPECT = 3.0  # times the typical miss of the other rows
_MOST_LISTED = 12
_MOST_CURVES = 6


def accuracy(fit: TableFit, result: Estimate) -> list[Any]:
    """Show the measurements against their estimates, and how the error falls."""
    labels = fit.believed
    used = labels.measured[fit.target.measured]
    y, sides = labels.y[labels.measured], labels.sides[labels.measured]
    held_out, suspect = fit.held_out.values[used], _suspects(fit, result)[used]
    notes = ["The nearer the points lie to the line, the better."]
    notes += ["Ringed points are suspect."] * bool(suspect.any())
    notes += ["A triangle is a limit, and points to the true value."] * bool(sides.any())
    notes += ["Measurements that the model leaves out are not shown."] * (not used.all())
    scatter = Plot(partial(figures.measured_against_estimated, y, sides, held_out, suspect), notes)
    curve = Plot(
        partial(figures.learning, learning_curve(fit.model), len(y), result),
        [
            "The solid curve comes from fitting on some of the measurements, and testing on the "
            "others. Chosen rows are often harder to estimate than the rest."
        ],
    )
    return [
        Exhibit("estimates", "Measured against estimated", scatter),
        Exhibit("learning", "The error, by the number of measurements", curve),
    ]


def inputs(fit: TableFit, importance: Importance) -> list[Any]:
    """Rank the inputs, and trace those that clearly matter."""
    if not importance.is_telling:
        return [importance.why_none]
    names = importance.columns[:_MOST_LISTED]
    effects, low, high = (part[:_MOST_LISTED] for part in importance[1:4])
    unclear = np.where(high < NEGLIGIBLE * effects[0], "hardly", "not shown yet")
    columns = [
        ReportColumn("Input", names),
        ReportColumn("Effect", effects, format_for(effects[0]), interval=(low, high)),
        ReportColumn("Matters", np.where(low > 0, "clearly", unclear)),
    ]
    notes = [
        f"The effect is how far the estimate of {fit.target.name} typically moves as that input "
        "alone varies, with a 95% interval. Inputs that vary together can stand in for each other."
    ]
    if others := len(importance.columns) - len(names):
        notes.append(f"Inputs with a smaller effect: {others}.")
    traced = (Dependence.of(fit.model, name) for name in importance.clear[:_MOST_CURVES])
    curves = [curve for curve in traced if curve is not None]
    span = np.array([end(curve.estimates) for curve in curves for end in (np.min, np.max)])
    items = [Exhibit("inputs", "The inputs, by their effect", ReportTable(columns, notes))]
    for curve in curves:
        title = f"{fit.target.name} by {curve.feature.name}"
        body = (
            _by_level(curve) if curve.feature.levels else Plot(partial(figures.effect, curve, span))
        )
        items.append(Exhibit("effect", title, body))
    return items


def suspects(fit: TableFit, result: Estimate, measured: Problem, id_: str | None) -> list[Any]:
    """List the measurements that the others contradict."""
    found = np.flatnonzero(_suspects(fit, result))
    if not len(found):
        return ["No measurement is far from what the others predict."]
    found = found[np.argsort(-np.abs(result.misses[found]), kind="stable")][:_MOST_LISTED]
    rows = np.flatnonzero(fit.target.measured)[found]
    cells = measured.column_of(fit.target).rows(measured.rows[rows])
    columns = [
        *naming_columns(measured, rows, id_),
        ReportColumn("Measured", cells.text.to_pylist()),
        ReportColumn("Expected", fit.held_out.values[found], format_for(result.expected_error)),
        ReportColumn("Used", np.where(np.isin(rows, result.discounted), "no", "yes")),
    ]
    table = ReportTable(columns, ["Check each for a typo. If it is right, measure it again."])
    return [Exhibit("suspects", "Far from what the other measurements predict", table)]


def _by_level(curve: Dependence) -> ReportTable:
    feature, values, estimates = curve
    columns = [
        ReportColumn(feature.name, [feature.levels[int(level)] for level in values]),
        ReportColumn("Average estimate", estimates, format_for(np.ptp(estimates) / 2)),
    ]
    is_cut = len(feature.levels) > len(values)
    return ReportTable(columns, ["Only the categories that stand out most are shown."] * is_cut)


def _suspects(fit: TableFit, result: Estimate) -> Flags:
    """Mark, among the labels, those that were left out or are missed far more than the others."""
    left_out = np.isin(np.flatnonzero(fit.target.measured), result.discounted)
    squares = np.where(left_out, 0, result.misses**2)
    others = (squares.sum() - squares) / max(np.sum(~left_out) - 1, 1)
    return left_out | (squares > _SUSPECT**2 * others)
