"""The arithmetic in blocks that wide tables and many labels get, against the plain formulas."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from alr.gp import fit
from alr.gp.kernels import Cauchy, Linear
from alr.gp.kriging import JITTER, Kriging
from alr.regressors import GP

RANDOM = np.random.default_rng(0)


def test_kernels_of_many_columns():
    A, B, relevances = *RANDOM.normal(size=(2, 5, 700)), RANDOM.dirichlet(np.ones(700), 3)
    kernel = Cauchy(np.full(3, 2.0), 1.5, False, relevances) + Linear(np.ones(3), relevances)
    plain = [2 / (1 + cdist(A, B, "sqeuclidean", w=w) / 1.5**2) + A * w @ B.T for w in relevances]
    np.testing.assert_allclose(kernel({"transformed": A}, {"transformed": B}), plain)


def test_variances_from_many_labels():
    X, new = RANDOM.normal(size=(600, 3)), RANDOM.normal(size=(4, 3))
    kriging = Kriging.condition(
        Cauchy(np.ones(1), np.ones(1)), np.array([0.1]), {"transformed": X}, np.sin(X[:, :1].T)
    )
    K, k = (1 / (1 + cdist(X, other, "sqeuclidean") / 3) for other in (X, new))
    system = np.block([[K + (0.1 + JITTER) * np.eye(600), np.ones((600, 1))], [np.ones(600), 0]])
    right = np.vstack([k, np.ones(4)])
    plain = 1 - np.sum(right * np.linalg.solve(system, right), axis=0)
    np.testing.assert_allclose(kriging.variance({"transformed": new})[0], plain)


def test_many_labels_are_left_out_under_the_fitted_draws_with_the_same_error(monkeypatch):
    X = RANDOM.uniform(-2, 2, (640, 2))
    y = np.sin(2 * X[:, 0]) + X[:, 1] + RANDOM.normal(0, 0.2, 640)
    model = GP(n_steps=200).fit(X, y)
    quick = model.leave_one_out()
    monkeypatch.setattr(fit, "SETTLING_LABELS", 1_000)
    thorough = model.leave_one_out()
    assert not np.array_equal(quick, thorough)
    assert np.std(quick - y) == pytest.approx(np.std(thorough - y), rel=0.02)
    without_first = model.fits_.fits[0].without(np.arange(640) == 0)
    assert quick[0] == pytest.approx(without_first.mean(X[:1])[0], abs=1e-4)
