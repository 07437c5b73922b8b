import numpy as np
import pytest
from sklearn.metrics.pairwise import chi2_kernel
from sklearn.svm import SVC

from alr.multiview import solver
from tests.multiview import reference


@pytest.mark.parametrize("seed", range(30))
def test_the_programme_matches_slsqp(seed):
    rng = np.random.default_rng(seed)
    n = rng.integers(2, 30)
    m = rng.integers(1, n)
    K, margins, mu = chi2_kernel(rng.random((n, 8))), rng.random(n), [1, 1 / m][seed % 2]
    expected = reference.programme(K, margins, m, mu, ftol=1e-14)
    np.testing.assert_allclose(solver.solve_programme(K, margins, m, mu), expected, atol=1e-5)


@pytest.mark.parametrize("seed", range(10))
def test_singular_programmes_reach_the_least_value(seed):
    rng = np.random.default_rng(seed)
    K, margins = chi2_kernel(rng.integers(6, size=(25, 1)) / 5), rng.integers(3, size=25) / 9
    p, other = solver.solve_programme(K, margins, 7, 1), reference.programme(K, margins, 7)
    assert p.sum() == pytest.approx(7) and p.min() >= 0 and p.max() <= 1
    assert p @ (margins + K @ p / 2) <= other @ (margins + K @ other / 2) + 1e-7


def test_a_quota_of_none_or_all_needs_no_solving():
    assert solver.solve_programme(np.eye(3), np.ones(3), 0, 1).tolist() == [0, 0, 0]
    assert solver.solve_programme(np.eye(3), np.ones(3), 3, 1).tolist() == [1, 1, 1]


@pytest.mark.parametrize("seed", range(24))
def test_the_weighted_svm_matches_libsvm(seed, monkeypatch):
    monkeypatch.setattr(solver, "SVM_TOLERANCE", 1e-9)
    rng = np.random.default_rng(seed)
    n, C = rng.integers(2, 80), [0.01, 1, 10][seed % 3]
    X = rng.random((n, 5))
    X[n // 2 :: 7] = X[0]  # equal items, some with opposite labels
    K, weights = chi2_kernel(X), rng.exponential(size=n) if seed % 2 else np.ones(n)
    positive = np.r_[True, False, rng.random(n - 2) < 0.3]
    coefficients, intercept, decisions = solver.fit_svm(K, positive, C * weights)
    svm = SVC(C=C, kernel="precomputed", tol=1e-9).fit(K, positive, weights)
    np.testing.assert_allclose(decisions, svm.decision_function(K), atol=1e-4)
    np.testing.assert_allclose(decisions, K @ coefficients + intercept, atol=1e-9)
