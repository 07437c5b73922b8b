import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import make_moons

from alr import InputError
from alr.kernels import LSSVM, criteria
from alr.kernels.gaussian import kernels_by_width
from alr.kernels.matrices import leading_sum

X, CLASSES = make_moons((25, 15), noise=0.3, random_state=0)
Y, N = 2.0 * CLASSES - 1, len(X)
BALANCED = np.where(Y > 0, N / 15, -N / 25)


def kernel(A, B, tau=0.5):
    return np.exp(-cdist(A, B, "sqeuclidean") / (2 * tau))


def refit(rows, query, tau=0.5):
    """Suykens's bordered system, solved plainly."""
    A = np.ones((len(rows) + 1, len(rows) + 1))
    A[0, 0], A[1:, 1:] = 0, kernel(X[rows], X[rows], tau) + np.eye(len(rows))
    solution = np.linalg.solve(A, np.r_[0, Y[rows]])
    return kernel(query, X[rows], tau) @ solution[1:] + solution[0]


K = kernel(X, X)


@pytest.mark.parametrize("power", [1, 2, 3, 4, 5])
@pytest.mark.parametrize(("normaliser", "total"), [("trace", N), ("sum", K.sum())])
def test_sm_by_products_equals_sm_by_eigendecomposition(power, normaliser, total):
    values, vectors = np.linalg.eigh(K / total)
    expected = values**power @ (BALANCED @ vectors) ** 2 / N
    assert criteria.spectral_measure(K, Y, power, normaliser) == pytest.approx(expected, rel=1e-9)


def test_a_threshold_drops_the_small_eigenvalues():
    values, vectors = np.linalg.eigh(K / N)
    model = LSSVM(taus=0.5, threshold=values[-3:-1].mean()).fit(X, Y)
    assert model.scores_[0] == pytest.approx(values[-2:] @ (BALANCED @ vectors[:, -2:]) ** 2 / N)


def test_eloo_residuals_equal_refits():
    expected = [Y[i] - refit(np.delete(np.arange(N), i), X[[i]])[0] for i in range(N)]
    np.testing.assert_allclose(criteria.leave_one_out_residuals(K, Y, 1.0), expected, atol=1e-10)


def plain(criterion, tau):
    K, H = kernel(X, X, tau), np.eye(N) - 1 / N
    others = [np.delete(np.arange(N), i) for i in range(N)]
    left_out = np.array([refit(rest, X[[i]], tau)[0] for i, rest in enumerate(others)])
    z = K[:, Y > 0].mean(axis=1) - K[:, Y < 0].mean(axis=1)
    up, down, values, centred = z[Y > 0], z[Y < 0], np.linalg.eigvalsh(K), H @ Y
    training = np.mean((refit(np.arange(N), X, tau) - Y) ** 2)
    return {
        "sm": BALANCED @ np.linalg.matrix_power(K / N, 3) @ BALANCED / N,
        "cv": np.mean(np.sign(left_out) != Y),
        "eloo": np.mean((Y - left_out) ** 2),
        "kta": Y @ K @ Y / (N * np.linalg.norm(K)),
        "ckta": centred @ K @ centred / (centred @ centred * np.linalg.norm(H @ K @ H)),
        "fsm": (up.std(ddof=1) + down.std(ddof=1)) / (up.mean() - down.mean()),
        "er": training + 0.6 * values[:-4].sum() / values[-4:].sum(),
    }[criterion]


@pytest.mark.parametrize("criterion", ["sm", "cv", "eloo", "kta", "ckta", "fsm", "er"])
def test_each_criterion_follows_its_definition_and_its_best_is_fitted(criterion):
    taus = [0.01, 0.25, 0.5, 1, 30]
    model = LSSVM(criterion, taus=taus, folds=N).fit(X, Y)
    expected = [plain(criterion, tau) for tau in taus]
    np.testing.assert_allclose(model.scores_, expected, rtol=1e-7)
    best = taus[(np.argmax if criterion in ("sm", "kta", "ckta") else np.argmin)(expected)]
    assert model.tau_ == best
    np.testing.assert_allclose(model.decision_function(X + 0.1), refit(np.arange(N), X + 0.1, best))


def test_a_tie_goes_to_the_first_candidate():
    assert LSSVM("fsm", taus=[2e-9, 1e-9, 4e-9]).fit(X, Y).tau_ == 2e-9


def test_squaring_gives_every_kernel_of_the_ladder():
    taus = 2.0 ** np.arange(-15, 16)
    seen = {position: K.copy() for position, K in kernels_by_width(X, X, taus)}
    for position, tau in enumerate(taus):
        np.testing.assert_allclose(seen[position], kernel(X, X, tau), atol=1e-10)


@pytest.mark.parametrize("tau", [2**-15, 2**-8, 1, 2**10])
def test_lanczos_finds_the_leading_eigenvalues(tau):
    rows = np.random.default_rng(0).uniform(-1, 1, (300, 4))
    K = kernel(rows, rows, tau)
    values = np.linalg.eigvalsh(K)
    assert 300 - leading_sum(K, 4) == pytest.approx(values[:-4].sum(), rel=1e-4)


def test_three_classes_are_refused():
    with pytest.raises(InputError, match=r"3 classes\. Use MKL"):
        LSSVM().fit(X, np.arange(N) % 3)
