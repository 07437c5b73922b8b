"""Input transforms, which `ivr` and `gp` learn from a pool's columns without any label."""

from statistics import NormalDist
from typing import NamedTuple, Self

import numpy as np

from alr.data.pool import Pool
from alr.data.scaling import Scaling
from alr.numerics.compiled import Flags, Floats

#: The step between an indicator's values, in standard deviations of other columns.
#: Standardising would make a rare category look far more important than a common one.
INDICATOR_STEP = 1.4
#: Between 0, where the target follows the pool's main axes, and 1/2, where all axes are alike.
WHITENING_POWER = 1 / 3
#: The share of the rank in a ranked column. The rest is its value, clipped.
RANK_SHARE = 0.8
#: How far past a column's short tail the pole of its logarithm may lie, in standard deviations.
POLES = 2.0 ** np.arange(2, -5, -1)

_BLOCK_CELLS = 20_000  # of the columns that are tried with all poles at once
_SCORES = np.linspace(-3.5, 3.5, 57)
_SHARES = np.array([NormalDist().cdf(score) for score in _SCORES])


class Whitening(NamedTuple):
    """Stretches the minor principal axes, and turns back so that columns keep their meaning."""

    axes: Floats
    stretched: Floats

    @classmethod
    def of(cls, Z: Floats, power: float) -> "Whitening":
        """Learn from centred columns, which come out with a mean square of 1."""
        wide = Z.shape[1] > len(Z)
        variances, axes = np.linalg.eigh((Z @ Z.T if wide else Z.T @ Z) / len(Z))
        variances, axes = variances[variances > 1e-6], axes[:, variances > 1e-6]
        if wide:
            axes = Z.T @ (axes / np.sqrt(variances * len(Z)))
        factors = (variances + 0.02) ** -power  # the floor keeps mere noise from being stretched
        factors /= np.sqrt(variances @ factors**2 / Z.shape[1]) or 1.0
        return cls(axes, (axes * factors).T)

    def apply(self, Z: Floats) -> Floats:
        """Whiten some rows."""
        return Z @ self.axes @ self.stretched


class Standardised:
    """The columns that vary, standardised. They have a mean square of 1 on the pool `X`.

    >>> X = np.array([[1.0], [2.0], [3.0], [1000.0]])
    >>> Standardised(X, np.array([False])).apply(X).round(1).ravel()
    array([-0.6, -0.6, -0.6,  1.7])
    """

    def __init__(self, X: Floats, indicators: Flags) -> None:
        scaling = Scaling.of(X)
        self._columns = np.flatnonzero(scaling.factor) if scaling.factor.any() else np.zeros(1, int)
        self._scaling = Scaling(*(part[self._columns] for part in scaling))
        Z = self._standardised(X)
        self.indicators = indicators[self._columns] & (self._scaling.factor > 0)
        self._learn(Z)
        self._reshape(Z)
        self._placement = mean, factor = Scaling.of(Z)
        np.divide(INDICATOR_STEP, np.ptp(Z, axis=0), out=factor, where=self.indicators)
        factor /= np.sqrt(np.mean(((Z - mean) * factor) ** 2)) or 1.0
        self.whitening = Whitening.of((Z - mean) * factor, WHITENING_POWER)

    @classmethod
    def of(cls, pool: Pool) -> Self:
        """Return the pool's transform, which is computed once."""
        return pool.shared(cls.__name__, lambda: cls(sample_rows(pool), pool.indicators))

    def apply(self, X: Floats) -> Floats:
        """Transform some rows."""
        Z = self._standardised(X)
        self._reshape(Z)
        return self._placement.apply(Z, in_place=True)

    def _standardised(self, X: Floats) -> Floats:
        return self._scaling.apply(X.take(self._columns, axis=1), in_place=True)

    def _learn(self, Z: Floats) -> None:
        """Fit `_reshape` to the pool's standardised columns."""

    def _reshape(self, Z: Floats) -> None:
        """Change the shape of the standardised columns in place."""


class Ranked(Standardised):
    """Mostly the normal scores of the ranks, which tames skew and outliers.

    >>> X = np.array([[1.0], [2.0], [3.0], [1000.0]])
    >>> Ranked(X, np.array([False])).apply(X).round(1).ravel()
    array([-1.3, -0.4,  0.2,  1.5])
    """

    def _learn(self, Z: Floats) -> None:
        self._rankings = [_normal_scores(column) for column in np.sort(np.ascontiguousarray(Z.T))]

    def _reshape(self, Z: Floats) -> None:
        for column, (knots, scores) in zip(Z.T, self._rankings, strict=True):
            column[:] = np.interp(column, knots, scores)


class Unskewed(Standardised):
    """A skewed column becomes its shifted logarithm, in which a power law is a line.

    >>> X = 2.0 ** np.arange(5)[:, None]
    >>> Unskewed(X, np.array([False])).apply(X).round(1).ravel()
    array([-1.5, -0.7,  0. ,  0.7,  1.4])
    """

    def _learn(self, Z: Floats) -> None:
        numbers = np.flatnonzero(~self.indicators & (self._scaling.factor > 0))
        blocks = np.array_split(numbers, 1 + len(numbers) * len(Z) // _BLOCK_CELLS)
        found = np.hstack([_best_logarithms(np.ascontiguousarray(Z.T[some])) for some in blocks])
        skewed = ~np.isnan(found[-1])
        self._skewed, self._logarithms = numbers[skewed], found[:, skewed]

    def _reshape(self, Z: Floats) -> None:
        signs, ends, poles = self._logarithms
        reach = signs * (Z[:, self._skewed] - ends) / poles
        beyond = reach.clip(max=0)  # past the end, the logarithm goes on as a line
        Z[:, self._skewed] = signs * (np.log1p(reach.clip(min=0)) + beyond)


def _best_logarithms(columns: Floats) -> Floats:
    """Return each line's side of the long tail, other end, and best pole, or NaN if none helps."""
    skews = _skewness(columns)
    signs = np.where(skews > 0, 1.0, -1.0)
    ends = np.where(skews > 0, columns.min(axis=1), columns.max(axis=1))
    reach = signs[:, None] * (columns - ends[:, None])
    remaining = np.abs(_skewness(np.log(reach + POLES[:, None, None])))
    helps = remaining.min(axis=0) < np.abs(skews)
    return np.array([signs, ends, np.where(helps, POLES[remaining.argmin(axis=0)], np.nan)])


def sample_rows(pool: Pool) -> Floats:
    """Return enough of a pool to learn its shape from, which is all of a small one."""
    size = int(np.clip(4_000_000 // pool.X.shape[1], 1_000, 20_000))
    return pool.X if len(pool) <= size else pool.shared("sample", lambda: _sample(pool, size))


def _sample(pool: Pool, size: int) -> Floats:
    """Draw rows, and add one for each column that varies only elsewhere, such as a rare category.

    A column that is constant in the sample would be ignored, whatever the labels say of it.
    """
    sample = pool.X[pool.seeds.stream("prior").choice(len(pool), size, replace=False)]
    unseen, added = np.flatnonzero(np.ptp(sample, axis=0) == 0), []
    for start in range(0, len(pool), size):
        differs = pool.X[start : start + size, unseen] != sample[0, unseen]
        found = differs.any(axis=0)
        added += np.unique(start + differs.argmax(axis=0)[found]).tolist()
        unseen = unseen[~found]
    return np.vstack([sample, pool.X[added[:size]]])


def _normal_scores(ordered: Floats) -> tuple[Floats, Floats]:
    """Return quantiles of a sorted column, and the normal score of each one's mid-rank."""
    knots = np.unique(ordered[np.r_[0, (_SHARES * len(ordered)).astype(int), -1]])
    ranks = ordered.searchsorted(knots, "left") + ordered.searchsorted(knots, "right")
    scores = np.interp(ranks / (2 * len(ordered)), _SHARES, _SCORES)
    scores /= np.interp(ordered, knots, scores).std() or 1.0
    return knots, RANK_SHARE * scores + (1 - RANK_SHARE) * knots.clip(-4, 4)


def _skewness(values: Floats) -> Floats:
    """Work along the last axis. SciPy has this, but takes long to import."""
    offsets = values - values.mean(axis=-1, keepdims=True)
    squares = offsets**2
    return np.mean(squares * offsets, axis=-1) / np.mean(squares, axis=-1) ** 1.5
