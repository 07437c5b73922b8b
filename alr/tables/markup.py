"""What an .xlsx sheet tells and calamine does not: hidden cells, and formulas without values."""

import re
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

from alr.tables.limits import MOST_COLUMNS, check_size

_BLOCK = 2**22
_TRUE = ("1", "true")
_HIDDEN = rb"hidden=.[1t]"
_FORMULA = rb"f(?:(?<=[/:]f)>|(?<=[<:]f)\s[^>]*/>)"  # the end of an element named f


@dataclass
class Markup:
    """Rows and columns count from 1."""

    hidden_rows: list[int] = field(default_factory=list)
    hidden_columns: set[int] = field(default_factory=set)
    #: For a column, its first formula without a saved value, such as C3.
    uncomputed: dict[int, str] = field(default_factory=dict)


def read_markup(path: Path, sheet_name: str) -> Markup:
    """Read a sheet's XML. Nothing is found in other formats than .xlsx."""
    if not zipfile.is_zipfile(path):
        return Markup()
    with zipfile.ZipFile(path) as archive:
        parts = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        if "xl/workbook.xml" not in parts:
            return Markup()
        workbook, links = (
            ElementTree.fromstring(archive.read(parts[name]))
            for name in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
        )
        sheet = next(s for s in workbook.iterfind(".//{*}sheet") if s.get("name") == sheet_name)
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        target = next(entry.attrib["Target"] for entry in links if entry.get("Id") == link)
        part = parts["xl/" + target.lower().removeprefix("/").removeprefix("xl/")]
        check_size(0, 0, archive.getinfo(part).file_size)
        stale = any(c.get("fullCalcOnLoad") in _TRUE for c in workbook.iterfind("{*}calcPr"))
        with archive.open(part) as file:
            # Parsing takes longer than calamine takes in all, and most sheets have nothing to find.
            if not _holds(file, _HIDDEN, _FORMULA if stale else _FORMULA + rb"(?!<v)"):
                return Markup()
            file.seek(0)
            return _parse_sheet(file, stale)


def _holds(file: IO[bytes], *patterns: bytes) -> bool:
    block = b""
    while more := file.read(_BLOCK):
        block = block[-100:] + more
        if any(re.search(pattern, block) for pattern in patterns):
            return True
    return False


def _parse_sheet(file: IO[bytes], stale: bool) -> Markup:
    """Parse a sheet, which is `stale` if its workbook asks to be recalculated when it is opened."""
    from openpyxl.utils.cell import coordinate_to_tuple

    markup, number = Markup(), 0
    zeros: dict[int, str] = {}
    for _, element in ElementTree.iterparse(file):
        if element.tag.endswith("}col") and element.get("hidden") in _TRUE:
            last = min(int(element.attrib["max"]), MOST_COLUMNS)
            markup.hidden_columns.update(range(int(element.attrib["min"]), last + 1))
        elif element.tag.endswith("}row"):
            number, space = int(element.get("r", number + 1)), element.tag.removesuffix("row")
            if element.get("hidden") in _TRUE:
                markup.hidden_rows.append(number)
            for cell in (cell for cell in element if cell.find(space + "f") is not None):
                value, name = cell.findtext(space + "v"), cell.get("r", f"A{number}")
                if value is None or (not value and cell.get("t") != "str"):
                    markup.uncomputed.setdefault(coordinate_to_tuple(name)[1], name)
                elif value == "0":
                    zeros.setdefault(coordinate_to_tuple(name)[1], name)
                else:
                    stale = False
            element.clear()
    if stale:  # XlsxWriter, which pandas prefers, stores 0 for every formula
        markup.uncomputed |= zeros
    return markup
