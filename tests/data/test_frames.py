import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy import sparse

from alr import InputError
from alr.data.frames import encode_rows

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
    np.testing.assert_array_equal(encode_rows(FRAME)[0], ENCODED)


def test_other_containers():
    simple = FRAME[["colour", "cured"]]
    expected = encode_rows(simple)[0]
    for X in (pa.table(simple), simple.to_numpy(), simple.to_numpy().tolist()):
        np.testing.assert_array_equal(encode_rows(X)[0], expected)
    np.testing.assert_array_equal(encode_rows(sparse.csr_array(expected))[0], expected)
    masked = np.ma.masked_equal([[1, -999]], -999)
    np.testing.assert_array_equal(encode_rows(masked)[0], [[1, np.nan]])


def test_free_text_is_left_out_with_a_warning():
    with pytest.warns(UserWarning, match="'name' is left out"):
        assert encode_rows(FRAME[["cured"]].assign(name=list("abcd")))[0].shape == (4, 1)


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        ([1, 2, 3], "shape is"),
        ([[1, 2], [3]], "same length"),
        (np.empty((0, 2)), "shape is"),
        ([[1, np.inf]], "inf at row 0, column 1"),
        (pd.DataFrame({"a": [1, -np.inf]}), "'a' holds '-inf' at row 1"),
        (pd.DataFrame({"a": ["1", "2", "<3"]}), "'a' holds '<3' at row 2"),
        (pd.DataFrame({"a": ["1,200", "980"]}), "'a' holds '1,200' at row 0"),
    ],
)
def test_bad_input(X, cause):
    with pytest.raises(InputError, match=cause):
        encode_rows(X)
