import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import log_softmax
from sklearn.datasets import load_digits
from sklearn.metrics.pairwise import rbf_kernel

from alr.kernels import SpectralClassifier, SpectralRegressor
from alr.kernels.fourier import FourierMap, add_cosines
from alr.kernels.matrices import thresholding_matrix
from alr.kernels.network import (
    Adam,
    CosineNetwork,
    hinge_gradient,
    softmax_gradient,
    squared_gradient,
)

ROWS, CLASSES = np.arange(7), np.array([0, 1, 2, 0, 1, 2, 2])
TARGETS = np.random.default_rng(1).normal(size=(7, 3))


def hinge(scores):
    rivals = np.where(np.eye(3)[CLASSES] > 0, -np.inf, scores).max(axis=1)
    return np.maximum(1 - scores[ROWS, CLASSES] + rivals, 0)


LOSSES = {
    "squared": (squared_gradient, TARGETS, lambda scores: ((scores - TARGETS) ** 2).sum(axis=1)),
    "softmax": (softmax_gradient, CLASSES, lambda scores: -log_softmax(scores, 1)[ROWS, CLASSES]),
    "hinge": (hinge_gradient, CLASSES, hinge),
}


@pytest.mark.parametrize("maps", [1, 2])
@pytest.mark.parametrize("loss", LOSSES)
def test_gradients_match_finite_differences(loss, maps):
    gradient_of, targets, value = LOSSES[loss]
    rng = np.random.default_rng(0)
    shapes = (7, 2), (maps, 2, 5), (maps, 5), (3, 5)
    X, omega, phases, W = (2 * rng.normal(size=shape).astype(np.float32) for shape in shapes)

    def objective(flat):
        weights, frequencies = flat[:15].reshape(W.shape), flat[15:].reshape(omega.shape)
        waves = np.cos(X @ frequencies + phases[:, None]).sum(axis=0)
        features = waves * (np.sqrt(2 / 5) if maps == 1 else 1 / np.sqrt(2 * 5))
        penalty = 0.1 * (weights**2).sum() + 0.3 * (features**2).sum() / 7
        return value(features @ weights.T).mean() + penalty

    found = CosineNetwork(omega, phases, W).gradients(X, targets, gradient_of, 0.1, 0.3, learn=True)
    expected = approx_fprime(np.r_[W.ravel(), omega.ravel()].astype(float), objective, 1e-7)
    np.testing.assert_allclose(np.r_[found[0].ravel(), found[1].ravel()], expected, atol=1e-4)


def test_adam_takes_the_published_steps():
    values, expected, mean, square = np.zeros(4, np.float32), 0, 0, 0
    optimiser = Adam([values], [0.01])
    for t, gradient in enumerate(np.random.default_rng(0).normal(size=(20, 4)), 1):
        optimiser.step([gradient.astype(np.float32)])
        mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
        expected -= 0.01 * mean / (1 - 0.9**t) / (np.sqrt(square / (1 - 0.999**t)) + 1e-8)
    np.testing.assert_allclose(values, expected, atol=1e-6)


def test_the_polynomials_are_cosine_and_sine():
    angles, (cosines, sines) = np.linspace(-7, 7, 9999)[None], np.zeros((2, 1, 9999), np.float32)
    add_cosines(angles, np.full(9999, 0.5), 1.0, cosines, sines)
    np.testing.assert_allclose(cosines, np.cos(angles + 0.5), atol=1e-6)
    np.testing.assert_allclose(sines, np.sin(angles + 0.5), atol=1e-6)


def test_random_features_approach_the_gaussian_kernel():
    features = FourierMap.draw(np.random.default_rng(0), 3, 100_000, sigma=2)(TARGETS)
    np.testing.assert_allclose(features @ features.T, rbf_kernel(TARGETS, gamma=1 / 8), atol=0.015)


@pytest.mark.parametrize("kept", [0, 1, 3])
@pytest.mark.parametrize("W", [TARGETS, TARGETS.T, np.zeros((4, 3))])
def test_shrinking_spares_only_the_largest_singular_values(W, kept):
    U, values, V = np.linalg.svd(W, full_matrices=False)
    values[kept:] = np.maximum(values[kept:] - 1.0, 0)
    np.testing.assert_allclose(
        W @ thresholding_matrix(W.T @ W, 1.0, kept), U * values @ V, atol=1e-9
    )


def test_learned_frequencies_make_up_for_a_poor_start():
    X = np.random.default_rng(0).uniform(-1, 1, (1500, 2))
    y, scores = X[:, 0] * X[:, 1] > 0, {}
    for method in ("sk", "nsk", "skl", "nskl", "askl"):
        model = SpectralClassifier(method, sigma=0.05, features=200, random_state=0)
        scores[method] = model.fit(X[:1000], y[:1000]).score(X[1000:], y[1000:])
    assert max(scores["sk"], scores["nsk"]) < 0.7 < 0.9 < min(list(scores.values())[2:])


def test_learning_the_frequencies_does_not_depend_on_a_large_unit():
    X, y = load_digits(n_class=4, return_X_y=True)
    for unit in (1, 1000):
        model = SpectralClassifier(features=100, epochs=5, random_state=0)
        assert model.fit(unit * X[::2], y[::2]).score(unit * X[1::2], y[1::2]) > 0.97


def test_the_nuclear_norm_lowers_the_rank():
    X = np.random.default_rng(0).uniform(-1, 1, (300, 2))
    y = X[:, :1] * [1, 2, -1] + np.random.default_rng(1).normal(0, 0.01, (300, 3))
    models = (SpectralRegressor(lam1=lam1, features=50, random_state=0) for lam1 in (0, 3))
    ranks = [np.linalg.matrix_rank(m.fit(X, y).network_.weights, tol=1e-4) for m in models]
    assert ranks == [3, 1]


@pytest.mark.parametrize("shared", [True, False])
def test_the_second_map_may_have_its_own_phases(shared):
    model = SpectralClassifier(shared_phases=shared, features=5).fit(TARGETS, CLASSES)
    assert np.array_equal(*model.network_.phases) == shared
