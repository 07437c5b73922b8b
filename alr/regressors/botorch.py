"""BoTorch's default Gaussian process. The library is imported only when a model is fitted."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any, NamedTuple, Self, cast

import numpy as np
from numpy.typing import ArrayLike

from alr.data.pool import Pool
from alr.data.scaling import column_ranges
from alr.numerics.arrays import Floats
from alr.regressors.base import Regressor
from alr.regressors.fits import TrainingSets, normal_interval

_log = logging.getLogger(__name__)

_BLOCK_ROWS = 512  # a posterior is joint, so its memory grows with the square of its rows


def require_botorch() -> None:
    """Raise now what importing BoTorch would raise later. Importing it takes seconds."""
    if find_spec("botorch") is None:
        raise ModuleNotFoundError("No module named 'botorch'", name="botorch")


class BoTorchFit(NamedTuple):
    """A fitted `SingleTaskGP`, and the scaling that takes the pool to the unit cube."""

    model: Any
    low: Floats
    span: Floats

    def moments(self, X: Floats) -> Floats:
        """Return the means, and the standard deviations of new measurements, as two rows."""
        parts = []
        with _quietly():
            for start in range(0, len(X), _BLOCK_ROWS):
                posterior = self._posterior(X[start : start + _BLOCK_ROWS], noisy=True)
                parts.append([posterior.mean.detach(), posterior.variance.detach().sqrt()])
        return np.hstack([[column.numpy()[:, 0] for column in part] for part in parts])

    def covariance(self, X: Floats) -> tuple[Floats, float]:
        """Return the posterior covariance of the function, and the noise's variance in its unit."""
        with _quietly():
            covariance = self._posterior(X, noisy=False).distribution.covariance_matrix
        unit = self.model.outcome_transform.stdvs.item()
        return covariance.detach().numpy(), self.model.likelihood.noise.item() * unit**2

    def _posterior(self, X: Floats, noisy: bool) -> Any:
        import torch

        with torch.no_grad():
            scaled = torch.from_numpy((X - self.low) / self.span)
            return self.model.posterior(scaled, observation_noise=noisy)


class BoTorchFits(NamedTuple):
    """The model of each training set."""

    fits: list[BoTorchFit]

    def predict(self, query: Pool) -> Floats:
        return np.array([fit.moments(query.X)[0] for fit in self.fits])

    def intervals(self, query: Pool, level: float) -> list[list[Floats]]:
        moments = (fit.moments(query.X) for fit in self.fits)
        return [normal_interval(means, deviations, level) for means, deviations in moments]


def shared_fit(pool: Pool, X: Floats, y: Floats) -> BoTorchFit:
    """Fit once for each pool and set of labels, so that the sampler and the regressor share it."""
    return pool.shared((X.tobytes(), y.tobytes()), lambda: _fit(pool, X, y))


def _fit(pool: Pool, X: Floats, y: Floats) -> BoTorchFit:
    import torch
    from botorch.exceptions import ModelFittingError
    from botorch.fit import fit_gpytorch_mll
    from botorch.models import SingleTaskGP
    from gpytorch import settings
    from gpytorch.mlls import ExactMarginalLogLikelihood

    low, high = column_ranges(pool.X)
    span = np.where(high > low, high - low, 1.0)
    with _quietly(), torch.random.fork_rng(devices=[]), settings.lazily_evaluate_kernels(False):
        torch.manual_seed(pool.seeds.integer("botorch", len(y)))  # a retry starts at random
        model = SingleTaskGP(torch.tensor((X - low) / span), torch.tensor(y[:, None]))
        try:
            fit_gpytorch_mll(ExactMarginalLogLikelihood(model.likelihood, model))
        except ModelFittingError:  # it has put the hyperparameters back
            _log.warning("BoTorch could not fit %d labels, and keeps its first settings.", len(y))
    return BoTorchFit(model.eval(), low, span)


@contextmanager
def _quietly() -> Iterator[None]:
    """Hide BoTorch's notes on retries, jitter and equal labels, which it deals with itself."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


@dataclass(eq=False, repr=False)
class BoTorchGP(Regressor):
    """BoTorch's `SingleTaskGP` with its defaults, fitted by `fit_gpytorch_mll`.

    The columns are scaled so that the pool spans 0 to 1.

    References
    ----------
    .. [1] Balandat, Karrer, Jiang, Daulton, Letham, Wilson and Bakshy, "BoTorch: a framework for
       efficient Monte-Carlo Bayesian optimization", NeurIPS 2020.
    """

    def __post_init__(self) -> None:
        require_botorch()

    def fit_many(self, pool: Pool, sets: TrainingSets) -> BoTorchFits:
        return BoTorchFits([shared_fit(pool, pool.X[rows], y) for rows, y in sets.each()])

    def fit(self, X: ArrayLike, y: ArrayLike, pool: ArrayLike | Pool | None = None) -> Self:
        """Fit the hyperparameters, and condition on the labels.

        Parameters
        ----------
        X : array-like of shape (n_labels, n_features)
            The labelled rows.
        y : array-like of shape (n_labels,)
            Their labels.
        pool : array-like of shape (n_rows, n_features), default=None
            All rows, with or without a label, which set the scaling. By default that is `X`.

        Returns
        -------
        BoTorchGP
            The fitted model.
        """
        features, labels = self._validated(X, y)
        pool = self._pool(pool, X, features)
        self.fits_ = BoTorchFits([shared_fit(pool, features, labels.astype(np.float64))])
        return self

    def predict(self, X: ArrayLike, return_std: bool = False) -> Any:
        """Estimate the target.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The rows.
        return_std : bool, default=False
            Whether to return the standard deviations too.

        Returns
        -------
        estimates : ndarray of shape (n_rows,)
            The posterior means.
        deviations : ndarray of shape (n_rows,)
            With `return_std`, the standard deviation of a new measurement, noise included.
        """
        query = self._query(X)
        estimates, deviations = cast(BoTorchFits, self.fits_).fits[0].moments(query.X)
        return (estimates, deviations) if return_std else estimates
