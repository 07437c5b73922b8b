"""A mixture of Gaussian processes that needs no tuning."""

from itertools import product
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax, stdtrit
from sklearn.utils.validation import validate_data

from alr.data.pool import Pool
from alr.regressors.base import Regressor
from alr.regressors.fits import TrainingSets
from alr.regressors.prior import Prior

Floats = NDArray[np.float64]
GRID = np.array(list(product([0.1, 1], [0.03, 0.3, 1], [0.03, 0.3, 1], [0.01, 0.05, 0.2, 0.8])))


class Mixture:
    """The grid's processes, weighted by their evidence."""

    def __init__(self, prior: Prior, X: Floats, y: Floats) -> None:
        self.prior, self.X, self.y = prior, X, y
        K = np.tensordot(GRID[:, :3], prior.kernels(X, X), 1) + 100
        K += GRID[:, 3, None, None] * np.eye(len(y))
        alpha = np.linalg.inv(K) @ (y - y.mean())
        fit = alpha @ (y - y.mean()) + 1e-300
        weights = softmax(-0.5 * np.linalg.slogdet(K)[1] - 0.5 * (len(y) - 1) * np.log(fit))
        self.coefficients = (GRID[:, :3].T * weights) @ alpha
        self.level = y.mean() + 100 * weights @ alpha.sum(axis=1)

    def predict(self, X: Floats) -> Floats:
        blocks = [self.prior.kernels(X[at : at + 512], self.X) for at in range(0, len(X), 512)]
        parts = [np.einsum("kij,kj->i", block, self.coefficients) for block in blocks]
        return self.level + np.concatenate(parts)


class Mixtures(list[Mixture]):
    """One mixture for each training set."""

    def predict(self, query: Pool) -> Floats:
        return np.array([mixture.predict(query.X) for mixture in self])


class GP(Regressor):
    """Average many Gaussian processes, each by how well it explains the labels."""

    def fit_many(self, pool: Pool, sets: TrainingSets) -> Mixtures:
        prior = pool.shared("prior", lambda: Prior.of(pool.X))
        return Mixtures(
            Mixture(prior, pool.X[sets.rows[s]], sets.targets[s]) for s in sets.slices()
        )

    def fit(self, X: ArrayLike, y: ArrayLike, pool: ArrayLike | None = None) -> Self:
        """Fit on labelled rows. `pool` holds the features of all rows, labelled or not."""
        features, labels = validate_data(self, X, y, dtype=np.float64, y_numeric=True, copy=True)
        prior = Prior.of(features if pool is None else np.asarray(pool, np.float64))
        self.mixture_ = Mixture(prior, features, labels.astype(np.float64))
        self.fits_ = Mixtures([self.mixture_])
        return self

    def predict_interval(self, X: ArrayLike, level: float = 0.9) -> tuple[Floats, Floats]:
        """The bounds that hold each row's value with probability `level`."""
        estimate, y = self.predict(X), self.mixture_.y
        error = np.sqrt(np.mean((self.leave_one_out() - y) ** 2))
        margin = stdtrit(len(y) - 1, 0.5 + level / 2) * error
        return estimate - margin, estimate + margin

    def leave_one_out(self) -> Floats:
        """For each fitted row, the estimate of a model that never saw its label."""
        prior, X, y = self.mixture_.prior, self.mixture_.X, self.mixture_.y
        others = (Mixture(prior, np.delete(X, i, 0), np.delete(y, i)) for i in range(len(y)))
        return np.array([other.predict(X[[i]])[0] for i, other in enumerate(others)])
