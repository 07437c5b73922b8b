"""Columns of whole numbers that only name the rows."""

import re

import numpy as np
from numpy.typing import NDArray

from alr.tables.table import Column, Table, matching
from alr.tables.wording import folded

_SAMPLE_CELLS = 2_000
_ROW_WORD = (
    "#|id|idx|index|no|nr|num|number|order|std|code|name|row|run|sample|serial|entry|exp|expt|"
    "experiment|trial|test|specimen|subject|patient|obs|observation|record|case|item"
)
_ROW_NAME = re.compile(rf"(({_ROW_WORD})[ _.-]*){{1,3}}|.*([ _.-]id|#)")


def numbers_the_rows(table: Table, column: Column, values: NDArray[np.float64]) -> bool:
    """Whether a column's name, or its lack of one, says that its whole numbers name the rows.

    Values alone never do: a table may be sorted by a pressure that runs from 1 to 30.
    """
    head = values[:_SAMPLE_CELLS]
    if np.isnan(values).all() or (head[~np.isnan(head)] % 1).any():
        return False
    name = folded(column.name)
    unnamed = re.fullmatch(r"column \d+|unnamed: \d+(\.\d+)?|\.\.\.\d+", name) is not None
    if re.fullmatch("(alr_)+row", name) or (unnamed and column is table.columns[0]):
        return True
    if column.header == "row" and column is table.columns[0]:  # as `alr select` writes it
        return not any(map(table.has, ("col", "column", "range"))) or _all_but_unique(values)
    if column.name == "NO":  # may be the gas
        return counts_up(values)
    if re.search("[ _.-]index$", name) and counts_up(values):
        return True
    padded = matching(column.rows(slice(_SAMPLE_CELLS)).text, r"^\s*0\d+\s*$").any()  # 007
    return bool(unnamed or padded or _ROW_NAME.fullmatch(name)) and _all_but_unique(values)


def counts_up(values: NDArray[np.float64]) -> bool:
    """Whether the values are 1, 2, 3 and so on, or start at 0."""
    return len(values) > 2 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _all_but_unique(values: NDArray[np.float64]) -> bool:
    known = values[~np.isnan(values)]
    return len(np.unique(known)) >= 0.9 * len(known)
