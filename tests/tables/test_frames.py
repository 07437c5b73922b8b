from types import SimpleNamespace

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy import sparse

from alr import InputError
from alr.tables.frames import read_frame

FRAME = pd.DataFrame(
    {
        "count": pd.array([1, None, 3, 4], "Int64"),
        "colour": ["red", "blue", "green", "red"],
        "machine": pd.Categorical([7, 9, 7, 9]),
        "cured": [True, False, False, True],
        "typed": ["1,5", 2, "3", None],
        "made": pd.to_datetime(["1900-01-01", "1900-01-02", "1900-01-04", "1900-01-01"]),
    }
)
ENCODED = [
    [1, 0, 0, 1, 0, 1, 1.5, 2],
    [np.nan, 1, 0, 0, 1, 0, 2, 3],
    [3, 0, 1, 0, 0, 0, 3, 5],
    [4, 0, 0, 1, 1, 1, np.nan, 2],
]


def test_a_frame_of_every_type():
    np.testing.assert_array_equal(read_frame(FRAME).X, ENCODED)


def test_other_containers():
    simple = FRAME[["colour", "cured"]]
    expected = read_frame(simple).X
    for X in (pa.table(simple), simple.to_numpy(), simple.to_numpy().tolist()):
        np.testing.assert_array_equal(read_frame(X).X, expected)
    np.testing.assert_array_equal(read_frame(sparse.csr_array(expected)).X, expected)
    masked = np.ma.masked_equal([[1, -999]], -999)
    np.testing.assert_array_equal(read_frame(masked).X, [[1, np.nan]])


def test_free_text_is_left_out_with_a_warning():
    with pytest.warns(UserWarning, match="'name' is left out"):
        assert read_frame(FRAME[["cured"]].assign(name=list("abcd"))).X.shape == (4, 1)


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        ([1, 2, 3], "shape is"),
        ([[1, 2], [3]], "same length"),
        (pd.Series([[1, 2], [3]]), "same length"),
        (pd.DataFrame({"e": [[1, 2], None, [3]]}), "2 in row 0 and 1 in row 2"),
        (pd.DataFrame({"z": [1j, 2]}), "'z' holds complex"),
        (np.array([[1j], [2]]), "complex"),
        (SimpleNamespace(columns=["a"], collect=list), "lazy"),
        (SimpleNamespace(columns=["a"]), "Arrow cannot read"),
        ({"a": [1, 2]}, "not a dict"),
        ("mixes.csv", "not a str"),
        (iter([[1], [2]]), "not a list_iterator"),
        (np.empty((0, 2)), "shape is"),
        ([[1, np.inf]], "inf at row 0, column 1"),
        (pd.DataFrame({"a": [1, -np.inf]}), "'a' holds '-inf' at row 1"),
        (pd.DataFrame({"a": ["1", "2", "<3"]}), "'a' holds '<3' at row 2"),
        (pd.DataFrame({"a": ["1,200", "980"]}), "Row 0 has '1,200' in column 'a'.*number type"),
    ],
)
def test_bad_input(X, cause):
    with pytest.raises(InputError, match=cause):
        read_frame(X)


@pytest.mark.parametrize("form", [list, np.float32, tuple, str, lambda row: str(row.tolist())])
def test_a_column_of_lists_is_an_embedding(form):
    vectors = np.random.default_rng(0).integers(-99, 99, size=(12, 30)) / 8
    frame = pd.DataFrame({"e": [None, *map(form, vectors[1:])], "dose": np.arange(12)})
    rows = read_frame(frame)
    X, names = rows.X, rows.names
    np.testing.assert_array_equal(X[1:, :30], vectors[1:])
    assert np.isnan(X[0, :30]).all()
    assert names[28:] == ["e[28]", "e[29]", "dose"]


def test_a_series_of_embeddings_is_a_matrix():
    np.testing.assert_array_equal(read_frame(pd.Series([[1, 2], [3, 4]])).X, [[1, 2], [3, 4]])


def test_merged_spellings_are_named():
    with pytest.warns(UserWarning, match="Slag"):
        assert read_frame(pd.DataFrame({"b": ["slag", "Slag", "ash", "ash"]})).X.shape == (4, 1)
