"""Integrated variance reduction."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from alr.data.pool import Labels, Pool
from alr.data.seeds import Seeds
from alr.data.validation import check_features, check_labels
from alr.errors import InputError
from alr.numerics.compiled import Floats, Ints
from alr.regressors.views import Ranked, View
from alr.samplers.base import Sampler
from alr.samplers.shortlist import Process, summary_of

#: Variances, beside 1 for the linear part.
LEVEL, SMOOTH, ADDITIVE, NOISE = 1.0, 0.3, 0.4, 0.08
GROWTH = 0.3  # the power of a row's squared distance from the centre, in the smooth amplitude
#: The additive part's length, and the centres of its bumps, in standard deviations.
LENGTH = 1.5
CENTRES = LENGTH * np.arange(-6, 7)
MOST_ADDITIVE = 128  # that part is a mean over columns, so some of them can stand for all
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
        return assumed_process(pool).choose(pool, n, labels)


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
    return assumed_process(pool).removed(pool, labelled, chosen.astype(np.int64))


class _Features(NamedTuple):
    """Of some rows, scaled so that the covariance needs no further factors."""

    linear: Floats  # and additive, as both parts are products
    ranked: Floats
    amplitudes: Floats  # of the smooth part

    @classmethod
    def of(cls, pool: Pool, rows: Ints) -> "_Features":
        # Only a row far outside the view's sample is clipped; its square would drown all others.
        plain = View.of(pool).apply(pool.X[rows]).clip(-1e3, 1e3)
        root, some = np.sqrt(plain.shape[1]), plain[:, :: -(-plain.shape[1] // MOST_ADDITIVE)]
        whitened = View.of(pool).whitening.apply(plain) / root
        linear = np.hstack([whitened, np.sqrt(ADDITIVE / some.shape[1]) * _bumps(some)])
        # Far from the centre, targets stray farther from a plane.
        amplitudes = np.sqrt(SMOOTH) * ((1 + np.mean(plain**2, axis=1)) / 2) ** GROWTH
        return cls(linear, Ranked.of(pool).apply(pool.X[rows]) / root, amplitudes)


def assumed_process(pool: Pool) -> Process:
    """Linear in the whitened columns, smooth in the ranked ones, and curved in each alone."""
    shortlist = summary_of(pool).sample

    def features(rows: Ints) -> _Features:
        if not np.isin(rows, shortlist).all():
            return _Features.of(pool, rows)
        kept = pool.shared("ivr's features", lambda: _Features.of(pool, shortlist))
        return _Features(*(part[shortlist.searchsorted(rows)] for part in kept))

    def covariance(these: Ints, those: Ints) -> Floats:
        A, B = features(these), features(those)
        K = -2 * A.ranked @ B.ranked.T
        K += 1 + np.sum(A.ranked**2, axis=1, keepdims=True)
        K += np.sum(B.ranked**2, axis=1)
        np.divide(A.amplitudes[:, None], K, out=K)
        K *= B.amplitudes
        K += A.linear @ B.linear.T
        K += LEVEL
        return K

    return Process("ivr", covariance, NOISE, hedged=True)


def _bumps(Z: Floats) -> Floats:
    """Features whose product is about the sum over columns of exp(-(z - z')^2 / (2 LENGTH^2))."""
    offsets = (Z.clip(CENTRES[0], CENTRES[-1])[:, :, None] - CENTRES) / LENGTH
    return (2 / np.pi) ** 0.25 * np.exp(-(offsets**2)).reshape(len(Z), Z.shape[1] * len(CENTRES))
