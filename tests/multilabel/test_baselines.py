import json
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist
from scipy.special import logit
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import MinMaxScaler

from alr.errors import InputError
from alr.multilabel import KernelRidge, Logistic, Prior, Ridge, load
from alr.multilabel.inputs import column_ranges, dense, scaled
from alr.multilabel.nystrom import PENALTIES
from tests.multilabel.samples import sample

X, Y, TRUTH = sample()
UNIT = MinMaxScaler().fit_transform(X)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array, sparse.csr_matrix])
def test_scaling_is_min_max_with_constant_columns_at_zero(form):
    train = np.array([[0, -2, 7, 1e12, 0], [1, 0, 7, 1e12 + 4, 0], [0, 2, 7, 1e12 + 1, 0]])
    new = np.array([[1, 0, 9, 1e12 + 2, 5], [0, 6, 0, 1e12, 0]])
    found = dense(scaled(form(new), column_ranges(form(train))))
    assert found.tolist() == [[1, 0.5, 0, 0.5, 0], [0, 2, 0, 0, 0]]


def test_ridge_solves_the_normal_equations():
    centred, mean = UNIT[:24] - UNIT[:24].mean(axis=0), Y[:24].mean(axis=0)
    weights = np.linalg.solve(centred.T @ centred + 3 * np.eye(12), centred.T @ (Y[:24] - mean))
    found = logit(Ridge(alpha=3).fit(X, Y).predict_proba(X)) / 4 + 0.5
    assert found == pytest.approx((UNIT - UNIT[:24].mean(axis=0)) @ weights + mean, abs=1e-5)


def test_logistic_gives_0_and_1_to_labels_that_never_and_always_occur():
    labels = np.column_stack([Y[:, 0], 0 * Y[:, 0], 0 * Y[:, 0] + 1])
    found = Logistic().fit(X, labels).predict_proba(X)
    expected = LogisticRegression().fit(UNIT[:24], Y[:24, 0]).predict_proba(UNIT)[:, 1]
    assert found == pytest.approx(np.column_stack([expected, [0] * 60, [1] * 60]), abs=1e-4)


@pytest.mark.parametrize("C", [0.1, 10])
def test_logistic_stops_where_the_penalised_loss_is_flat(C):
    model = Logistic(C=C).fit(X, Y)
    residuals = Y[:24] - model.predict_proba(X[:24])
    assert residuals.T @ UNIT[:24] == pytest.approx(model.coef_ / C, abs=5e-3)


def test_kernel_ridge_takes_the_penalty_that_refitting_without_each_row_favours():
    squares = cdist(UNIT, UNIT[:24], "sqeuclidean")
    kernel = np.exp(-squares / squares[:24].mean())

    def estimates(rows, penalty):
        system = np.ones((len(rows) + 1, len(rows) + 1))
        system[1:, 1:], system[0, 0] = kernel[np.ix_(rows, rows)] + penalty * np.eye(len(rows)), 0
        solution = np.linalg.solve(system, np.vstack([np.zeros(5), Y[rows]]))
        return solution[0] + kernel[:, rows] @ solution[1:]

    def error(penalty):
        others = (np.delete(np.arange(24), row) for row in range(24))
        return sum(((estimates(o, penalty)[i] - Y[i]) ** 2).sum() for i, o in enumerate(others))

    best = min(PENALTIES * (1 - kernel[:24].mean()), key=error)
    expected = estimates(np.arange(24), best).clip(0, 1)
    assert KernelRidge().fit(X, Y).predict_proba(X) == pytest.approx(expected, abs=1e-4)


def test_kernel_ridge_learns_from_more_labelled_rows_than_it_has_centres():
    X, Y, truth = sample(rows=600, labelled=400, features=6)
    model = KernelRidge(centres=40).fit(X, Y)
    assert len(model.centres_) == 40
    assert (model.predict(X[400:]) == truth[400:]).mean() > 0.9


def edited(array, place, value):
    array = array.copy()
    array[place] = value
    return array


@pytest.mark.parametrize(
    ("features", "labels", "cause"),
    [
        (X, Y[:-1], r"each of the 60 rows.*\(59, 5\)"),
        (X, Y[:, 0], "a column for each label"),
        (X, None, "a column for each label"),
        (X, edited(Y, (3, 2), np.nan), "nan at row 3, column 2"),
        (X, edited(Y, 30, -1), "-1 at row 30, column 0"),
        (X, Y * np.nan, "At least 2 rows"),
        (X, np.full((60, 5), "yes"), "0, 1 or NaN"),
        (edited(X, (7, 2), np.nan), Y, "X holds nan at row 7, column 2"),
        (sparse.csc_array(edited(X, (7, 2), -np.inf)), Y, "X holds -inf at row 7, column 2"),
        (edited(X.astype(object), (7, 2), None).tolist(), Y, "X holds nan at row 7, column 2"),
        (pd.DataFrame({"size": X[:, 0], "town": "Ely"}), Y, "numeric type: town"),
        (pd.DataFrame(X), pd.DataFrame(Y)[::-1], "same index in a different order"),
        (sparse.eye_array(10**6, 5), sparse.eye_array(10**6, 10**6), "20,000 labels"),
        (X[:, 0], Y, "X cannot be used"),
        (sparse.csr_array((60, 10**7)), Y, "limits are 100,000 features"),
    ],
)
def test_bad_input_names_its_cause_and_leaves_no_model(features, labels, cause):
    model = Ridge().fit(X, Y)
    with pytest.raises(InputError, match=cause):
        model.fit(features, labels)
    with pytest.raises(NotFittedError):
        model.predict(X)


def test_other_columns_than_those_of_the_fit_are_refused_after_loading_too(tmp_path):
    frame = pd.DataFrame(X, columns=list("abcdefghijkl"))
    Ridge().fit(frame, Y).save(tmp_path / "model")
    with pytest.raises(InputError, match="same order"):
        load(tmp_path / "model").predict(frame.iloc[:, ::-1])
    with pytest.raises(InputError, match="11 features"):
        Ridge().fit(X, Y).predict(X[:, 1:])


def test_a_row_with_no_label_counts_as_labelled_and_a_nan_row_does_not():
    model = Prior().fit(np.eye(3), [[1, 1], [0, 0], [np.nan, np.nan]])
    assert model.predict_proba(np.eye(3)[:1]).tolist() == [[0.5, 0.5]]


@pytest.mark.parametrize("cls", [Prior, Ridge, Logistic, KernelRidge])
def test_a_reloaded_baseline_predicts_the_same(cls, tmp_path):
    model = cls().fit(X, Y)
    model.save(tmp_path / "model")
    assert np.array_equal(load(tmp_path / "model").predict_proba(X), model.predict_proba(X))


def test_files_that_are_not_models_are_refused(tmp_path):
    Prior().fit(X, Y).save(tmp_path / "good")
    (tmp_path / "cut").write_bytes((tmp_path / "good").read_bytes()[:-40])
    (tmp_path / "pickled").write_bytes(pickle.dumps(Prior()))
    np.savez(tmp_path / "objects.npz", header=np.array({}, object))
    header = json.dumps({"format": 1, "class": "load", "parameters": {}})
    np.savez(tmp_path / "function.npz", header=header)
    for name in ("cut", "pickled", "objects.npz", "function.npz", "absent"):
        with pytest.raises(InputError, match=name):
            load(tmp_path / name)
