"""Rows between and below the data that are not data: empty rows, remarks and totals."""

import re
from collections import Counter

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from alr.data.tables.numbers import looks_numeric, means_no_value
from alr.data.tables.table import Table, matching, only_figures
from alr.data.tables.wording import folded, listed

_TOTALS = r"(grand )?totals?|sub-? ?total.*|.* total"  # the last is how Excel labels subtotals
_STATISTICS = (
    r"totals? .*|sum|summe|gesamt|somme|totale|totaal|suma|合计|合計|总计|итого|"
    r"mean|average|avg|median|min(imum)?|max(imum)?|sd|std\.? ?(dev)?|stdev|standard deviation|"
    "count|mittelwert|moyenne|promedio|平均值?"
)
_LABEL = r"(?i)^\s*({})( values?| ?\(.*\))?[\s:.]*$"
_LABEL_COLUMNS = 3  # a summary's label stands this far left
_SHORTEST_CHECKED_SUM = 4


def drop_rows_without_data(table: Table) -> None:
    """Drop empty rows quietly, and remarks and labelled summaries with a note."""
    empty, remarks = _nearly_empty(table)
    summaries = _summaries(table, empty | remarks)
    for rows, kind in ((remarks, "only one cell"), (summaries, "totals or statistics")):
        if rows.any():
            table.notes.append(f"set aside: {row_list(table.row_numbers[rows])} ({kind})")
    table.keep_rows(~(empty | remarks | summaries))


def is_sum_of_rest(columns: list[NDArray[np.float64]]) -> bool:
    """Whether the last row totals the others, in most columns that could tell."""
    telling = [v for v in columns if np.nan_to_num(v[-1]) and np.count_nonzero(v[:1000]) > 2]
    sums = sum(
        np.isclose(v[-1], np.sum(v[:-1], where=~np.isnan(v[:-1])), rtol=1e-3, atol=0)
        for v in telling
    )
    return len(telling) > 1 and len(telling[0]) > _SHORTEST_CHECKED_SUM and 2 * sums > len(telling)


def row_list(numbers: NDArray[np.int64]) -> str:
    """'row 7', or 'rows 7, 9'."""
    return f"row{'s' * (len(numbers) > 1)} {listed(numbers.tolist(), most=5)}"


def _nearly_empty(table: Table) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """The rows with no cell, and those whose only cell is a remark or a name."""
    filled = np.zeros(len(table), np.int64)
    worded = np.zeros(len(table), bool)
    for column in table.columns:
        undecided = filled < 2  # after two columns, hardly any row of a large table
        if not undecided.any():
            break
        rows = slice(None) if undecided.all() else undecided
        text = column.rows(rows).text
        text = text if only_figures(text) else pc.utf8_trim_whitespace(text)
        filled[rows] += pc.binary_length(text).to_numpy() > 0
    lone = filled == 1
    if len(table.columns) < 3 or not lone.any():
        return filled == 0, worded
    first_rows = table.peek(slice(20))
    if 2 * sum(sum(bool(cell.strip()) for cell in row) > 2 for row in first_rows) > len(first_rows):
        return filled == 0, lone
    if 2 * lone.sum() > len(table):
        return filled == 0, worded
    for column in table.columns:
        worded[lone] |= matching(column.rows(lone).text, r"[\pL`]{2}")
    return filled == 0, worded


def _summaries(table: Table, skipped: NDArray[np.bool_]) -> NDArray[np.bool_]:
    totals, statistics = np.zeros((2, len(table)), bool)
    for column in table.columns[:_LABEL_COLUMNS]:
        if only_figures(column.text):
            continue
        labelled = matching(column.text, _LABEL.format(f"{_TOTALS}|{_STATISTICS}"))
        labels = [folded(text) for text in column.rows(labelled).text.to_pylist()]
        uses = Counter(labels)
        for position, label in zip(np.flatnonzero(labelled), labels, strict=True):
            if uses[label] > 1 and not label.startswith("sub"):
                continue  # a category, such as total beside dissolved
            row = table.peek(slice(position, position + 1))[0]
            alone = sum(not (looks_numeric(c) or means_no_value(c)) for c in row) == 1
            totals[position] |= alone and bool(re.match(_LABEL.format(_TOTALS), label))
            statistics[position] |= alone or label == "total"
    # Mean and Max are names too, so they count only in the block that ends the table.
    ending = np.logical_and.accumulate((statistics | skipped)[::-1])[::-1]
    return (totals | (statistics & ending)) & ~skipped
