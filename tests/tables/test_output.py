"""The types in written files, and what a format cannot hold."""

from datetime import date, datetime, time, timedelta

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from alr import InputError
from alr.cli.main import main
from alr.tables import limits
from alr.tables.options import TableOptions
from alr.tables.output import write_table
from alr.tables.problem import read_problem
from alr.tables.reader import read_table
from alr.tables.table import Column

FRAME = pd.DataFrame({"x": [1.5, 4.5, 2.5, 0.5], "y": [2.5, np.nan, 3.5, 1.5]})


def column(cells, kind=None, **fields):
    return Column(pa.chunked_array([pa.array(cells, kind)]), "c", "c", **fields)


def in_sheet(path, letter="A"):
    return list(openpyxl.load_workbook(path).active[letter][1:])


def predict(path, out, *options):
    arguments = [str(path), "--target", "y", "--regressor", "ridge", "-o", str(out), *options]
    assert main(["predict", *arguments]) == 0
    return out


@pytest.mark.parametrize(
    ("cells", "decimal", "expected"),
    [
        (["12", "", "-3"], "point", [12, None, -3]),
        (["9007199254740993", "1"], "point", [2**53 + 1, 1]),
        (["31.0", "8.81", "1e-07"], "point", [31.0, 8.81, 1e-7]),
        (["0.40", "12.25"], "point", [0.4, 12.25]),
        (["1.210", "980,5"], "comma", [1210.0, 980.5]),
        (["2024-01-31", ""], "point", [date(2024, 1, 31), None]),
        (["2024-01-31 08:30:00"], "point", [datetime(2024, 1, 31, 8, 30)]),
        *((cells, "point", cells) for cells in (["1.10", "1.2"], ["1", "1.0"], ["007", "12"])),
        *((cells, "point", cells) for cells in (["1,234"], ["2024-02-30"], ["1.5", "failed"])),
        (["1.5", "2,5"], "comma", ["1.5", "2,5"]),
    ],
)
def test_parquet_from_text_has_the_type_that_changes_no_cell(tmp_path, cells, decimal, expected):
    write_table([column(cells)], tmp_path / "t.parquet", ";", decimal)
    got = pq.read_table(tmp_path / "t.parquet")["c"].to_pylist()
    assert [(type(cell), cell) for cell in got] == [(type(cell), cell) for cell in expected]


def test_parquet_from_a_workbook_has_its_types(tmp_path):
    columns = {
        "x": ([1.5, 4, None], pa.float64()),
        "y": ([2, None, 7], pa.int64()),
        "code": (["12", "13", "12"], pa.string()),
        "ok": ([True, False, None], pa.bool_()),
        "day": ([date(2024, 1, 31), None, date(2024, 2, 1)], pa.date32()),
        "at": ([datetime(2024, 1, 31), None, datetime(2024, 2, 1, 8)], pa.timestamp("us")),
        "clock": ([time(8), None, time(9)], pa.time64("us")),
        "took": ([timedelta(hours=30), None, timedelta(hours=1)], pa.duration("us")),
    }
    book = openpyxl.Workbook()
    for row in [list(columns), *zip(*(cells for cells, _ in columns.values()), strict=True)]:
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    write_table(read_table(tmp_path / "t.xlsx", TableOptions()).columns, tmp_path / "t.parquet")
    expected = pa.table({name: pa.array(*cells) for name, cells in columns.items()})
    assert pq.read_table(tmp_path / "t.parquet").equals(expected)


def test_a_sheet_shows_numbers_as_they_were_typed(tmp_path):
    cells = ["0.40", "2", "failed", "123456789012", "1.50E-07"]
    write_table([column(cells)], tmp_path / "t.xlsx", ",")
    assert [(cell.value, cell.number_format) for cell in in_sheet(tmp_path / "t.xlsx")] == [
        (0.4, "0.00"),
        (2, "General"),
        ("failed", "General"),
        (123456789012, "0"),
        (1.5e-7, "0.00E+00"),
    ]


@pytest.mark.parametrize("option", ["--id", "--category"])
@pytest.mark.parametrize("suffix", ["xlsx", "parquet"])
def test_names_stay_text_although_no_two_would_become_one(tmp_path, option, suffix):
    ids = ["1.10", "1.11", "1.12", "1.20"]
    FRAME.assign(part=ids).to_csv(tmp_path / "t.csv", index=False)
    out = predict(tmp_path / "t.csv", tmp_path / f"out.{suffix}", option, "part")
    got = (
        pd.read_parquet(out).part if suffix == "parquet" else [c.value for c in in_sheet(out, "C")]
    )
    assert list(got) == ids


def test_a_workbook_with_decimal_commas_is_written_with_one_mark(tmp_path):
    cells = column(["1.234", "12,5", "v1.2"], stored=np.array([1.234, np.nan, np.nan]))
    write_table([cells], tmp_path / "t.tsv", None, "comma")
    assert (tmp_path / "t.tsv").read_text().split() == ["c", "1,234", "12,5", "v1.2"]


@pytest.mark.parametrize("cell", ["a" * 32_768, "🧪" * 16_384], ids=["letters", "emoji"])
def test_a_cell_too_long_for_a_sheet_is_refused(tmp_path, cell):
    with pytest.raises(InputError, match=r"'c' has a cell of 32,768 characters.*Write \.csv"):
        write_table([column(["a", cell])], tmp_path / "t.xlsx")
    assert not list(tmp_path.iterdir())


def test_a_sheet_holds_any_character(tmp_path):
    cells = ["a" * 32_767, "\x01" * 32_767, "_x0041_", "_x005F_x0041_", " ", "\r", "\uffff"]
    write_table([column(cells), column(np.arange(7) + 0.5)], tmp_path / "t.xlsx")
    assert read_table(tmp_path / "t.xlsx", TableOptions()).columns[0].text.to_pylist() == cells
    assert [cell.value for cell in in_sheet(tmp_path / "t.xlsx")[2:5]] == cells[2:5]


@pytest.mark.parametrize(
    ("cells", "kind", "text"),
    [
        ([[0.1, None], [], None], pa.list_(pa.float32()), ["[0.1, null]", "[]", None]),
        ([[1, 2], [3, 4]], pa.list_(pa.int8(), 2), ["[1, 2]", "[3, 4]"]),
        ([[0.5], [1.5]], pa.large_list(pa.float64()), ["[0.5]", "[1.5]"]),
        ([["a", "b"], ["c"]], None, ["['a', 'b']", "['c']"]),
        ([{"a": 1}, None], None, ["{'a': 1}", None]),
        ([b"\xff", b"\x00"], None, ["b'\\xff'", "b'\\x00'"]),
        ([0, None], pa.timestamp("s", "UTC"), ["1970-01-01 00:00:00Z", None]),
        ([1, None], pa.timestamp("ns"), ["1970-01-01 00:00:00.000000001", None]),
        ([1, None], pa.time64("ns"), ["00:00:00.000000001", None]),
        ([1, None], pa.duration("ns"), ["0:00:00.000000001", None]),
        ([float("inf"), float("nan")], None, ["inf", "nan"]),
    ],
)
def test_what_only_parquet_holds_is_text_elsewhere(tmp_path, cells, kind, text):
    columns = [column(cells, kind), Column(pa.chunked_array([range(len(cells))]), "n", "n")]
    for name in ("t.csv", "t.xlsx", "t.parquet"):
        write_table(columns, tmp_path / name)
    assert [cell.value for cell in in_sheet(tmp_path / "t.xlsx")] == text
    written = pd.read_csv(tmp_path / "t.csv", dtype=str, keep_default_na=False)
    assert written.c.tolist() == [cell or "" for cell in text]
    kept = pq.read_table(tmp_path / "t.parquet")["c"].cast(columns[0].cells.type)
    assert kept.equals(columns[0].cells) or str(kept.to_pylist()) == "[inf, nan]"


def test_the_items_of_lists_count_towards_the_limit(tmp_path, monkeypatch):
    FRAME.assign(embedding=[[0.5] * 10] * 4).to_parquet(tmp_path / "t.parquet")
    monkeypatch.setattr(limits, "MOST_CELLS", 47)
    with pytest.raises(InputError, match="limit of 47 cells"):
        read_table(tmp_path / "t.parquet", TableOptions())


@pytest.mark.parametrize(
    "index",
    [
        pd.Index(["s1", "s2", "s1", "s2"]),
        pd.Index(["1.1", "1.10", "7.5", "2"], name="sample"),
        pd.Index([900, 14, 41, 3]),
        pd.RangeIndex(10, 90, 20),
        pd.MultiIndex.from_product([["a", "b"], [5, 7]]),
    ],
)
def test_a_pandas_index_is_kept_and_is_no_feature(tmp_path, index):
    FRAME.set_axis(index).to_parquet(path := tmp_path / "t.parquet")
    out = predict(path, tmp_path / "out.parquet")
    assert pd.read_parquet(out).index.tolist() == index.tolist()
    assert pd.read_parquet(out).index.names == index.names
    for file in (path, out):
        assert read_problem(file, "y", TableOptions()).names == ["x"]
    written = pd.read_csv(predict(path, tmp_path / "out.csv"), dtype=str)
    assert written.iloc[:, 0].tolist() == [str(name) for name in index.get_level_values(0)]


@pytest.mark.parametrize(
    ("index", "features"),
    [
        (pd.RangeIndex(4), ["x"]),
        (pd.RangeIndex(20, 100, 20, name="temp"), ["temp", "x"]),
        (pd.MultiIndex.from_product([[0.5, 2], [5, 7]], names=["ph", "temp"]), ["ph", "temp", "x"]),
    ],
)
def test_an_index_of_conditions_is_data(tmp_path, index, features):
    FRAME.set_axis(index).to_parquet(tmp_path / "t.parquet")
    problem = read_problem(tmp_path / "t.parquet", "y", TableOptions())
    assert problem.names == features
    assert len(problem.table.columns) == len(features) + 1


def test_periods_are_not_their_counts(tmp_path):
    months = pd.period_range("2024-01", periods=4, freq="M", name="month")
    FRAME.set_axis(months).to_parquet(tmp_path / "t.parquet")
    assert read_table(tmp_path / "t.parquet", TableOptions()).column("month").cell(2) == "2024-03"


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet"])
def test_rows_that_were_set_aside_are_so_again_in_alrs_output(tmp_path, suffix):
    text = "n,x,y\n,mm,MPa\np,1.5,2\nq,4.5,\nr,2.5,4\ns,3.5,6\nMean,3,4\n"
    (tmp_path / "t.csv").write_text(text)
    out = predict(tmp_path / "t.csv", tmp_path / f"out.{suffix}")
    problem = read_problem(out, "y", TableOptions())
    assert problem.X.tolist() == [[1.5], [4.5], [2.5], [3.5]]
    np.testing.assert_array_equal(problem.y, [2, np.nan, 4, 6])
