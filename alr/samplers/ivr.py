"""Integrated variance reduction."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from alr.data.pool import Labels, Pool
from alr.data.seeds import Seeds
from alr.data.validation import check_features, check_labels
from alr.errors import InputError
from alr.numerics.compiled import Floats, Ints
from alr.regressors.views import Ranked, View
from alr.samplers.base import Sampler
from alr.samplers.shortlist import Process

#: Variances, beside 1 for the linear part.
LEVEL, SMOOTH, ADDITIVE, NOISE = 1.0, 0.3, 0.4, 0.08
#: The additive part's length, and the centres of its bumps, in standard deviations.
LENGTH = 1.5
CENTRES = LENGTH * np.arange(-6, 7)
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
    >>> uncertainty_removed(X, [1, 4]).round(1)
    array([0.5, 0.9])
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
    """Linear in the whitened columns, smooth in the ranked ones, and curved in each alone."""
    plain_view, ranked_view = View.of(pool), Ranked.of(pool)

    def features(rows: Ints) -> tuple[Floats, Floats, Floats]:
        X = pool.X[rows]
        # Only a row far outside the view's sample is clipped; its square would drown all others.
        plain = plain_view.apply(X).clip(-1e3, 1e3)
        root = np.sqrt(plain.shape[1])
        return plain, plain_view.whitening.apply(plain) / root, ranked_view.apply(X) / root

    def covariance(these: Ints, those: Ints) -> Floats:
        (plain, linear, A), (other_plain, other_linear, B) = features(these), features(those)
        K = -2 * A @ B.T
        K += 1 + np.sum(A**2, axis=1, keepdims=True)
        K += np.sum(B**2, axis=1)
        np.divide(SMOOTH * _wildness(plain)[:, None], K, out=K)
        K *= _wildness(other_plain)
        K += linear @ other_linear.T
        for start in range(0, plain.shape[1], 64):  # in blocks, to spare memory on wide tables
            some = np.s_[:, start : start + 64]
            K += ADDITIVE / plain.shape[1] * _bumps(plain[some]) @ _bumps(other_plain[some]).T
        K += LEVEL
        return K

    return Process("ivr", covariance, NOISE, hedged=True)


def _wildness(Z: Floats) -> Floats:
    """Far from the centre, targets stray farther from a plane. This is 1 for a typical row."""
    return ((1 + np.mean(Z**2, axis=1)) / 2) ** 0.3


def _bumps(Z: Floats) -> Floats:
    """Features whose product is about the sum over columns of exp(-(z - z')^2 / (2 LENGTH^2))."""
    offsets = (Z.clip(CENTRES[0], CENTRES[-1])[:, :, None] - CENTRES) / LENGTH
    return (2 / np.pi) ** 0.25 * np.exp(-(offsets**2)).reshape(len(Z), Z.shape[1] * len(CENTRES))
