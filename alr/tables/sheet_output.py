"""Writes an .xlsx file whose cells are the user's, to the last digit and character."""

import datetime
import itertools
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils import get_column_letter
from openpyxl.xml.constants import XML_NS
from openpyxl.xml.functions import Element, SubElement

from alr.errors import InputError
from alr.tables.cell_types import ISO_DATE, SURE_DIGITS, exact_numbers
from alr.tables.table import Column, matching
from alr.tables.wording import quoted

_SHEET_ROWS, _SHEET_COLUMNS, _CELL_CHARACTERS = 1_048_576, 16_384, 32_767
_ADVICE = "Write .csv or .parquet."
_FIRST_DATE = datetime.date(1900, 3, 1)  # spreadsheets disagree on earlier days
_LONGEST_GENERAL_NUMBER = 11  # digits; a longer whole number would be shown as 1.2E+11
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")  # and \r, which it turns into \n
_INSIDE_ESCAPE = re.compile(r"(?<=_)(?=x[0-9A-Fa-f]{1,4}(?:_|[\x00-\x1f\ufffe\uffff]))")


class _Number(NamedTuple):
    text: str
    shown_as: str = "General"


class _Runs(CellRichText):
    """Text in pieces, which openpyxl would otherwise refuse, cut or leave to be read as another.

    The format spells a character that XML lacks as _xHHHH_ (ECMA-376, ST_Xstring). Text that
    only looks so is split after its underscore: not every reader undoes the escape for that.
    """

    def to_tree(self) -> Any:
        """The cell's XML."""
        tree = Element("is")
        for run in self:
            text = SubElement(SubElement(tree, "r"), "t", {f"{{{XML_NS}}}space": "preserve"})
            text.text = _NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", run)
        return tree


def write_workbook(
    columns: Sequence[Column], path: Path, from_text_file: bool, decimal: str
) -> None:
    """One sheet, with numbers and dates where that changes nothing, and text elsewhere."""
    if len(columns[0].cells) >= _SHEET_ROWS or len(columns) > _SHEET_COLUMNS:
        raise InputError(f"The table is too large for an Excel sheet. {_ADVICE}")
    for column in columns:
        _check_lengths(column)
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("alr")
    sheet.freeze_panes = "A2"
    for number, column in enumerate(columns, 1):  # too narrow a column shows a date as ####
        width = max(map(len, [column.header, *column.rows(slice(100)).text.to_pylist()]))
        sheet.column_dimensions[get_column_letter(number)].width = min(max(width + 2, 9), 30)
    sheet.append([_cell(sheet, column.header) for column in columns])
    for row in zip(*(_values(column, from_text_file, decimal) for column in columns), strict=True):
        sheet.append([_cell(sheet, value) for value in row])
    workbook.save(path)


def _check_lengths(column: Column) -> None:
    """Excel counts in UTF-16, where an emoji is two characters."""
    text = pa.chunked_array([[column.header]]) if column.is_numeric else column.text
    long = text.filter(pc.greater(pc.binary_length(text), _CELL_CHARACTERS))
    for cell in itertools.chain([column.header], _items(long)):
        if (length := len(cell.encode("utf-16-le")) // 2) > _CELL_CHARACTERS:
            raise InputError(
                f"Column {quoted(column.name)} has a cell of {length:,} characters, {quoted(cell)},"
                f" and a cell of an Excel sheet holds at most {_CELL_CHARACTERS:,}. {_ADVICE}"
            )


def _values(column: Column, from_text_file: bool, decimal: str) -> Iterator[Any]:
    kind, texts = column.cells.type, _items(column.text)
    if column.stored is not None:
        typed = itertools.repeat(None) if column.typed is None else column.typed
        return map(_as_stored, texts, column.stored, typed)
    if pa.types.is_floating(kind):
        return (_Number(t) if t and math.isfinite(float(t)) else t for t in texts)
    if pa.types.is_boolean(kind) or pa.types.is_temporal(kind):
        return map(_as_typed, texts, _items(column.cells))
    spelled = from_text_file and pa.types.is_string(kind)
    if not (spelled or pa.types.is_integer(kind) or pa.types.is_decimal(kind)):
        return texts
    numbers = exact_numbers(column, decimal if spelled else "point")
    if numbers is None or matching(numbers.drop_null(), rf"^-?\d{{{SURE_DIGITS + 1}}}").any():
        return map(_as_date, texts)
    return map(_as_spelled, texts, numbers.to_pylist())


def _items(cells: pa.ChunkedArray) -> Iterator[Any]:
    return (cell for chunk in cells.chunks for cell in chunk.to_pylist())


def _as_stored(text: str, number: float, typed: Any) -> Any:
    return _Number(text, _display_format(text)) if math.isfinite(number) else _as_typed(text, typed)


def _as_typed(text: str, value: Any) -> Any:
    """A sheet knows no time zones, early dates, or parts of a millisecond."""
    if value is None or getattr(value, "tzinfo", None) or re.search(r"\.\d{3}0*[1-9]", text):
        return text
    if isinstance(value, datetime.date) and value.toordinal() < _FIRST_DATE.toordinal():
        return text
    return value


def _as_spelled(text: str, number: str | None) -> Any:
    return _as_date(text) if number is None else _Number(number, _display_format(number))


def _as_date(text: str) -> Any:
    if re.fullmatch(ISO_DATE, text, re.ASCII):
        with suppress(ValueError):
            return _as_typed(text, datetime.date.fromisoformat(text))
    return text


def _display_format(number: str) -> str:
    """One that shows 0.40 and long whole numbers as they were typed."""
    mantissa, _, exponent = number.lower().partition("e")
    whole, _, decimals = mantissa.partition(".")
    if decimals.endswith("0"):
        return f"0.{'0' * len(decimals)}{'E+00' * bool(exponent)}"
    return "0" if len(whole) > _LONGEST_GENERAL_NUMBER and not decimals else "General"


def _cell(sheet: Any, value: Any) -> Any:
    if isinstance(value, _Number):
        number = float(value.text)
        if value.shown_as == "General" and len(value.text) <= SURE_DIGITS:
            return number
        cell = WriteOnlyCell(sheet, repr(number).removesuffix(".0"))
        cell.data_type = "n"  # given a float, openpyxl would round it to 16 digits
        cell.number_format = value.shown_as
        return cell
    if not isinstance(value, str) or not value:
        return None if value == "" else value
    if value.isspace() or _NOT_IN_XML.search(value) or _INSIDE_ESCAPE.search(value):
        value = _Runs(_INSIDE_ESCAPE.split(value))
    cell = WriteOnlyCell(sheet, value)
    cell.data_type = "s"  # never a formula
    return cell
