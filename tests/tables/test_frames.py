from types import SimpleNamespace

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy import sparse
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import alr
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
        (pd.DataFrame({"z": [1j, 2]}), "'z' holds complex"),
        (np.array([[1j], [2]]), "complex"),
        (type("LazyFrame", (), {"columns": ["a"], "collect": list})(), "lazy"),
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


def test_lists_of_unequal_lengths_are_no_embedding():
    rows = read_frame(pd.DataFrame({"peaks": [[1.5, 2.5], [3.5]] * 2}))
    assert rows.names == ["peaks = [3.5]"]


@pytest.mark.parametrize("name", ["compute", "collect"])
def test_a_column_may_have_the_name_of_a_lazy_frames_method(name):
    assert read_frame(pd.DataFrame({name: [1.5, 2.5]})).X.tolist() == [[1.5], [2.5]]


def test_an_array_that_can_also_be_computed_is_read():
    methods = {"compute": list, "__array__": lambda *_, **__: np.eye(2)}
    assert read_frame(type("Labelled", (), methods)()).X.tolist() == [[1, 0], [0, 1]]


RANDOM = np.random.default_rng(0)
DOSES = pd.DataFrame(RANDOM.uniform(1, 9, (60, 2)), columns=["a", "b"])
TRUTH = DOSES.a + RANDOM.uniform(1, 2, 60)
Y = TRUTH.where(DOSES.index < 20).rename("strength")


@pytest.mark.parametrize(
    "extra",
    [
        {"heating": TRUTH.where(DOSES.index < 30)},
        {"heating": Y.fillna(0)},
        {"verdict": np.where(Y.isna(), "pending", np.where(Y > 6, "pass", "fail"))},
        {"y_estimate": TRUTH},
        {"strength_estimate": TRUTH},
        {"q_estimate": TRUTH, "q_low": TRUTH - 1, "q_high": TRUTH + 1},
        {"replicate": [1, 2, 3] * 20},
    ],
    ids=lambda extra: next(iter(extra)),
)
def test_what_is_no_feature_in_a_file_is_none_in_a_frame(extra):
    with pytest.warns(UserWarning, match=f"Not used: '{next(iter(extra))}'"):
        result = alr.estimate(DOSES.assign(**extra), Y, "ridge")
    expected = alr.estimate(DOSES, Y, "ridge")
    np.testing.assert_allclose(result.values, expected.values)
    assert result.error == pytest.approx(expected.error)


@pytest.mark.filterwarnings("ignore:Not used")
@pytest.mark.parametrize("cells", [Y, np.nan], ids=["a response", "empty"])
def test_a_column_that_is_not_used_passes_a_logarithm(cells):
    pipeline = make_pipeline(FunctionTransformer(np.log), Ridge())
    estimates = alr.predict(DOSES.assign(other=cells), Y, pipeline)
    np.testing.assert_allclose(estimates, alr.predict(DOSES, Y, pipeline))
