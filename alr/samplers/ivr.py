"""Integrated variance reduction."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from alr.data.pool import Labels, Pool
from alr.data.seeds import Seeds
from alr.data.validation import check_features, check_labels
from alr.errors import InputError
from alr.numerics.compiled import Floats, Ints
from alr.regressors.prior import Prior
from alr.samplers.base import Sampler
from alr.samplers.shortlist import Process

#: Variances, beside 1 for the linear part.
LEVEL, SMOOTH, NOISE = 1.0, 0.3, 0.08
MOST_ROWS_IN_OUTLOOK = 5_000


@dataclass(kw_only=True)
class IVR(Sampler):
    """The rows whose labels leave a Gaussian process least uncertain about the whole pool.

    The most useful row comes first. docs/modern.md states the method.

    >>> X = [[0.0], [0.1], [0.2], [5.0], [5.1], [5.2]]
    >>> sorted(IVR().select(X, 2).tolist())
    [1, 4]
    """

    def choose(self, pool: Pool, n: int, labels: Labels) -> Ints:
        return _process(pool).choose(pool, n, labels)


def uncertainty_removed(X: ArrayLike, rows: ArrayLike, y: ArrayLike | None = None) -> Floats:
    """The share of the uncertainty about `X` that the first 1, 2, ... of `rows` should remove.

    It is a share of what is left after the rows that have a label in `y`.

    >>> X = [[0.0], [0.1], [0.2], [5.0], [5.1], [5.2]]
    >>> uncertainty_removed(X, [1, 4, 0]).round(1)
    array([0.5, 0.9, 0.9])
    """
    pool, chosen = Pool(check_features(X), Seeds.of(0)), np.asarray(rows)
    labelled = Labels.of(check_labels(y, len(pool))).rows
    if chosen.size == 0:
        return np.empty(0)
    positions = chosen.ndim == 1 and chosen.dtype.kind in "iu"
    if not positions or chosen.min() < 0 or chosen.max() >= len(pool):
        raise InputError(f"rows must list positions in X, from 0 to {len(pool) - 1}.")
    if len(chosen) > MOST_ROWS_IN_OUTLOOK:
        raise InputError(f"rows may list {MOST_ROWS_IN_OUTLOOK:,} rows, not {len(chosen):,}.")
    return _process(pool).removed(pool, labelled, chosen.astype(np.int64))


def _process(pool: Pool) -> Process:
    """Linear in the whitened columns, and smooth in the ranked ones."""
    prior = Prior.of(pool)

    def features(rows: Ints) -> tuple[Floats, Floats]:
        X = pool.X[rows]
        linear, ranked = prior.whiten(prior.view(X, False), False), prior.view(X, True)
        # Only a row far outside a sampled prior is clipped; its square would drown all others.
        return linear.clip(-1e3, 1e3) / np.sqrt(linear.shape[1]), ranked / np.sqrt(ranked.shape[1])

    def covariance(these: Ints, those: Ints) -> Floats:
        (linear, A), (other, B) = features(these), features(those)
        K = -2 * A @ B.T
        K += 1 + np.sum(A**2, axis=1, keepdims=True)
        K += np.sum(B**2, axis=1)
        np.divide(SMOOTH, K, out=K)
        K += linear @ other.T
        K += LEVEL
        return K

    return Process("ivr", covariance, NOISE)
