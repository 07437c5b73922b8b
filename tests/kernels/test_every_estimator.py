import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.datasets import make_blobs, make_friedman1, make_moons
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.utils.estimator_checks import check_estimator

from alr import InputError, kernels

ESTIMATORS = [
    kernels.LSSVM(),
    kernels.MKL(),
    kernels.SpectralClassifier(features=200),
    kernels.SpectralRegressor(features=200),
    kernels.KRR(),
    kernels.NystromKRR(),
    kernels.RandomFeatureKRR(),
    kernels.LapRLS(),
    kernels.TailClassifier(),
    kernels.TailRegressor(),
]
VARIANTS = [
    kernels.LSSVM("cv", taus=[0.5, 1, 2]),
    kernels.MKL("conv", epochs=10),
    kernels.KRR(blocks="auto"),
    kernels.LapRLS(solver="exact"),
    kernels.LapRLS(preconditioner="edges"),
]
SEARCHED = {
    "LSSVM": "lam",
    "MKL": "C",
    "Spectral": "lam2",
    "KRR": "lam",
    "LapRLS": "lam_a",
    "Tail": "tau_s",
}


def each(estimators):
    return pytest.mark.parametrize("estimator", estimators, ids=repr)


def problem(estimator):
    if is_classifier(estimator):
        return make_blobs(150, centers=[[-2, 0], [2, 1]], random_state=0)
    return make_friedman1(300, 5, random_state=0)


def searched(estimator):
    return next(name for kind, name in SEARCHED.items() if kind in type(estimator).__name__)


@each(ESTIMATORS + VARIANTS)
def test_scikit_learns_checks_pass(estimator):
    check_estimator(estimator, on_skip=None)


@each(ESTIMATORS)
def test_works_in_a_pipeline_under_a_grid_search(estimator):
    X, y = problem(estimator)
    pipeline = make_pipeline(MinMaxScaler((-1, 1)), clone(estimator).set_params(random_state=0))
    grid = {f"{pipeline.steps[1][0]}__{searched(estimator)}": [1e-3, 0.1]}
    search = GridSearchCV(pipeline, grid, cv=3, error_score="raise").fit(X, y)
    assert search.best_score_ > (0.9 if is_classifier(estimator) else 0.55)


@each([kernels.LapRLS(), kernels.TailClassifier(), kernels.TailRegressor()])
def test_a_grid_search_scores_only_the_labelled_rows(estimator):
    X, y = problem(estimator)
    y = np.where(np.arange(len(y)) % 2, y, np.nan)
    grid = {searched(estimator): [1e-3, 0.1], "random_state": [0]}
    assert (
        GridSearchCV(estimator, grid, cv=KFold(3), error_score="raise").fit(X, y).best_score_ > 0.5
    )


@each(ESTIMATORS)
def test_no_labels_and_bad_parameters_are_refused(estimator):
    X, y = problem(estimator)
    with pytest.raises(InputError, match="No row has a label"):
        clone(estimator).fit(X, np.full(len(X), np.nan))
    for value in (-1, "big", np.nan):
        with pytest.raises(InputError, match=searched(estimator)):
            clone(estimator).set_params(**{searched(estimator): value}).fit(X, y)


@pytest.mark.parametrize(
    ("kind", "switch"),
    [
        (kernels.MKL, "centre"),
        (kernels.MKL, "average"),
        (kernels.SpectralRegressor, "shared_phases"),
    ],
)
def test_a_word_is_not_taken_for_true(kind, switch):
    with pytest.raises(InputError, match=f"no {switch} 'no'"):
        kind(**{switch: "no"}).fit(*problem(kind()))


@each(list(filter(is_classifier, ESTIMATORS)))
def test_one_class_is_refused(estimator):
    with pytest.raises(InputError, match="one class only"):
        clone(estimator).fit([[0.0], [1.0], [2.0]], ["a", "a", "a"])


@each(ESTIMATORS[:4])
def test_a_supervised_method_refuses_unlabelled_rows(estimator):
    with pytest.raises(InputError, match="NaN at row 1"):
        clone(estimator).fit([[0.0], [1.0], [2.0]], [0, np.nan, 1])


@pytest.mark.parametrize(
    "y",
    [
        ["a", np.nan, "b"],
        ["a", None, "b"],
        pd.Series(["a", None, "b"]),
        pd.Series(["a", None, "b"], dtype="category"),
        pd.Series([3, None, 5], dtype="Int64"),
        [-1, None, 1],
    ],
)
def test_a_missing_class_is_no_class(y):
    model = kernels.TailClassifier(random_state=0).fit([[-1.0], [0.0], [1.0]], y)
    assert model.classes_.tolist() == [y[0], y[2]]
    assert model.score([[-1.0], [0.0], [1.0]], y) == 1


@pytest.mark.parametrize(
    ("estimator", "instead"),
    [
        (kernels.LSSVM(), "SpectralClassifier"),
        (kernels.MKL(), "SpectralClassifier"),
        (kernels.KRR(), "NystromKRR"),
        (kernels.LapRLS(solver="exact"), "solver='pcg'"),
    ],
)
def test_a_problem_too_large_names_the_method_that_scales(estimator, instead):
    X = np.arange(200_000.0)[:, None]
    with pytest.raises(InputError, match=f"200000 rows needs .* GiB.*{instead}"):
        estimator.fit(X, np.arange(len(X)) % 2)


@pytest.mark.parametrize("unit", [1e-6, 1e6])
@each([kernels.LSSVM(), kernels.LSSVM("eloo"), *map(kernels.MKL, ["smsd", "conv", "ufo"])])
def test_the_default_widths_follow_the_features_unit(estimator, unit):
    X, y = make_moons(300, noise=0.1, random_state=0)
    model = clone(estimator).set_params(random_state=0).fit(unit * X[:150], y[:150])
    assert model.score(unit * X[150:], y[150:]) > 0.95
    published = 2.0 ** (np.arange(len(model.taus_)) - len(model.taus_) // 2)
    np.testing.assert_array_equal(model.fit(X, y).taus_, published)


@each(ESTIMATORS[:8])
def test_a_large_offset_of_the_features_changes_nothing(estimator):
    X, y = problem(estimator)
    model = clone(estimator).set_params(random_state=0)
    near, far = (model.fit(X + shift, y).score(X + shift, y) for shift in (0, 1e7))
    assert far == pytest.approx(near, abs=0.03)
