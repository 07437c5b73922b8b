"""CSV and TSV files. Arrow reads regular ones quickly, and Python's reader takes all others."""

import csv
import io
import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

from alr.errors import InputError
from alr.tables.apostrophes import remove_protection
from alr.tables.blocks import blocks, cut
from alr.tables.dialect import Dialect, find_dialect
from alr.tables.limits import MOST_COLUMNS, check_size
from alr.tables.table import Column, Table, matching, may_hold
from alr.tables.wording import quoted

_LONGEST_LINE = MOST_COLUMNS * 1_000
# Each column gets a piece from each batch, so wide tables need larger ones.
_BATCH_CELLS, _FEWEST_BATCH_ROWS = 200_000, 100
_BATCH_BYTES, _BATCH_BYTES_FOR_A_COLUMN = 2**22, 2_000
_ENCODING_ADVICE = (
    "Save it as 'CSV UTF-8', or name its encoding: --encoding cp1252 for Excel's plain CSV in "
    "Western Europe and America, --encoding utf-16 for its Unicode text."
)


def read_delimited(path: Path, encoding: str | None) -> Table:
    """Every row of a text file, titles and empty rows included."""
    usual_limit = csv.field_size_limit(_LONGEST_LINE)  # a setting of the whole process
    try:
        dialect = find_dialect(_lines(path, encoding or "utf-8"), encoding or "utf-8")
        is_plain = not (_scan(path, dialect) or dialect.spaced)
        table = (is_plain and _read_regular(path, dialect)) or _read_irregular(path, dialect)
    except UnicodeError:
        name = encoding or "UTF-8"
        raise InputError(f"{path.name} is not {name} text. {_ENCODING_ADVICE}") from None
    finally:
        csv.field_size_limit(usual_limit)
    table.quotes_first_cell = dialect.quotes_first_cell
    remove_protection(table)
    return table


def _opened(path: Path, buffer_size: int | None = None) -> pa.NativeFile:
    """Arrow is given the name as bytes: as text it would have to be UTF-8."""
    compression = "gzip" if path.suffix.lower() == ".gz" else None
    return pa.input_stream(pa.OSFile(os.fsencode(path)), compression, buffer_size)


def _lines(path: Path, encoding: str) -> Iterator[str]:
    with _opened(path, buffer_size=2**16) as stream:
        try:
            text = io.TextIOWrapper(stream, encoding, newline="")
        except LookupError:
            raise InputError(f"--encoding {quoted(encoding)} is no known encoding.") from None
        line = text.readline(_LONGEST_LINE).removeprefix("\ufeff")
        while line:
            if len(line) >= _LONGEST_LINE:
                raise InputError(f"{path.name} has a line of over {_LONGEST_LINE:,} characters.")
            yield line
            line = text.readline(_LONGEST_LINE)


def _rows(path: Path, dialect: Dialect) -> Iterator[list[str]]:
    lines = itertools.islice(_lines(path, dialect.encoding), dialect.hidden_lines, None)
    rows = csv.reader(
        lines, delimiter=dialect.delimiter, skipinitialspace=dialect.spaced, strict=True
    )
    done = 0
    try:
        for row in rows:
            done += 1
            yield row
    except csv.Error as error:
        raise InputError(
            f"Row {done + 1} of {path.name} has a quotation mark that does not close at the end "
            f"of its cell ({error})."
        ) from None


def _scan(path: Path, dialect: Dialect) -> bool:
    """Refuse too long a file at once, and tell whether a quotation mark stands within a cell.

    Arrow would read `"Big" one` as `Big one`.
    """
    edges = re.escape(dialect.delimiter) + r'\r\n"'
    pattern = rf'[^{edges}\xbf]" *[^{edges} ]'  # \xbf ends a byte-order mark
    lines, size, found, tail = 0, 0, False, b""
    with _opened(path) as stream:
        while block := stream.read(2**20):
            codes = np.frombuffer(block, np.uint8)
            lines += int(np.count_nonzero(codes == 10) or np.count_nonzero(codes == 13))
            size += len(block)
            check_size(lines, dialect.width, size)
            text, tail = tail + block, block[-100:]
            found = found or (b'"' in text and matching(pa.array([text]), pattern)[0])
    return found


def _read_regular(path: Path, dialect: Dialect) -> Table | None:
    """None unless each row below the titles is one line with the same number of fields."""
    titles = list(itertools.takewhile(lambda row: len(row) < dialect.width, _rows(path, dialect)))
    names = [str(index) for index in range(dialect.width)]
    try:
        with _opened(path) as stream:
            body = pyarrow.csv.read_csv(
                stream,
                pyarrow.csv.ReadOptions(
                    block_size=max(_BATCH_BYTES, _BATCH_BYTES_FOR_A_COLUMN * dialect.width),
                    skip_rows=dialect.hidden_lines + len(titles),
                    column_names=names,
                    encoding=dialect.encoding,
                ),
                pyarrow.csv.ParseOptions(delimiter=dialect.delimiter, ignore_empty_lines=False),
                pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
            )
    except pa.ArrowInvalid:
        return None
    columns = list(map(Column, body.columns))
    if any(may_hold(block.joined.cells, b"\n", b"\r") for block in blocks(columns)):
        return None  # a quotation mark that was left open would swallow rows unseen
    if titles:
        pairs = zip(_columns_of(titles, dialect.width), body.columns, strict=True)
        columns = [Column(pa.chunked_array(above.chunks + cells.chunks)) for above, cells in pairs]
    widths = np.r_[[*map(len, titles)], np.full(len(body), dialect.width)] if titles else None
    return Table(path, columns, np.arange(len(titles) + len(body)) + 1, dialect.delimiter, widths)


def _read_irregular(path: Path, dialect: Dialect) -> Table:
    rows = _rows(path, dialect)
    chunks: list[list[pa.Array]] = []
    widths: list[int] = []
    step = max(_BATCH_CELLS // dialect.width, _FEWEST_BATCH_ROWS)
    while batch := list(itertools.islice(rows, step)):
        width = max(len(chunks), *map(len, batch))
        check_size(len(widths) + len(batch), width)
        while len(chunks) < width:
            chunks.append([pa.repeat("", len(widths))])
        for column, cells in zip(chunks, _columns_of(batch, width), strict=True):
            column += cells.chunks
        widths += map(len, batch)
    columns = [Column(pa.chunked_array(column)) for column in chunks]
    return Table(path, columns, np.arange(1, len(widths) + 1), dialect.delimiter, np.array(widths))


def _columns_of(rows: list[list[str]], width: int) -> list[pa.ChunkedArray]:
    cells = itertools.chain.from_iterable(row + [""] * (width - len(row)) for row in rows)
    by_column = np.arange(len(rows) * width).reshape(len(rows), width).T.ravel()
    return cut(pa.chunked_array([list(cells)], pa.string()).take(by_column), width)
