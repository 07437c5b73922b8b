"""`alr.fit`: a model that keeps its encoding."""

import pickle
import tracemalloc
import warnings

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy import stats
from sklearn.base import BaseEstimator, RegressorMixin, clone
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import BayesianRidge, LinearRegression, Ridge
from sklearn.metrics import r2_score
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import alr
from tests.methods import built_in

GRADES = ["poor", "fair", "good", "best"]


def table(rows=40, seed=0):
    random = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "dose": random.normal(5, 2, rows),
            "salt": random.choice(["KCl", "NaCl", "LiCl"], rows),
            "grade": pd.Categorical(random.choice(GRADES, rows), GRADES, ordered=True),
        }
    )
    y = X.dose + 2 * (X.salt == "KCl") + X.grade.cat.codes + 0.2 * random.normal(size=rows)
    X.loc[::7, "dose"] = np.nan
    return X, y.to_numpy()


def half(y):
    return np.where(np.arange(len(y)) % 2, np.nan, y)


def test_new_rows_against_scikit_learns_encoders():
    (X, y), (new, _) = table(), table(9, seed=1)
    encoder = make_column_transformer(
        (SimpleImputer(), ["dose"]),
        (OneHotEncoder(), ["salt"]),
        (OrdinalEncoder(categories=[GRADES]), ["grade"]),
    )
    steps = make_pipeline(encoder, StandardScaler()).fit(X)  # on unlabelled rows too
    factor = np.sqrt(39 / 40) * np.array([np.sqrt(33 / 39), 1, 1, 1, 1])  # sample SD of the known
    oracle = Ridge(3).fit(steps.transform(X)[::2] * factor, y[::2])
    model = alr.fit(X, half(y), Ridge(3))
    np.testing.assert_allclose(model.predict(new), oracle.predict(steps.transform(new) * factor))


@pytest.mark.parametrize("regressor", built_in("regressor", slow=["boosting", "botorch"]))
def test_predict_and_estimate_are_the_pickled_models(regressor):
    X, y = table()
    model = pickle.loads(pickle.dumps(alr.fit(X, half(y), regressor)))
    np.testing.assert_array_equal(model.predict(X), alr.predict(X, half(y), regressor))
    whole = alr.estimate(X, half(y), regressor, level=0.8)
    np.testing.assert_equal(tuple(model.estimate(X, level=0.8)), whole[:3])
    assert (whole.low is not None) == (regressor in ("gp", "forest", "botorch"))


@pytest.mark.parametrize("regressor", built_in("regressor"))
def test_the_model_keeps_no_table(regressor):
    X, y = table(30_000)
    y = np.where(np.arange(len(y)) < 12, y, np.nan)
    small, large = (len(pickle.dumps(alr.fit(X[:n], y[:n], regressor))) for n in (3_000, 30_000))
    if regressor == "laprls":  # whose basis is a sample that grows with the root of the rows
        assert large < small * 10**0.5
    else:
        assert large < small + 27_000  # under one byte for each further row


@pytest.mark.parametrize("form", [np.asarray, pd.DataFrame])
def test_a_large_table_is_copied_once(form):
    X = np.random.default_rng(0).normal(size=(100_000, 40))
    y, size, X = np.where(np.arange(len(X)) < 12, X[:, 0], np.nan), X.nbytes, form(X)
    alr.predict(X[:50], y[:50], "ridge")
    tracemalloc.start()
    alr.predict(X, y, "ridge")
    alr.fit(X, y, "ridge").predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.3 * size


def test_columns_are_matched_by_name():
    X, y = table()
    model = alr.fit(X, y, "ridge")
    expected = model.predict(X)
    shuffled = X.assign(extra="x", y=y).iloc[:, ::-1].astype({"grade": str, "salt": "category"})
    for other in (shuffled, pa.table(shuffled), X.to_numpy(), X.to_numpy().tolist()):
        np.testing.assert_array_equal(model.predict(other), expected)
    np.testing.assert_array_equal(model.predict(X.assign(unreadable=1j)), expected)
    assert model.feature_names_in_.tolist() == ["dose", "salt", "grade"]
    with pytest.raises(alr.InputError, match=r"lacks columns .*: 'dose', 'grade'"):
        model.predict(X.rename(columns={"dose": "Dose"}).drop(columns="grade"))
    with pytest.raises(alr.InputError, match="X has 2 features"):
        model.predict(X.to_numpy()[:, :2])


@pytest.mark.filterwarnings("ignore:.*(left out|another response)")
def test_new_rows_need_no_column_that_was_not_used():
    X, y = table()
    model = alr.fit(X.assign(name=[f"n{i}" for i in range(40)], twin=half(y)), half(y), "ridge")
    np.testing.assert_allclose(model.predict(X), alr.predict(X, half(y), "ridge"))
    np.testing.assert_array_equal(model.predict(X.assign(twin=1e6)), model.predict(X))


@pytest.mark.parametrize("regressor", ["gp", "forest", "svr", BayesianRidge()])
@pytest.mark.filterwarnings("ignore:Column")
def test_a_row_alone_gets_the_same_estimate(regressor):
    X, y = table()
    X["mass"] = [f"{i},5 g" for i in range(40)]
    X["made"] = [f"{1 + i % 28}/03/2024" for i in range(40)]
    new = table(6, seed=1)[0].assign(
        dose=[np.nan, -999, -5000, 9999, 4, 5],
        salt=["KCl", "new", None, "NaCl", "LiCl", "n/a"],
        mass=["1,250 g", "1.250 g", "2.5 g", "", "3g", "0"],
        made=["01/02/2024", "2024-03-05", None, "02/01/2024", "30/03/2024", "4 Mar 2024"],
    )
    model = alr.fit(X, half(y), regressor)
    together = model.estimate(new)
    for row in range(len(new)):
        for alone, among_others in zip(model.estimate(new[row : row + 1]), together, strict=True):
            assert among_others is None or alone[0] == pytest.approx(among_others[row], rel=1e-9)


@pytest.mark.parametrize("regressor", ["gp", "forest", BayesianRidge()])
def test_an_unseen_category_is_an_empty_cell_with_the_labels_variance_added(regressor):
    X, y = table()
    model, new = alr.fit(X, y, regressor), X[1:3]
    empty = new.assign(salt=[None, "KCl"])
    with pytest.warns(UserWarning, match="'salt' has a category .* 'CsI', at row 0") as caught:
        values, deviations = model.predict(new.assign(salt=["CsI", "KCl"]), return_std=True)
        wide = model.estimate(new.assign(salt=["CsI", "KCl"]))
    assert caught[0].filename == __file__
    usual, narrow = model.predict(empty, return_std=True), model.estimate(empty)
    np.testing.assert_array_equal(values, usual[0])
    np.testing.assert_allclose(deviations**2 - usual[1] ** 2, [y.var(ddof=1), 0], atol=1e-9)
    assert wide.high[0] - wide.low[0] > 2 * 1.645 * y.std(ddof=1)
    assert (wide.low[1], wide.high[1]) == (narrow.low[1], narrow.high[1])


def test_the_regressor_is_told_which_columns_are_indicators():
    class Spy(alr.regressors.Ridge):
        def fit(self, X, y, pool=None):
            self.indicators_ = pool.indicators.tolist()
            return super().fit(X, y)

    X, y = table()
    X["heated"] = [0, 1, None, 1] * 10
    assert alr.fit(X, y, Spy()).regressor_.indicators_ == [False, True, True, True, False, True]


@pytest.mark.parametrize(
    "wrap",
    [
        lambda last: last,
        lambda last: make_pipeline(StandardScaler(), make_pipeline(last)),
        lambda last: GridSearchCV(make_pipeline(StandardScaler(), last), {}, cv=2),
    ],
)
def test_return_std_gives_normal_intervals(wrap):
    random = np.random.default_rng(0)
    X = random.normal(size=(30, 2))
    X = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    y = X[:, 0] + random.normal(size=30)
    oracle = wrap(BayesianRidge()).fit(X, y)
    mean, deviation = getattr(oracle, "best_estimator_", oracle).predict(X, return_std=True)
    result = alr.estimate(X, y, wrap(BayesianRidge()), level=0.8)
    np.testing.assert_allclose([result.low, result.high], stats.norm.interval(0.8, mean, deviation))
    model = alr.fit(X, y, wrap(BayesianRidge()))
    np.testing.assert_allclose(model.predict(X, return_std=True), [mean, deviation])


def test_a_pipeline_that_ends_in_a_search_gives_estimates_without_return_std():
    search = GridSearchCV(BayesianRidge(), {}, cv=2)
    found, plain = (
        alr.estimate(*table(), make_pipeline(StandardScaler(), last))
        for last in (search, BayesianRidge())
    )
    np.testing.assert_allclose(found.values, plain.values)
    assert found.low is None


def test_a_regressors_own_interval_comes_first():
    class Skewed(RegressorMixin, BaseEstimator):
        def fit(self, X, y):
            return self

        def predict(self, X, return_std=False):
            return (np.zeros(len(X)), np.ones(len(X))) if return_std else np.zeros(len(X))

        def predict_with_interval(self, X, level):
            return self.predict(X), np.full(len(X), -level), np.full(len(X), 10 * level)

    result = alr.estimate(*table(), Skewed(), level=0.5)
    assert (set(result.low), set(result.high)) == ({-0.5}, {5})


def test_without_return_std_there_is_no_uncertainty():
    X, y = table()
    model = alr.fit(X, y, LinearRegression())
    assert model.estimate(X)[1:] == (None, None)
    with pytest.raises(alr.InputError, match="LinearRegression has no return_std"):
        model.predict(X, return_std=True)
    with pytest.raises(alr.InputError, match="level must lie between 0 and 1"):
        model.estimate(X, level=90)


def test_cross_validation_scores_the_labelled_rows():
    X, y = table(60)
    y, model, folds = half(y), alr.fit(X, y, Ridge(2)), KFold(3)
    assert clone(model).get_params()["regressor__alpha"] == 2
    expected = [
        r2_score(y[test[::2]], alr.fit(X.iloc[train], y[train], Ridge(2)).predict(X)[test[::2]])
        for train, test in folds.split(X)
    ]
    with warnings.catch_warnings(action="error"):
        np.testing.assert_allclose(cross_val_score(model, X, y, cv=folds), expected)


NOT_MET = {
    "check_estimators_empty_data_messages": "the error is worded otherwise",
    "check_fit2d_1sample": "the error is worded otherwise",
}


@parametrize_with_checks([alr.Model("ridge")], expected_failed_checks=lambda _: NOT_MET)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("levels", ["ab", "ba", "abc"])
def test_a_category_without_a_label_is_named_and_gets_the_labels_variance(levels):
    X = pd.DataFrame({"kind": list(levels) * 10, "dose": np.arange(10.0 * len(levels))})
    is_new = (X.kind == levels[-1]).to_numpy()
    y = X.dose.where(~is_new)
    model = alr.fit(X, y, "forest")
    assert model.unlabelled_categories_ == [f"kind = {levels[-1]}"]
    deviations = model.predict(X, return_std=True)[1]
    assert deviations[is_new].min() > y.std() > deviations[~is_new].max()
    np.testing.assert_allclose(alr.estimate(X, y, "forest").high, model.estimate(X).high)


def test_another_value_in_a_column_that_was_constant_widens_the_interval():
    X = pd.DataFrame({"temperature": 25.0, "dose": np.arange(12.0)})
    model = alr.fit(X, X.dose + np.sin(X.dose))
    with pytest.warns(UserWarning, match="Constant in fitting.*'temperature'"):
        usual, hot = model.predict(X[:2].assign(temperature=[25, 80]), return_std=True)[1]
    assert usual < X.dose.std() / 2 < hot
    with pytest.warns(UserWarning, match="Constant in fitting"):
        model.predict(X.assign(temperature=80))


@pytest.mark.filterwarnings("ignore:y has -999")
def test_score_reads_labels_as_fit_does():
    X, y = np.arange(12.0)[:, None], np.where(np.arange(12) % 3, np.arange(12), -999)
    assert alr.fit(X, y, "ridge").score(X, y) > 0.99


def test_booleans_and_numbers_match_either_way():
    X = pd.DataFrame({"cured": np.arange(12) % 3 == 0, "dose": np.arange(12.0)})
    for fitted, new in ((X, X.astype(float)), (X.astype(float), X)):
        model = alr.fit(fitted, 5 * X.cured + X.dose, "ridge")
        np.testing.assert_array_equal(model.predict(new), model.predict(fitted))


def test_an_unseen_category_that_reads_like_no_value_is_named():
    model = alr.fit(pd.DataFrame({"ion": ["K", "Li", "Cs"] * 3}), np.arange(9), "ridge")
    with pytest.warns(UserWarning, match="has not seen, such as 'Na'"):
        model.predict(pd.DataFrame({"ion": ["Na"]}))


def test_two_digit_years_of_two_centuries_are_refused():
    with pytest.raises(alr.InputError, match="all four digits"):
        alr.fit(pd.DataFrame({"day": ["29.03.58", "19.09.68", "19.09.70"]}), [1, 2, 3])
