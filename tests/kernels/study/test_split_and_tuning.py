from dataclasses import replace

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.datasets import make_friedman1
from sklearn.model_selection import GridSearchCV, PredefinedSplit

from alr.data.memo import Memo
from alr.data.seeds import Seeds
from alr.kernels import KRR, MKL, TailClassifier, TailRegressor
from alr.kernels.study import tuning
from alr.kernels.study.dataset import LabelledSet
from alr.kernels.study.split import TrainingRows, draw_split

X, Y = make_friedman1(200, 5, noise=1, random_state=0)
NUMBERS, SEEDS = LabelledSet("numbers", X, Y, classes=False), Seeds.of(0)


@pytest.mark.parametrize(
    ("part", "sizes"),
    [("A", (140, 140)), ("B", (160, 160)), ("D", (160, 80)), ("E", (140, 14)), ("F", (140, 42))],
)
def test_each_part_has_its_published_shares(part, sizes):
    training, _, test_y = draw_split(NUMBERS, part, SEEDS)
    assert (len(training.X), len(training.y)) == sizes
    assert len(test_y) == 200 - sizes[0]
    assert not set(test_y) & set(training.y)


def test_no_test_row_reaches_the_scaling_or_the_filling():
    gappy = np.where(X > 0.9, np.nan, X)
    split = draw_split(replace(NUMBERS, X=gappy), "B", SEEDS)
    changed = np.where(np.isin(Y, split.test_y)[:, None], 1e6, gappy)
    other = draw_split(replace(NUMBERS, X=changed), "B", SEEDS)
    np.testing.assert_array_equal(other.training.X, split.training.X)
    np.testing.assert_allclose([split.training.X.min(0), -split.training.X.max(0)], -1)


def test_labels_are_kept_in_each_classs_proportion():
    y = np.repeat([5.0, 7.0, 9.0], [140, 50, 10])
    for seed in range(10):
        training, _, test_y = draw_split(LabelledSet("c", X, y, True), "F", Seeds.of(seed))
        available = [140, 50, 10] - np.bincount(test_y.astype(int), minlength=3)
        # Small classes are rounded up, at the cost of the large one.
        np.testing.assert_allclose(np.bincount(training.y.astype(int)), 0.3 * available, atol=2)


def test_a_split_with_one_class_is_drawn_again():
    rare = LabelledSet("rare", X[:12], (np.arange(12) == 0) * 1.0, classes=True)
    assert all(draw_split(rare, "A", Seeds.of(seed)).training.y.any() for seed in range(20))


def test_the_choice_is_that_of_a_grid_search_on_the_same_folds():
    grid = {"sigma": [0.1, 0.5, 1, 2, 8], "lam": [1e-7, 1e-4, 1e-2]}
    folds = PredefinedSplit(np.arange(200) % 4)
    search = GridSearchCV(KRR(), grid, cv=folds, scoring="neg_mean_squared_error").fit(X, Y)
    options = tuning.candidates(grid, None, np.random.default_rng(0))
    assert tuning.choose(KRR(), options, TrainingRows(X, Y, False), 4, None) == search.best_params_


def test_an_option_that_predicts_nan_is_not_chosen():
    class Diverging(KRR):
        def predict(self, X):
            return super().predict(X) * (np.nan if self.lam < 1e-5 else 1)

    options = [{"lam": 1e-6}, {"lam": 10}, {"lam": 1e-3}]
    assert tuning.choose(Diverging(), options, TrainingRows(X, Y, False), 2, None) == {"lam": 1e-3}


@pytest.mark.parametrize("seed", range(3))
def test_stopping_losers_early_keeps_the_first_of_the_best(seed):
    y, grid = np.arange(60) // 20, {"C": [0.01, 0.1, 1, 10, 100], "beta": [1e-3, 0.1]}
    rows, model = X[Y.argsort()[seed::3][:60]], MKL(epochs=3, random_state=0)
    search = GridSearchCV(model, grid, cv=PredefinedSplit(np.arange(60) % 5)).fit(rows, y)
    options = tuning.candidates(grid, None, np.random.default_rng(0))
    wrong = np.round(60 * (1 - search.cv_results_["mean_test_score"]))
    chosen = tuning.choose(model, options, TrainingRows(rows, y * 1.0, True), 5, None)
    assert chosen == search.cv_results_["params"][wrong.argmin()]


@pytest.mark.parametrize("classes", [True, False])
def test_models_fitted_side_by_side_are_those_fitted_alone(classes, monkeypatch):
    monkeypatch.setattr("alr.kernels.tail_problem._STACKED_NUMBERS", 100)  # several stacks
    model = (TailClassifier if classes else TailRegressor)(epochs=5, random_state=0)
    y = np.digitize(Y, [10, 14, 18]) * 1.0 if classes else np.c_[Y, X[:, :2]]
    y[70:] = np.nan
    grid = {"tau_i": [0, 1e-3], "tau_s": [0, 0.1], "theta": [1, 0.5, 3], "rate": [10, 1000]}
    options = tuning.candidates(grid, None, np.random.default_rng(0))
    found = list(model._predict_each(options, X, y, X[70:], Memo()))
    assert sorted(position for positions, _ in found for position in positions) == list(range(24))
    for positions, estimates in found:
        for position in positions:
            alone = clone(model).set_params(**options[position]).fit(X, y).predict(X[70:])
            np.testing.assert_allclose(estimates, alone, atol=1e-6)
