"""The fitted encoder: kinds, ordered categories, and further rows read as the first ones were."""

from datetime import date, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from alr import InputError
from alr.cli.main import main
from alr.config.plans import load_request
from alr.config.sources import Sources
from alr.tables.frames import read_frame
from alr.tables.options import TableOptions
from alr.tables.problem import read_problem

NAN = np.nan
CUTS = ("Fair", "Good", "Very Good", "Ideal")
STONES = "carat,cut,price\n0.5,Ideal,9\n0.7,fair,4\n0.6,,5\n0.9,Good ,7\n0.4,NA,3\n0.8,Ideal,\n"
RANKS = [3, 0, NAN, 1, NAN, 3]


def column(cells):
    return pd.DataFrame({"x": pd.Series(cells, dtype=None if len(cells) > 1 else object)})


def day(*parts):
    return (date(*parts) - date(1899, 12, 30)).days


def test_files_and_frames_give_the_same_encoder(read):
    frame = pd.DataFrame(
        {
            "dose": ["1,5 mg", "2,250 mg", "", "4 mg", "1 mg", "2 mg"],
            "heated": [0, 1, 1, None, 0, 1],
            "oil": ["olive", "palm"] * 3,
            "salt": ["KCl", "KI", "NaCl", "KI", None, "KCl"],
            "cut": pd.Categorical(["Good", "Ideal", "Fair"] * 2, CUTS, ordered=True),
            "e": [f"[{i}.5, {i * i}]" for i in range(6)],
            "made": [f"{i}/02/2024" for i in range(10, 16)],
            "depth": [3, 4, -999, 7, 1, 2],
        }
    )
    problem = read(frame.to_csv(index=False), order={"cut": CUTS})
    with pytest.warns(UserWarning, match="'depth' has -999"):
        for rows in (problem, read_frame(frame)):
            encoder = rows.encoder
            assert [feature.kind for feature in encoder.features] == [
                *("number", "indicator", "indicator", "category", "ordered category"),
                *["number"] * 4,
            ]
            assert encoder.sources[2:10] == ["oil", *["salt"] * 3, "cut", "e", "e", "made"]
            assert np.flatnonzero(encoder.indicators).tolist() == [1, 2, 3, 4, 5]
            assert encoder.features[0].notation == (("mg",), "comma", "")
            assert encoder.features[-2].notation.time_format == "day first"
            np.testing.assert_allclose(encoder.scaling.mean, np.nanmean(problem.X, axis=0))
            np.testing.assert_array_equal(encoder.encode(frame)[0], problem.X)
            np.testing.assert_array_equal(rows.X, problem.X)


@pytest.mark.parametrize(
    ("fitted_on", "cells", "values"),
    [
        (["1,5", "2"], ["1,200", "1.200", "2.5", 1.234, None], [1.2, 1200, 2.5, 1.234, NAN]),
        (["1,5", "2"], [Decimal("1.200")], [1.2]),
        (["1.5", "2"], ["1,200", "1.200", "2,5", "n/a"], [1200, 1.2, 2.5, NAN]),
        ([1, 2], ["1.200", "7"], [1.2, 7]),
        (["5 cycles", "6 cycles"], ["7cycles", "1 cycle", "0"], [7, 1, 0]),
        (["$5", "$6"], ["7", "$8", 9], [7, 8, 9]),
        (["5", "6", "$7"], ["$8"], [8]),
        (["31/01/2024", "1/2/2024"], ["03/04/2024", ""], [day(2024, 4, 3), NAN]),
        (["01/31/2024", "1/2/2024"], ["03/04/2024", date(2024, 1, 5)], [day(2024, 3, 4), 45296]),
        ([date(2024, 1, 5), date(2024, 1, 6)], ["2024-01-07", "13/1/2024"], [45298, 45304]),
        (["6:00", "9:00"], ["1:12", "36:00", timedelta(hours=3)], [0.05, 1.5, 0.125]),
        ([1, 2, 7], [-999, -2000, 999, 9999.9, 99], [NAN, -2000, NAN, NAN, 99]),
        ([500, 1200], [999, 9999], [999, NAN]),
        ([-2000, 5], [-999], [-999]),
        (["slag", "ash"] * 2, ["SLAG", " ash.", "lime", None], [1, 0, NAN, NAN]),
        (pd.Categorical([7, 9]), [9.0, 7, "9"], [1, 0, 1]),
        ([True, False] * 2, ["TRUE", False], [1, 0]),
        ([[1, 2], [3, 5]], [[0, 1], None, "[nan, 4]"], [1, NAN, 4]),
    ],
)
@pytest.mark.filterwarnings("ignore:Column")
def test_each_further_cell_is_read_as_the_first_ones_were(fitted_on, cells, values):
    encoder = read_frame(column(fitted_on)).encoder
    np.testing.assert_allclose(encoder.encode(column(cells))[0][:, -1], values)
    np.testing.assert_allclose([encoder.encode(column([c]))[0][0, -1] for c in cells], values)


@pytest.mark.parametrize(
    ("fitted_on", "cell", "cause"),
    [
        ([1, 2], "1,200", "'1,200' at row 0"),
        ([1, 2], "high", "numbers without a unit"),
        ([1, 2], np.inf, "'inf' at row 0"),
        (["5 mg", "6 mg"], "7 g", r"\(mg\)"),
        (["5%", "6%"], 0.07, r"\(%\)"),
        (["5 days", "6 days"], "7-day", r"\(day\)"),
        (["31/01/2024", "1/2/2024"], "01/31/2024", "day first"),
        (["2024-01-31", "2024-02-01"], "01/02/2024", "the day or the month"),
        (["2024-01-31", "2024-02-01"], 7, r"\(date\)"),
        (["1:02:10", "0:59:00"], "59:30", "hours or minutes"),
        ([[1, 2], [3, 5]], [1, 2, 3], "must hold lists of 2"),
        ([[1, 2], [3, 5]], 4, "must hold lists of 2"),
    ],
)
def test_a_further_cell_is_never_guessed_at(fitted_on, cell, cause):
    with pytest.raises(InputError, match=cause):
        read_frame(column(fitted_on)).encoder.encode(column([cell]))


def test_codes_stay_numbers_in_a_column_that_was_kept(read):
    encoder = read("a,b\n1.5,2.5\n3,4\n", keep=("a",)).encoder
    with pytest.warns(UserWarning, match="'b' has -999"):
        matrix, _ = encoder.encode(pd.DataFrame({"a": [-999], "b": [-999]}))
    np.testing.assert_array_equal(matrix, [[-999, NAN]])


@pytest.mark.parametrize(
    "ordered",
    [
        pd.Categorical(["Ideal", "Fair", None, "Good"], CUTS, ordered=True),
        pd.Categorical([1, 100, 10, None], [100, 10, 5, 1], ordered=True),
        pd.Categorical(["aaa", "AAA", "Aaa"], ["Aaa", "aaa", "AAA"], ordered=True),
        pd.Categorical(pd.to_datetime(["2024-03-01", "2024-01-01"]), ordered=True),
        pd.cut([5, 1, 9, NAN], [0, 2, 4, 8, 10]),
    ],
)
def test_an_ordered_category_of_pandas_is_one_column_of_its_codes(ordered):
    rows = read_frame(column(ordered))
    assert rows.names == ["x"]
    np.testing.assert_array_equal(rows.X[:, 0], np.where(ordered.isna(), NAN, ordered.codes))
    np.testing.assert_array_equal(rows.encoder.encode(column(ordered))[0], rows.X)


def test_parquet_keeps_the_order_unless_it_is_overruled(tmp_path):
    cuts = pd.Categorical(["Ideal", "Fair", "Good", "Fair"] * 2, CUTS, ordered=True)
    column(cuts).to_parquet(path := tmp_path / "t.parquet", row_group_size=3)
    np.testing.assert_array_equal(read_problem(path, None, TableOptions()).X[:, 0], cuts.codes)
    reverse = TableOptions(order={"x": CUTS[::-1]})
    np.testing.assert_array_equal(read_problem(path, None, reverse).X[:, 0], 3 - cuts.codes)
    assert read_problem(path, None, TableOptions(category=("x",))).X.shape == (8, 3)


def test_a_stated_order(read):
    problem = read(STONES + "#REF!,Very Good,\n", "price", order={"CUT": CUTS})
    np.testing.assert_array_equal(problem.X[:, 1], RANKS)
    assert "  ordered categories: cut (Fair, Good, Very Good, Ideal)" in problem.notes


def test_a_data_sets_order(tmp_path):
    (tmp_path / "dataset").mkdir()
    (tmp_path / "dataset/stones.csv").write_text(STONES + "".join(STONES.splitlines(True)[1:] * 9))
    entry = "stones: {file: stones.csv, target: price, order: %s}"
    overrides = ["dataset=stones", "sampler=rs", "regressor=ridge"]
    (tmp_path / "dataset/stones.yaml").write_text(entry % "{cut: [Fair, Good, Very Good, Ideal]}")
    dataset = load_request(overrides, Sources.find(tmp_path)).plans[0].cells[0].dataset
    np.testing.assert_array_equal(dataset.X[:5, 1], RANKS[:5])
    (tmp_path / "dataset/stones.yaml").write_text(entry % "[Fair, Good]")
    with pytest.raises(InputError, match="order must list each column's levels"):
        load_request(overrides, Sources.find(tmp_path))


@pytest.mark.parametrize("command", [["select", "-n", "1"], ["predict"], ["run", "--data"]])
@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (
            ["cut=Fair, Ideal"],
            "'Good' at row 5, which is not clearly a level of its order: Fair, I",
        ),
        (['cut="Fair, Good",Ideal'], "'fair' at row 3"),
        (["cut=Fair,Good,Ideal,Fair"], "repeats a level"),
        (["cut=Fair"], "at least two levels"),
        (["cut"], "as in --order cut=Fair,Good,Ideal"),
        (["cut=Fair,Good,Ideal", "--order", "cut=a,b"], "once for each column"),
        (["cutt=a,b"], "Did you mean 'cut'"),
        (["price=3,4,5,7,9"], "cannot be a feature"),
    ],
)
def test_a_bad_order_is_explained(command, order, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text(STONES)
    assert main([*command, "t.csv", "--target", "price", "--order", *order]) == 2
    assert cause in capsys.readouterr().err
