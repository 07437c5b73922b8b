"""A linear model on cosine features whose frequencies can be learned, and its optimiser."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from alr.kernels.fourier import Singles, add_waves
from alr.numerics.compiled import compiled

#: From a batch's scores and targets, the derivative of its summed loss by the scores.
Slope = Callable[[Singles, np.ndarray], Singles]


def squared_slope(scores: Singles, targets: np.ndarray) -> Singles:
    """Of the squared error."""
    return 2 * (scores - targets.astype(np.float32))


def softmax_slope(scores: Singles, classes: np.ndarray) -> Singles:
    """Of the cross-entropy."""
    slope = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -30))  # no subnormals
    slope /= slope.sum(axis=1, keepdims=True)
    slope[np.arange(len(classes)), classes] -= 1
    return slope


def hinge_slope(scores: Singles, classes: np.ndarray) -> Singles:
    """Of the multi-class hinge."""
    rows, others, slope = np.arange(len(classes)), scores.copy(), np.zeros_like(scores)
    others[rows, classes] = -np.inf
    rivals = others.argmax(axis=1)
    slope[rows, rivals] = scores[rows, classes] - scores[rows, rivals] < 1
    slope[rows, classes] = -slope[rows, rivals]
    return slope


@dataclass
class Network:
    """f(x) = Wᵀφ(x), where φ sums the cosines of one map (stationary) or of two."""

    frequencies: Singles  # maps x inputs x features
    phases: Singles  # maps x features
    weights: Singles  # outputs x features, which is W transposed

    def features(self, X: Singles) -> tuple[Singles, Singles]:
        """φ of each row, and for each map the sines that go with its cosines."""
        maps, count = self.phases.shape
        features = np.zeros((len(X), count), np.float32)
        sines = np.empty((maps, len(X), count), np.float32)
        for frequencies, phases, own in zip(self.frequencies, self.phases, sines, strict=True):
            add_waves(X @ frequencies, phases, np.sqrt(2 / count) / maps, features, own)
        return features, sines

    def gradients(
        self, X: Singles, targets: np.ndarray, slope: Slope, ridge: float, lam2: float, learn: bool
    ) -> list[Singles]:
        """Of mean loss + `ridge` |W|² + `lam2` mean |φ|², by W and, to `learn`, the frequencies."""
        features, sines = self.features(X)
        by_scores = slope(features @ self.weights.T, targets) / len(X)
        by_weights = np.dot(by_scores.T, features)
        if ridge:
            by_weights += 2 * ridge * self.weights
        if not learn:
            return [by_weights]
        by_features = np.dot(by_scores, self.weights)
        if lam2:
            features *= 2 * lam2 / len(X)
            by_features += features
        sines *= by_features
        return [by_weights, -X.T @ sines]


class Adam:
    """Kingma and Ba's optimiser, with its usual constants. It updates the arrays in place."""

    def __init__(self, arrays: list[Singles], rates: list[float]) -> None:
        self._states = [(a.reshape(-1), *np.zeros((2, a.size), np.float32)) for a in arrays]
        self._rates, self._steps = rates, 0

    def step(self, gradients: list[Singles]) -> None:
        self._steps += 1
        correction = np.sqrt(1 - 0.999**self._steps)
        floor = np.float32(1e-8 * correction)
        for position, gradient in enumerate(gradients):
            values, mean, square = self._states[position]
            rate = np.float32(self._rates[position] * correction / (1 - 0.9**self._steps))
            _adam(values, gradient.reshape(-1), mean, square, rate, floor)


@compiled
def _adam(
    values: Singles,
    gradient: Singles,
    mean: Singles,
    square: Singles,
    rate: np.float32,
    floor: np.float32,
) -> None:
    for i in range(len(values)):
        slope = gradient[i] + np.float32(1e-16)  # or idle averages would decay to subnormals
        mean[i] += np.float32(0.1) * (slope - mean[i])
        square[i] += np.float32(0.001) * (slope * slope - square[i])
        values[i] -= rate * mean[i] / (np.sqrt(square[i]) + floor)
