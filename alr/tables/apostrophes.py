"""The apostrophe that keeps a spreadsheet from running a CSV file's text as a formula.

Text like a formula gets one more than it has, and loses one when read, so each undoes the other.
"""

import re
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from alr.numerics.arrays import Flags
from alr.tables.blocks import blocks
from alr.tables.bookkeeping import named_like_estimates
from alr.tables.table import Table, matching, may_hold, plain_figures
from alr.tables.wording import quoted

_FORMULA = r"^'*(\s*[=+\-@]|[\t\r])"
_SIGNED_NUMBER = r"^'*\s*[-+]\p{Sc}?[\d.,'\p{Zs}]*([eE][-+]?\d+)?\s*[%\p{Sc}]?\s*$"
_SIGNED_WORDS = r"^'\s*[-+][\pL\pN\p{So}\p{Zs}.,%/-]*$"  # such as -5 °C or -OH, which run nothing


def protected(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """An apostrophe before text that starts like a formula. Signed numbers need none.

    >>> protected(pa.chunked_array([["=1+1", "'=1+1", "-5", "'tis"]])).to_pylist()
    ["'=1+1", "''=1+1", '-5', "'tis"]
    """
    if not (found := _like_formulas(text)).any():
        return text
    return pc.binary_join_element_wise(pc.if_else(found, "'", ""), text, "")


def remove_protection(table: Table) -> None:
    """Give back the cells that `protected` was given, in all the rows of a text file.

    In a file without alr's own columns the apostrophe may be the user's, and stays unless it
    stands before a signed quantity or word, as in rows that were pasted from alr's output.
    """
    suspects = (block for block in blocks(table.columns) if may_hold(block.joined.cells, b"'"))
    held = {
        column for block in suspects for column in block.columns if may_hold(column.cells, b"'")
    }
    ours = bool(held) and _has_our_columns([column.cells[0].as_py() for column in table.columns])
    for index in [j for j, column in enumerate(table.columns) if column in held]:
        column = table.columns[index]
        found = matching(column.cells, "^'" if ours else _SIGNED_WORDS)
        if found.any() and (found := found & _like_formulas(column.cells)).any():
            bare = pc.if_else(found, pc.utf8_slice_codeunits(column.cells, 1), column.cells)
            table.columns[index] = replace(column, cells=bare)
            example = quoted(column.cell(int(found.argmax())))
            table.note_rows("read without a spreadsheet's leading apostrophe", found, example)


def _like_formulas(text: pa.ChunkedArray) -> Flags:
    found = ~plain_figures(text)  # much quicker than the patterns
    if found.any():
        found[found] = matching(text.filter(found), _FORMULA)
    if found.any():
        found[found] = ~matching(text.filter(found), _SIGNED_NUMBER)
    return found


def _has_our_columns(header: list[str]) -> bool:
    return bool(re.fullmatch("(alr_)*row", header[0]) or named_like_estimates(header))
