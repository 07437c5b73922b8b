"""Linear models that are smooth on the graph of all rows, with small trailing singular values."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator

from alr.data.memo import Memo
from alr.data.seeds import RandomState, Seeds
from alr.kernels.checks import MAX_GIB, check_count_or_share, check_memory
from alr.kernels.fourier import FourierMap
from alr.kernels.gaussian import typical_width
from alr.kernels.graph import laplacian
from alr.kernels.labels import BaseClassifier, VectorRegressor, read_training
from alr.kernels.matrices import leading_sum
from alr.kernels.tail_problem import TailProblem
from alr.numerics.arrays import Floats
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

    def _fit(self, X: ArrayLike, y: ArrayLike, pool: ArrayLike | None, memo: Memo | None) -> Self:
        problem = self._problem(X, y, pool, memo or Memo(), bool(self.tau_i))
        (self.weights_,) = problem.solve([problem.settings(**self._stackable())])
        return self

    def _predict_each(
        self, options: list[dict[str, Any]], X: Floats, y: Floats, X_new: Floats, memo: Memo
    ) -> Iterator[tuple[list[int], NDArray[Any]]]:
        """Fit with each option of `_stackable` parameters, at far less cost than one by one.

        Yield the positions of the options that give one model, and its predictions.
        """
        own = self._stackable()
        graph = any((own | option)["tau_i"] for option in options)
        problem, positions = self._problem(X, y, None, memo, graph), defaultdict(list)
        for position, option in enumerate(options):
            positions[problem.settings(**own | option)].append(position)
        inputs = self._inputs(X_new)
        for same, W in zip(positions.values(), problem.solve(list(positions)), strict=True):
            yield same, self._from_scores(inputs @ W)

    def _stackable(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("tau_a", "tau_i", "tau_s", "theta", "rate")}

    def _problem(
        self, X: ArrayLike, y: ArrayLike, pool: ArrayLike | None, memo: Memo, graph: bool
    ) -> TailProblem:
        rows, labelled, labels = read_training(self, X, y, pool)
        seeds, hinge = Seeds.of(self.random_state), isinstance(self, BaseClassifier)
        if hinge:
            Y, outputs = self._encode(labels).astype(np.float64).reshape(-1, 1), len(self.classes_)
        else:
            Y = np.ascontiguousarray(self._standardised(labels))
            outputs = Y.shape[1]
        width = self.features or rows.shape[1] + 1
        what = f"A model of {width} features and {outputs} outputs"
        mapped = (len(rows) if graph else len(labels)) if self.features else 0  # rows, held at once
        numbers = 3 * width**2 + 3 * outputs**2 + 2 * mapped * width
        check_memory(numbers, self.max_gib, what, "Set a lower features=")
        self.map_ = None
        if self.features:
            sigma = self.sigma or typical_width(rows)
            self.map_ = FourierMap.draw(seeds.stream("features"), rows.shape[1], width, sigma)
        Q, largest = self._smoothness(rows, memo) if graph else (np.empty((0, 0)), 0.0)
        known = self._inputs(rows[labelled])
        return TailProblem(known, Y, outputs, hinge, Q, largest, self.epochs, self.batch, seeds)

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
        How many leading singular values go unpenalised: a count, or a share of the smaller side of
        W. With c classes W has a rank below c, so keeping c - 1 values leaves no tail.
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
        return self._fit(X, y, pool, memo)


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
        How many leading singular values go unpenalised: a count, or a share of the smaller side of
        W.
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
        return self._fit(X, y, pool, memo)
