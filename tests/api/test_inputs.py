"""What the Python functions make of `X` and `y`."""

import numpy as np
import pandas as pd
import pytest

import alr
from alr.tables.frames import read_frame

X = pd.DataFrame({"dose": [1.0, 2.0, 4.0, 8.0]})


@pytest.mark.parametrize(
    "y",
    [
        np.ma.masked_equal([3, -999, 5, 6], -999),
        np.ma.masked_equal([[3.0], [0.0], [5.0], [6.0]], 0),
        np.ma.array(np.array([3, 9, 5, 6], "m8[s]"), mask=[0, 1, 0, 0]),
        np.array([3, "NaT", 5, 6], "m8[s]"),
        pd.Series(np.array([3, "NaT", 5, 6], "M8[s]")),
        pd.Series([3, None, 5, 6], dtype="Int64"),
        [3, pd.NaT, 5, 6],
        [3, pd.NA, 5, 6],
        [3, None, 5, 6],
    ],
)
def test_every_way_to_say_no_label(y):
    np.testing.assert_array_equal(read_frame(X, y).y, [3, np.nan, 5, 6])
    assert alr.samplers.GSx().select(X, 1, y).tolist() == [1]


def test_a_regressor_class_refuses_a_masked_label_as_it_refuses_nan():
    with pytest.raises(ValueError, match="NaN"):
        alr.regressors.Ridge().fit(X, np.ma.masked_equal([3, -999, 5, 6], -999))


@pytest.mark.parametrize(
    "call",
    [
        alr.predict,
        alr.estimate,
        lambda X, y: alr.select(X, 1, y=y),
        lambda X, y: alr.plot_choice(X, [0], y),
        lambda X, y: alr.regressors.Ridge().fit(X, y),
        lambda X, y: alr.samplers.GSx().select(X, 1, y),
    ],
)
def test_the_same_index_in_another_order_is_refused(call):
    with pytest.raises(alr.InputError, match=r"y\.loc\[X\.index\]"):
        call(X, pd.Series([1.0, 2.0, np.nan, 8.0])[::-1])


@pytest.mark.parametrize("index", [list("abcd"), [1, 2, 3, 4], pd.Index([0, 1, 2, 3], "Int64")])
def test_other_indexes_pair_by_position(index):
    np.testing.assert_array_equal(read_frame(X, pd.Series([4, 3, 2, 1], index)).y, [4, 3, 2, 1])


def test_codes_for_no_value_are_named_and_the_arguments_stay_as_they_were():
    features, y = np.array([[1.0], [-999], [2], [3]]), np.array([5.0, 6, 7, -9999])
    with pytest.warns(UserWarning) as caught:
        inputs = read_frame(features, y)
    assert [str(one.message).partition(",")[0] for one in caught] == [
        "y has -9999 at row 3",
        "Column 'column 0' has -999 at row 1",
    ]
    np.testing.assert_array_equal(
        np.c_[inputs.X, inputs.y].T, [[1, np.nan, 2, 3], [5, 6, 7, np.nan]]
    )
    assert (features[1, 0], y[3]) == (-999, -9999)


@pytest.mark.parametrize("regressor", ["gp", "ridge"])
def test_a_second_response_is_no_feature(regressor):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(40, 2)), columns=["a", "b"])
    y = np.where(np.arange(40) < 25, frame.a + random.normal(size=40), np.nan)
    with pytest.warns(UserWarning, match=r"Not used: 'twin' \(another response"):
        result = alr.estimate(frame.assign(twin=2 * y), y, regressor)
    expected = alr.estimate(frame, y, regressor)
    np.testing.assert_allclose(result.values, expected.values)
    assert result.error == pytest.approx(expected.error)
