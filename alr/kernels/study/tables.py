"""The study's tables: errors beside the published ones, paired tests, and times."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from alr.kernels.study.results import PartResults, is_clear, lead_of, published, published_row
from alr.numerics.compiled import Floats
from alr.report.document import Omitted, ReportColumn, ReportTable, text_columns
from alr.report.layers import LEAST_REPEATS, too_few_repeats
from alr.report.provenance import time_table
from alr.report.wording import counted, prose_list, significant
from alr.stats.paired import Mean, mean_of

_GAP = (np.nan, np.nan)
_NO_RESULT = "the method was not run on that set, failed, or stops at fewer rows (most_rows)"


class _Row(NamedTuple):
    dataset: str
    source: str
    cells: dict[str, tuple[float, float]]  # a mean and a standard deviation, by column
    bold: Sequence[str] = ()


def error_table(part: PartResults, number: str = "", accuracy: bool = False) -> ReportTable:
    """Tabulate each set's test figures, above those of the published table of that `number`."""
    rows, titles = [], [*part.methods, "Constant"]
    for info in part.sets:
        name, errors = info["name"], part.samples(info["name"])
        constant = np.fmax.reduce(part.samples(name, "constant_error"))
        shown = np.vstack([errors, constant])
        means = map(mean_of, 100 - shown if accuracy and info["classes"] else shown)
        cells = {title: (one.mean, one.sd) for title, one in zip(titles, means, strict=True)}
        best = _unbeaten(dict(zip(part.methods, errors, strict=True)))
        rows.append(_Row(name, counted(errors.shape[1], "split"), cells, best))
        if theirs := published_row(number, info):
            rows.append(_Row(name, "published", theirs))
    numbers = [info["name"] for info in part.sets if not info["classes"]]
    notes = [
        "Figures are means over splits, with standard deviations in brackets.",
        "Bold marks the best and all that it does not beat (paired t test, one-sided, 5%). "
        f"That needs {LEAST_REPEATS} splits.",
        "Constant predicts the commonest class or the mean.",
    ]
    if 0 < len(numbers) < len(part.sets):
        notes.append(f"The figures for {prose_list(numbers)} are RMSE.")
    return ReportTable(_columns(rows, titles), notes + _reasons_for_gaps(rows, titles))


def published_table(number: str) -> ReportTable:
    """Tabulate a published table in full, with the sets and methods that were not run."""
    rows = [_Row(name, "published", cells) for name, cells in published(number).items()]
    names, _, *columns = _columns(rows, list(rows[0].cells))
    return ReportTable([names, *columns], _reasons_for_gaps(rows, list(rows[0].cells)))


def tests_table(part: PartResults) -> ReportTable:
    """Test the first method against each other one, split by split."""
    first, *others = part.methods
    samples = [part.samples(name) for name in part.names]
    if not others:
        raise Omitted("A paired test needs two methods.")
    if reason := too_few_repeats(max(errors.shape[1] for errors in samples)):
        raise Omitted(reason)
    columns, tallies = [ReportColumn("Data set", part.names)], []
    for position, other in enumerate(others, 1):
        leads = [lead_of(errors[0], errors[position]) for errors in samples]
        clear = [lead.repeats >= LEAST_REPEATS and is_clear(lead) for lead in leads]
        columns.append(ReportColumn(other, [_t(lead) for lead in leads], "+.2f", bold=clear))
        signs = [lead.mean > 0 for lead, counts in zip(leads, clear, strict=True) if counts]
        tallies.append(f"{sum(signs)}:{len(signs) - sum(signs)} against {other}")
    notes = [
        f"Above 0, {first} has the lower error. Bold passes the one-sided test at 5%.",
        f"In sets won and lost, {first} stands at {prose_list(tallies)}.",
        "Splits share rows, so the test overstates how sure a difference is.",
    ]
    if np.isnan([column.values for column in columns[1:]]).any():
        notes.append(f"A cell is empty where the two share fewer than {LEAST_REPEATS} splits.")
    return ReportTable(columns, notes)


def relative_time_table(part: PartResults) -> ReportTable:
    """Tabulate each criterion's time as a multiple of SM's, which carries between machines."""
    if "SM" not in part.methods or len(part.methods) < 2:
        raise Omitted("It needs SM and another criterion.")
    rows, others = [], [method for method in part.methods if method != "SM"]
    for info, medians in zip(part.sets, part.summary("fit_seconds"), strict=True):
        ours = dict(zip(part.methods, medians, strict=True))
        theirs = {method: mean for method, (mean, _) in published_row("6", info).items()}
        for source, seconds in (("measured", ours), ("published", theirs)):
            cells = {name: (value / seconds["SM"], np.nan) for name, value in seconds.items()}
            rows += [_Row(info["name"], source, cells)] if cells else []
    note = "Ours time the choice and the final fit. The source does not say what it timed."
    return ReportTable(_columns(rows, others, ".1f"), [note, *_reasons_for_gaps(rows, others)])


def seconds_table(part: PartResults) -> ReportTable:
    """Tabulate the median seconds of the final fit."""
    names = pd.Index(part.names, name="Data set")
    seconds = part.summary("fit_seconds")
    notes = [f"A cell is empty where {_NO_RESULT}."] if np.isnan(seconds).any() else []
    return time_table(pd.DataFrame(seconds, names, part.methods), notes)


def _reasons_for_gaps(rows: Sequence[_Row], titles: Sequence[str]) -> list[str]:
    reasons = dict.fromkeys(
        "A published cell is empty where the source has no figure for these settings."
        if row.source == "published"
        else f"A cell of ours is empty where {_NO_RESULT}."
        for row in rows
        if any(math.isnan(row.cells.get(title, _GAP)[0]) for title in titles)
    )
    return list(reasons)


def _columns(rows: Sequence[_Row], titles: Sequence[str], form: str = "") -> list[ReportColumn]:
    columns = text_columns(["Data set", "From"], [(row.dataset, row.source) for row in rows])
    for title in titles:
        means, spreads = zip(*(row.cells.get(title, _GAP) for row in rows), strict=True)
        remarks = [
            "" if math.isnan(spread) else f"{spread:.2f}" if mean >= 1 else _figure(spread)
            for mean, spread in zip(means, spreads, strict=True)
        ]
        bold = [title in row.bold for row in rows]
        columns.append(ReportColumn(title, means, form or _figure, bold=bold, remarks=remarks))
    return columns


def _figure(value: float) -> str:
    """Print two decimals, unless the target's unit is so large that they would hide digits."""
    if abs(value) >= 0.2 or value == round(value, 2):
        return f"{value:.2f}"
    return significant(value, 3 if value > 0.1 else 2)


def _t(lead: Mean) -> float:
    if lead.repeats < LEAST_REPEATS:
        return math.nan
    if lead.sd == 0:
        return math.copysign(math.inf, lead.mean) if lead.mean else 0.0
    return lead.mean / lead.sd * math.sqrt(lead.repeats)


def _unbeaten(errors: dict[str, Floats]) -> list[str]:
    """Return the best method, and those that were tested against it and not beaten."""
    best = list(errors.values())[np.nanargmin([mean_of(own).mean for own in errors.values()])]
    leads = {method: lead_of(best, own) for method, own in errors.items()}
    tested = {method: lead for method, lead in leads.items() if lead.repeats >= LEAST_REPEATS}
    return [method for method, lead in tested.items() if not (is_clear(lead) and lead.mean > 0)]
