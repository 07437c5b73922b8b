"""Rows between and below the data that are not data: empty rows, remarks and totals."""

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from alr.data.tables.numbers import looks_numeric, means_no_value
from alr.data.tables.table import Table, matching
from alr.data.tables.wording import listed

_TOTALS = "(grand |sub-? ?)?totals?|sum|summe|gesamt|somme|totale|totaal|suma|合计|合計|总计|итого"
_STATISTICS = (
    r"mean|average|avg|median|min(imum)?|max(imum)?|sd|std\.? ?(dev)?|stdev|standard deviation|"
    "count|mittelwert|moyenne|promedio|平均值?"
)
_LABEL_COLUMNS = 3  # a summary's label stands this far left
_SHORTEST_CHECKED_SUM = 4


def drop_rows_without_data(table: Table) -> None:
    """Drop empty rows quietly, and remarks and labelled summaries with a note."""
    empty, remarks = _nearly_empty(table)
    summaries = _summaries(table, empty | remarks)
    for rows, kind in ((remarks, "a remark"), (summaries, "totals or statistics")):
        if rows.any():
            table.notes.append(f"set aside: {row_list(table.row_numbers[rows])} ({kind})")
    table.keep_rows(~(empty | remarks | summaries))


def is_sum_of_rest(columns: list[NDArray[np.float64]]) -> bool:
    """Whether the last row totals the others, in most columns that could tell."""
    telling = [v for v in columns if np.nan_to_num(v[-1]) and np.count_nonzero(v[:1000]) > 2]
    sums = sum(np.isclose(v[-1], np.nansum(v[:-1]), rtol=1e-3, atol=0) for v in telling)
    return bool(telling) and len(telling[0]) > _SHORTEST_CHECKED_SUM and 2 * sums > len(telling)


def row_list(numbers: NDArray[np.int64]) -> str:
    """'row 7', or 'rows 7, 9'."""
    return f"row{'s' * (len(numbers) > 1)} {listed(numbers.tolist(), most=5)}"


def _nearly_empty(table: Table) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """The rows with no cell, and those with a lone text where rows usually have many cells."""
    filled = np.zeros(len(table), np.int64)
    worded = np.zeros(len(table), bool)
    for column in table.columns:
        undecided = filled < 2  # after two columns, hardly any row of a large table
        if not undecided.any():
            break
        text = pc.utf8_trim_whitespace(column.rows(undecided).text)
        filled[undecided] += pc.binary_length(text).to_numpy() > 0
    lone = filled == 1
    if len(table.columns) < 3 or 2 * lone.sum() > len(table):
        return filled == 0, worded
    for column in table.columns:
        worded[lone] |= matching(column.rows(lone).text, r"[\pL`]{2}")
    return filled == 0, worded


def _summaries(table: Table, skipped: NDArray[np.bool_]) -> NDArray[np.bool_]:
    totals, statistics = np.zeros((2, len(table)), bool)
    for column in table.columns[:_LABEL_COLUMNS]:
        pattern = rf"(?i)^\s*({_TOTALS}|{_STATISTICS})([\s:(].*)?$"
        labelled = matching(column.text, pattern)
        labels = [text.strip().lower() for text in column.rows(labelled).text.to_pylist()]
        if len(labels) > max(len(table) // 3, 10):
            continue  # categories, such as total and dissolved
        for position, label in zip(np.flatnonzero(labelled), labels, strict=True):
            if label.startswith("sub") or labels.count(label) == 1:
                row = table.peek(slice(position, position + 1))[0]
                words = [c for c in row if not (looks_numeric(c) or means_no_value(c))]
                is_total = label.split()[0].rstrip(":s").endswith("total") and len(words) == 1
                totals[position] |= is_total
                statistics[position] |= len(words) == 1 or label == "total"
    # Mean and Max are names too, so they count only in the block that ends the table.
    ending = np.logical_and.accumulate((statistics | skipped)[::-1])[::-1]
    return (totals | (statistics & ending)) & ~skipped
