"""Writes tables: verbatim to standard output, and safe for a spreadsheet to a file."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alr.errors import InputError
from alr.files import written_whole
from alr.numerics.arrays import Floats, Ints
from alr.tables.apostrophes import protected
from alr.tables.blocks import blocks, cut
from alr.tables.table import Column, may_hold, raw_bytes

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".parquet")
_BATCH_CELLS, _FEWEST_BATCH_ROWS = 500_000, 500
_MOST_THREADS = 4  # more would only wait for the disk
_BATCH_BYTES = 2**25

_Spelling = Callable[[Column], pa.ChunkedArray]


def check_destination(path: Path, source: Path, suffixes: Sequence[str] = SUFFIXES) -> None:
    """Refuse, before any work is done, a file that cannot or must not be written."""
    if path.exists() and source.exists() and path.samefile(source):
        raise InputError(f"{path} is the input, which is never overwritten. Give another name.")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} exists and is not a plain file. Give another name.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent} to write {path.name} in.")
    if path.suffix.lower() not in suffixes:
        raise InputError(f"The name {path.name} must end in one of: {', '.join(suffixes)}.")


def number_column(header: str, values: Floats | Ints) -> Column:
    """A column of ours, to go beside the user's. NaN gives an empty cell."""
    return Column(pa.chunked_array([pa.array(values, from_pandas=True)]), header, header)


def print_table(columns: Sequence[Column], stream: BinaryIO) -> None:
    """UTF-8 CSV with every cell as it was typed."""
    stream.writelines(_csv(columns, ",", lambda column: column.text))
    stream.flush()


def write_table(
    columns: Sequence[Column], path: Path, delimiter: str | None = None, decimal: str = "point"
) -> None:
    """Write whole or not at all, in the format of the suffix.

    `delimiter` and `decimal` are the input's. A CSV file keeps its semicolons and decimal mark,
    to open in the same spreadsheet. Text becomes numbers only if it came from a text file.
    """
    suffix, spelled_with = path.suffix.lower(), None if delimiter is None else decimal
    with written_whole(path) as draft:
        if suffix == ".parquet":
            from alr.tables.parquet import write_parquet

            write_parquet(columns, draft, spelled_with)
        elif suffix == ".xlsx":
            from alr.tables.sheet_output import write_workbook

            write_workbook(columns, draft, spelled_with)
        else:
            separator = "\t" if suffix != ".csv" else ";" if delimiter == ";" else ","
            _write_text(columns, draft, separator, decimal)


def _write_text(columns: Sequence[Column], path: Path, delimiter: str, decimal: str) -> None:
    def spell(column: Column) -> pa.ChunkedArray:
        return protected(_with_decimal_commas(column) if decimal == "comma" else column.text)

    words = (joined.text for _, joined in blocks(columns) if not joined.is_numeric)
    texts = (chunk for text in words for chunk in text.chunks)
    headers = "".join(column.header for column in columns)
    with path.open("wb") as file:
        if not (headers.isascii() and all(raw_bytes(text).isascii() for text in texts)):
            file.write("\ufeff".encode())  # without it, Excel does not read UTF-8
        file.writelines(_csv(columns, delimiter, spell))


def _csv(columns: Sequence[Column], delimiter: str, spell: _Spelling) -> Iterator[bytes]:
    """Yield the header and then batches of rows, of which threads prepare a few ahead."""
    headers = Column(pa.chunked_array([[column.header for column in columns]]))
    yield (delimiter.join(_in_quotes(spell(headers), delimiter).to_pylist()) + "\n").encode()
    count = min(pa.cpu_count(), _MOST_THREADS)
    pending: deque[Future[bytes]] = deque()
    with ThreadPoolExecutor(count) as threads:
        for rows in _batches(columns):
            pending.append(threads.submit(_lines, columns, rows, delimiter, spell))
            if len(pending) > count:
                yield pending.popleft().result()
        yield from (lines.result() for lines in pending)


def _batches(columns: Sequence[Column]) -> list[slice]:
    rows, size = len(columns[0].cells), sum(column.cells.nbytes for column in columns)
    step = max(_BATCH_CELLS // len(columns), _FEWEST_BATCH_ROWS)
    step = max(min(step, _BATCH_BYTES * rows // (size + 1)), 1)
    return [slice(start, start + step) for start in range(0, rows, step)]


def _with_decimal_commas(column: Column) -> pa.ChunkedArray:
    """Only in cells that are stored as numbers. Beside 12,5 a 1.234 would be read as 1234."""
    if column.stored is None and not column.is_numeric:
        return column.text
    commas = pc.replace_substring(column.text, ".", ",")
    return pc.if_else(np.isnan(column.stored_numbers()), column.text, commas)


def _lines(columns: Sequence[Column], rows: slice, delimiter: str, spell: _Spelling) -> bytes:
    texts: dict[Column, pa.ChunkedArray] = {}
    for block in blocks(columns, rows):
        text = _in_quotes(spell(block.joined), delimiter)
        texts.update(zip(block.columns, cut(text, len(block.columns)), strict=True))
    cells = [texts[column] for column in columns]
    cells[-1] = pc.binary_join_element_wise(cells[-1], "\n", "")
    return b"".join(map(raw_bytes, pc.binary_join_element_wise(*cells, delimiter).chunks))


def _in_quotes(text: pa.ChunkedArray, delimiter: str) -> pa.ChunkedArray:
    """Quote only the cells that need it; Arrow's own writer would quote every one."""
    # A spreadsheet in another locale splits at semicolons, which could set a formula free.
    if not may_hold(text, delimiter.encode(), b'"', b"\n", b"\r", b";", b"\t"):
        return text
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(text, '"', '""'), '"', "")
    return pc.if_else(pc.match_substring_regex(text, f'[{delimiter}";\n\r\t]'), quoted, text)
