"""A file as people really save it gives the clean file's result, or a message with the cause."""

import gzip

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from alr import InputError
from alr.tables import limits

HEADER = "sample,binder,cement,water,strength\n"
BODY = """\
007,slag,1540.5,0.42,35.2
008,ash,1320.25,0.5,
009,slag,980,0.61,41.75
010,ash,1100.75,0.38,
011,slag,1210,0.44,
"""
CLEAN = HEADER + BODY
X = [[1, 1540.5, 0.42], [0, 1320.25, 0.5], [1, 980, 0.61], [0, 1100.75, 0.38], [1, 1210, 0.44]]
Y = [35.2, np.nan, 41.75, np.nan, np.nan]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")

SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": GERMAN,
    "thousands points": GERMAN.replace("1540", "1.540").replace("1210", "1.210"),
    "title with a comma": "Trial 3, March\n" + GERMAN.replace("water", "water, l"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "sep line": "sep=;\r\n" + GERMAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "mark before quotes": "\ufeff" + CLEAN.replace("sample", '"sample"'),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "spaces after commas": CLEAN.replace(",", ", ").replace("ash", '"ash"'),
    "stray spaces": CLEAN.replace("slag,980", " slag , 980 ").replace("water", " water "),
    "letter case": CLEAN.replace("strength", "STRENGTH").replace("009,slag", "009,Slag."),
    "title": "Mixes of 2024\n\n" + CLEAN,
    "padded title": "Mixes of 2024,,,,\n,,,,\n" + CLEAN,
    "details": "Operator,Kim\nRuns,5\nBatch,12\n" + CLEAN,
    "group names": ",Recipe,,,Result\n" + CLEAN,
    "merged names": "sample,Recipe,,,strength\n,binder,cement,water,\n" + BODY,
    "units": HEADER + ",,kg/m3,-,MPa\n" + BODY,
    "empty rows": CLEAN.replace("009", "\n,,,,\n   \n009") + "\n\n",
    "empty columns": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "missing last commas": CLEAN.replace(",\n", "\n"),
    "totals": CLEAN + "Total,,6151.5,2.35,76.95\n",
    "totals in the category column": CLEAN + ",Total,6151.5,2.35,\n",
    "unlabelled totals": CLEAN + ",,6151.5,2.35,76.95\n",
    "statistics": CLEAN + "\nMean,,1230.3,0.47,38.5\nSD,,214,0.09,4.6\n",
    "totals above later rows": CLEAN.replace("009", "Total,,2860.75,0.92,35.2\n009"),
    "totals on top": HEADER + "Grand total,,6151.5,2.35,76.95\n" + BODY,
    "subtotals": CLEAN.replace("009", "Subtotal,,2860.75,0.92,\n009"),
    "footnote": CLEAN + "Source: our lab\n",
    "numbered empty rows": CLEAN + "012,,,,\n013,,,,\n",
    "signature": CLEAN + "Checked by,Kim,,,\n",
    "many numbered empty rows": CLEAN + "".join(f"{i:03},,,,\n" for i in range(12, 40)),
    "a group's subtotal": CLEAN.replace("009", ",ash Total,2860.75,0.92,\n009"),
    "extremes": CLEAN + "Min,,980,0.38,35.2\nMax,,1540.5,0.61,41.75\nCount,,5,5,2\n",
    "repeated header": CLEAN.replace("009", HEADER + "009"),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_same_as_the_clean_file(read, text):
    problem = read(text, "strength", id="sample")
    np.testing.assert_array_equal(problem.X, X)
    np.testing.assert_array_equal(problem.y, Y)


def test_compressed_file(read):
    problem = read(gzip.compress(CLEAN.encode()), "strength", name="table.csv.gz", id="sample")
    np.testing.assert_array_equal(problem.X, X)


def test_row_numbers_are_those_of_a_spreadsheet(read):
    text = "sep=,\nTitle\n\n" + CLEAN.replace("009", '\n"two\nlines"')
    assert read(text, "strength", id="sample").table.row_numbers.tolist() == [4, 5, 7, 8, 9]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_never_guessed(read, encoding):
    data = CLEAN.replace("water", "Wasser_ä" if encoding == "cp1252" else "water").encode(encoding)
    with pytest.raises(InputError, match="--encoding"):
        read(data, "strength")
    np.testing.assert_array_equal(read(data, "strength", id="sample", encoding=encoding).X, X)


def test_a_wrong_byte_far_down(read):
    with pytest.raises(InputError, match="--encoding"):
        read((HEADER + BODY * 2000).encode() + b"012,\xe4,1,2,\n", "strength")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (HEADER, "no rows below its header"),
        (BODY, "no header"),
        ("5,NA\n3,1.5\n9,4.5\n", "no header"),
        ("5,2.5\n3,1.5\n9,4.5\n", "no header"),
        (CLEAN.replace("980", "1,980"), "Row 4 .* 6 cells, but the header has 5"),
        (CLEAN.replace("41.75", '"41.75'), "Row 4 .* quotation mark"),
        (CLEAN.replace("35.2", '"35.2').replace("41.75", '"41.75'), "Row 2 .* quotation mark"),
        (CLEAN.replace("strength", "strenght"), "Did you mean 'strenght'.*cement.*empty column"),
        (CLEAN.replace("water", "strength"), "2 columns named 'strength'"),
    ],
)
def test_a_message_names_the_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, "strength")


@pytest.mark.parametrize("header", ["400,402,404,406", "0,1,2,3", "name,2020,2021,2022"])
def test_names_that_are_numbers(read, header):
    problem = read(header + "\n0.3,0.1,0.4,0.2\n0.5,0.9,0.2,0.6\n0.5,0.3,0.5,0.8\n")
    assert problem.names == header.split(",")
    assert len(problem.X) == 3


def test_categories_alone_beside_an_unnamed_counter(read):
    problem = read(",oil,dye\n0,a,red\n1,b,red\n2,a,blue\n3,b,blue\n")
    assert problem.X.tolist() == [[0, 1], [1, 1], [0, 0], [1, 0]]


def test_lists_inside_cells_are_not_the_delimiter(read):
    problem = read("x,peaks\n0.5,1;2;3;4;5\n0.7,2;3;4;5;6\n0.2,3;4;5;6;7\n")
    assert problem.X.tolist() == [[0.5], [0.7], [0.2]]


@pytest.mark.parametrize(
    "text",
    [
        "part,x\ntotal,1.5\nfree,2.5\ntotal,3.5\nfree,9.5\n",
        "name,x,z\nAnn,1.5,2\nMax,2.5,3\nBob,3.5,7\nTotal Recall,1,1\nEve,2,2\n",
        "name,x,z\nAnn,1.5,2\nBob,3.5,7\nEve,2,9\nMax,2.5,3\n",
        "assay,x,z\nmRNA,1.5,2\nN total,3.5,7\nDNA,2,9\nTotal RNA,2.5,3\n",
        "name,x,z\nCd,1,2\nPb,4,1\nTotal,2,2\nZn,3,5\n",
        "conc,volume\n" + "".join(f"{2**i},{5 * 2**i}\n" for i in range(12)),
        "conc,volume\n1,5\n" + "".join(f"{2**i},{5 * 2**i}\n" for i in range(5)),
        "dose\n1\n1\n2\n4\n8\n16\n",
    ],
)
def test_data_that_resembles_totals_stays(read, text):
    assert len(read(text).X) == text.count("\n") - 1


def test_a_row_of_words_does_not_displace_the_header_that_names_the_target(read):
    problem = read(",kind,y\nn.d.,ash,\n1.5,ash,2\n2.5,slag,\n3.5,slag,\n0.5,ash,\n", "y")
    assert problem.table.row_numbers.tolist() == [2, 3, 4, 5, 6]


def test_group_names_do_not_displace_the_names_below_them(read):
    text = "sample,Recipe,,,strength\n,binder,cement,water,\n" + BODY
    assert read(text, "strength").names == ["binder = slag", "cement", "water"]


def test_a_first_row_with_a_number_is_not_units(read):
    problem = read("a,b,y\nn.d.,n.d.,4.2\n1.5,2,\n2.5,7,\n3.5,1,\n0.5,4,6\n", "y")
    assert problem.notes[-2:] == [
        "  set aside: row 2 ('n.d.' in a is not a number like the others)",
        "  measured, but not used: row 2 (set aside)",
    ]


def test_rows_without_numbers_stay_if_measured_or_of_a_known_category(read):
    body = "salt,1.5,2,7\nsalt,2.5,3,\nsalt,,,\nnone,,,4\nacid,1,5,\nacid,3,1,\n"
    problem = read("additive,dose,time,y\n" + body, "y")
    np.testing.assert_array_equal(problem.y, [7, np.nan, np.nan, 4, np.nan, np.nan])


def test_a_lone_feature_is_no_remark(read):
    rows = ["x,y,note", *(f"{x}.5,{x},seen {x}" for x in range(25)), "30.5,,", "40.5,,"]
    assert read("\n".join(rows), "y").X[-2:, 0].tolist() == [30.5, 40.5]


@pytest.mark.parametrize("delimiter", "\t,; ")
@pytest.mark.parametrize("names", [("1", "2", "3"), ("4", "9", "2"), ("Fiat", "Audi", "Saab")])
def test_r_leaves_the_column_of_row_names_out_of_the_header(read, delimiter, names):
    text = '"a" "b" "y"\n"{}" 0.5 3 1.5\n"{}" 0.25 1 NA\n"{}" 0.75 8 2.5\n'.format(*names)
    problem = read(text.replace(" ", delimiter), "y")
    assert (problem.names, problem.X.tolist()) == (["a", "b"], [[0.5, 3], [0.25, 1], [0.75, 8]])
    np.testing.assert_array_equal(problem.y, [1.5, np.nan, 2.5])


@pytest.mark.parametrize("names", [("1", "2", "3"), ("Fiat", "Audi", "Saab")])
def test_row_names_without_quotation_marks(read, names):
    assert read("a,b\n{},0.5,3\n{},0.25,1\n{},0.75,8\n".format(*names)).X[0].tolist() == [0.5, 3]


def test_a_header_that_lacks_its_last_name_shifts_nothing(read):
    with pytest.raises(InputError, match=r"4 cells, but the header has 3\. Name every column"):
        read("temp,time,y\n20,6.5,6.7,0.1\n30,2.5,10,2.1\n40,5.5,13.3,0.1\n", "y")


def test_each_groups_subtotal_is_set_aside(read):
    rows = [["group", "a", "b"]]
    for n in range(1, 301):
        rows += [[f"g{n}", n, 1.5]] * (1 + n % 3)
        rows.append([f"g{n} Total", n * (1 + n % 3), 1.5 * (1 + n % 3)])
    assert read(rows, ignore=("group",), keep=("b",)).X[:, 1].tolist() == [1.5] * 600


def test_unquoted_decimal_commas_are_not_row_names(read):
    with pytest.raises(InputError, match="3 cells, but the header has 2"):
        read("run,y\n1,2,5\n2,3,5\n3,1,5\n", "y")


@pytest.mark.parametrize(
    ("limit", "unit"),
    [("ROWS", "rows"), ("COLUMNS", "columns"), ("CELLS", "cells"), ("BYTES", "bytes")],
)
def test_limits(read, monkeypatch, limit, unit):
    monkeypatch.setattr(limits, f"MOST_{limit}", 4)
    with pytest.raises(InputError, match=f"limit of 4 {unit}"):
        read(CLEAN, "strength")


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=[*HealthCheck])
@given(
    st.lists(st.text(' ,;"\n\t=0aé', max_size=6), min_size=5, max_size=5), st.sampled_from(",;\t")
)
def test_any_text_comes_back_as_typed(read, notes, delimiter):
    rows = [["x", "z", "note"], *([*x[1:], note] for x, note in zip(X, notes, strict=True))]
    problem = read(rows, delimiter=delimiter, ignore=("note",))
    assert problem.table.column("note").text.to_pylist() == notes
    assert problem.X.tolist() == [x[1:] for x in X]
