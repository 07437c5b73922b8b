"""Rows between and below the data that are not data: empty rows, remarks and summaries."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from alr.numerics.arrays import Flags
from alr.tables.numbers import looks_numeric, means_no_value, read_numbers
from alr.tables.table import Column, Table, distinct, matching, only_figures
from alr.tables.wording import folded, quoted

_TOTALS = (
    r"(grand )?totals?|sub-? ?total.*|sum|summe|gesamt|somme|totale|totaal|suma|"
    "合计|合計|总计|итого"
)
#: These are names too, as Max and Total RNA are, so the row's numbers must bear them out.
_STATISTICS: dict[str, Callable[[NDArray[np.float64]], Any]] = {
    rf"{_TOTALS}|totals? .*|.* total": np.sum,
    r"mean|average|avg|mittelwert|moyenne|promedio|平均值?": np.mean,
    r"median": np.median,
    r"min(imum)?": np.min,
    r"max(imum)?": np.max,
    r"sd|std\.? ?(dev)?|stdev|standard deviation": lambda v: [np.std(v), np.std(v, ddof=1)],
    r"count": len,
}
_LABEL = r"(?i)^\s*({})( values?| ?\(.*\))?[\s:.]*$"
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
    table.set_aside(_summaries(table), "totals or statistics")


def _filled_cells(table: Table) -> NDArray[np.int64]:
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


def _summaries(table: Table) -> Flags:
    """Totals may stand anywhere, and statistics only in the block that ends the table."""
    summaries, labels = np.zeros(len(table), bool), {}
    for column in table.columns[:_LABEL_COLUMNS]:
        for position, label in _labels(column).items():
            labels[position] = label
            summaries[position] |= _is_total(label, column) and _words_in(table, position) == 1
    end = len(table)
    while end - 1 in labels:
        end -= 1
    claims = [position for position in range(end, len(table)) if not summaries[position]]
    if claims:
        data = ~summaries & (np.arange(len(table)) < end)
        columns = [read_numbers(column).values for column in table.columns[:_CHECKED_COLUMNS]]
        for position in claims:
            summaries[position] = _bears_out(labels[position], position, columns, data)
            if not summaries[position]:
                table.notes.append(
                    f"row {table.row_numbers[position]} is read as data: it is named "
                    f"{quoted(labels[position])}, but its numbers do not summarise the others"
                )
    return summaries


def _labels(column: Column) -> dict[int, str]:
    """The cells that could label a summary, by position."""
    if only_figures(column.text):
        return {}
    labelled = matching(column.text, _LABEL.format("|".join(_STATISTICS)))
    labels = [folded(text) for text in column.rows(labelled).text.to_pylist()]
    uses = Counter(labels)
    return {
        position: label
        for position, label in zip(np.flatnonzero(labelled).tolist(), labels, strict=True)
        if uses[label] == 1 or label.startswith("sub")  # or a category: total beside dissolved
    }


def _words_in(table: Table, position: int) -> int:
    row = table.peek(slice(position, position + 1))[0]
    return sum(not (looks_numeric(cell) or means_no_value(cell)) for cell in row)


def _is_total(label: str, column: Column) -> bool:
    if label.endswith(" total") and label != "grand total":  # as Excel labels a group's subtotal
        groups = map(folded, distinct(column.text)[0].to_pylist())
        return label.removesuffix(" total") in {"sub", *groups}
    return re.match(_LABEL.format(_TOTALS), label) is not None


def _bears_out(label: str, position: int, columns: list[NDArray[np.float64]], data: Flags) -> bool:
    """Whether at least half of a row's numbers are the statistic that its label names."""
    statistic = next(f for name, f in _STATISTICS.items() if re.match(_LABEL.format(name), label))
    agreements = [
        np.isclose(values[position], statistic(above), rtol=_ROUNDING, atol=0).any()
        for values in columns
        if not np.isnan(values[position]) and len(above := values[data & ~np.isnan(values)]) > 1
    ]
    return 2 * sum(agreements) >= len(agreements)
