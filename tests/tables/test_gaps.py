"""Codes for missing values, and columns that are measured along with the target."""

import numpy as np
import pytest

from alr.tables.datasets import read_dataset
from alr.tables.gaps import missing_value_codes
from alr.tables.options import TableOptions


@pytest.mark.parametrize("kind", [np.float64, np.float32])
@pytest.mark.parametrize(
    ("others", "codes"),
    [
        ([0.5, 3, 9.5], [-999]),
        ([0.5, 3, 9.5], [-99, 999, 9999]),
        ([-20, 5, 35], [-999.9] * 9),
        ([0, 1], [999]),
        ([290, 300, 310], [999]),
        ([1000, 4000, 90_000], [-999]),
        ([500, 999, 1200], [9999, -9999]),
        ([], [-999, -999]),
        ([997, 998, 999], []),
        ([1, 10, 100, 999], []),
        ([0, 999], []),
        ([1, 2, 3, 99], []),
        ([-99, 0, 45, 95], []),
        ([-999, -700, 300], []),
        ([2, 5, 1000, -1000], []),
        ([1e99, 3], []),
    ],
)
def test_codes_are_nines_far_from_the_rest(others, codes, kind):
    with np.errstate(over="ignore"):
        values = np.array([*others, np.nan, *codes], kind).astype(float)
    assert values[missing_value_codes(values)].tolist() == values[len(others) + 1 :].tolist()


def test_codes_are_named_and_empty_unless_kept(read):
    text = "a,b,y\n1.5,2,9999\n-999,3,4\n2.5,7,6\n3.5,1,9999\n"
    problem = read(text, "y")
    np.testing.assert_array_equal(problem.X[:, 0], [1.5, np.nan, 2.5, 3.5])
    np.testing.assert_array_equal(problem.y, [np.nan, 4, 6, np.nan])
    assert problem.available.all()
    assert problem.notes[-2].endswith("row 3 (-999 in a)")
    assert problem.notes[-1].endswith("rows 2, 5 (9999 in y)")
    kept = read(text, "y", keep=("a", "y"))
    assert (kept.X[1, 0], kept.y[0]) == (-999, 9999)


def test_a_positive_code_beside_empty_targets_is_not_measured_again(read):
    problem = read("a,y\n1.5,120\n2.5,999\n3.5,\n4.5,135\n5.5,-999\n", "y")
    np.testing.assert_array_equal(problem.y, [120, np.nan, np.nan, 135, np.nan])
    assert problem.available.tolist() == [True, False, True, True, True]


def responses(measured, known, gap=""):
    x = np.random.default_rng(0).uniform(1, 9, (100, 4)).round(2)
    return [["a", "b", "other", "y"]] + [
        [a, b, other if row in known else gap, y if row < measured else gap]
        for row, (a, b, other, y) in enumerate(x)
    ]


@pytest.mark.parametrize("gap", ["", "-", "PENDING", "-999"])
@pytest.mark.parametrize(
    ("measured", "known"),
    [
        (10, range(10)),
        (55, range(55)),
        (97, range(97)),
        (20, range(59)),
        (60, range(4, 60)),
        (60, range(62)),
        (90, range(3, 92)),
    ],
)
def test_a_second_response_is_no_feature(read, measured, known, gap):
    problem = read(responses(measured, known, gap), "y")
    assert problem.names == ["a", "b"]
    assert len(problem.X) == 100
    assert "other (another response" in problem.notes[2]


@pytest.mark.parametrize(
    ("measured", "others", "is_feature"),
    [
        (["pass", "fail"] * 3, "-", False),
        (["pass", "fail"] * 3, "TBD", False),
        ([2.5, 7.1, 3.3, 4.8, 9.2, 1.4], 0, False),
        (["salt", "-"] * 3, "-", True),  # no additive
        (["Pd", "Ni"] * 3, "Cu", True),
        ([5, 10] * 3, 0, True),
        ([2.5, 7.1, 3.3, 4.8, 9.2, 0], 0, True),
    ],
)
def test_stand_ins_for_a_response_that_is_still_to_come(read, measured, others, is_feature):
    rows = [[n / 4, cell, n if n < 6 else ""] for n, cell in enumerate(measured + [others] * 5)]
    assert (len(read([["a", "other", "y"], *rows], "y").names) > 1) == is_feature


def test_a_column_that_few_measured_rows_have_is_just_empty(read):
    assert "other (mostly empty)" in read(responses(20, range(1)), "y").notes[2]


def test_a_second_response_can_be_kept(read):
    assert read(responses(55, range(55)), "y", keep=("other",)).names == ["a", "b", "other"]


@pytest.mark.parametrize(
    ("measured", "known"),
    [(99, range(99)), (97, range(98)), (100, range(70)), (20, range(60)), (96, range(99))],
)
def test_a_feature_with_gaps_is_no_response(read, measured, known):
    assert read(responses(measured, known), "y").names == ["a", "b", "other"]


@pytest.mark.parametrize(("measured", "features"), [(99, 3), (60, 2)])
def test_one_incomplete_row_costs_a_data_set_no_feature(read, measured, features):
    path = read(responses(measured, range(measured)), "y").table.path
    assert read_dataset(path, "y", TableOptions())[0].features == features


def test_groups_that_differ_in_case_stay_apart(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("kind,x,y\nCo,1.5,2\nCO,2.5,3\nSlag,0.5,1\nslag,4,4\n")
    dataset, notes = read_dataset(path, "y", TableOptions(), group="kind")
    assert dataset.groups.tolist() == [1, 0, 2, 2]
    assert "  read as one in kind: 'Slag' and 'slag'" in notes
