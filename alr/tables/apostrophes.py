"""The apostrophe that keeps a spreadsheet from running a CSV file's text as a formula.

Text like a formula gets one more than it has, and loses one when read, so each undoes the other.
"""

import re
from contextlib import suppress
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from alr.numerics.arrays import Flags
from alr.tables.bookkeeping import named_like_estimates
from alr.tables.table import Table, matching, may_hold, only_figures
from alr.tables.wording import quoted

_FORMULA = r"^'*(\s*[=+\-@]|[\t\r])"
_SIGNED_NUMBER = r"^'*\s*[-+]\p{Sc}?[\d.,'\p{Zs}]*([eE][-+]?\d+)?\s*[%\p{Sc}]?\s*$"
_SIGNED_WORDS = r"^'\s*[-+][\pL\pN\p{So}\p{Zs}.,%/-]*$"  # such as -5 °C or -OH, which run nothing


def protected(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """An apostrophe before text that starts like a formula. Signed numbers need none.

    >>> protected(pa.chunked_array([["=1+1", "'=1+1", "-5", "'tis"]])).to_pylist()
    ["'=1+1", "''=1+1", '-5', "'tis"]
    """
    if only_figures(text):
        with suppress(pa.ArrowInvalid):
            text.cast(pa.float64())  # much quicker than the patterns
            return text
    return pc.binary_join_element_wise(pc.if_else(_like_formulas(text), "'", ""), text, "")


def remove_protection(table: Table) -> None:
    """Give back the cells that `protected` was given, in all the rows of a text file.

    In a file without alr's own columns the apostrophe may be the user's, and stays unless it
    stands before a signed quantity or word, as in rows that were pasted from alr's output.
    """
    marked = [j for j, column in enumerate(table.columns) if may_hold(column.cells, b"'")]
    ours = bool(marked) and _has_our_columns(table.peek(slice(1))[0])
    for index in marked:
        column = table.columns[index]
        found = matching(column.cells, "^'" if ours else _SIGNED_WORDS)
        if found.any() and (found := found & _like_formulas(column.cells)).any():
            bare = pc.if_else(found, pc.utf8_slice_codeunits(column.cells, 1), column.cells)
            table.columns[index] = replace(column, cells=bare)
            example = quoted(column.cell(int(found.argmax())))
            table.note_rows("read without a spreadsheet's leading apostrophe", found, example)


def _like_formulas(text: pa.ChunkedArray) -> Flags:
    return matching(text, _FORMULA) & ~matching(text, _SIGNED_NUMBER)


def _has_our_columns(header: list[str]) -> bool:
    return bool(re.fullmatch("(alr_)*row", header[0]) or named_like_estimates(header))
