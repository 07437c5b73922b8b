"""Linear models that are smooth on the graph of all rows, with small trailing singular values."""

import math
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

from alr.data.memo import Memo
from alr.data.seeds import RandomState, Seeds
from alr.data.validation import check_count
from alr.kernels.checks import MAX_GIB, check_memory, check_numbers
from alr.kernels.fourier import FourierMap
from alr.kernels.gaussian import typical_width
from alr.kernels.graph import laplacian
from alr.kernels.labels import Classifier, VectorRegressor, read_training
from alr.kernels.matrices import leading_sum
from alr.kernels.proximal import take_steps
from alr.numerics.compiled import Flags, Floats


class _Tail(BaseEstimator):
    def __init__(
        self,
        *,
        tau_a: float = 1e-6,
        tau_i: float = 1e-8,
        tau_s: float = 1e-6,
        theta: int | float = 0.5,
        features: int | None = None,
        sigma: float | None = None,
        neighbours: int = 10,
        rate: float = 100.0,
        epochs: int = 30,
        batch: int = 32,
        max_gib: float = MAX_GIB,
        random_state: RandomState = None,
    ) -> None:
        self.tau_a = tau_a
        self.tau_i = tau_i
        self.tau_s = tau_s
        self.theta = theta
        self.features = features
        self.sigma = sigma
        self.neighbours = neighbours
        self.rate = rate
        self.epochs = epochs
        self.batch = batch
        self.max_gib = max_gib
        self.random_state = random_state

    def check_parameters(self) -> None:
        """Raise `InputError` for a parameter that cannot be used."""
        counts = "features neighbours epochs batch"
        check_numbers(self, "tau_a sigma rate max_gib", "tau_i tau_s", counts, "features sigma")
        if not (isinstance(self.theta, float) and 0 <= self.theta <= 1):
            check_count("theta, unless it is a share up to 1.0,", self.theta, least=0)

    def _train(self, X: Floats, labelled: Flags, Y: Floats, outputs: int, memo: Memo) -> None:
        seeds, hinge = Seeds.of(self.random_state), isinstance(self, Classifier)
        width = self.features or X.shape[1] + 1
        what = f"A model of {width} features and {outputs} outputs"
        check_memory(3 * width**2 + 3 * outputs**2, self.max_gib, what, "Set a lower features=")
        self.map_ = None
        if self.features:
            sigma = self.sigma or typical_width(X)
            self.map_ = FourierMap.draw(seeds.stream("features"), X.shape[1], width, sigma)
        known = self._inputs(X[labelled])
        penalty, curvature = self.tau_a * np.eye(width), self.tau_a
        if self.tau_i:
            Q, largest = self._smoothness(X, memo)
            penalty, curvature = penalty + self.tau_i * Q, curvature + self.tau_i * largest
        n, steps = len(known), math.ceil(len(known) / self.batch)
        if not hinge:  # the second term is how far a batch's curvature may exceed the mean's
            curvature += leading_sum(known.T @ known / n, 1) + (known**2).sum(1).max() * steps / n
        rate = min(self.rate, n / (2 * curvature))  # longer steps would diverge
        rank = min(outputs, width)
        kept = math.ceil(round(self.theta * (rank if isinstance(self.theta, float) else 1), 6))
        shrinking = float(self.tau_s), min(kept, rank), self.tau_a**-0.5
        W, rng = np.zeros((width, outputs)), seeds.stream("order")
        for epoch in range(self.epochs):
            rates = rate / (n + epoch * steps + np.arange(1.0, steps + 1))
            W = take_steps(W, known, Y, hinge, rng.permutation(n), rates, penalty, *shrinking)
        self.weights_ = W

    def _smoothness(self, X: Floats, memo: Memo) -> tuple[Floats, float]:
        """Q = XᵀLX, and its largest eigenvalue."""

        def compute() -> tuple[Floats, float]:
            graph = memo.shared(self.neighbours, lambda: laplacian(X, self.neighbours, None))
            inputs = self._inputs(X)
            Q = inputs.T @ (graph @ inputs)
            return Q, leading_sum(Q, 1)

        return compute() if self.features else memo.shared(("Q", self.neighbours), compute)

    def _inputs(self, X: Floats) -> Floats:
        if self.map_ is None:
            return np.column_stack([X, np.ones(len(X))])
        return self.map_(X).astype(np.float64)

    def _scores(self, X: Floats) -> Floats:
        return self._inputs(X) @ self.weights_


class TailClassifier(_Tail, Classifier):
    """PS3VT: mean hinge + `tau_a` |W|² + `tau_i` trace(WᵀXᵀLXW) + `tau_s` (W's tail).

    The tail is the sum of the singular values after the `theta` largest (a count, or a share of
    the rank). L is the Laplacian of the graph of all rows' `neighbours`. The model is linear in
    the inputs or in random `features` of width `sigma`. With n labels, step t has the length
    `rate`/(t + n), shortened where that would diverge.

    Li, Liu, Yin and Wang (2019), "Multi-Class Learning using Unlabeled Samples".

    >>> X, y = [[-1.0], [-0.8], [0.7], [1.0]], ["low", None, None, "high"]
    >>> TailClassifier(random_state=0).fit(X, y).predict([[0.8]]).tolist()
    ['high']
    """

    def fit(
        self, X: ArrayLike, y: ArrayLike, pool: ArrayLike | None = None, memo: Memo | None = None
    ) -> Self:
        """Fit. Unlabelled rows have NaN or None in `y`; `pool` and `memo` are as in `LapRLS`."""
        self.check_parameters()
        rows, labelled, labels = read_training(self, X, y, pool)
        codes = self._encode(labels).astype(np.float64).reshape(-1, 1)
        self._train(rows, labelled, codes, len(self.classes_), memo or Memo())
        return self


class TailRegressor(_Tail, VectorRegressor):
    """`TailClassifier`'s model under the squared loss, for vector targets.

    >>> X = np.linspace(-1, 1, 100)[:, None]
    >>> Y = np.where(np.arange(100)[:, None] % 3 == 0, X * [2, -4], np.nan)
    >>> TailRegressor(random_state=0).fit(X, Y).predict([[0.5]]).round(1).tolist()
    [[1.0, -2.0]]
    """

    def fit(
        self, X: ArrayLike, y: ArrayLike, pool: ArrayLike | None = None, memo: Memo | None = None
    ) -> Self:
        """Fit. Unlabelled rows have NaN throughout `y`; `pool` and `memo` are as in `LapRLS`."""
        self.check_parameters()
        rows, labelled, labels = read_training(self, X, y, pool)
        targets = np.ascontiguousarray(self._standardised(labels))
        self._train(rows, labelled, targets, targets.shape[1], memo or Memo())
        return self
