"""Long cells, quotation marks and protective apostrophes in CSV and TSV files."""

import csv

import pytest

from alr import InputError

LONG_CELLS = {
    "letters": "ACGT" * 50_000,
    "a list": ";".join(["1.5"] * 50_000),
    "prose": "first, second, " * 10_000,
    "a log": "time\tvolts\n" + '0.5\t1.5\t"ok"\n' * 20_000,
    "a table": "a;b|c,d\n" + "1;2;3|4|5,6,7\n" * 20_000,
}


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("cell", LONG_CELLS.values(), ids=LONG_CELLS)
def test_a_long_cell_near_the_top(read, cell, delimiter):
    notes, limit = [cell, " spaced", "c", "d"], csv.field_size_limit()
    rows = [["x", "note", "z"], *zip([1.5, 4.5, 2.5, 0.5], notes, [7, 3, 9, 4], strict=True)]
    problem = read(rows, delimiter=delimiter, ignore=("note",))
    assert problem.X.tolist() == [[1.5, 7], [4.5, 3], [2.5, 9], [0.5, 4]]
    assert problem.table.column("note").text.to_pylist() == notes
    assert csv.field_size_limit() == limit


def test_quotation_marks_are_never_dropped(read):
    text = 'x\tpart\n1.5\t5" pipe\n2.5\t"a ""b"""\n4.5\tc\n'
    assert read(text).table.column("part").text.to_pylist() == ['5" pipe', 'a "b"', "c"]
    with pytest.raises(InputError, match=r"Row 5 .* quotation mark"):
        read('x\tpart\n1.5\ta\n2.5\tb\n4.5\tc\n3.5\t"Big" one\n')


def test_a_protected_quantity_is_a_number_again(read):
    problem = read("'-log k,x\n'-5 °C,1.5\n17 °C,2.5\n'-2 °C,7.5\n", "-log k")
    assert problem.y.tolist() == [-5, 17, -2]
    assert any("leading apostrophe: rows 1, 2, 4" in note for note in problem.notes)


def test_an_apostrophe_before_a_formula_is_ours_only_in_our_files(read):
    body = "2,1.5,'=1+1\n3,4.5,''@x\n4,2.5,'tis\n5,0.5,'-5\n"
    for first, cells in (
        ("n", ["'=1+1", "''@x"]),
        ("cost_estimate", ["'=1+1", "''@x"]),
        ("row", ["=1+1", "'@x"]),
        ("x_estimate", ["=1+1", "'@x"]),
    ):
        table = read(f"{first},x,note\n{body}").table
        assert table.column("note").text.to_pylist() == [*cells, "'tis", "'-5"]
