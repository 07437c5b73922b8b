"""Excel and OpenDocument workbooks."""

import datetime
from functools import partial
from pathlib import Path
from typing import Any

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

from alr.data.tables.limits import check_size
from alr.data.tables.table import Column, Table
from alr.data.tables.wording import folded, listed, quoted
from alr.errors import InputError


def read_workbook(path: Path, sheet_name: str | None) -> Table:
    """Every row of the named sheet or, without a name, of the only sheet that holds a table."""
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            sheet = _sheet(workbook, path, sheet_name)
            check_size(sheet.height, sheet.width)
            rows: list[list[Any]] = sheet.to_python(preserve_errors=True)
            merges = sheet.merged_cell_ranges if _tells_of_merges(path) else None
    except CalamineError as error:
        raise InputError(f"{path.name} cannot be read as a workbook: {error}.") from None
    top, left = sheet.start or (0, 0)
    for (first, column), (last, _) in merges or []:
        if 0 <= first - top < len(rows) and 0 <= column - left < sheet.width:
            for row in rows[first - top : last - top + 1]:  # a merged cell holds for all its rows
                row[column - left] = rows[first - top][column - left]
    margin = [Column(pa.chunked_array([pa.repeat("", len(rows))]))] * left
    columns = [_column(cells) for cells in zip(*rows, strict=True)]
    return Table(path, margin + columns, np.arange(len(rows)) + top + 1)


def _tells_of_merges(path: Path) -> bool:
    return path.suffix.lower() != ".ods"


def _sheet(workbook: CalamineWorkbook, path: Path, name: str | None) -> CalamineSheet:
    load = partial(workbook.get_sheet_by_name, load_merged_cells=_tells_of_merges(path))
    entries = [entry for entry in workbook.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
    if name is not None:
        for entry in entries:
            if folded(entry.name) == folded(name):
                return load(entry.name)
        choices = listed([quoted(entry.name) for entry in entries], most=40)
        raise InputError(f"{path.name} has no sheet {quoted(name)}. Its sheets are: {choices}.")
    visible = (entry.name for entry in entries if entry.visible == SheetVisibleEnum.Visible)
    filled = [sheet for sheet in map(load, visible) if sheet.height]
    tables = [sheet for sheet in filled if sheet.height > 1 and sheet.width > 1] or filled
    if not tables:
        raise InputError(f"{path.name} is empty.")
    if len(tables) > 1:
        choices = listed([quoted(sheet.name) for sheet in tables], most=40)
        raise InputError(
            f"{path.name} has several sheets with data. Give --sheet one of {choices}."
        )
    return tables[0]


def _column(cells: tuple[Any, ...]) -> Column:
    stored = np.array([cell if type(cell) in (float, int) else np.nan for cell in cells], float)
    return Column(pa.chunked_array([list(map(_shown, cells))], pa.string()), stored=stored)


def _shown(cell: Any) -> str:
    """A cell as a spreadsheet shows it while it is being edited."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(cell)
