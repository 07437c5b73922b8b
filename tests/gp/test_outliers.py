"""Which labels `gp` believes, however far out they lie, and which it takes for mistakes."""

import numpy as np
import pytest
from scipy.stats import kstest

from alr.regressors import GP


def screen(seed, labels, share, factor):
    """Four catalysts and some numbers. The first catalyst multiplies the yield."""
    random = np.random.default_rng(seed)
    strong = np.r_[np.arange(labels) < round(share * labels), random.random(100) < share]
    numbers = random.uniform(size=(len(strong), random.integers(1, 6)))
    catalysts = np.eye(4)[np.where(strong, 0, random.integers(1, 4, len(strong)))]
    truth = (1 + 0.5 * numbers[:, 0]) * np.where(strong, factor, 1)
    y = truth * (1 + 0.05 * random.normal(size=len(strong)))
    return np.c_[numbers, catalysts], y[:labels], truth


@pytest.mark.parametrize("labels", [20, 50, 150])
@pytest.mark.parametrize("share", [0.1, 0.2, 0.35, 0.5])
@pytest.mark.parametrize("factor", [10, 100, 1000])
def test_a_strong_group_and_the_rest_are_estimated_within_a_third(labels, share, factor):
    X, y, truth = screen([labels, int(100 * share), factor], labels, share, factor)
    model = GP().fit(X[:labels], y, pool=X)
    assert not len(model.discounted_)
    np.testing.assert_allclose(model.predict(X), truth, rtol=1 / 3)


@pytest.mark.parametrize("share", [0.1, 0.3, 0.5])
@pytest.mark.parametrize("factor", [10, 1000, -1000])
@pytest.mark.parametrize("seed", range(3))
def test_a_group_past_a_threshold_is_estimated_within_a_third(share, factor, seed):
    random = np.random.default_rng(seed)
    X = np.c_[np.linspace(0, 1, 120), random.uniform(size=120)]
    group, measured = X[:, 0] > 1 - share, np.arange(120) % 2 == 1
    truth = (1 + 0.2 * X[:, 1]) * np.where(group, factor, 1)
    y = truth * (1 + 0.03 * random.normal(size=120))
    errors = np.abs(GP().fit(X[measured], y[measured], pool=X).predict(X) / truth - 1)
    assert errors[group & measured].max() < 1 / 3
    assert np.median(errors[group]) < 1 / 3  # nothing says where between two labels the step lies


def test_the_held_out_error_describes_the_estimates_of_a_strong_group():
    X, y, truth = screen(0, 200, 0.3, 40)
    model = GP().fit(X[:200], y, pool=X)
    new = truth * (1 + 0.05 * np.random.default_rng(1).normal(size=len(truth)))
    real = np.std(model.predict(X[200:]) - new[200:])
    assert np.std(model.leave_one_out() - y) == pytest.approx(real, rel=0.5)


@pytest.mark.parametrize("labels", [5, 10, 40, 150])
@pytest.mark.parametrize("seed", range(4))
def test_a_label_a_thousand_times_too_large_changes_nothing_else(labels, seed):
    X, y, _ = screen(seed, labels, 0.25, 1.5)
    model = GP().fit(X[:labels], y * np.where(np.arange(labels) == seed, 1000, 1), pool=X)
    without = GP().fit(np.delete(X[:labels], seed, axis=0), np.delete(y, seed), pool=X)
    assert model.discounted_.tolist() == [seed]
    np.testing.assert_allclose(model.predict(X), without.predict(X))


@pytest.mark.parametrize(
    ("changes", "discounted"),
    [
        ({10: 75}, [10]),
        ({10: -40}, [10]),
        ({4: 150, 15: 25_000}, [4, 15]),
        ({10: 75, 11: 80}, []),
        ({4: 14_000, 15: 25_000}, []),
    ],
)
def test_only_lone_labels_are_discounted(changes, discounted):
    X = np.arange(20.0)[:, None]
    y = 10 + X[:, 0] + 0.3 * np.random.default_rng(0).normal(size=20)
    y[list(changes)] = list(changes.values())
    assert GP().fit(X, y).discounted_.tolist() == discounted


@pytest.mark.parametrize("labels", [6, 20])
@pytest.mark.parametrize("factor", [10, 60])
def test_the_only_label_of_a_category_is_believed(labels, factor):
    X, y, _ = screen(0, labels, 1 / labels, factor)
    model = GP().fit(X[:labels], y, pool=X)
    assert model.predict(X[:1])[0] == pytest.approx(y[0], rel=1 / 3)


@pytest.mark.parametrize("y", [4.0 ** np.arange(10), 10.0 ** np.arange(-8, 8), np.eye(10)[-1] * 75])
def test_the_top_of_a_steep_rise_is_believed(y):
    X = np.arange(len(y), dtype=float)[:, None]
    model = GP().fit(X, y)
    assert not len(model.discounted_)
    assert model.predict(X)[-1] > y[-1] / 3


def test_tail_probabilities_agree_with_the_intervals():
    X, y, _ = screen(0, 140, 0.25, 1.5)
    posterior = GP().fit(X[:60], y[:60], pool=X).posterior_
    assert kstest(2 * posterior.tail_probability(X[60:140], y[60:]), "uniform").statistic < 0.2


def test_replicates_are_left_out_together_as_a_refit_would():
    X, y, _ = screen(0, 14, 0.25, 1.5)
    groups = np.r_[0:8, 0, 0, 0, 3, 3, 5]
    refitted = [
        GP().fit(X[groups][groups != g], y[groups != g], pool=X).predict(X)[g] for g in groups
    ]
    np.testing.assert_allclose(GP().fit(X[groups], y, pool=X).leave_one_out(), refitted, rtol=1e-5)


def test_a_category_too_rare_for_the_sample_of_a_large_pool_still_counts():
    X = np.c_[np.random.default_rng(0).uniform(size=1_000_000), np.arange(1_000_000) < 4]
    y = 2 + X[:23, 0] + 60 * X[:23, 1]
    rows = np.arange(1, 23)
    assert GP().fit(X[rows], y[rows], pool=X).predict(X[:1])[0] == pytest.approx(y[0], rel=0.2)
