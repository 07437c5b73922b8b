"""Spectral kernel learning: random features whose frequencies follow the gradient."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

from alr.data.seeds import RandomState, Seeds
from alr.errors import InputError
from alr.kernels.checks import check_choice, check_numbers
from alr.kernels.gaussian import row_blocks, typical_width
from alr.kernels.labels import Classifier, VectorRegressor, read_labelled
from alr.kernels.matrices import shrinker
from alr.kernels.network import Adam, Network, Slope, hinge_slope, softmax_slope, squared_slope
from alr.numerics.compiled import Floats


class _Variant(NamedTuple):
    maps: int
    learned: bool
    nuclear: bool = False


_VARIANTS = {
    "sk": _Variant(1, learned=False),
    "nsk": _Variant(2, learned=False),
    "skl": _Variant(1, learned=True),
    "nskl": _Variant(2, learned=True),
    "askl": _Variant(2, learned=True, nuclear=True),
}
_FULL_RATE_NORM = 10  # of about 20 features that span [-1, 1]
_CLASS_SLOPES = {"softmax": softmax_slope, "hinge": hinge_slope}


class _Spectral(BaseEstimator):
    def __init__(
        self,
        method: str = "askl",
        *,
        sigma: float | None = None,
        lam1: float = 1e-6,
        lam2: float = 1e-3,
        features: int = 2000,
        shared_phases: bool = True,
        loss: str | None = None,
        rate: float = 0.01,
        frequency_rate: float | None = None,
        epochs: int = 10,
        batch: int = 32,
        random_state: RandomState = None,
    ) -> None:
        self.method = method
        self.sigma = sigma
        self.lam1 = lam1
        self.lam2 = lam2
        self.features = features
        self.shared_phases = shared_phases
        self.loss = loss
        self.rate = rate
        self.frequency_rate = frequency_rate
        self.epochs = epochs
        self.batch = batch
        self.random_state = random_state

    def check_parameters(self) -> None:
        """Raise `InputError` for a parameter that cannot be used."""
        check_choice("method", self.method, _VARIANTS)
        optional = "sigma frequency_rate"
        check_numbers(self, f"rate {optional}", "lam1 lam2", "features epochs batch", optional)
        if self.loss is not None:
            losses = _CLASS_SLOPES if isinstance(self, Classifier) else ["squared"]
            check_choice("loss", self.loss, losses)

    def _train(self, X: Floats, targets: np.ndarray, outputs: int, slope: Slope) -> None:
        maps, learned, nuclear = _VARIANTS[self.method]
        seeds = Seeds.of(self.random_state)
        self.sigma_ = self.sigma or 1 / typical_width(X)
        self.origin_ = X.mean(axis=0)  # single precision has no digits to spare for an offset
        self.network_ = network = self._start(seeds.stream("features"), maps, X.shape[1], outputs)
        ridge, lam2 = (0.0, float(self.lam2)) if nuclear else (float(self.lam1), 0.0)
        rows, W = (X - self.origin_).astype(np.float32), network.weights
        # Adam moves each frequency by about its rate, so an angle turns by that times |x|₁.
        reach = max(float(np.abs(rows).sum(axis=1).mean()) / _FULL_RATE_NORM, 1.0)
        rates = [self.rate, self.frequency_rate or self.rate / reach]
        optimiser = Adam([W, *[network.frequencies] * learned], rates)
        for epoch in range(self.epochs):
            order = seeds.stream("order", epoch).permutation(len(X))
            for batch in np.array_split(order, -(-len(X) // self.batch)):
                optimiser.step(
                    network.gradients(rows[batch], targets[batch], slope, ridge, lam2, learned)
                )
                if not np.isfinite(W[0, 0]):
                    raise InputError("Training diverged. Scale the features, or lower rate.")
                if nuclear and self.lam1:
                    exact = W.astype(np.float64)
                    W[:] = np.dot(shrinker(exact @ exact.T, self.rate * self.lam1, 0), exact)

    def _start(self, rng: np.random.Generator, maps: int, inputs: int, outputs: int) -> Network:
        phases = rng.uniform(0, 2 * np.pi, (2, self.features))
        phases = phases[[0, 0 if self.shared_phases else 1][:maps]]
        frequencies = rng.normal(0, self.sigma_, (maps, inputs, self.features))
        weights = np.zeros((outputs, self.features), np.float32)
        return Network(frequencies.astype(np.float32), phases.astype(np.float32), weights)

    def _scores(self, X: Floats) -> Floats:
        rows, W = (X - self.origin_).astype(np.float32), self.network_.weights.astype(np.float64)
        blocks = row_blocks(len(X), 4 * W.shape[1])
        return np.vstack([self.network_.features(rows[block])[0] @ W.T for block in blocks])


class SpectralClassifier(_Spectral, Classifier):
    """A linear classifier on `features` cosines, trained by Adam in batches.

    `method` is "sk" or "nsk" (stationary or not, with fixed frequencies), "skl" or "nskl" (with
    learned ones), or "askl". `lam1` weighs the squared weights or, for "askl", their nuclear
    norm; `lam2` weighs the squared features of "askl". `sigma` is the frequencies' first spread,
    an inverse width; by default it follows the data. A second map has the first's phases, unless
    `shared_phases` is false. `loss` is "softmax" (the default) or "hinge". `rate` is Adam's; by
    default the frequencies' own `frequency_rate` is lower if features are many or large.

    Li, Liu and Wang (2020), "Automated Spectral Kernel Learning".

    >>> X, y = [[-1.0], [-0.9], [0.0], [0.1], [0.9], [1.0]], list("aabbcc")
    >>> SpectralClassifier(random_state=0).fit(X, y).predict([[-0.8], [0.9]]).tolist()
    ['a', 'c']
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit on rows that all have a label."""
        self.check_parameters()
        rows, labels = read_labelled(self, X, y)
        codes = self._encode(labels)
        self._train(rows, codes, len(self.classes_), _CLASS_SLOPES[self.loss or "softmax"])
        return self


class SpectralRegressor(_Spectral, VectorRegressor):
    """`SpectralClassifier`'s model under the squared loss, for one target or several.

    >>> X = np.linspace(-1, 1, 400)[:, None]
    >>> SpectralRegressor(random_state=0).fit(X, X[:, 0] ** 2).score(X, X[:, 0] ** 2) > 0.9
    True
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit on rows that all have a label."""
        self.check_parameters()
        rows, labels = read_labelled(self, X, y)
        targets = self._standardised(labels)
        self._train(rows, targets, targets.shape[1], squared_slope)
        return self
