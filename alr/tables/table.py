"""A table's cells as they were typed, and where each row stands in the file."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from alr.errors import InputError
from alr.numerics.arrays import Flags, Floats, Ints
from alr.tables.cell_text import as_text
from alr.tables.wording import folded, listed, quoted, row_list


class Origin(NamedTuple):
    """The user's column that a feature comes from and, if that holds lists, the place in them."""

    column: str
    position: int = 0
    width: int = 0  # of the lists


@dataclass(frozen=True, eq=False)
class Column:
    """Cells are text, except in Parquet files and data frames, whose columns have types."""

    cells: pa.ChunkedArray
    header: str = ""  # as typed
    name: str = ""  # as messages and options spell it: never empty, and unique in its table
    stored: Floats | None = None  # a workbook's number cells, and NaN for the others
    typed: NDArray[np.object_] | None = None  # its dates, times and booleans; None for the others
    number: int = 0  # in its sheet, from 1
    is_index: bool = False  # of the pandas frame that a Parquet file holds
    is_name: bool = False  # its cells are ids or categories, so 1.10 must never become 1.1
    order: tuple[str, ...] = ()  # if it holds ordered categories, their levels from the lowest up
    origin: Origin | None = None  # if it is one position in another column's lists

    @property
    def text(self) -> pa.ChunkedArray:
        """The cells as text, which is empty where there is no value."""
        text = as_text(self.cells)
        return text.fill_null("") if text.null_count else text

    @property
    def is_numeric(self) -> bool:
        """Whether the column's type is one of numbers, so that no text needs reading."""
        kind = self.cells.type
        return pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind)

    def stored_numbers(self) -> Floats:
        """The cells that the file stores as numbers, and NaN for the others."""
        if pa.types.is_decimal(self.cells.type):  # Arrow's own cast may miss the nearest float
            return as_text(self.cells).cast(pa.float64()).to_numpy()
        if self.is_numeric:
            return self.cells.cast(pa.float64(), safe=False).to_numpy()
        return np.full(len(self.cells), np.nan) if self.stored is None else self.stored

    def cell(self, position: int) -> str:
        """One cell as text."""
        return self.rows(slice(position, position + 1)).text[0].as_py()

    def rows(self, which: slice | Flags | Ints) -> "Column":
        """Some of the rows, by a slice, which copies nothing, by a mask or by position."""
        if isinstance(which, slice):
            cells = self.cells[which]
        else:
            cells = self.cells.filter(which) if which.dtype == bool else self.cells.take(which)
        stored = None if self.stored is None else self.stored[which]
        typed = None if self.typed is None else self.typed[which]
        return replace(self, cells=cells, stored=stored, typed=typed)


@dataclass(eq=False)
class Table:
    """A reader gives all the rows of a file, and `layout` leaves only those that hold data."""

    path: Path
    columns: list[Column]
    row_numbers: Ints  # as a spreadsheet shows them
    delimiter: str | None = None  # of a text file
    widths: Ints | None = None  # fields in each row, if a text file's rows differ
    quotes_first_cell: bool = False  # of a text file's rows, as R does with their names
    notes: list[str] = field(default_factory=list)
    sheet: str | None = None  # of a workbook
    whole: "Table | None" = None  # the same columns with the rows set aside, if there are any

    def __len__(self) -> int:
        return len(self.row_numbers)

    def keep_rows(self, which: slice | Flags) -> None:
        """Drop the other rows, a column at a time so that a large table is never held twice."""
        if not isinstance(which, slice):
            if which.all():
                return
            kept = np.flatnonzero(which)
            if len(kept) and kept[-1] - kept[0] + 1 == len(kept):
                which = slice(int(kept[0]), int(kept[-1]) + 1)
        for index, column in enumerate(self.columns):
            self.columns[index] = column.rows(which)
        self.row_numbers = self.row_numbers[which]
        self.widths = None if self.widths is None else self.widths[which]

    def set_aside(self, rows: Flags, reason: str) -> None:
        """Take rows out of the data, with a note. They stay in `whole`, for the output."""
        if rows.any():
            self.note_rows("set aside", rows, reason)
            self.whole = self.whole or replace(self, columns=self.columns.copy())
            self.keep_rows(~rows)

    def note_rows(self, verdict: str, rows: Flags, reason: str) -> None:
        """Say what became of some rows, if there are any."""
        if rows.any():
            self.notes.append(f"{verdict}: {row_list(self.row_numbers[rows])} ({reason})")

    def column(self, name: str, advice: str = "") -> Column:
        """The column that a user means by `name`."""
        matches = self._matches(name)
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise InputError(
                f"{self.path.name} has {len(matches)} columns named {quoted(name)}. Rename one."
            )
        names = {folded(column.name): column.name for column in self.columns}
        nearest = difflib.get_close_matches(folded(name), names, n=1)
        hint = f" Did you mean {quoted(names[nearest[0]])}?" if nearest else ""
        choices = listed([column.name for column in self.columns], most=40)
        raise InputError(
            f"{self.path.name} has no column {quoted(name)}.{hint} "
            f"Its columns are: {choices}. {advice}".rstrip()
        )

    def has(self, name: str) -> bool:
        """Whether some column answers to `name`."""
        return bool(self._matches(name))

    def named(self, names: Iterable[str], advice: str = "") -> list[Column]:
        """The columns of an option, whose values may be lists with commas."""
        return [self.column(name, advice) for name in self._split(names)]

    def among(self, names: Iterable[str | None]) -> list[Column]:
        """Those of an option's columns that the table has."""
        return self.named(filter(self.has, self._split(filter(None, names))))

    def _split(self, names: Iterable[str]) -> list[str]:
        return [part for name in names for part in ([name] if self.has(name) else name.split(","))]

    def _matches(self, name: str) -> list[Column]:
        """An exact header comes first, then one in another letter case, then a column's name."""
        keys = ("exact", name.strip()), ("header", folded(name)), ("name", folded(name))
        found = next((self._positions[key] for key in keys if key in self._positions), [])
        return [self.columns[position] for position in found]

    @cached_property
    def _positions(self) -> dict[tuple[str, str], list[int]]:
        """Once columns have names, they keep them and their places, though not their cells."""
        positions: dict[tuple[str, str], list[int]] = {}
        for position, column in enumerate(self.columns):
            header, name = column.header.strip(), folded(column.name)
            for key in ("exact", header), ("header", folded(header)), ("name", name):
                if key[1]:
                    positions.setdefault(key, []).append(position)
        return positions


def may_hold(text: pa.ChunkedArray, *pieces: bytes) -> bool:
    """False if no cell holds any of the pieces. It reads raw bytes, far faster than cells."""
    return any(piece in raw for raw in map(raw_bytes, text.chunks) for piece in pieces)


def only_figures(text: pa.ChunkedArray) -> bool:
    """True only if no cell holds a space or a word. It reads raw bytes too."""
    for chunk in text.chunks:
        raw = np.frombuffer(raw_bytes(chunk), np.uint8)
        others = raw[(raw < ord("+")) | (raw > ord("9"))]
        if (others | 32 != ord("e")).any():
            return False
    return True


def plain_figures(text: pa.ChunkedArray) -> Flags:
    """Mark the cells that hold only digits and points, after any minus sign. From raw bytes too.

    >>> plain_figures(pa.chunked_array([["-1.5", "", "1-2"], ["1/2", "7"]])).tolist()
    [True, True, False, False, True]
    """
    parts = [np.empty(0, bool)]
    for chunk in filter(len, text.chunks):
        raw, offsets = np.frombuffer(raw_bytes(chunk), np.uint8), _offsets(chunk)
        filled = offsets[1:] > offsets[:-1]
        starts = (offsets[:-1][filled] - offsets[0]).astype(np.intp)
        odd = (raw - ord("0") > 9) & (raw != ord("."))  # bytes below 0 wrap around
        odd[starts] &= raw[starts] != ord("-")
        parts.append(np.ones(len(chunk), bool))
        if odd.any():
            parts[-1][filled] = ~np.logical_or.reduceat(odd, starts)
    return np.concatenate(parts)


def raw_bytes(text: pa.StringArray) -> bytes:
    """All the cells, end to end."""
    if not len(text):
        return b""
    offsets = _offsets(text)
    first, last = offsets[0], offsets[-1]
    return text.buffers()[2][first:last].to_pybytes() if last > first else b""


def _offsets(text: pa.StringArray) -> NDArray[np.int32]:
    """Where each cell starts among the bytes, and where the last one ends."""
    return np.frombuffer(text.buffers()[1], np.int32)[text.offset : text.offset + len(text) + 1]


def matching(text: pa.ChunkedArray | pa.Array, pattern: str) -> Flags:
    """Which cells match a regular expression."""
    return pc.match_substring_regex(text, pattern).to_numpy(zero_copy_only=False)


def kept_where(keep: Flags | pa.ChunkedArray, text: pa.ChunkedArray) -> pa.ChunkedArray:
    """The text, with nulls in the cells that are not kept.

    >>> kept_where(np.array([True, False]), pa.chunked_array([["a", "bb", "c"]])[1:]).to_pylist()
    ['bb', None]
    """
    # Beside a single None, PyArrow before 24 corrupts text that is a slice.
    return pc.if_else(keep, text, pa.nulls(len(text), text.type))


def empty_as_null(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """The text, with nulls in its empty cells."""
    return kept_where(pc.not_equal(text, ""), text)


def distinct(text: pa.ChunkedArray) -> tuple[pa.StringArray, NDArray[np.int32]]:
    """The different texts, trimmed, and the one that each cell holds."""
    encoded = text.combine_chunks().dictionary_encode()
    return pc.utf8_trim_whitespace(encoded.dictionary), encoded.indices.to_numpy()
