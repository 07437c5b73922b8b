"""Linear models that are smooth on the graph of all rows, with small trailing singular values."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

from alr.data.memo import Memo
from alr.data.seeds import RandomState, Seeds
from alr.kernels.checks import MAX_GIB, check_count_or_share, check_memory
from alr.kernels.fourier import FourierMap
from alr.kernels.gaussian import typical_width
from alr.kernels.graph import laplacian
from alr.kernels.labels import BaseClassifier, VectorRegressor, read_training
from alr.kernels.matrices import leading_sum
from alr.kernels.proximal import proximal_epoch
from alr.numerics.arrays import Flags, Floats
from alr.parameters import checked, integer, non_negative, positive


@dataclass(kw_only=True, eq=False, repr=False)
class _Tail(BaseEstimator):
    tau_a: float = positive(1e-6)
    tau_i: float = non_negative(1e-8)
    tau_s: float = non_negative(1e-6)
    theta: int | float = checked(0.5, partial(check_count_or_share, least=0))
    features: int | None = integer(None)
    sigma: float | None = positive(None)
    neighbours: int = integer(10)
    rate: float = positive(100.0)
    epochs: int = integer(30)
    batch: int = integer(32)
    max_gib: float = positive(MAX_GIB)
    random_state: RandomState = None

    def _train(self, X: Floats, labelled: Flags, Y: Floats, outputs: int, memo: Memo) -> None:
        seeds, hinge = Seeds.of(self.random_state), isinstance(self, BaseClassifier)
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
        proximal = float(self.tau_s), min(kept, rank), self.tau_a**-0.5
        W, rng = np.zeros((width, outputs)), seeds.stream("order")
        for epoch in range(self.epochs):
            rates = rate / (n + epoch * steps + np.arange(1.0, steps + 1))
            W = proximal_epoch(W, known, Y, hinge, rng.permutation(n), rates, penalty, *proximal)
        self.weights_ = W

    def _smoothness(self, X: Floats, memo: Memo) -> tuple[Floats, float]:
        """Return Q = XᵀLX, and its largest eigenvalue."""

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


class TailClassifier(_Tail, BaseClassifier):
    """PS3VT: a linear classifier that is smooth on a graph and has small trailing singular values.

    It minimises mean hinge loss + `tau_a` |W|² + `tau_i` trace(WᵀXᵀLXW) + `tau_s` (the tail of W)
    by proximal gradient steps. L is the Laplacian of the nearest-neighbour graph of all rows,
    labelled or not. The tail is the sum of the singular values after the `theta` largest.

    Parameters
    ----------
    tau_a : float, default=1e-6
        The penalty on the squared weights.
    tau_i : float, default=1e-8
        The penalty on the graph term. It sums over edges, so more rows call for less.
    tau_s : float, default=1e-6
        The penalty on the trailing singular values.
    theta : int or float, default=0.5
        How many leading singular values go unpenalised: a count, or a share of the greatest rank.
    features : int, optional
        The number of random Fourier features. By default the model is linear in the inputs.
    sigma : float, optional
        The width of those features' Gaussian kernel. The default is the rows' root-mean-square
        distance from their mean.
    neighbours : int, default=10
        How many nearest rows each row is joined to.
    rate : float, default=100.0
        With n labels, step t has the length `rate` / (t + n), or less where that would diverge.
    epochs : int, default=30
        The number of passes over the labelled rows.
    batch : int, default=32
        The most rows in a batch.
    max_gib : float, default=4.0
        A problem whose matrices would take more memory than this, in GiB, is refused.
    random_state : int, Generator or RandomState, optional
        The seed for the features and the order of the rows.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The classes, sorted.
    weights_ : ndarray of shape (n_inputs, n_classes)
        W, with a row for each random feature, or else for each input and then the intercept.
    map_ : FourierMap or None
        The random features, if there are any.

    References
    ----------
    .. [1] Li, Liu, Yin and Wang, "Multi-Class Learning using Unlabeled Samples: Theory and
       Algorithm", 2019.

    Examples
    --------
    >>> X, y = [[-1.0], [-0.8], [0.7], [1.0]], ["low", None, None, "high"]
    >>> TailClassifier(random_state=0).fit(X, y).predict([[0.8]]).tolist()
    ['high']
    """

    def fit(
        self, X: ArrayLike, y: ArrayLike, pool: ArrayLike | None = None, memo: Memo | None = None
    ) -> Self:
        """Fit to labelled and unlabelled rows.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The features.
        y : array-like of shape (n_rows,)
            Each row's class, with NaN or None where it has none.
        pool : array-like of shape (n_more, n_features), optional
            Further unlabelled rows. Those that `X` holds already are left out.
        memo : Memo, optional
            A cache through which fits on the same rows share their graph.

        Returns
        -------
        Self
            The fitted estimator.
        """
        rows, labelled, labels = read_training(self, X, y, pool)
        codes = self._encode(labels).astype(np.float64).reshape(-1, 1)
        self._train(rows, labelled, codes, len(self.classes_), memo or Memo())
        return self


class TailRegressor(_Tail, VectorRegressor):
    """The model of `TailClassifier` under the squared loss, for one target or several.

    Parameters
    ----------
    tau_a : float, default=1e-6
        The penalty on the squared weights.
    tau_i : float, default=1e-8
        The penalty on the graph term. It sums over edges, so more rows call for less.
    tau_s : float, default=1e-6
        The penalty on the trailing singular values.
    theta : int or float, default=0.5
        How many leading singular values go unpenalised: a count, or a share of the greatest rank.
    features : int, optional
        The number of random Fourier features. By default the model is linear in the inputs.
    sigma : float, optional
        The width of those features' Gaussian kernel. The default is the rows' root-mean-square
        distance from their mean.
    neighbours : int, default=10
        How many nearest rows each row is joined to.
    rate : float, default=100.0
        With n labels, step t has the length `rate` / (t + n), or less where that would diverge.
    epochs : int, default=30
        The number of passes over the labelled rows.
    batch : int, default=32
        The most rows in a batch.
    max_gib : float, default=4.0
        A problem whose matrices would take more memory than this, in GiB, is refused.
    random_state : int, Generator or RandomState, optional
        The seed for the features and the order of the rows.

    Attributes
    ----------
    mean_ : float or ndarray of shape (n_targets,)
        The labels' mean, which is subtracted before training.
    scale_ : float
        The standard deviation by which all targets are then divided.
    weights_ : ndarray of shape (n_inputs, n_targets)
        W, with a row for each random feature, or else for each input and then the intercept.
    map_ : FourierMap or None
        The random features, if there are any.

    References
    ----------
    .. [1] Li, Liu and Wang, "Learning Vector-valued Functions with Local Rademacher Complexity",
       2019.

    Examples
    --------
    >>> X = np.linspace(-1, 1, 100)[:, None]
    >>> Y = np.where(np.arange(100)[:, None] % 3 == 0, X * [2, -4], np.nan)
    >>> TailRegressor(random_state=0).fit(X, Y).predict([[0.5]]).round(1).tolist()
    [[1.0, -2.0]]
    """

    def fit(
        self, X: ArrayLike, y: ArrayLike, pool: ArrayLike | None = None, memo: Memo | None = None
    ) -> Self:
        """Fit to labelled and unlabelled rows.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The features.
        y : array-like of shape (n_rows,) or (n_rows, n_targets)
            The targets. An unlabelled row has NaN for all of them.
        pool : array-like of shape (n_more, n_features), optional
            Further unlabelled rows. Those that `X` holds already are left out.
        memo : Memo, optional
            A cache through which fits on the same rows share their graph.

        Returns
        -------
        Self
            The fitted estimator.
        """
        rows, labelled, labels = read_training(self, X, y, pool)
        targets = np.ascontiguousarray(self._standardised(labels))
        self._train(rows, labelled, targets, targets.shape[1], memo or Memo())
        return self
