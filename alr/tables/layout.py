"""Finds the header among titles and notes, and names the columns."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from alr.errors import InputError
from alr.tables.asides import drop_rows_without_data
from alr.tables.numbers import looks_numeric, means_no_value
from alr.tables.table import Column, Table, distinct, matching
from alr.tables.wording import folded

_SAMPLE_CELLS = 10_000
_SAMPLE_COLUMNS = 100
_SAMPLE_ROWS = 100  # at least; the header must lie among them
_MOST_NUMERIC_TITLES = 8  # lines such as "Runs, 12" above the header, which look like data

Row = list[str]


def keep_data(table: Table, expected: Sequence[str]) -> None:
    """Name the columns by the header, and leave only the rows of data below it."""
    count = max(_SAMPLE_ROWS, _SAMPLE_CELLS // max(len(table.columns), 1))
    rows = {index: row for index, row in enumerate(table.peek(slice(count))) if _filled(row)}
    if not rows:
        raise InputError(f"{table.path.name} is empty.")
    numeric = _numeric_columns(list(rows.values()))
    at = _header_position(rows, numeric, {folded(name) for name in expected})
    if at is None:
        raise InputError(
            f"{table.path.name} has no header. Put a row of column names above the numbers."
        )
    if at > min(rows):
        table.notes.append(f"the header is row {table.row_numbers[at]}; all above it is skipped")
    headers = rows[at]
    if at - 1 in rows and len(_filled(rows[at - 1])) > 1:  # names in cells merged over two rows
        headers = [name or above for name, above in zip(headers, rows[at - 1], strict=True)]
    names, start = headers, at + 1
    while start in rows and _is_units_row(rows[start], numeric):
        names = [name or below for name, below in zip(names, rows[start], strict=True)]
        start += 1
    width = len(headers) if table.widths is None else int(table.widths[at])
    table.keep_rows(slice(at + 1, None))
    if _lacks_a_name_for_the_rows(table, width):
        table.notes.append("the header is one cell short, so the first column names the rows")
        headers, names, width = ["", *headers[:-1]], ["", *names[:-1]], width + 1
    _check_widths(table, width)
    headed = [replace(c, header=n) for c, n in zip(table.columns, names, strict=True)]
    table.columns = [
        replace(column, header=header)
        for column, header in zip(name_columns(headed), headers, strict=True)
        if header.strip() or matching(column.text, r"\S").any()
    ]
    table.set_aside(np.arange(len(table)) < start - at - 1, "units")
    drop_rows_without_data(table)


def name_columns(columns: list[Column]) -> list[Column]:
    """Give each column a name of its own, which is its header if that will do."""
    names = [" ".join(column.header.split()) for column in columns]
    names = ["".join(filter(str.isprintable, name)) for name in names]
    uses = Counter(names)
    for index, name in enumerate(names):
        if not name or uses[name] > 1:
            names[index] = f"{name} (column {index + 1})" if name else f"column {index + 1}"
    return [replace(column, name=name) for column, name in zip(columns, names, strict=True)]


def _filled(row: Row) -> list[str]:
    return [cell for cell in row if cell.strip()]


def _is_word(cell: str) -> bool:
    return not (looks_numeric(cell) or means_no_value(cell))


def _numeric_columns(rows: list[Row]) -> list[int]:
    """The columns that mostly hold numbers in the lower rows, which are surely data."""
    lower = [row for row in rows[len(rows) // 2 :] if len(_filled(row)) > 1][-20:] or rows[-5:]
    columns = list(enumerate(zip(*lower, strict=True)))
    columns = columns[:: 1 + len(columns) // _SAMPLE_COLUMNS]
    return [index for index, cells in columns if 2 * sum(map(looks_numeric, cells)) > len(cells)]


def _header_position(rows: dict[int, Row], numeric: list[int], expected: set[str]) -> int | None:
    widths = sorted(len(_filled(row)) for row in rows.values())
    usual = widths[len(widths) * 3 // 4]
    wide = [index for index, row in rows.items() if 2 * len(_filled(row)) > usual]
    first_full = next(index for index in wide if len(_filled(rows[index])) >= 0.75 * usual)
    if not numeric:
        return next((i for i in wide if expected & set(map(folded, rows[i]))), first_full)

    def merit(index: int) -> tuple[int, int]:
        names = set(map(folded, _filled(rows[index])))
        return len(names & expected), len(names)

    def most(index: int, test: Callable[[str], bool]) -> bool:
        return 2 * sum(test(rows[index][column]) for column in numeric) > len(numeric)

    data = [index for index in wide if index >= first_full and most(index, looks_numeric)]
    too_late = data[_MOST_NUMERIC_TITLES] if len(data) > _MOST_NUMERIC_TITLES else max(rows) + 1
    worded = [i for i in wide if most(i, _is_word) and (i < too_late or merit(i)[0])]
    worded += [  # a header that leaves only the row names, which may be numbers, without a name
        i for i in wide if merit(i)[0] and all(rows[i][1:usual]) and not most(i, looks_numeric)
    ]
    if worded:
        return max(worded, key=merit)
    if wide[0] >= first_full - 1 and not any(looks_numeric(rows[wide[0]][j]) for j in numeric):
        return wide[0]  # the only numbers are in a column without a name
    below = [row for index, row in rows.items() if index > first_full]
    return first_full if _names_are_numbers(rows[first_full], below, numeric, expected) else None


def _names_are_numbers(row: Row, below: list[Row], numeric: list[int], expected: set[str]) -> bool:
    """Whether a row of numbers is a header all the same: wavelengths, years or 0, 1, 2."""
    if expected & set(map(folded, row)):
        return True
    unlike_data = (
        _is_word(cell) and not any(_is_word(other[index]) for other in below)
        for index, cell in enumerate(row)
    )
    return any(unlike_data) or (
        _in_order(row, numeric) and not _in_order([*below, row][0], numeric)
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
