"""Spectral kernel learning: random features whose frequencies follow the gradient."""

from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, is_classifier

from alr.data.seeds import RandomState, Seeds
from alr.errors import InputError, check_name
from alr.kernels.gaussian import row_blocks, typical_width
from alr.kernels.labels import BaseClassifier, VectorRegressor, read_labelled
from alr.kernels.matrices import thresholding_matrix
from alr.kernels.network import (
    Adam,
    CosineNetwork,
    LossGradient,
    hinge_gradient,
    softmax_gradient,
    squared_gradient,
)
from alr.numerics.arrays import Floats
from alr.parameters import Checked, choice, integer, non_negative, positive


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
_CLASS_LOSSES = {"softmax": softmax_gradient, "hinge": hinge_gradient}


@dataclass(eq=False, repr=False)
class _Spectral(Checked, BaseEstimator):
    method: str = choice("askl", *_VARIANTS)
    _: KW_ONLY
    sigma: float | None = positive(None)
    lam1: float = non_negative(1e-6)
    lam2: float = non_negative(1e-3)
    features: int = integer(2000)
    shared_phases: bool = choice(True, False)
    loss: str | None = None
    rate: float = positive(0.01)
    frequency_rate: float | None = positive(None)
    epochs: int = integer(10)
    batch: int = integer(32)
    random_state: RandomState = None

    def check_parameters(self) -> None:
        """Raise `InputError` for a parameter that cannot be used."""
        super().check_parameters()
        if self.loss is not None:
            check_name("loss", self.loss, _CLASS_LOSSES if is_classifier(self) else ["squared"])

    def _train(self, X: Floats, targets: np.ndarray, outputs: int, loss: LossGradient) -> None:
        maps, learned, nuclear = _VARIANTS[self.method]
        seeds = Seeds.of(self.random_state)
        self.sigma_ = self.sigma or 1 / typical_width(X)
        self.origin_ = X.mean(axis=0)  # single precision has no digits to spare for an offset
        self.network_ = network = self._start(seeds.stream("features"), maps, X.shape[1], outputs)
        ridge, lam2 = (0.0, float(self.lam2)) if nuclear else (float(self.lam1), 0.0)
        rows, W = (X - self.origin_).astype(np.float32), network.weights
        # Adam moves each frequency by about its rate, so an angle turns by that times |x|₁.
        rate_divisor = max(float(np.abs(rows).sum(axis=1).mean()) / _FULL_RATE_NORM, 1.0)
        rates = [self.rate, self.frequency_rate or self.rate / rate_divisor]
        optimiser = Adam([W, *[network.frequencies] * learned], rates)
        for epoch in range(self.epochs):
            order = seeds.stream("order", epoch).permutation(len(X))
            for batch in np.array_split(order, -(-len(X) // self.batch)):
                optimiser.step(
                    network.gradients(rows[batch], targets[batch], loss, ridge, lam2, learned)
                )
                if not np.isfinite(W[0, 0]):
                    raise InputError("Training diverged. Scale the features, or lower rate.")
                if nuclear and self.lam1:
                    exact = W.astype(np.float64)
                    shrink = thresholding_matrix(exact @ exact.T, self.rate * self.lam1, 0)
                    W[:] = np.dot(shrink, exact)

    def _start(
        self, rng: np.random.Generator, maps: int, inputs: int, outputs: int
    ) -> CosineNetwork:
        phases = rng.uniform(0, 2 * np.pi, (2, self.features))
        phases = phases[[0, 0 if self.shared_phases else 1][:maps]]
        frequencies = rng.normal(0, self.sigma_, (maps, inputs, self.features))
        weights = np.zeros((outputs, self.features), np.float32)
        return CosineNetwork(frequencies.astype(np.float32), phases.astype(np.float32), weights)

    def _scores(self, X: Floats) -> Floats:
        rows, W = (X - self.origin_).astype(np.float32), self.network_.weights.astype(np.float64)
        blocks = row_blocks(len(X), 4 * W.shape[1])
        return np.vstack([self.network_.features(rows[block])[0] @ W.T for block in blocks])


class SpectralClassifier(_Spectral, BaseClassifier):
    """Spectral kernel learning: a linear classifier on random features whose frequencies can adapt.

    The features are cosines, and Adam trains the model in batches.

    Parameters
    ----------
    method : {"askl", "sk", "nsk", "skl", "nskl"}, default="askl"
        "sk" has one map of fixed frequencies, and "nsk" the two of a non-stationary kernel. "skl"
        and "nskl" learn their frequencies. "askl" is "nskl" with other penalties.
    sigma : float, optional
        The standard deviation of the first frequencies, which is an inverse width. The default is 1
        over the rows' root-mean-square distance from their mean.
    lam1 : float, default=1e-6
        The penalty on the squared weights or, for "askl", on their nuclear norm.
    lam2 : float, default=1e-3
        The penalty of "askl" on the squared features.
    features : int, default=2000
        The number of random features.
    shared_phases : bool, default=True
        Whether a second map has the first one's phases. If not, the kernel starts as stationary.
    loss : {"softmax", "hinge"}, optional
        The default is the softmax cross-entropy.
    rate : float, default=0.01
        Adam's learning rate for the weights.
    frequency_rate : float, optional
        Its rate for the frequencies. The default is `rate`, or less if inputs are many or large.
    epochs : int, default=10
        The number of passes over the rows.
    batch : int, default=32
        The most rows in a batch.
    random_state : int, Generator or RandomState, optional
        The seed for the features and the order of the rows.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The classes, sorted.
    sigma_ : float
        The standard deviation of the first frequencies.
    origin_ : ndarray of shape (n_features,)
        The mean row, which is subtracted from all inputs.
    network_ : CosineNetwork
        The fitted `frequencies`, `phases` and `weights`.

    References
    ----------
    .. [1] Li, Liu and Wang, "Automated Spectral Kernel Learning", 2020.

    Examples
    --------
    >>> X, y = [[-1.0], [-0.9], [0.0], [0.1], [0.9], [1.0]], list("aabbcc")
    >>> SpectralClassifier(random_state=0).fit(X, y).predict([[-0.8], [0.9]]).tolist()
    ['a', 'c']
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to rows that all have a label.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The features.
        y : array-like of shape (n_rows,)
            Each row's class.

        Returns
        -------
        Self
            The fitted estimator.
        """
        rows, labels = read_labelled(self, X, y)
        codes = self._encode(labels)
        self._train(rows, codes, len(self.classes_), _CLASS_LOSSES[self.loss or "softmax"])
        return self


class SpectralRegressor(_Spectral, VectorRegressor):
    """Spectral kernel learning under the squared loss, for one target or several.

    The model is that of `SpectralClassifier`.

    Parameters
    ----------
    method : {"askl", "sk", "nsk", "skl", "nskl"}, default="askl"
        "sk" has one map of fixed frequencies, and "nsk" the two of a non-stationary kernel. "skl"
        and "nskl" learn their frequencies. "askl" is "nskl" with other penalties.
    sigma : float, optional
        The standard deviation of the first frequencies, which is an inverse width. The default is 1
        over the rows' root-mean-square distance from their mean.
    lam1 : float, default=1e-6
        The penalty on the squared weights or, for "askl", on their nuclear norm.
    lam2 : float, default=1e-3
        The penalty of "askl" on the squared features.
    features : int, default=2000
        The number of random features.
    shared_phases : bool, default=True
        Whether a second map has the first one's phases. If not, the kernel starts as stationary.
    loss : {"squared"}, optional
        There is no other loss for regression.
    rate : float, default=0.01
        Adam's learning rate for the weights.
    frequency_rate : float, optional
        Its rate for the frequencies. The default is `rate`, or less if inputs are many or large.
    epochs : int, default=10
        The number of passes over the rows.
    batch : int, default=32
        The most rows in a batch.
    random_state : int, Generator or RandomState, optional
        The seed for the features and the order of the rows.

    Attributes
    ----------
    mean_ : float or ndarray of shape (n_targets,)
        The labels' mean, which is subtracted before training.
    scale_ : float
        The standard deviation by which all targets are then divided.
    sigma_ : float
        The standard deviation of the first frequencies.
    origin_ : ndarray of shape (n_features,)
        The mean row, which is subtracted from all inputs.
    network_ : CosineNetwork
        The fitted `frequencies`, `phases` and `weights`.

    References
    ----------
    .. [1] Li, Liu and Wang, "Automated Spectral Kernel Learning", 2020.

    Examples
    --------
    >>> X = np.linspace(-1, 1, 400)[:, None]
    >>> SpectralRegressor(random_state=0).fit(X, X[:, 0] ** 2).score(X, X[:, 0] ** 2) > 0.9
    True
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to rows that all have a label.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The features.
        y : array-like of shape (n_rows,) or (n_rows, n_targets)
            The targets.

        Returns
        -------
        Self
            The fitted estimator.
        """
        rows, labels = read_labelled(self, X, y)
        targets = self._standardised(labels)
        self._train(rows, targets, targets.shape[1], squared_gradient)
        return self
