"""Finds the header among titles and notes, and names the columns."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np

from alr.errors import InputError
from alr.tables.asides import drop_rows_without_data
from alr.tables.head import Head, Row
from alr.tables.names import names_for
from alr.tables.numbers import looks_numeric, means_no_value
from alr.tables.table import Table, distinct, matching
from alr.tables.wording import folded

_SAMPLE_CELLS = 10_000
_SAMPLE_COLUMNS = 100
_SAMPLE_ROWS = 100  # at least; the header must lie among them
_MOST_NUMERIC_TITLES = 8  # lines such as "Runs, 12" above the header, which look like data


def keep_data(table: Table, expected: Sequence[str]) -> None:
    """Name the columns by the header, and leave only the rows of data below it."""
    count = max(_SAMPLE_ROWS, _SAMPLE_CELLS // max(len(table.columns), 1))
    if not (table.columns and len(table) and (head := Head(table.columns, count)).filled):
        raise InputError(f"{table.path.name} is empty.")
    numeric = _numeric_columns(head)
    at = _header_position(head, numeric, {folded(name) for name in expected})
    if at is None:
        raise InputError(
            f"{table.path.name} has no header. Put a row of column names above the numbers."
        )
    if at > min(head.filled):
        table.notes.append(f"the header is row {table.row_numbers[at]}; all above it is skipped")
    headers = head.row(at)
    if head.filled.get(at - 1, 0) > 1:  # names in cells merged over two rows
        headers = [name or above for name, above in zip(headers, head.row(at - 1), strict=True)]
    names, start = headers, at + 1
    while start in head.filled and _is_units_row(head.row(start), numeric):
        names = [name or below for name, below in zip(names, head.row(start), strict=True)]
        start += 1
    width = len(headers) if table.widths is None else int(table.widths[at])
    table.keep_rows(slice(at + 1, None))
    if _lacks_a_name_for_the_rows(table, width):
        table.notes.append("the header is one cell short, so the first column names the rows")
        headers, names, width = ["", *headers[:-1]], ["", *names[:-1]], width + 1
    _check_widths(table, width)
    table.columns = [
        replace(column, header=header, name=name)
        for column, header, name in zip(table.columns, headers, names_for(names), strict=True)
        if header.strip() or matching(column.text, r"\S").any()
    ]
    table.set_aside(np.arange(len(table)) < start - at - 1, "units")
    drop_rows_without_data(table)


def _filled(row: Row) -> list[str]:
    return [cell for cell in row if cell.strip()]


def _is_word(cell: str) -> bool:
    return not (looks_numeric(cell) or means_no_value(cell))


def _numeric_columns(head: Head) -> list[int]:
    """The columns that mostly hold numbers in the lower rows, which are surely data."""
    rows = list(head.filled)
    lower = [index for index in rows[len(rows) // 2 :] if head.filled[index] > 1][-20:] or rows[-5:]
    sample = range(0, head.width, 1 + head.width // _SAMPLE_COLUMNS)
    columns = zip(sample, *(head.cells(index, sample) for index in lower), strict=True)
    return [index for index, *cells in columns if 2 * sum(map(looks_numeric, cells)) > len(cells)]


def _header_position(head: Head, numeric: list[int], expected: set[str]) -> int | None:
    widths = sorted(head.filled.values())
    usual = widths[len(widths) * 3 // 4]
    wide = [index for index, filled in head.filled.items() if 2 * filled > usual]
    if usual == 2 and head.filled.get(0) == 1 and head.row(0)[1]:  # one column beside its index
        wide.insert(0, 0)
    first_full = next(index for index in wide if head.filled[index] >= 0.75 * usual)
    if not numeric:
        named = (i for i in wide if expected and expected & set(map(folded, set(head.row(i)))))
        return next(named, first_full)
    tested = {index: head.cells(index, numeric) for index in wide}

    @cache
    def merit(index: int) -> tuple[int, int]:
        names = set(map(folded, _filled(head.row(index))))
        return len(names & expected), len(names)

    def most(index: int, test: Callable[[str], bool]) -> bool:
        return 2 * sum(map(test, tested[index])) > len(numeric)

    others = {index: None for index in wide if not most(index, looks_numeric)}
    data = [index for index in wide if index >= first_full and index not in others]
    too_late = data[_MOST_NUMERIC_TITLES] if len(data) > _MOST_NUMERIC_TITLES else np.inf
    worded = [i for i in others if most(i, _is_word) and (i < too_late or merit(i)[0])]
    # A header may leave only the row names, which may be numbers, without a name.
    worded += [i for i in others if merit(i)[0] and all(head.row(i)[1:usual])]
    if worded:
        return max(worded, key=merit)
    if wide[0] >= first_full - 1 and not any(map(looks_numeric, tested[wide[0]])):
        return wide[0]  # the only numbers are in a column without a name
    return first_full if _names_are_numbers(head, first_full, numeric, expected) else None


def _names_are_numbers(head: Head, at: int, numeric: list[int], expected: set[str]) -> bool:
    """Whether a row of numbers is a header all the same: wavelengths, years or 0, 1, 2."""
    row, below = head.row(at), [index for index in head.filled if index > at]
    if expected & set(map(folded, row)):
        return True
    unlike_data = (
        _is_word(cell) and not any(_is_word(*head.cells(index, [column])) for index in below)
        for column, cell in enumerate(row)
    )
    return any(unlike_data) or (
        _in_order(row, numeric) and not _in_order(head.row([*below, at][0]), numeric)
    )


def _in_order(row: Row, numeric: list[int]) -> bool:
    try:
        steps = {np.sign(b - a) for a, b in pairwise(float(row[index]) for index in numeric)}
    except ValueError:
        return False
    return len(numeric) > 2 and steps in ({1}, {-1})


def _is_units_row(row: Row, numeric: list[int]) -> bool:
    """Words where numbers belong, and no number in any cell: that could be a measurement."""
    cells = [row[index].strip() for index in numeric]
    return (
        any(_is_word(cell) and cell[0] not in "#<>" for cell in cells)
        and not any(map(looks_numeric, row))
        and (len(numeric) > 1 or _filled(row) == cells)
    )


def _lacks_a_name_for_the_rows(table: Table, width: int) -> bool:
    """Whether every row starts with a name of its own that the header omits, as R writes them.

    Bare numbers other than 1, 2, 3 may be data under a header that lacks its last name.
    """
    if table.widths is None or len(table.columns) != width + 1:
        return False
    rows = table.widths > 1
    names = table.columns[0].rows(rows).text
    counts = names.to_pylist() == [str(number + 1) for number in range(len(names))]
    # Without a decimal point anywhere, the extra comma could be a decimal comma.
    points = table.delimiter != "," or any(matching(c.text, r"\.\d").any() for c in table.columns)
    return bool(
        (table.widths[rows] == width + 1).all()
        and matching(table.columns[-1].text, r"\S").any()
        and len(distinct(names)[0]) == len(names) > 1
        and (table.quotes_first_cell or counts or matching(names, r"\pL").all())
        and points
    )


def _check_widths(table: Table, width: int) -> None:
    """A row with more fields than the header has slipped, so none of its cells can be trusted."""
    if table.widths is None:
        return
    for column in table.columns[width:]:
        for position in np.flatnonzero(matching(column.text, r"\S"))[:1]:
            raise InputError(
                f"Row {table.row_numbers[position]} of {table.path.name} has "
                f"{table.widths[position]} cells, but the header has {width}. Name every "
                f"column, and put quotation marks around a cell that holds {table.delimiter!r}."
            )
    short = (table.widths > 1) & (table.widths < width - 1)
    table.note_rows("taken to end in empty cells", short, "shorter than the header")
