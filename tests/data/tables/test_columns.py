"""Numbers, dates and categories, and the columns that are none of them."""

from datetime import date

import numpy as np
import pytest

from alr import InputError

OTHER = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]


def table(cells, name="x"):
    return [["z", name], *([OTHER[i % 12], cell] for i, cell in enumerate(cells))]


def day(*parts):
    return (date(*parts) - date(1899, 12, 30)).days


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "980", "1,200", "12,34,567"], [1234.5, 980, 1200, 1234567]),
        (["1.234,5", "980", "1.200"], [1234.5, 980, 1200]),
        (["1 234,5", "1\u00a0200", "1'000"], [1234.5, 1200, 1000]),
        (["0,125", "1,125", "2"], [0.125, 1.125, 2]),
        (["1.125", "2.250", "3"], [1.125, 2.25, 3]),
        (["12.5", "13,5", "14"], [12.5, 13.5, 14]),
        (["1.5e3", "1,5E-2", "+2", ".5", "5."], [1500, 0.015, 2, 0.5, 5]),
        (["\u22123", "(4)", "5-", "-$6", "($7.50)"], [-3, -4, -5, -6, -7.5]),
        (["12%", "7.5 %", "0"], [12, 7.5, 0]),
        (["$1,200.50", "$3", "4"], [1200.5, 3, 4]),
        (["1.200,50 €", "3 €"], [1200.5, 3]),
        (["5 mg/m3", "7.5 mg/m3"], [5, 7.5]),
        (["\uff11\uff12.5", "3"], [12.5, 3]),
        (["2024-01-31", "2024/2/1", "3 Feb 2024"], [day(2024, 1, 31), 45323, day(2024, 2, 3)]),
        (["31/01/2024", "01/02/2024"], [day(2024, 1, 31), day(2024, 2, 1)]),
        (["1/31/24", "1/2/24"], [day(2024, 1, 31), day(2024, 1, 2)]),
        (["01.02.2024", "03.04.2024"], [day(2024, 2, 1), day(2024, 4, 3)]),
        (["March 5, 2024 6:00 PM", "2024-03-05T14:00+02:00"], [45356.75, 45356.5]),
        (["06:00", "36:00:00"], [0.25, 1.5]),
    ],
)
def test_ways_to_write_a_number(read, cells, values):
    problem = read(table(cells))
    np.testing.assert_allclose(problem.X[:, 1], values, rtol=1e-14)


def test_a_bare_number_among_percentages(read):
    problem = read(table(["12%", "0.500", "7%", "1.500", "9%", "3%"]))
    assert problem.X[:, 1].tolist() == [12, 7, 9, 3]


@pytest.mark.parametrize("swap", [{}, str.maketrans(".,", ",.")])
@pytest.mark.parametrize("form", ["{:.2f}", "{:,.3f}", "{:.4e}", "{:,.1f} €", "{:,.0f}", "{}"])
def test_formatted_numbers_come_back(read, form, swap):
    random = np.random.default_rng(0)
    cells = [form.format(v) for v in random.normal(size=300) * 10.0 ** random.integers(0, 8, 300)]
    values = [float(cell.replace(",", "").removesuffix(" €")) for cell in cells]
    problem = read(table([*(cell.translate(swap) for cell in cells), "NA"]), delimiter=";")
    np.testing.assert_array_equal(problem.X[:, 1], [*values, np.nan])


def test_other_columns_settle_a_doubtful_mark(read):
    assert read("a;b\n1.200;0,5\n980;2\n").X[:, 0].tolist() == [1200, 980]
    assert read("a;b\n1.200;0.5\n980;2\n").X[:, 0].tolist() == [1.2, 980]


def test_the_proof_may_lie_far_down(read):
    cells = ["1.200", "980"] * 1500 + ["1.200.000"]
    assert read(table(cells), delimiter=";").X[[0, -1], 1].tolist() == [1200, 1_200_000]


@pytest.mark.parametrize(("delimiter", "cell"), [(";", "1.200"), ("\t", "1,200")])
def test_a_doubtful_mark_is_never_guessed(read, delimiter, cell):
    rows = table([cell, "980"])
    with pytest.raises(InputError, match=r"Row 2 .* column 'x'.*--decimal"):
        read(rows, delimiter=delimiter)
    readings = {read(rows, delimiter=delimiter, decimal=d).X[0, 1] for d in ("point", "comma")}
    assert readings == {1.2, 1200}


def test_doubtful_dates(read):
    with pytest.raises(InputError, match=r"Column 'x' .* 01/02/2024"):
        read(table(["01/02/2024", "03/04/2024"]))


@pytest.mark.parametrize(
    "cell", ["#DIV/0!", "<0.05", "3O", "1.2.3", "inf", "1e200", "-", "5 g", "40%", "10²", "(4"]
)
def test_a_cell_that_is_no_number_sets_its_row_aside(read, cell):
    problem = read(table(["1.5", "2.5", cell, "3.5", "0.5"]))
    assert problem.X[:, 1].tolist() == [1.5, 2.5, 3.5, 0.5]
    assert f"row 4 ('{cell}' in x" in problem.notes[-1]


@pytest.mark.parametrize(
    "cells",
    [
        ["1.5", "<0.05"] * 6,
        ["<0.05"] * 11 + ["1.5"],
        ["n.d."] * 22 + ["1.5", "2.5"],
        ["5 g", "7 mg"] * 6,
    ],
)
def test_numbers_never_become_categories_unasked(read, cells):
    rows = [["z", "w", "x"], *([i % 5, i % 7, cell] for i, cell in enumerate(cells))]
    with pytest.raises(InputError, match=r"'x' mixes numbers .* in row \d+.*--category"):
        read(rows)
    assert "categories: x" in read(rows, category=("x",)).notes[2]


def test_spellings_of_one_category(read):
    problem = read(table(["Café", "cafe\u0301 ", "CAFÉ.", "fly  ash", "Fly ash", "None", "n/a"]))
    assert problem.names[1:] == ["x = café", "x = fly ash", "x = none"]
    np.testing.assert_array_equal(problem.X[:, 1], [1, 1, 1, 0, 0, 0, np.nan])


def test_a_likely_typo_is_pointed_out(read):
    notes = read(table(["Portland", "slag"] * 3 + ["Portlnd"])).notes
    assert "'portlnd' only in row 8: a typo for 'portland'?" in notes[-1]


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("x", range(1, 13), "a row counter"),
        ("No.", [3, 1, 2, 7, 5, 6, 9, 8], "a row counter"),
        ("sample id", [10234, 10871, 99120, 5], "a row counter"),
        ("x", ["007", "031", "112"], "a row counter"),
        ("x", [f"remark {c}" for c in "abcdef"], "free text"),
        ("x", [7, 7, 7], "constant"),
        ("x", ["a", "A", "a"], "constant"),
        ("x", ["", "", "redo", "", "redo"], "mostly empty"),
    ],
)
def test_columns_that_are_no_features(read, name, cells, reason):
    problem = read(table(cells, name))
    assert problem.names == ["z"]
    assert f"{name} ({reason})" in problem.notes[2]
    assert len(read(table(cells, name), keep=(name,)).names) > 1


@pytest.mark.parametrize(
    ("name", "cells"),
    [("day", range(12)), ("x", range(20, 32)), ("Reynolds no.", [100, 2300, 4000, 10000])],
)
def test_features_that_resemble_counters(read, name, cells):
    assert read(table(cells, name)).names == ["z", name]


def test_empty_cells_are_counted(read):
    problem = read(table(["1.5", "", "NA", "2.5", "4"]))
    np.testing.assert_array_equal(problem.X[:, 1], [1.5, np.nan, np.nan, 2.5, 4])
    assert problem.notes[-1].endswith("2 in x")


def test_a_mostly_empty_column_may_be_the_target(read):
    rows = table(["1.5", "", "", "", "2.5", ""])
    with pytest.raises(InputError, match=r"'x' is mostly empty.*--target.*--ignore"):
        read(rows)
    assert read(rows, ignore=("X",)).names == ["z"]


def test_words_in_the_target_rule_a_row_out(read):
    problem = read(table(["1.5", "failed", "", "-", "<0.05", "2,5"]), "x")
    np.testing.assert_array_equal(problem.y, [1.5, np.nan, np.nan, np.nan, np.nan, 2.5])
    assert problem.available.tolist() == [True, False, True, True, False, True]


def test_a_target_of_words(read):
    with pytest.raises(InputError, match="must hold numbers, but it has 'good' in row 2"):
        read(table(["good", "bad"]), "x")


def test_many_categories(read):
    rows = table([f"lot {i % 150}" for i in range(600)])
    assert "x (150 categories)" in read(rows).notes[2]
    assert read(rows, category=("x",)).X.shape == (600, 151)
    with pytest.raises(InputError, match="limit of 1,000 categories"):
        read(table([f"lot {i}" for i in range(1001)]), category=("x",))


def test_options_take_lists_and_refuse_contradictions(read):
    text = 'a,b,"c, d",e\n1,5,2,7\n4,3,9,2\n'
    assert read(text, ignore=("a,b", "c, d")).names == ["e"]
    with pytest.raises(InputError, match="'a' cannot be a feature"):
        read(text, ignore=("a",), keep=("a",))
    with pytest.raises(InputError, match="no column that can serve"):
        read(text, ignore=("a,b,e", "c, d"))
