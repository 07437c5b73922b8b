"""What a sheet's XML tells and calamine does not: hidden rows, and formulas without values."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from alr.tables.limits import MOST_COLUMNS, MOST_ROWS, check_size

_BLOCK = 2**22
_TRUE = rb"""=["'](?:1|true)["']"""
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_NOTABLE_IN_ODS = re.compile(rb""":(?:visibility=.[cf]|formula=|number-rows-spanned=.(?!1["']))""")

Merge = tuple[tuple[int, int], tuple[int, int]]  # row and column of the first and the last cell


@dataclass
class Markup:
    """Rows and columns count from 0."""

    hidden_rows: list[int] = field(default_factory=list)
    hidden_columns: set[int] = field(default_factory=set)
    merges: list[Merge] = field(default_factory=list)  # of .ods; calamine knows the others'
    uncomputed: str | None = None  # the first formula without a saved value, such as C3 or row 3


def is_open_document(path: Path) -> bool:
    """Whether a workbook is an .ods file, whatever its name."""
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return "content.xml" in archive.namelist()


def read_markup(path: Path, sheet_name: str) -> Markup:
    """Nothing is found in the binary formats, .xls and .xlsb."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            parts = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
            if "content.xml" in parts:
                return _read_ods(archive, sheet_name)
            if "xl/workbook.xml" in parts:
                return _read_xlsx(archive, parts, sheet_name)
    return Markup()


def _read_xlsx(archive: zipfile.ZipFile, parts: dict[str, str], sheet_name: str) -> Markup:
    workbook, links = (
        ElementTree.fromstring(archive.read(parts[name]))
        for name in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
    )
    sheet = next(s for s in workbook.iterfind(".//{*}sheet") if s.get("name") == sheet_name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    target = next(entry.attrib["Target"] for entry in links if entry.get("Id") == link)
    part = parts["xl/" + target.lower().removeprefix("/").removeprefix("xl/")]
    asks_to_compute = any(
        settings.get("fullCalcOnLoad") in ("1", "true")
        for settings in workbook.iterfind("{*}calcPr")
    )
    return _search_sheet(archive, part, asks_to_compute)


def _search_sheet(archive: zipfile.ZipFile, part: str, asks_to_compute: bool) -> Markup:
    """Patterns on the bytes, since an XML parser would take longer than calamine takes in all."""
    with archive.open(part) as file:
        root = re.search(rb"<(\w+:)?worksheet\b", file.read(2**12))
    prefix = root[1] or b"" if root else b""
    formula = rb"<%bf(?:\s[^>]*)?(?:/>|(?<!/)>[^<]*</%bf>)\s*" % (prefix, prefix)
    value = rb"<%bv(?:\s[^>]*)?(?<!/)>" % prefix
    without_value = formula + rb"(?=</%bc>|<%bv\s*/>|%b<)" % (prefix, prefix, value)
    markup, rows_before, first_formula, computed = Markup(), 0, None, False
    for block in _blocks(archive, part, b"</%brow>" % prefix):
        for tag in re.findall(rb"<%bcol\s[^>]*\bhidden%b[^>]*" % (prefix, _TRUE), block):
            first, last = (int(_attribute(tag, name) or 0) for name in (b"min", b"max"))
            markup.hidden_columns.update(range(first - 1, min(last, MOST_COLUMNS)))
        rows = re.findall(rb"<%brow\b[^>]*" % prefix, block)
        for position, tag in enumerate(rows, rows_before + 1):
            if b"hidden" in tag and re.search(rb"\bhidden" + _TRUE, tag):
                markup.hidden_rows.append(int(_attribute(tag, b"r") or position) - 1)
        rows_before += len(rows)
        for found in re.finditer(without_value, block):
            cell = _tag_before(block, found.start())
            empty_text = block.startswith(b"<%bv" % prefix, found.end()) and b"str" in cell
            if not empty_text:
                markup.uncomputed = _attribute(cell, b"r") or "a cell"
                return markup
        if asks_to_compute and not computed and (one := re.search(formula, block)):
            first_formula = first_formula or _attribute(_tag_before(block, one.start()), b"r")
            computed = bool(re.search(formula + rb"(?!\s|%b0<)" % value, block))
    # XlsxWriter, which pandas prefers, stores 0 for every formula and leaves the rest to Excel.
    markup.uncomputed = None if computed else first_formula
    return markup


def _blocks(archive: zipfile.ZipFile, part: str, end: bytes) -> Iterator[bytes]:
    """The unpacked part, cut only after `end`."""
    check_size(0, 0, archive.getinfo(part).file_size)
    waiting: list[bytes] = []
    with archive.open(part) as file:
        while block := file.read(_BLOCK):
            head, found, tail = block.rpartition(end)
            if found:
                yield b"".join([*waiting, head, found])
                waiting.clear()
            waiting.append(tail)
    yield b"".join(waiting)


def _tag_before(block: bytes, position: int) -> bytes:
    return block[block.rfind(b"<", 0, position) : position]


def _attribute(tag: bytes, name: bytes) -> str | None:
    found = re.search(rb"""\s%b=["'](\w+)""" % name, tag)
    return found[1].decode() if found else None


def _read_ods(archive: zipfile.ZipFile, sheet_name: str) -> Markup:
    markup = Markup()
    if not any(map(_NOTABLE_IN_ODS.search, _blocks(archive, "content.xml", b">"))):
        return markup
    row = column = 0
    with archive.open("content.xml") as file:
        for _, element in ElementTree.iterparse(file):
            hidden = element.get(_TABLE + "visibility", "visible") != "visible"
            if element.tag == _TABLE + "table-column":
                end = column + _count(element, "columns-repeated")
                if hidden:
                    markup.hidden_columns.update(range(column, min(end, MOST_COLUMNS)))
                column = end
            elif element.tag == _TABLE + "table-row":
                end = row + _count(element, "rows-repeated")
                if hidden:
                    markup.hidden_rows += range(row, min(end, MOST_ROWS))
                _read_ods_cells(element, row, markup)
                element.clear()
                row = end
            elif element.tag == _TABLE + "table":  # an element is given once it has ended
                if element.get(_TABLE + "name") == sheet_name:
                    break
                markup, row, column = Markup(), 0, 0
    return markup


def _read_ods_cells(cells: ElementTree.Element, row: int, markup: Markup) -> None:
    column = 0
    for cell in cells:
        if (rows := _count(cell, "rows-spanned")) > 1:
            markup.merges.append(((row, column), (row + rows - 1, column)))
        if cell.get(_TABLE + "formula") and not (len(cell) or cell.get(_OFFICE + "value-type")):
            markup.uncomputed = markup.uncomputed or f"row {row + 1}"
        column += _count(cell, "columns-repeated")


def _count(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))
