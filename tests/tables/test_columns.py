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
        (["6:00", "9:00", "18:00"], [0.25, 0.375, 0.75]),
        (["12:00 AM", "6:00 a.m.", "12:00 PM", "6:00pm"], [0, 0.25, 0.5, 0.75]),
        (["-5 °C", "17°C"], [-5, 17]),
        (["5g", "10g"], [5, 10]),
        (["1 day", "7 days", "28 days"], [1, 7, 28]),
        (["3 cycles", "1 cycle"], [3, 1]),
        (["2.5phr", "5phr"], [2.5, 5]),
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
    assert problem.names[1:] == ["x = Café", "x = fly ash", "x = None"]
    np.testing.assert_array_equal(problem.X[:, 1], [1, 1, 1, 0, 0, 0, np.nan])


def test_a_likely_typo_is_pointed_out(read):
    notes = read(table(["Portland", "slag"] * 3 + ["Portlnd"])).notes
    assert "'Portlnd' only in row 8: a typo for 'Portland'?" in notes[-1]


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("Run", range(1, 13), "a row counter"),
        ("StdOrder", [3, 1, 2, 4], "a row counter"),
        ("Idx_Sample", [1399, 1400, 1590], "a row counter"),
        ("new_index", range(12), "a row counter"),
        ("Unnamed: 0", [192, 576, 960, 193], "a row counter"),
        ("No.", [3, 1, 2, 7, 5, 6, 9, 8], "a row counter"),
        ("sample id", [10234, 10871, 99120, 5], "a row counter"),
        ("sample", ["007", "031", "112"], "a row counter"),
        ("replicate", [1, 2, 3] * 2, "it numbers the replicates"),
        ("Rep #", "ABAB", "it numbers the replicates"),
        ("tech_repeat", ["I", "II", "III"] * 2, "it numbers the replicates"),
        ("x", [f"remark {c}" for c in "abcdef"], "free text"),
        ("x", [7, 7, 7], "constant"),
        ("x", ["ash", "", "ash"], "constant"),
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
    [
        ("day", range(12)),
        ("pressure", range(1, 13)),
        ("x", range(20, 32)),
        ("Reynolds no.", [100, 2300, 4000, 10000]),
        ("carbon number", range(1, 13)),
        ("melt index", [9, 7, 8, 10]),
        ("NO", [12, 15, 13, 14]),
        ("run time", [1, 2, 3, 4]),
        ("angle", ["000", "045", "090"]),
        ("repeats", [2, 4, 8]),
        ("repeat", [25, 50, 100]),
        ("rep rate", [1, 2, 5]),
    ],
)
def test_features_that_resemble_counters(read, name, cells):
    assert read(table(cells, name)).names == ["z", name]
    assert read([row[::-1] for row in table(cells, name)]).names == [name, "z"]


@pytest.mark.parametrize("cells", [range(1, 13), ["0600", "0620", "0640"]])
def test_a_feature_that_resembles_a_counter_is_pointed_out(read, cells):
    assert "x looks like a counter" in read(table(cells)).notes[-1]


def test_an_unnamed_first_column_of_settings_is_a_feature(read):
    assert read(",p,q\n25,1,3\n25,2,5\n50,1,4\n50,2,8\n").X[:, 0].tolist() == [25, 25, 50, 50]


@pytest.mark.parametrize("labels", [[192, 576, 960, 193], [0, 1, 0, 1]])
def test_an_unnamed_index_is_left_out(read, labels):
    rows = [["", "x", "z"], *zip(labels, [0.5, 0.25, 4, 1], OTHER, strict=False)]
    assert read(rows).names == ["x", "z"]
    alone = read([row[:2] for row in rows])
    assert alone.names == ["x"] and alone.X.ravel().tolist() == [0.5, 0.25, 4, 1]


@pytest.mark.parametrize(
    "names",
    [
        ["2-propanol", "ethanol", "water"],
        ["1-butanol", "2-butanol"],
        ["2 propanol", "ethanol", "water"],
        ["2-Cl", "3-Cl", "4-Cl"],
        ["2-Cl"] * 9 + ["4-Br"],
        ["2-F", "3-F", "4-F"],
        ["2Cl", "4Cl"],
        ["1a", "2a", "3a"],
        [f"1{letter}" for letter in "abcdefghijklm"],
        ["1a", "1d", "1g", "1h"],
        ["3d", "4d", "5d", "4f"],
        ["4a", "4b", "5", "6"],
        ["1H", "13C", "15N", "19F"],
        ["HeLa", "MCF7", "293T", "3T3"],
        [*map(str, range(301, 312)), "316L"],
        ["<25", "25-29", "30-35", ">35"],
        ["10-10-10", "20-10-10", "10-20-10"],
        ["[12]", "[3, 4]"],
        ["[12, 13]", "[3, 4]"],
        ["[1 0 0]", "[1 1 0]", "[1 1 1]"],
        ["[0.5, 1.5]", "[2.5]"],
        ["1st", "2nd", "3rd"],
        ["1 low", "2 medium", "3 high"],
        ["1:10", "1:20", "1:50"],
        ["1:10", "2:15", "1:100"],
        ["90:10", "70:30", "50:50"],
        ["c1ccccc1", "C1CCCCC1"],
        ["Co", "CO", "Ni"],
        ["AA", "Aa", "aa"],
        ["AABB", "AaBb", "Aabb", "aabb"],
        ["TiN", "Tin"],
        ["CoO", "COO"],
        ["N-butyl", "n-butyl"],
    ],
)
def test_names_are_categories_each_of_its_own(read, names):
    problem = read(table(names * 3))
    assert len(problem.X) == 3 * len(names)
    assert f"categories: x ({len(set(names))})" in problem.notes[2]
    codes = np.unique(problem.X[:, 1:], axis=0, return_inverse=True)[1]
    assert len(set(zip(names * 3, codes, strict=True))) == len(set(codes)) == len(set(names))


def test_spellings_are_named_whether_merged_or_not(read):
    rows = table(["Slag", "slag ", "slag ", "Co", "CO"])
    assert read(rows).names[1:] == ["x = CO", "x = Co", "x = slag"]
    assert read(rows).notes[-2:] == [
        "  read as one in x: 'Slag' and 'slag'",
        "  read as different in x: 'Co' and 'CO'",
    ]
    assert read(rows, category=("x",)).names[1:] == ["x = CO", "x = Co", "x = Slag", "x = slag"]


def test_a_merge_that_leaves_one_category_is_named(read):
    rows = table(["Sod", "sod", "SOD"], "gene")
    assert read(rows).notes[-2:] == [
        "  left out: gene (constant without --category)",
        "  read as one in gene: 'Sod' and 'sod' and 'SOD'",
    ]
    assert read(rows, category=("gene",)).X.shape == (3, 4)


@pytest.mark.parametrize("cells", [["Yes", "No", "yes", "no"], ["OFF", "ON", "off", "On"]])
def test_short_answers_are_one_in_any_letter_case(read, cells):
    assert read(table(cells)).X[:, 1:].tolist() in ([[1], [0], [1], [0]], [[0], [1], [0], [1]])


def test_rare_letters_among_many_numbers_are_typos(read):
    assert read(table([*range(40, 80), "3O", "5O"])).X[:, 1].tolist() == list(range(40, 80))


def test_units_and_bookkeeping_signs_are_named(read):
    assert "  units: x (°C)" in read(table(["-5 °C", "20 °C"])).notes
    assert "'(45)' in x is read as negative" in read(table(["12", "(45)"])).notes[-1]


def test_minutes_are_not_taken_for_hours(read):
    with pytest.raises(InputError, match="59:30, which could start with hours or minutes"):
        read(table(["59:30", "1:02:10"]))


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
    problem = read(table(["1.5", "failed", "", "-", "<LOD", "2,5"]), "x")
    np.testing.assert_array_equal(problem.y, [1.5, np.nan, np.nan, np.nan, np.nan, 2.5])
    assert problem.available.tolist() == [True, False, True, True, False, True]


@pytest.mark.parametrize("word", ["PENDING", "TBD", "to do", "not measured", "-", "."])
def test_placeholders_in_the_target_are_the_candidates(read, word):
    problem = read(table(["1.5", word, word, word, "2.5", word]), "x")
    np.testing.assert_array_equal(problem.y, [1.5, np.nan, np.nan, np.nan, 2.5, np.nan])
    assert problem.available.all()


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
