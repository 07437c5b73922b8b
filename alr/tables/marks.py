"""Settles whether 1,234 is about one or about a thousand."""

from alr.errors import InputError
from alr.tables.numbers import Numbers
from alr.tables.table import Column, Table
from alr.tables.wording import quoted

_ADVICE = "Give --decimal point for the first, or --decimal comma for the second."


def settle_marks(
    table: Table, read: dict[Column, Numbers], stated: str | None, advice: str = _ADVICE
) -> str:
    """Put the right value in each doubtful cell, and return the table's decimal mark.

    The user's word comes first, then the column's other cells, then the other columns. Each
    column's notation is given the mark that was found for it.
    """
    in_table = set().union(*(numbers.marks for numbers in read.values()))
    for column, numbers in read.items():
        cell = column.cell(int(numbers.doubtful[0])) if len(numbers.doubtful) else ""
        marks = {stated} if stated and (cell or not numbers.marks) else numbers.marks or in_table
        if cell and not marks:
            marks = _customary(cell, table.delimiter)
        if len(marks) == 1:
            numbers.notation = numbers.notation._replace(decimal=min(marks))
        if not cell:
            continue
        if len(marks) != 1:
            raise InputError(
                f"Row {table.row_numbers[numbers.doubtful[0]]} has {quoted(cell)} in column "
                f"{quoted(column.name)}, which could be {numbers.values[numbers.doubtful[0]]:g} or "
                f"{numbers.alternatives[0]:g}. {advice}"
            )
        if marks == {"comma"}:
            numbers.values[numbers.doubtful] = numbers.alternatives
        value = numbers.values[numbers.doubtful[0]]
        if abs(value) >= 1000 and not (stated or numbers.marks):
            table.notes.append(f"{quoted(cell)} in {column.name} is read as {value:g}")
    return stated or ("comma" if in_table == {"comma"} else "point")


def _customary(cell: str, delimiter: str | None) -> set[str]:
    """Spreadsheets separate fields with semicolons where the comma is the decimal mark."""
    if delimiter == ";":
        return {"comma"} if "," in cell else set()
    return {"point"} if delimiter == "," or "," not in cell else set()
