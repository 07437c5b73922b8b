"""Opens a table, whatever its format."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from alr.data.tables.asides import drop_rows_without_data
from alr.data.tables.delimited import read_delimited
from alr.data.tables.layout import apply_header, name_columns
from alr.data.tables.limits import check_size
from alr.data.tables.options import TableOptions
from alr.data.tables.table import Column, Table
from alr.errors import InputError

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PARQUET_SIGNATURE = b"PAR1"


def read_table(path: Path, options: TableOptions, expected: Sequence[str] = ()) -> Table:
    """The named columns and the data rows of a file. `expected` names help to find the header."""
    try:
        table = _read_rows(path, options, expected)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from None
    if not len(table):
        raise InputError(f"{path.name} has no rows below its header.")
    return table


def _read_rows(path: Path, options: TableOptions, expected: Sequence[str]) -> Table:
    if not path.is_file():
        raise InputError(f"{path} is not a file." if path.exists() else f"There is no file {path}.")
    check_size(0, 0, path.stat().st_size)
    with path.open("rb") as file:
        signature = file.read(4)  # not the suffix: instruments write text files named .xls
    if signature in _WORKBOOK_SIGNATURES:
        from alr.data.tables.workbook import read_workbook

        table = read_workbook(path, options.sheet)
    elif options.sheet is not None:
        raise InputError(f"{path.name} is not a workbook, so --sheet does not apply.")
    elif signature == _PARQUET_SIGNATURE and path.suffix.lower() not in (".csv", ".tsv"):
        return _read_parquet(path)
    else:
        table = read_delimited(path, options.encoding)
    apply_header(table, expected)
    drop_rows_without_data(table)
    return table


def _read_parquet(path: Path) -> Table:
    import pyarrow.parquet as pq

    try:
        with path.open("rb") as source, pq.ParquetFile(source) as file:
            check_size(file.metadata.num_rows, file.metadata.num_columns)
            data = file.read()
    except pa.ArrowException as error:
        raise InputError(f"{path.name} cannot be read as Parquet: {error}") from None
    columns = [
        Column(cells, header)
        for header, cells in zip(data.column_names, data.columns, strict=True)
        if not header.startswith("__index_level_")  # pandas' own row labels
    ]
    return Table(path, name_columns(columns), np.arange(1, len(data) + 1))
