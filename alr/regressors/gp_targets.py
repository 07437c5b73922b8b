"""The scales on which `gp` may model its labels."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alr.data.scaling import ROUNDING
from alr.regressors.gp_outliers import in_new_category

Floats = NDArray[np.float64]


class Targets(NamedTuple):
    """Labels as deviations t from their median, of at most 1, bent to log(1 + bend t) / bend."""

    median: float
    spread: float
    deviations: Floats
    bends: Floats

    @classmethod
    def of(cls, y: Floats, indicators: Floats) -> "Targets":
        """The straight scale, one for each direction of skew, nearly the logarithm, and that."""
        median = float(np.median(y))
        spread = float(np.abs(y - median).max())
        if spread <= ROUNDING * abs(median):
            return cls(median, 0.0, np.zeros(len(y)), np.ones(1))
        t = (y - median) / spread
        margin = 1.6 * t.std()
        # A scale is the logarithm of the distance from its pole; far away, that is a line.
        poles = [-1e9 * margin, t.min() - margin, t.max() + margin]
        if y.min() >= 0:
            poles.append(-(0.2 * y.mean() + median) / spread)
        if y.min() > 0 and _has_tiers(y, indicators):
            poles.append(-(1 + 1e-9) * median / spread)  # just below 0, which rounding may reach
        return cls(median, spread, t, -1 / np.array(poles))

    def bent(self, y: Floats) -> Floats:
        """Labels on every scale, a row for each.

        Between the pole and the nearest label seen, the logarithm goes on as its tangent.
        """
        bends = self.bends[:, None]
        reach = bends * (y - self.median) / (self.spread or 1.0)
        within = np.maximum(reach, (bends * self.deviations).min(axis=1, keepdims=True))
        return (np.log1p(within) + (reach - within) / (1 + within)) / bends

    def log_slopes(self) -> Floats:
        """The mean over the labels of each scale's log derivative."""
        return -np.log1p(self.bends[:, None] * self.deviations).mean(axis=1)

    def straightened(self, values: Floats, scales: NDArray[np.int64]) -> Floats:
        """Back in the labels' unit, from a row of values on each of `scales`.

        Past the farthest label the exponential goes on as its tangent, so that it cannot explode.
        """
        bends = self.bends[scales, None]
        top = np.log1p(np.maximum(bends * self.deviations.min(), bends * self.deviations.max()))
        powers = bends * values
        within = np.minimum(powers, top)
        t = (np.expm1(within) + np.exp(top) * (powers - within)) / bends
        return self.median + self.spread * t


def _has_tiers(y: Floats, indicators: Floats) -> bool:
    """Whether categories part positive labels into groups that lie a large factor apart.

    Only then is the logarithm itself on offer. It would magnify a smooth model's errors around a
    step in a number column.
    """
    ordered = np.sort(y)
    tiers = (y > step for step in ordered[:-1][ordered[1:] > 5 * ordered[:-1]])
    return any(
        in_new_category(indicators, ~tier)[tier].all()
        for upper in tiers
        for tier in (upper, ~upper)
    )
