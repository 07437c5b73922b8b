"""Rows between and below the data that are not data: empty rows, remarks and summaries."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alr.numerics.arrays import Flags, Floats, Ints
from alr.tables.numbers import read_numbers
from alr.tables.table import Column, Table, distinct, matching, only_figures
from alr.tables.wording import folded

_TOTALS = (
    r"(grand )?totals?|sub-? ?total.*|.* total|sum|summe|gesamt|somme|totale|totaal|suma|"
    "合计|合計|总计|итого"
)
#: These are names too, as Max and Total RNA are, so the row's numbers must bear them out.
_STATISTICS: dict[str, Callable[[Floats], Any]] = {
    rf"{_TOTALS}|totals? .*": np.sum,
    r"mean|average|avg|mittelwert|moyenne|promedio|平均值?": np.mean,
    r"median": np.median,
    r"min(imum)?": np.min,
    r"max(imum)?": np.max,
    r"sd|std\.? ?(dev)?|stdev|standard deviation": lambda v: [v.std(), v.std(ddof=len(v) > 1)],
    r"count": len,
}
_LABEL = r"(?i)^\s*(%s)( values?| ?\(.*\))?[\s:.]*$"
_LABEL_COLUMNS = 3  # a summary's label stands this far left
_CHECKED_COLUMNS = 20
_ROUNDING = 0.05


def drop_rows_without_data(table: Table) -> None:
    """Drop empty rows quietly, and set remarks and labelled summaries aside."""
    filled = _filled_cells(table)
    if table.whole is not None:  # a row of units has been set aside
        table.whole.keep_rows(~np.isin(table.whole.row_numbers, table.row_numbers[filled == 0]))
    table.keep_rows(filled > 0)
    table.set_aside(_remarks(table, filled[filled > 0] == 1), "only one cell")
    set_summaries_aside(table)


def _filled_cells(table: Table) -> Ints:
    """How many cells of each row hold something: 0, 1, or 2 for more."""
    filled = np.zeros(len(table), np.int64)
    for column in table.columns:
        undecided = filled < 2  # after two columns, hardly any row of a large table
        if not undecided.any():
            break
        rows = slice(None) if undecided.all() else undecided
        text = column.rows(rows).text
        text = text if only_figures(text) else pc.utf8_trim_whitespace(text)
        filled[rows] += pc.binary_length(text).to_numpy() > 0
    return filled


def _remarks(table: Table, lone: Flags) -> Flags:
    """The rows whose only cell is no number, and no category that another row has too."""
    remarks = np.zeros(len(table), bool)
    if len(table.columns) < 3 or not 0 < 2 * lone.sum() <= len(table):
        return remarks
    for column in table.columns:
        cells = column.rows(lone)
        worded = read_numbers(cells).bad & matching(cells.text, r"\pL")
        if worded.any():
            codes = distinct(column.text)[1]
            remarks[lone] |= worded & (np.bincount(codes)[codes[lone]] == 1)
    return remarks


def set_summaries_aside(table: Table) -> None:
    """Set aside the rows that are named as totals or statistics, if their numbers bear that out.

    A total may stand anywhere, and be that of all the rows or of those since the last such name.
    Other statistics stand only in the block that ends the table.
    """
    labels = {j: label for c in table.columns[:_LABEL_COLUMNS] for j, label in _labels(c).items()}
    if not labels:
        return
    values = np.array([read_numbers(c).values for c in table.columns[:_CHECKED_COLUMNS]])
    data = ~np.isin(np.arange(len(table)), list(labels))
    of_all = cache(lambda name: _statistics(name, values[:, data]))
    claims, summaries = np.zeros((2, len(table)), bool)
    start, end = 0, len(table) - data[::-1].argmax()
    for position, label in sorted(labels.items()):
        name = next(name for name in _STATISTICS if re.match(_LABEL % name, label))
        claims[position] = position >= end or re.match(_LABEL % _TOTALS, label) is not None
        if claims[position]:
            expected = _statistics(name, values[:, start:position])
            if not label.endswith(" total") or label == "grand total":  # else that of a group
                expected = np.c_[expected, of_all(name)]
            row = values[:, [position]]
            agrees = np.isclose(row, expected, rtol=_ROUNDING, atol=0).any(axis=1)
            summaries[position] = 2 * agrees.sum() >= np.count_nonzero(~np.isnan(row))
        start = position + 1
    table.note_rows("read as data", claims & ~summaries, "named as a summary, which it is not")
    table.set_aside(summaries, "totals or statistics")


def _labels(column: Column) -> dict[int, str]:
    """The cells that could label a summary, by position."""
    if column.is_numeric or pa.types.is_nested(column.cells.type) or only_figures(column.text):
        return {}
    labelled = matching(column.text, _LABEL % "|".join(_STATISTICS))
    labels = [folded(text) for text in column.rows(labelled).text.to_pylist()]
    uses = Counter(labels)
    return {
        position: label
        for position, label in zip(np.flatnonzero(labelled).tolist(), labels, strict=True)
        if uses[label] == 1 or label.startswith("sub")  # or a category: total beside dissolved
    }


def _statistics(name: str, columns: Floats) -> Floats:
    """Compute a statistic, which may have two definitions, for each column that has numbers."""
    found = np.full((len(columns), 2), np.nan)
    for index, values in enumerate(columns):
        if len(known := values[~np.isnan(values)]):
            found[index] = _STATISTICS[name](known)
    return found
