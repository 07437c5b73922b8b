"""What a limit such as 70% is in a column's own numbers."""

import re
import warnings
from contextlib import closing

import numpy as np

from alr.tables.censoring import read_censored
from alr.tables.table import Column, Table

_LITERAL = r'"[^"]*"|[\\_*].|\[[^]]*\]'  # in a number format, where % does not scale


def percent_divisor(table: Table, column: Column) -> int | None:
    """Return 100 for cells that store 70% as 0.7, 1 if it is read as 70, and else None."""
    numbers = read_censored(column)[0]
    if numbers.notation.unit == "%" or np.isnan(numbers.values).all():  # none to disagree with
        return 1
    if stores_fractions(table, column):
        return 100
    are_formats_known = table.sheet is None or _shows_formats(table)
    return 1 if are_formats_known and "%" in column.header else None


def stores_fractions(table: Table, column: Column) -> bool:
    """Tell whether a column is known to have a workbook's per cent format."""
    return _shows_formats(table) and "%" in re.sub(_LITERAL, "", _number_format(table, column))


def _shows_formats(table: Table) -> bool:
    return table.sheet is not None and table.path.suffix.lower() in (".xlsx", ".xlsm")


def _number_format(table: Table, column: Column) -> str:
    """Return the format of a column's first number."""
    import openpyxl  # slow to import, and calamine reads no formats

    if not len(rows := table.row_numbers[~np.isnan(column.stored_numbers())]):
        return ""
    with (
        warnings.catch_warnings(action="ignore"),  # of features that it could not write back
        closing(openpyxl.load_workbook(table.path, read_only=True)) as workbook,
    ):
        return workbook[table.sheet].cell(int(rows[0]), column.number).number_format or ""
