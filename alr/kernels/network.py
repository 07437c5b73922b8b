"""A linear model on cosine features whose frequencies can be learned, and its optimiser."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from alr.kernels.fourier import add_cosines
from alr.numerics.compiled import Singles, compiled

#: Maps a batch's scores and targets to the gradient of its summed loss by the scores.
LossGradient = Callable[[Singles, np.ndarray], Singles]


def squared_gradient(scores: Singles, targets: np.ndarray) -> Singles:
    """Return the gradient of the squared error."""
    return 2 * (scores - targets.astype(np.float32))


def softmax_gradient(scores: Singles, classes: np.ndarray) -> Singles:
    """Return the gradient of the softmax cross-entropy."""
    gradient = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -30))  # no subnormals
    gradient /= gradient.sum(axis=1, keepdims=True)
    gradient[np.arange(len(classes)), classes] -= 1
    return gradient


def hinge_gradient(scores: Singles, classes: np.ndarray) -> Singles:
    """Return the gradient of the multi-class hinge loss."""
    rows, others, gradient = np.arange(len(classes)), scores.copy(), np.zeros_like(scores)
    others[rows, classes] = -np.inf
    rivals = others.argmax(axis=1)
    gradient[rows, rivals] = scores[rows, classes] - scores[rows, rivals] < 1
    gradient[rows, classes] = -gradient[rows, rivals]
    return gradient


@dataclass
class CosineNetwork:
    """The model f(x) = Wᵀφ(x), where φ sums the cosines of one map (stationary) or of two."""

    frequencies: Singles  # maps x inputs x features
    phases: Singles  # maps x features
    weights: Singles  # outputs x features, which is W transposed

    def features(self, X: Singles) -> tuple[Singles, Singles]:
        """Return φ of each row, and for each map the sines that go with its cosines."""
        maps, count = self.phases.shape
        features = np.zeros((len(X), count), np.float32)
        sines = np.empty((maps, len(X), count), np.float32)
        for frequencies, phases, own in zip(self.frequencies, self.phases, sines, strict=True):
            add_cosines(X @ frequencies, phases, np.sqrt(2 / count) / maps, features, own)
        return features, sines

    def gradients(
        self,
        X: Singles,
        targets: np.ndarray,
        loss: LossGradient,
        ridge: float,
        lam2: float,
        learn: bool,
    ) -> list[Singles]:
        """Return the gradients of mean loss + `ridge` |W|² + `lam2` mean |φ|².

        The first is by W. If `learn` is true, that by the frequencies follows.
        """
        features, sines = self.features(X)
        score_gradient = loss(features @ self.weights.T, targets) / len(X)
        weight_gradient = np.dot(score_gradient.T, features)
        if ridge:
            weight_gradient += 2 * ridge * self.weights
        if not learn:
            return [weight_gradient]
        feature_gradient = np.dot(score_gradient, self.weights)
        if lam2:
            features *= 2 * lam2 / len(X)
            feature_gradient += features
        sines *= feature_gradient
        return [weight_gradient, -X.T @ sines]


class Adam:
    """Kingma and Ba's optimiser, with its usual constants. It updates the arrays in place."""

    def __init__(self, arrays: list[Singles], rates: list[float]) -> None:
        self._states = [(a.reshape(-1), *np.zeros((2, a.size), np.float32)) for a in arrays]
        self._rates, self._steps = rates, 0

    def step(self, gradients: list[Singles]) -> None:
        self._steps += 1
        correction = np.sqrt(1 - 0.999**self._steps)
        epsilon = np.float32(1e-8 * correction)
        for position, gradient in enumerate(gradients):
            values, first_moment, second_moment = self._states[position]
            rate = np.float32(self._rates[position] * correction / (1 - 0.9**self._steps))
            _adam(values, gradient.reshape(-1), first_moment, second_moment, rate, epsilon)


@compiled
def _adam(
    values: Singles,
    gradient: Singles,
    first_moment: Singles,
    second_moment: Singles,
    rate: np.float32,
    epsilon: np.float32,
) -> None:
    for i in range(len(values)):
        g = gradient[i] + np.float32(1e-16)  # or idle averages would decay to subnormals
        first_moment[i] += np.float32(0.1) * (g - first_moment[i])
        second_moment[i] += np.float32(0.001) * (g * g - second_moment[i])
        values[i] -= rate * first_moment[i] / (np.sqrt(second_moment[i]) + epsilon)
