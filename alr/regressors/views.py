"""The forms in which `ivr` and `gp` look at a pool's columns."""

from statistics import NormalDist
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from alr.data.pool import Pool
from alr.data.scaling import Scaling

Floats = NDArray[np.float64]

#: The step between a two-valued column's values, in standard deviations of other columns.
#: Standardising would make a rare category look far more important than a common one.
INDICATOR_STEP = 1.4
#: Between 0, where the target follows the pool's main axes, and 1/2, where all axes are alike.
WHITENING_POWER = 1 / 3
#: The share of the rank in a ranked column. The rest is its value, clipped.
RANK_SHARE = 0.8
#: How far past a column's short tail the pole of its logarithm may lie, in standard deviations.
POLES = 2.0 ** np.arange(2, -5, -1)

_SCORES = np.linspace(-3.5, 3.5, 57)
_SHARES = np.array([NormalDist().cdf(score) for score in _SCORES])


class Whitening(NamedTuple):
    """Stretches the minor principal axes, and turns back so that columns keep their meaning."""

    axes: Floats
    stretched: Floats

    @classmethod
    def of(cls, Z: Floats, power: float) -> "Whitening":
        """From centred columns. They come out with a mean square of 1."""
        wide = Z.shape[1] > len(Z)
        variances, axes = np.linalg.eigh((Z @ Z.T if wide else Z.T @ Z) / len(Z))
        variances, axes = variances[variances > 1e-6], axes[:, variances > 1e-6]
        if wide:
            axes = Z.T @ (axes / np.sqrt(variances * len(Z)))
        factors = (variances + 0.02) ** -power  # the floor keeps mere noise from being stretched
        factors /= np.sqrt(variances @ factors**2 / Z.shape[1]) or 1.0
        return cls(axes, (axes * factors).T)

    def apply(self, Z: Floats) -> Floats:
        """The whitened rows."""
        return Z @ self.axes @ self.stretched


class View:
    """The columns that vary, standardised. They have a mean square of 1 on the pool `X`.

    >>> X = np.array([[1.0], [2.0], [3.0], [1000.0]])
    >>> View(X).apply(X).round(1).ravel()
    array([-0.6, -0.6, -0.6,  1.7])
    """

    def __init__(self, X: Floats) -> None:
        scaling = Scaling.of(X)
        self._columns = np.flatnonzero(scaling.factor) if scaling.factor.any() else np.zeros(1, int)
        self._scaling = Scaling(*(part[self._columns] for part in scaling))
        Z = self._standardised(X)
        ordered = np.sort(np.ascontiguousarray(Z.T))
        self.indicators = np.array([_is_indicator(column) for column in ordered])
        self._learn(ordered)
        self._reshape(Z)
        self._placement = mean, factor = Scaling.of(Z)
        np.divide(INDICATOR_STEP, np.ptp(Z, axis=0), out=factor, where=self.indicators)
        factor /= np.sqrt(np.mean(((Z - mean) * factor) ** 2)) or 1.0
        self.whitening = Whitening.of((Z - mean) * factor, WHITENING_POWER)

    @classmethod
    def of(cls, pool: Pool) -> Self:
        """The pool's view, computed once."""
        return pool.shared(cls.__name__, lambda: cls(sample_rows(pool)))

    def apply(self, X: Floats) -> Floats:
        """The rows as this view has them."""
        Z = self._standardised(X)
        self._reshape(Z)
        return self._placement.apply(Z, in_place=True)

    def _standardised(self, X: Floats) -> Floats:
        return self._scaling.apply(X.take(self._columns, axis=1), in_place=True)

    def _learn(self, ordered: Floats) -> None:
        """From a row for each standardised column, sorted."""

    def _reshape(self, Z: Floats) -> None:
        """Bend the standardised columns in place."""


class Ranked(View):
    """Mostly the normal scores of the ranks, which tames skew and outliers.

    >>> X = np.array([[1.0], [2.0], [3.0], [1000.0]])
    >>> Ranked(X).apply(X).round(1).ravel()
    array([-1.3, -0.4,  0.2,  1.5])
    """

    def _learn(self, ordered: Floats) -> None:
        self._rankings = [_ranking(column) for column in ordered]

    def _reshape(self, Z: Floats) -> None:
        for column, (knots, scores) in zip(Z.T, self._rankings, strict=True):
            column[:] = np.interp(column, knots, scores)


class Unskewed(View):
    """A skewed column becomes its shifted logarithm, in which a power law is a line.

    >>> X = 2.0 ** np.arange(5)[:, None]
    >>> Unskewed(X).apply(X).round(1).ravel()
    array([-1.5, -0.7,  0. ,  0.7,  1.4])
    """

    def _learn(self, ordered: Floats) -> None:
        self._bends = {}
        for j in np.flatnonzero(~self.indicators & (ordered[:, 0] < ordered[:, -1])):
            skew = _skews(ordered[j])
            sign, end = (1.0, ordered[j, 0]) if skew > 0 else (-1.0, ordered[j, -1])
            left = np.abs(_skews(np.log(sign * (ordered[j] - end) + POLES[:, None])))
            if left.min() < abs(skew):
                self._bends[j] = sign, end, POLES[left.argmin()]

    def _reshape(self, Z: Floats) -> None:
        for j, (sign, end, pole) in self._bends.items():
            reach = sign * (Z[:, j] - end) / pole
            beyond = reach.clip(max=0)  # past the end, the logarithm goes on as a line
            Z[:, j] = sign * (np.log1p(reach.clip(min=0)) + beyond)


def sample_rows(pool: Pool) -> Floats:
    """Enough of a pool to learn its shape from, which is all of a small one.

    A column that is constant in the sample would be ignored, whatever the labels say of it. So a
    row is added for each that varies elsewhere, such as a rare category.
    """
    size = int(np.clip(4_000_000 // pool.X.shape[1], 1_000, 20_000))
    if len(pool) <= size:
        return pool.X
    sample = pool.X[pool.seeds.stream("prior").choice(len(pool), size, replace=False)]
    unseen, added = np.flatnonzero(np.ptp(sample, axis=0) == 0), []
    for start in range(0, len(pool), size):
        differs = pool.X[start : start + size, unseen] != sample[0, unseen]
        found = differs.any(axis=0)
        added += np.unique(start + differs.argmax(axis=0)[found]).tolist()
        unseen = unseen[~found]
    return np.vstack([sample, pool.X[added[:size]]])


def _ranking(ordered: Floats) -> tuple[Floats, Floats]:
    """Quantiles of a column, and the normal score of each one's mid-rank."""
    knots = np.unique(ordered[np.r_[0, (_SHARES * len(ordered)).astype(int), -1]])
    ranks = ordered.searchsorted(knots, "left") + ordered.searchsorted(knots, "right")
    scores = np.interp(ranks / (2 * len(ordered)), _SHARES, _SCORES)
    scores /= np.interp(ordered, knots, scores).std() or 1.0
    return knots, RANK_SHARE * scores + (1 - RANK_SHARE) * knots.clip(-4, 4)


def _skews(values: Floats) -> Floats:
    """Along the last axis."""
    offsets = values - values.mean(axis=-1, keepdims=True)
    squares = offsets**2
    return np.mean(squares * offsets, axis=-1) / np.mean(squares, axis=-1) ** 1.5


def _is_indicator(ordered: Floats) -> bool:
    """Whether a column has two values, apart from a few empty cells that were filled."""
    between = ordered[(ordered > ordered[0]) & (ordered < ordered[-1])]
    filled = 5 * len(between) < len(ordered) and (between == between[:1]).all()
    return bool(ordered[0] < ordered[-1] and filled)
