"""NumPy's .npy files."""

import pickle

import numpy as np
import pytest

from alr import InputError
from alr.cli.main import main
from alr.tables import limits
from alr.tables.datasets import read_dataset
from alr.tables.options import TableOptions
from alr.tables.problem import read_problem

ARRAY = np.array([[0.5, 7.25, 1.5], [2.5, 1.75, np.nan], [1.25, 4.5, 3], [4.5, 3.5, 2.5]])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "t.npy"


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("kind", ["<f8", ">f8", "f4", "f2", "U8", "S8"])
def test_a_plain_array(path, kind, order):
    np.save(path, ARRAY.astype(kind, order=order))
    problem = read_problem(path, "x3", TableOptions())
    np.testing.assert_array_equal(np.c_[problem.X, problem.y], ARRAY)
    assert problem.names == ["x1", "x2"]
    assert "  the columns are x1 to x3; rows and columns count from 1" in problem.notes
    assert read_dataset(path, "x3", TableOptions())[0].row_numbers.tolist() == [1, 3, 4]


def test_a_vector_is_one_column(path):
    np.save(path, ARRAY[:, 0])
    np.testing.assert_array_equal(read_problem(path, None, TableOptions()).X, ARRAY[:, :1])


def test_fields_keep_their_names_and_types(path, capsys):
    fields = [("größe 水", ">f4"), ("day", "M8[D]"), ("at", "M8[m]"), ("took", "m8[h]")]
    fields += [("ok", "?"), ("pair", "f4", (2,)), ("y", "f8")]
    rows = [
        (0.1, "2024-01-31", "2024-01-31T08:30", 30, True, (0.1, 2), 1.5),
        (2.5, "NaT", "2024-02-01T09:00", 2, False, (3, 4), np.nan),
        (1.5, "2024-03-01", "2024-02-03T09:00", 5, False, (5, 6), 2.5),
    ]
    with pytest.warns(UserWarning, match="format 3.0"):
        np.save(path, np.array(rows, fields))
    assert main(["predict", str(path), "--target", "y", "--regressor", "ridge"]) == 0
    assert [line.rpartition(",")[0] for line in capsys.readouterr().out.splitlines()[:3]] == [
        "größe 水,day,at,took,ok,pair,y",
        '0.1,2024-01-31,2024-01-31 08:30:00,30:00:00,true,"[0.1, 2]",1.5',
        '2.5,,2024-02-01 09:00:00,2:00:00,false,"[3, 4]",',
    ]


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (ARRAY.astype(object), "pickled Python objects"),
        (np.zeros(3, [("a", "f8"), ("b", "O")]), "pickled Python objects"),
        (np.zeros((2, 2, 2)), r"shape \(2, 2, 2\)"),
        (np.float64(3), r"shape \(\)"),
        (np.zeros((2, 2), [("a", "f8")]), "named fields"),
        (np.zeros((0, 3)), "is empty"),
        (np.zeros((3, 0)), "is empty"),
        (ARRAY.astype(complex), "'x1' of t.npy has the type complex128"),
    ],
)
def test_an_array_that_is_no_table(path, array, cause):
    np.save(path, array)
    with pytest.raises(InputError, match=cause):
        read_problem(path, None, TableOptions())


def test_a_file_that_is_no_array(path):
    np.save(path, ARRAY)
    whole = path.read_bytes()
    for content in (b"", whole[:9], whole[:40], whole[:-8], pickle.dumps(ARRAY), b"a,b\n1,2\n"):
        path.write_bytes(content)
        with pytest.raises(InputError, match="cannot be read as a NumPy array"):
            read_problem(path, None, TableOptions())
    np.savez(path.with_suffix(".npz"), ARRAY)
    with pytest.raises(InputError, match=r"with numpy\.save"):
        read_problem(path.with_suffix(".npz"), None, TableOptions())


@pytest.mark.parametrize("array", [ARRAY, np.zeros(2, [("pair", "f8", (6,))])])
def test_limits_count_every_item(path, monkeypatch, array):
    np.save(path, array)
    monkeypatch.setattr(limits, "MOST_CELLS", 11)
    with pytest.raises(InputError, match="limit of 11 cells"):
        read_problem(path, None, TableOptions())
