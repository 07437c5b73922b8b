"""Many short columns at once, since a wide table pays more for each call than for its cells."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from alr.numerics.arrays import Flags, Floats
from alr.tables.table import Column, matching

_SHORT = 2_000  # rows; a longer column gains nothing from being copied into a block
_BLOCK_CELLS = 2**17
_FIRST_CELLS = 5


class Block(NamedTuple):
    """Columns of one type, and a `joined` one that has their cells end to end."""

    columns: list[Column]
    joined: Column

    def split(self, joined: Column) -> list[Column]:
        """Give each column its share of the cells of another joined one."""
        count = len(self.columns)
        if count == 1:
            return [joined]
        stored = [None] * count if joined.stored is None else joined.stored.reshape(count, -1)
        shares = zip(self.columns, cut(joined.cells, count), stored, strict=True)
        return [replace(column, cells=cells, stored=own) for column, cells, own in shares]


def blocks(columns: Sequence[Column], rows: slice = slice(None)) -> Iterator[Block]:
    """Yield equally long columns in blocks, in no particular order. Only `rows` are joined.

    >>> columns = [Column(pa.chunked_array([cells])) for cells in (["a", "b"], [1, 2], ["c", "d"])]
    >>> [block.joined.cells.to_pylist() for block in blocks(columns)]
    [['a', 'b', 'c', 'd'], [1, 2]]
    """
    alike: dict[object, list[Column]] = defaultdict(list)
    for column in columns:
        alike[column.cells.type.id, column.stored is None, column.typed is None].append(column)
    for group in alike.values():
        first = group[0].rows(rows)
        is_whole = len(first.cells) == len(group[0].cells)
        for part in _parts(group, len(first.cells) if _can_join(first) else _BLOCK_CELLS):
            joined = part[0].rows(rows)
            if len(part) > 1:
                cells = end_to_end(c.cells if is_whole else c.cells[rows] for c in part)
                stored = [c.stored[rows] for c in part if c.stored is not None]
                joined = Column(cells, stored=np.concatenate(stored) if stored else None)
            yield Block(part, joined)


def end_to_end(columns: Iterable[pa.ChunkedArray]) -> pa.ChunkedArray:
    """Join cells of one type into as few pieces as Arrow allows."""
    chunks = [cells.chunk(j) for cells in columns for j in range(cells.num_chunks)]
    return pa.table([pa.chunked_array(chunks)], [""]).combine_chunks().column(0)


def cut(cells: pa.ChunkedArray, count: int) -> list[pa.ChunkedArray]:
    """Undo that for equally long columns, without a copy."""
    length = len(cells) // max(count, 1)
    return [cells.slice(index * length, length) for index in range(count)]


def any_matching(text: pa.ChunkedArray, count: int, pattern: str) -> Flags:
    """Tell which of `count` joined columns have a cell that matches. Null cells are empty.

    >>> any_matching(pa.chunked_array([["a", "b", None, "7"]]), 2, r"\\d").tolist()
    [False, True]
    """
    found, first = np.zeros(count, bool), np.arange(len(text) // count) < _FIRST_CELLS
    for rows in (first, ~first):
        if rows.any() and not found.all():
            cells = text.filter(np.outer(~found, rows).ravel()).fill_null("")
            found[~found] = matching(cells, pattern).reshape(-1, rows.sum()).any(axis=1)
    return found


def for_each(summary: Callable[[Floats], Any], columns: Iterable[NDArray[Any]]) -> list[Any]:
    """Summarise equally long arrays, by a function that takes a matrix with one in each row.

    >>> for_each(lambda values: values.max(axis=1), [np.array([1, 5]), np.array([3, 2])])
    [5, 3]
    """
    arrays = list(columns)
    parts = _parts(arrays, len(arrays[0])) if arrays else []
    matrices = (np.array(part) if len(part) > 1 else part[0][None] for part in parts)
    return [result for matrix in matrices for result in summary(matrix).tolist()]


def _parts(columns: list[Any], rows: int) -> list[list[Any]]:
    step = _BLOCK_CELLS // rows if 0 < rows <= _SHORT else 1
    return [columns[start : start + step] for start in range(0, len(columns), step)]


def _can_join(column: Column) -> bool:
    """Other types have parameters, such as a time zone or levels, in which columns may differ."""
    tests = pa.types.is_string, pa.types.is_large_string, pa.types.is_integer, pa.types.is_floating
    return column.typed is None and any(test(column.cells.type) for test in tests)
