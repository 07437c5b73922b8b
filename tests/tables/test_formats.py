"""Workbooks and Parquet files, and tables as data sets for the benchmark."""

from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest

from alr import InputError
from alr.tables.datasets import read_dataset
from alr.tables.options import TableOptions
from alr.tables.problem import read_problem

FRAME = pd.DataFrame(
    {
        "sample": ["007", "008", "009", "010", "011"],
        "made": pd.to_datetime(["2024-01-15", "2024-01-02", "2024-03-01", None, "2024-02-01"]),
        "binder": ["slag", "ash", "lime", "ash", "slag"],
        "cured": [True, False, True, True, False],
        "water": [1.234, 0.5, 0.1, 2, 1.5],
        "strength": [35.2, np.nan, 41.75, 30, 28],
    }
)


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def test_every_format_gives_the_same_data_set(tmp_path):
    FRAME.to_csv(tmp_path / "t.csv", index=False)
    FRAME.to_csv(tmp_path / "text.xls", index=False, sep="\t")
    FRAME.to_excel(tmp_path / "t.xlsx", index=False, startrow=2, startcol=1)
    FRAME.astype({"binder": "category"}).set_axis([9, 4, 4, 1, 0]).to_parquet(tmp_path / "t.pq")
    first_rows = {"t.csv": 2, "text.xls": 2, "t.xlsx": 4, "t.pq": 1}
    for name, first in first_rows.items():
        dataset, notes = read_dataset(tmp_path / name, "strength", TableOptions(id="sample"))
        np.testing.assert_array_equal(dataset.X[0], [45306, 0, 0, 1, 1, 1.234])
        assert np.isnan(dataset.X[2, 0])
        assert dataset.y.tolist() == [35.2, 41.75, 30, 28]
        assert (dataset.row_numbers - first).tolist() == [0, 2, 3, 4]
        assert dataset.features == 4
        assert notes[-1] == "  left out: 1 row without strength"


def test_number_cells_stay_what_they_are_beside_typed_text(tmp_path):
    rows = [["a", "b"], [1.234, 1], ["12,5", 5], ["#DIV/0!", 2], [3, 9], [0.1 + 0.2, 4]]
    workbook(tmp_path / "t.xlsx", data=rows)
    problem = read_problem(tmp_path / "t.xlsx", None, TableOptions())
    assert problem.X[:3, 0].tolist() == [1.234, 12.5, 3]
    assert problem.table.column("a").text.to_pylist() == ["1.234", "12,5", "#DIV/0!", "3", "0.3"]
    assert "row 4 ('#DIV/0!' in a" in problem.notes[-1]


def test_merged_cells_hold_for_all_their_rows(tmp_path):
    rows = [["oil", "x"], ["olive", 1.5], [None, 2.5], [None, 7], ["palm", 1], [None, 3]]
    book = workbook(tmp_path / "t.xlsx", data=rows)
    book["data"].merge_cells("A2:A4")
    book["data"].merge_cells("A5:A6")
    book.save(tmp_path / "t.xlsx")
    problem = read_problem(tmp_path / "t.xlsx", None, TableOptions())
    assert problem.X[:, 0].tolist() == [0, 0, 0, 1, 1]


def test_sheets(tmp_path):
    path, notes = tmp_path / "t.xlsx", [["Made on"], [datetime(2024, 1, 1)]]
    first, second = [["a", "b"], [1, 5], [4, 2]], [["c", "d"], [7, 5], [4, 2]]
    workbook(path, Notes=notes, Blank=[], March=first)
    assert read_problem(path, None, TableOptions()).names == ["a", "b"]
    workbook(path, Notes=notes, March=first, April=second)
    assert read_problem(path, None, TableOptions(sheet="april")).names == ["c", "d"]
    with pytest.raises(InputError, match="--sheet one of 'March', 'April'"):
        read_problem(path, None, TableOptions())
    with pytest.raises(InputError, match=r"no sheet 'May'\. Its sheets are: 'Notes', 'March'"):
        read_problem(path, None, TableOptions(sheet="May"))


@pytest.mark.parametrize("name", ["t.xlsx", "t.parquet", "t.csv.gz"])
def test_a_truncated_file(tmp_path, name):
    path = tmp_path / name
    {".xlsx": FRAME.to_excel, ".parquet": FRAME.to_parquet, ".gz": FRAME.to_csv}[path.suffix](path)
    path.write_bytes(path.read_bytes()[:-60])
    with pytest.raises(InputError, match="cannot be read"):
        read_problem(path, None, TableOptions())


def test_a_test_file_shares_the_encoding(tmp_path):
    FRAME.to_csv(tmp_path / "pool.csv", index=False)
    test = FRAME.iloc[[0, 2], :0:-1].assign(binder=["SLAG", "clay"]).rename(columns=str.upper)
    test.to_excel(tmp_path / "test.xlsx", index=False)
    options = TableOptions(id="sample")
    dataset, _ = read_dataset(
        tmp_path / "pool.csv", "strength", options, test_file=tmp_path / "test.xlsx"
    )
    assert dataset.is_test.tolist() == [False] * 4 + [True] * 2
    assert dataset.row_numbers.tolist() == [2, 4, 5, 6, 2, 3]
    np.testing.assert_array_equal(dataset.X[4], dataset.X[0])
    test.drop(columns="WATER").to_csv(tmp_path / "test.csv", index=False)
    with pytest.raises(InputError, match=r"test\.csv has no column 'water'"):
        read_dataset(tmp_path / "pool.csv", "strength", options, test_file=tmp_path / "test.csv")


def test_the_group_is_no_feature(tmp_path):
    FRAME.to_csv(tmp_path / "t.csv", index=False)
    dataset, _ = read_dataset(tmp_path / "t.csv", "strength", TableOptions(), group="Binder")
    assert dataset.groups.tolist() == [2, 1, 0, 2]
    assert dataset.features == 3
    with pytest.raises(InputError, match="'made' is empty in row 5"):
        read_dataset(tmp_path / "t.csv", "strength", TableOptions(), group="made")
