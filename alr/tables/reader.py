"""Opens a table, whatever its format."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from alr.errors import InputError
from alr.tables.arrays import read_array
from alr.tables.delimited import read_delimited
from alr.tables.layout import keep_data
from alr.tables.limits import check_size
from alr.tables.options import TableOptions
from alr.tables.table import Column, Table
from alr.tables.wording import quoted

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PARQUET_SIGNATURE = b"PAR1"
_ARRAY_SIGNATURE = b"\x93NUM"


def read_table(path: Path, options: TableOptions, expected: Sequence[str] = ()) -> Table:
    """The named columns and the data rows of a file. `expected` names help to find the header."""
    try:
        table = _read_rows(path, options, expected)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from None
    if not len(table):
        raise InputError(f"{path.name} has no rows below its header.")
    _declare(table, options)
    return table


def _read_rows(path: Path, options: TableOptions, expected: Sequence[str]) -> Table:
    if not path.is_file():
        raise InputError(f"{path} is not a file." if path.exists() else f"There is no file {path}.")
    check_size(0, 0, path.stat().st_size)
    with path.open("rb") as file:
        signature = file.read(4)  # not the suffix: instruments write text files named .xls
    suffix = path.suffix.lower()
    if suffix == ".npz":
        raise InputError(f"{path.name} may hold many arrays. Save the table with numpy.save.")
    if signature in _WORKBOOK_SIGNATURES:
        from alr.tables.workbook import read_workbook

        return read_workbook(path, options, expected)
    if options.sheet is not None:
        raise InputError(f"{path.name} is not a workbook, so --sheet does not apply.")
    if signature == _PARQUET_SIGNATURE and suffix not in (".csv", ".tsv"):
        from alr.tables.parquet import read_parquet

        return read_parquet(path)
    if signature == _ARRAY_SIGNATURE or suffix == ".npy":
        return read_array(path)
    table = read_delimited(path, options.encoding)
    keep_data(table, expected)
    return table


def _declare(table: Table, options: TableOptions) -> None:
    """Give columns their stated order, and tell the writers which ones hold names.

    An id or a category that is missing is reported later.
    """
    named = table.among([*options.category, options.id])
    orders: dict[Column, tuple[str, ...]] = dict.fromkeys(named, ())
    for name, levels in options.order.items():
        if len(levels) < 2 or orders.get(table.column(name)):
            raise InputError(f"Give {quoted(name)} one order, with at least two levels.")
        orders[table.column(name)] = tuple(levels)
    table.columns = [
        replace(column, is_name=True, order=orders[column]) if column in orders else column
        for column in table.columns
    ]
