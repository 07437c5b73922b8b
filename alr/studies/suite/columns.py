"""Columns that sum up an array by (row, data set), with intervals across the data sets."""

from collections.abc import Sequence

import numpy as np

from alr.numerics.arrays import Flags, Floats
from alr.report.document import ReportColumn, ReportTable
from alr.report.wording import significant
from alr.stats.bootstrap import (
    CONFIDENCE_LEVEL,
    FEWEST_FOR_INTERVAL,
    mean_interval,
    mean_ratio_interval,
)
from alr.stats.curves import improvement, without_gaps
from alr.stats.median import median_with_interval
from alr.studies.analysis.gains import interval_if_any
from alr.studies.analysis.scores import Pairing
from alr.studies.suite.measures import ratio_interval
from alr.studies.suite.standings import Standings

Match = tuple[Pairing, Pairing]


def name_column(
    board: Standings, pairs: Sequence[Pairing], title: str = "Pair", regressor: str | None = None
) -> ReportColumn:
    """Return the pairs' names, with their remarks. One is for not having `regressor`, if given."""
    bold = [cell in board.own for cell in pairs]
    facts = [
        _joined("other regressor" * (regressor not in (None, cell.regressor)), board.flaw(cell))
        for cell in pairs
    ]
    remarks = [_joined("yours" * own, words) for own, words in zip(bold, facts, strict=True)]
    return ReportColumn(title, [*map(str, pairs)], bold=bold, remarks=remarks, latex_remarks=facts)


def mean_column(
    title: str,
    values: Floats,
    group: str = "",
    within: tuple[float, float] = (-np.inf, np.inf),
) -> ReportColumn:
    """Return each row's mean, with an interval that stays `within` what is possible."""
    ends = np.clip(np.array([*map(mean_interval, values)]).reshape(-1, 2), *within)
    means = without_gaps(np.ma.mean, values)
    return ReportColumn(title, means, ".1f", group, interval=interval_if_any(*ends.T))


def median_column(title: str, values: Floats, digits: int, group: str = "") -> ReportColumn:
    """Return each row's median. An infinite one is printed as "never"."""

    def text(value: float) -> str:
        return "never" if np.isinf(value) else f"{value:.{digits}f}"

    median, low, high = np.array([*map(median_with_interval, values)]).reshape(-1, 3).T
    return ReportColumn(title, median, text, group, interval=interval_if_any(low, high))


def gain_column(
    title: str, board: Standings, matches: Sequence[Match], group: str = "", alone: bool = True
) -> ReportColumn:
    """Return by how many percent the first of each match has a lower RMSE than the second.

    One data set has an interval over its repeats, if it is `alone` in its table.
    """
    ratios, _ = board.duels(matches)
    ends = np.array([*map(mean_ratio_interval, ratios)]).reshape(-1, 2)
    if len(board.sets) == 1 and alone:
        for row in np.flatnonzero(np.isfinite(ratios[:, 0])).tolist():
            ends[row] = ratio_interval(board.sets[0], *matches[row])
    high, low = improvement(ends.T)
    gains = improvement(without_gaps(np.ma.mean, ratios))
    return ReportColumn(title, gains, ".1f", group, interval=interval_if_any(low, high))


def worst_columns(board: Standings, ratios: Floats, group: str = "") -> list[ReportColumn]:
    """Return each row's lowest gain and the data set that has it, if there are several."""
    if len(board.sets) < 2 or np.isnan(ratios).all():
        return []
    worst = np.nan_to_num(ratios, nan=-np.inf).argmax(axis=1)
    gains = improvement(ratios[np.arange(len(ratios)), worst])
    names = [board.sets[j].name * (not np.isnan(x)) for j, x in zip(worst, gains, strict=True)]
    return [ReportColumn("Worst set", gains, ".1f", group, remarks=names)]


def count_column(title: str, flags: Flags, known: Floats, group: str = "") -> ReportColumn:
    """Return on how many data sets something holds, in the rows with a `known` value."""
    counts = np.where(np.isnan(known).all(axis=1), np.nan, flags.sum(axis=1))
    return ReportColumn(title, counts, ".0f", group)


def seconds_column(title: str, seconds: Floats, group: str = "") -> ReportColumn:
    """Return times to two digits, and to no less than a millisecond."""

    def text(value: float) -> str:
        return f"{value:.3f}" if value < 0.1 else significant(value, digits=2)

    return ReportColumn(title, seconds, text, group)


def table_of(columns: Sequence[ReportColumn], notes: Sequence[str]) -> ReportTable:
    """Return a table of the columns that hold anything."""
    kept = [one for one in columns if one.format is None or not np.isnan(one.values).all()]
    return ReportTable(kept, [note for note in notes if note])


def interval_note(board: Standings) -> str:
    """Return a sentence on what the intervals mean, or on why there are none."""
    if len(board.sets) >= FEWEST_FOR_INTERVAL:
        return f"Intervals are {CONFIDENCE_LEVEL:.0%}, across data sets."
    if len(board.sets) == 1 and len(board.scores.repeats) >= FEWEST_FOR_INTERVAL:
        return f"A gain's interval is {CONFIDENCE_LEVEL:.0%}, over the repeats of this one set."
    return f"Intervals across data sets need at least {FEWEST_FOR_INTERVAL} sets."


def _joined(*words: str) -> str:
    return ", ".join(filter(None, words))
