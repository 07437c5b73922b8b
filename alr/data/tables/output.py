"""Writes tables: verbatim to standard output, and safe for a spreadsheet to a file."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from alr.data.tables.table import Column, may_hold, only_figures, raw_bytes
from alr.errors import InputError
from alr.files import written_whole

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".parquet")
_BATCH_CELLS = 500_000
_SHEET_ROWS, _SHEET_COLUMNS = 1_048_576, 16_384
_FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"
_SIGNED_NUMBER = r"^\s*[-+]\p{Sc}?[\d.,'\p{Zs}]*([eE][-+]?\d+)?\s*[%\p{Sc}]?\s*$"
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d{1,15})?")  # not 007, nor a long code
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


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


def number_column(header: str, values: NDArray[np.float64] | NDArray[np.int64]) -> Column:
    """A column of ours, to go beside the user's. NaN gives an empty cell."""
    return Column(pa.chunked_array([pa.array(values, from_pandas=True)]), header, header)


def print_table(columns: Sequence[Column], stream: BinaryIO) -> None:
    """UTF-8 CSV with every cell as it was typed."""
    for batch in _batches(columns, "point"):
        stream.write(_lines(batch, ","))
    stream.flush()


def write_table(
    columns: Sequence[Column], path: Path, delimiter: str | None = None, decimal: str = "point"
) -> None:
    """Write whole or not at all, in the format of the suffix.

    A CSV file keeps the input's semicolons and decimal mark, to open in the same spreadsheet.
    """
    suffix = path.suffix.lower()
    with written_whole(path) as draft:
        if suffix == ".parquet":
            import pyarrow.parquet as pq

            with draft.open("wb") as file:
                pq.write_table(pa.table({column.name: column.cells for column in columns}), file)
        elif suffix == ".xlsx":
            _write_workbook(columns, draft)
        else:
            separator = "\t" if suffix != ".csv" else ";" if delimiter == ";" else ","
            _write_text(columns, draft, separator, decimal)


def _write_text(columns: Sequence[Column], path: Path, delimiter: str, decimal: str) -> None:
    texts = (chunk for c in columns if not c.is_numeric for chunk in c.text.chunks)
    headers = "".join(column.header for column in columns)
    with path.open("wb") as file:
        if not (headers.isascii() and all(raw_bytes(text).isascii() for text in texts)):
            file.write("\ufeff".encode())  # without it, Excel does not read UTF-8
        for batch in _batches(columns, decimal):
            file.write(_lines([_disarmed(text) for text in batch], delimiter))


def _batches(columns: Sequence[Column], decimal: str) -> Iterator[list[pa.ChunkedArray]]:
    yield [pa.chunked_array([[column.header]]) for column in columns]
    step = _BATCH_CELLS // len(columns)
    for start in range(0, len(columns[0].cells), step):
        parts = (column.rows(slice(start, start + step)) for column in columns)
        yield [
            pc.replace_substring(part.text, ".", ",")
            if decimal == "comma" and part.is_numeric
            else part.text
            for part in parts
        ]


def _lines(batch: list[pa.ChunkedArray], delimiter: str) -> bytes:
    cells = [_in_quotes(text, delimiter) for text in batch]
    cells[-1] = pc.binary_join_element_wise(cells[-1], "\n", "")
    return b"".join(map(raw_bytes, pc.binary_join_element_wise(*cells, delimiter).chunks))


def _in_quotes(text: pa.ChunkedArray, delimiter: str) -> pa.ChunkedArray:
    """Quote only the cells that need it; Arrow's own writer would quote every one."""
    # A spreadsheet in another locale splits at semicolons, which could set a formula free.
    if not may_hold(text, delimiter.encode(), b'"', b"\n", b"\r", b";", b"\t"):
        return text
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(text, '"', '""'), '"', "")
    return pc.if_else(pc.match_substring_regex(text, f'[{delimiter}";\n\r\t]'), quoted, text)


def _disarmed(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """An apostrophe before text that starts like a formula. Signed numbers need none."""
    if only_figures(text):
        with suppress(pa.ArrowInvalid):
            text.cast(pa.float64())  # much quicker than the patterns
            return text
    formula = pc.and_not(
        pc.match_substring_regex(text, _FORMULA_START),
        pc.match_substring_regex(text, _SIGNED_NUMBER),
    )
    return pc.if_else(formula, pc.binary_join_element_wise("'", text, ""), text)


def _write_workbook(columns: Sequence[Column], path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    if len(columns[0].cells) >= _SHEET_ROWS or len(columns) > _SHEET_COLUMNS:
        raise InputError("The table is too large for an Excel sheet. Write .csv or .parquet.")
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("alr")
    sheet.freeze_panes = "A2"

    def cell(value: str | float | date) -> object:
        if not isinstance(value, str) or not value:
            return value if value != "" else None
        text = WriteOnlyCell(sheet, _NOT_IN_XML.sub("", value))
        text.data_type = "s"  # never a formula
        return text

    sheet.append([cell(column.header) for column in columns])
    for row in zip(*map(_sheet_values, columns), strict=True):
        sheet.append([cell(value) for value in row])
    workbook.save(path)


def _sheet_values(column: Column) -> Iterator[str | float | date]:
    """Numbers and dates where the input had them, and text elsewhere."""
    texts = (text for chunk in column.text.chunks for text in chunk.to_pylist())
    stored = column.stored_numbers()
    from_text_file = column.stored is None and not column.is_numeric
    for text, number in zip(texts, stored, strict=True):
        if np.isfinite(number):
            yield float(number)
        elif from_text_file and _PLAIN_NUMBER.fullmatch(text):
            yield float(text)
        else:
            yield _as_date(text) or text


def _as_date(text: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(text) if re.fullmatch(r"(19|20)\d\d-\d\d-\d\d", text) else None
    return None
