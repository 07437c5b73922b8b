"""The graph and tail terms, on data that meet their assumptions, over ten seeds each."""

import numpy as np
import pytest
from sklearn.datasets import make_swiss_roll

from alr.kernels import LapRLS, TailClassifier, TailRegressor


def spiral(rng):
    """The target grows along a curve that winds close to itself."""
    X, y = make_swiss_roll(800, random_state=rng.integers(1000))
    return X[:, [0, 2]] / 12, y


def clusters(rng):
    """One column has a gap between the classes, and five are noise."""
    y = np.arange(600) % 2
    return np.c_[0.4 * (2 * y - 1) + rng.normal(0, 0.03, 600), rng.uniform(-1, 1, (600, 5))], y


def strips(rng):
    y = np.arange(600) % 3
    return np.c_[0.6 * (y - 1) + rng.normal(0, 0.02, 600), rng.uniform(-1, 1, 600)], y


def classes_in_a_plane(rng):
    """Six classes differ in 2 of 40 columns."""
    y, X = np.arange(600) % 6, rng.normal(0, 0.25, (600, 40))
    X[:, :2] += 0.8 * np.c_[np.cos(y * np.pi / 3), np.sin(y * np.pi / 3)]
    return X, y


def targets_of_rank_two(rng):
    X = rng.uniform(-1, 1, (600, 20))
    Y = X @ rng.normal(size=(20, 2)) @ rng.normal(size=(2, 12))
    Y[:60] += rng.normal(0, Y.std(), (60, 12))  # the test rows have no noise
    return X, Y


@pytest.mark.parametrize(
    ("generate", "labels", "model", "term"),
    [
        (spiral, 10, LapRLS(sigma=0.2, lam_a=1e-3, lam_i=0), {"lam_i": 0.1}),
        (clusters, 6, TailClassifier(tau_i=0, tau_s=0), {"tau_i": 1e-4}),
        (strips, 6, TailClassifier(tau_i=0, tau_s=0, features=100, sigma=0.4), {"tau_i": 0.01}),
        (classes_in_a_plane, 60, TailClassifier(tau_i=0, tau_s=0, theta=2), {"tau_s": 0.1}),
        (targets_of_rank_two, 60, TailRegressor(tau_i=0, tau_s=0, theta=2), {"tau_s": 1.0}),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_the_term_removes_a_quarter_of_the_error(generate, labels, model, term):
    errors = np.zeros((10, 2))  # the share misclassified, or the share of variance unexplained
    for seed in range(10):
        X, y = generate(np.random.default_rng(seed))
        for column, settings in enumerate([dict.fromkeys(term, 0), term]):
            model.set_params(random_state=seed, **settings).fit(X[:labels], y[:labels], X[:-300])
            errors[seed, column] = 1 - model.score(X[-300:], y[-300:])
    without, with_term = errors.T
    assert with_term.mean() < 0.75 * without.mean()
    assert np.sum(with_term < without) >= 8
