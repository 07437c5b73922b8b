"""Excel and OpenDocument workbooks."""

import datetime
import zipfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from alr.errors import InputError
from alr.tables.cell_text import duration_text
from alr.tables.limits import check_size
from alr.tables.markup import Merge, is_open_document, read_markup
from alr.tables.table import Column, Table
from alr.tables.wording import counted, folded, listed, quoted

_TYPED = {bool, datetime.date, datetime.datetime, datetime.time, datetime.timedelta}


@dataclass
class Sheet:
    """Every row of a sheet, and the numbers of the rows that are not what they seem."""

    table: Table
    hidden_rows: list[int]
    filled_rows: list[int]  # they got the value of a merged cell
    covered_rows: list[int]  # they keep a value of their own beneath a merged cell

    def add_notes(self) -> None:
        """Name what concerns the data. The table must have its header by now."""
        table = self.table
        for numbers, remark in (
            (self.hidden_rows, "hidden, but read like the others"),
            (self.filled_rows, "given the value of a merged cell above"),
            (self.covered_rows, "read with a value that lies unseen beneath a merged cell"),
        ):
            if rows := np.intersect1d(numbers, table.row_numbers).astype(int).tolist():
                table.notes.append(f"{remark}: {counted(len(rows), 'row')} ({listed(rows, 5)})")
        if hidden := [column.name for column in table.columns if column.hidden]:
            table.notes.append(
                f"hidden, but read like the others (--ignore leaves columns out): {listed(hidden)}"
            )
        if mixed := [column.name for column in table.columns if _has_times_among_dates(column)]:
            table.notes.append(
                f"times among dates, which is how a date before 1900 is read: {listed(mixed)}"
            )


def read_workbook(path: Path, sheet_name: str | None) -> Sheet:
    """The named sheet or, without a name, the only visible one that holds a table."""
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            knows_merges = not is_open_document(path)
            sheet, notes = _sheet(workbook, path, sheet_name, knows_merges)
            check_size(sheet.height, sheet.width)
            markup = read_markup(path, sheet.name)
            if markup.uncomputed:
                raise InputError(
                    f"{path.name} has formulas without saved values, the first in "
                    f"{markup.uncomputed}. Open the workbook in Excel or LibreOffice, recalculate "
                    "it (Ctrl+Shift+F9 in LibreOffice) and save it."
                )
            rows: list[list[Any]] = sheet.to_python(preserve_errors=True)
            merges = sheet.merged_cell_ranges if knows_merges else markup.merges
    except (CalamineError, zipfile.BadZipFile, ElementTree.ParseError) as error:
        raise InputError(f"{path.name} cannot be read as a workbook: {error}.") from None
    top, left = sheet.start or (0, 0)
    filled, covered = _fill_merged_cells(rows, merges, top, left)
    margin = [Column(pa.chunked_array([pa.repeat("", len(rows))]))] * left
    columns = [
        _column(cells, hidden=position in markup.hidden_columns)
        for position, cells in enumerate(zip(*rows, strict=True), left)
    ]
    table = Table(path, margin + columns, np.arange(len(rows)) + top + 1, notes=notes)
    return Sheet(table, [row + 1 for row in markup.hidden_rows], filled, covered)


def _sheet(
    workbook: CalamineWorkbook, path: Path, name: str | None, with_merges: bool
) -> tuple[CalamineSheet, list[str]]:
    """The sheet, and a note if it was chosen over others."""
    load = partial(workbook.get_sheet_by_name, load_merged_cells=with_merges)
    entries = [entry for entry in workbook.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
    if name is not None:
        for entry in sorted(entries, key=lambda entry: entry.name != name):
            if folded(entry.name) == folded(name):
                return load(entry.name), []
        choices = listed([quoted(entry.name) for entry in entries], most=40)
        raise InputError(f"{path.name} has no sheet {quoted(name)}. Its sheets are: {choices}.")
    visible = [entry.name for entry in entries if entry.visible == SheetVisibleEnum.Visible]
    hidden = [f"{quoted(entry.name)} (hidden)" for entry in entries if entry.name not in visible]
    filled = [sheet for sheet in map(load, visible) if sheet.height]
    tables = [sheet for sheet in filled if sheet.height > 1 and sheet.width > 1] or filled
    if not tables:
        advice = f" --sheet can name {listed(hidden)}." if hidden else ""
        raise InputError(f"{path.name} is empty.{advice}")
    if len(tables) > 1:
        choices = listed([quoted(sheet.name) for sheet in tables], most=40)
        raise InputError(
            f"{path.name} has several sheets with data. Give --sheet one of {choices}."
        )
    others = [quoted(sheet.name) for sheet in filled if sheet is not tables[0]] + hidden
    note = f"the sheet is {quoted(tables[0].name)}; not read: {listed(others)}"
    return tables[0], [note] if others else []


def _fill_merged_cells(
    rows: list[list[Any]], merges: list[Merge], top: int, left: int
) -> tuple[list[int], list[int]]:
    """A merged cell holds for all its rows. Returns the rows filled, and those that differ."""
    filled, covered = [], []
    for (first, column), (last, _) in merges:
        if 0 <= first - top < len(rows) and 0 <= column - left < len(rows[0]):
            value = rows[first - top][column - left]
            for number, row in enumerate(rows[first - top + 1 : last - top + 1], first + 2):
                if row[column - left] == "" != value:
                    row[column - left] = value
                    filled.append(number)
                elif row[column - left] != value:
                    covered.append(number)
    return filled, covered


def _column(cells: tuple[Any, ...], hidden: bool) -> Column:
    stored = np.array([cell if type(cell) in (float, int) else np.nan for cell in cells], float)
    typed = None
    if not _TYPED.isdisjoint(map(type, cells)):
        typed = np.array([cell if type(cell) in _TYPED else None for cell in cells], object)
    text = pa.chunked_array([list(map(_shown, cells))], pa.string())
    return Column(text, stored=stored, typed=typed, hidden=hidden)


def _shown(cell: Any) -> str:
    """A cell without its display format, and a number with every digit that it needs."""
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    if isinstance(cell, datetime.timedelta):
        return duration_text(cell)
    return str(cell)


def _has_times_among_dates(column: Column) -> bool:
    kinds = set() if column.typed is None else set(map(type, column.typed))
    return datetime.time in kinds and not kinds.isdisjoint({datetime.date, datetime.datetime})
