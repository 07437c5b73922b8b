"""Integrated variance reduction."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from alr.data.pool import Labels, Pool
from alr.data.validation import check_features, check_labels
from alr.regressors.prior import Prior
from alr.samplers.base import Sampler
from alr.samplers.exchange import Design

Floats = NDArray[np.float64]
NOISE = 0.1


def _kernel(prior: Prior, A: Floats, B: Floats) -> Floats:
    return np.tensordot([0.6, 0.2, 0.3], prior.kernels(A, B), 1) + 1


@dataclass(kw_only=True)
class IVR(Sampler):
    """Choose the rows whose labels leave a Gaussian process least uncertain about the pool."""

    def choose(self, pool: Pool, n: int, labels: Labels) -> NDArray[np.int64]:
        free = np.delete(np.arange(len(pool)), labels.rows)
        random = pool.seeds.stream("ivr", n)
        rows = np.sort(random.permutation(free)[: max(1000, 2 * n)])
        prior, X, known = Prior.of(pool.X[rows]), pool.X[rows], pool.X[labels.rows]
        across = _kernel(prior, known, X)
        within = _kernel(prior, known, known) + NOISE * np.eye(len(known))
        K = _kernel(prior, X, X) - across.T @ np.linalg.solve(within, across)
        return rows[Design(K, K @ K.T / len(K), NOISE).best(n, random)]


def uncertainty_removed(X: ArrayLike, rows: ArrayLike, y: ArrayLike | None = None) -> Floats:
    """The cumulative share of the pool's uncertainty that labelling `rows` in turn removes."""
    features = check_features(X)
    labelled = Labels.of(check_labels(y, len(features))).rows
    sample = features[np.random.default_rng(0).permutation(len(features))[:1000]]
    prior, known = Prior.of(sample), features[np.concatenate([labelled, np.asarray(rows, int)])]
    factor = np.linalg.cholesky(_kernel(prior, known, known) + NOISE * np.eye(len(known)))
    removed = (np.linalg.solve(factor, _kernel(prior, known, sample)) ** 2).mean(axis=1)
    left = _kernel(prior, sample, sample).diagonal().mean() - removed[: len(labelled)].sum()
    return np.cumsum(removed[len(labelled) :]) / left
