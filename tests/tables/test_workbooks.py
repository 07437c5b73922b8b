"""What a workbook holds beyond its values: formulas, and hidden and merged cells."""

import datetime
import re
import zipfile

import openpyxl
import pytest

from alr import InputError
from alr.tables import markup
from alr.tables.options import TableOptions
from alr.tables.problem import read_problem

ROWS = [["a", "b", "y"], [1.5, 5, 2.5], [4.5, 2, None], [2.5, 7, 3.5], [8.5, 3, None]]
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    return book


@pytest.fixture
def opened(tmp_path):
    """Saves a workbook, rewrites its XML as another program would have it, and reads it."""

    def opened(book, *edits, **options):
        path = tmp_path / "t.xlsx"
        book.save(path)
        with zipfile.ZipFile(path) as archive:
            parts = {name: archive.read(name).decode() for name in archive.namelist()}
        for name, pattern, replacement in edits:
            parts[name], count = re.subn(pattern, replacement, parts[name])
            assert count
        with zipfile.ZipFile(path, "w") as archive:
            for name, text in parts.items():
                archive.writestr(name, text)
        return read_problem(path, "y", TableOptions(**options))

    return opened


def formula(xml):
    return SHEET, '<c r="C2".*?</c>', f'<c r="C2"{xml}</c>'


PREFIXED = [(SHEET, r"<(/?)(?=\w)", r"<\1x:"), (SHEET, "xmlns=", "xmlns:x=")]


@pytest.mark.parametrize("style", [[], PREFIXED], ids=["plain", "prefixed"])
@pytest.mark.parametrize(
    "xml",
    [
        "><f>A2*2</f><v/>",
        "><f>A2*2</f><v></v>",
        ">\n <f>A2*2</f>\n",
        ' t="str"><f>A2*2</f>',
        '><f t="shared" si="0"/>',
        "><f>A2*2</f><v>0</v>",  # XlsxWriter's stand-in
    ],
)
def test_a_formula_without_a_saved_value(book, opened, monkeypatch, xml, style):
    monkeypatch.setattr(markup, "_BLOCK", 7)
    with pytest.raises(InputError, match=r"without saved values, the first in C2\. Open"):
        opened(book, formula(xml), *style)


@pytest.mark.parametrize(
    ("xml", "shown"),
    [
        ("><f>A2*2</f><v>3</v>", "3"),
        ('><f t="shared" si="0"/>\n<v>3</v>', "3"),
        (' t="str"><f>IF(A2&gt;0,"",1)</f><v></v>', ""),
        (' t="str"><f>""</f><v/>', ""),
        (' t="e"><f>1/0</f><v>#DIV/0!</v>', "#DIV/0!"),
    ],
)
def test_a_formula_gives_its_saved_value(book, opened, xml, shown):
    assert opened(book, formula(xml)).table.column("y").cell(0) == shown


@pytest.mark.parametrize("xml", ["><f>A2*2</f>", '><f t="shared" si="0"/>'])
def test_a_formula_without_a_value_in_a_workbook_that_asks_for_none(book, opened, xml):
    with pytest.raises(InputError, match="the first in C2"):
        opened(book, formula(xml), ("xl/workbook.xml", ' fullCalcOnLoad="1"', ""))


def test_an_ignored_column_needs_no_saved_values(book, opened):
    book.active["D1"], book.active["D3"] = "link", '=HYPERLINK("a.pdf")'
    problem = opened(book, ignore=("link",))
    assert problem.names == ["a", "b"]
    assert "  empty or 0 in the output: link (formulas without values)" in problem.notes
    book.active["C5"] = "=A5"
    with pytest.raises(InputError, match="the first in C5"):
        opened(book, ignore=("link", "y"))


def test_a_computed_zero_is_a_value(book, opened):
    zero = formula("><f>A2*0</f><v>0</v>")
    other = (SHEET, "<v>3.5</v>", "<f>A4+1</f><v>3.5</v>")
    assert opened(book, zero, other).y[0] == 0
    assert opened(book, zero, ("xl/workbook.xml", ' fullCalcOnLoad="1"', "")).y[0] == 0


def test_only_the_sheet_that_is_read_counts(book, opened):
    other = book.create_sheet("Sums", 0)
    other.append(["=1+1"])
    other.row_dimensions[2].hidden = True
    assert not any("hidden" in note for note in opened(book).notes)


@pytest.mark.parametrize("style", [[], PREFIXED], ids=["plain", "prefixed"])
def test_hidden_rows_and_columns_are_named(book, opened, style):
    sheet = book.active
    sheet.insert_cols(1)
    sheet.insert_rows(1)
    for row in (1, 4, 5, 9):
        sheet.row_dimensions[row].hidden = True
    sheet.column_dimensions.group("A", "B", hidden=True)
    problem = opened(book, *style)
    rows, columns = (note for note in problem.notes if "hidden" in note)
    assert rows.endswith(": rows 4, 5 (hidden)")
    assert columns.endswith(": a (hidden)")
    assert problem.X.shape == (4, 2)


def test_a_merged_cell_is_named_and_overwrites_nothing(book, opened):
    merged = '</sheetData><mergeCells><mergeCell ref="C2:C4"/></mergeCells>'
    problem = opened(book, (SHEET, "</sheetData>", merged))
    assert problem.y[:3].tolist() == [2.5, 2.5, 3.5]
    assert "  given the value above: row 3 (a merged cell)" in problem.notes
    assert any(note.endswith("row 4 (beneath a merged cell)") for note in problem.notes)


def test_sheets_that_were_passed_over_are_named(book, opened):
    book.create_sheet("Blank")
    assert not any("sheet" in note for note in opened(book).notes)
    book.create_sheet("Read me").append(["Made in March"])
    book.create_sheet("Old").sheet_state = "hidden"
    assert "  the sheet is 'Sheet'; not read: 'Read me', 'Old' (hidden)" in opened(book).notes


def test_a_date_that_cannot_be_read_sets_its_row_aside(book, opened):
    for row, year in enumerate((2024, 1850, 2021, 2020), 2):
        book.active.cell(row, 2, datetime.date(year, 1, 1))
    assert any("set aside: row 3 (" in note and " in b " in note for note in opened(book).notes)


def test_an_open_document(tmp_path):
    def cell(value):
        kind, name = ("string", "string-value") if isinstance(value, str) else ("float", "value")
        attributes = "" if value is None else f'office:value-type="{kind}" office:{name}="{value}"'
        return f"<table:table-cell {attributes}/>"

    rows = "".join(f"<table:table-row>{''.join(map(cell, r))}</table:table-row>" for r in ROWS)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table")
    )
    with zipfile.ZipFile(path := tmp_path / "t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="A">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    assert read_problem(path, "y", TableOptions()).X.tolist() == [row[:2] for row in ROWS[1:]]
