"""The scales on which `gp` may model its labels, and the labels that may be mistakes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alr.data.scaling import ROUNDING

Floats = NDArray[np.float64]

#: A label may be a mistake if it lies more typical deviations than this from the median.
SUSPECT = 5.0
#: One that lies farther out than this is drawn in, or its rounding error would drown the others.
FARTHEST = 1e9


class Targets(NamedTuple):
    """Labels as typical deviations t from their median, bent to log(1 + bend t) / bend."""

    median: float
    spread: float
    deviations: Floats
    bends: Floats

    @classmethod
    def of(cls, y: Floats) -> "Targets":
        """The straight scale, one for each direction of skew, and nearly the logarithm."""
        median = float(np.median(y))
        distances = np.abs(y - median)
        distances = distances[distances > ROUNDING * abs(median)]
        if not len(distances):
            return cls(median, 0.0, np.zeros(len(y)), np.ones(1))
        spread = float(np.median(distances))
        t = (y - median).clip(-FARTHEST * spread, FARTHEST * spread) / spread
        margin = 1.6 * t.std()
        # A scale is the logarithm of the distance from its pole; far away, that is a line.
        poles = [-1e9 * margin, t.min() - margin, t.max() + margin]
        if y.min() >= 0:
            poles.append(-(0.2 * y.mean() + median) / spread)
        return cls(median, spread, t, -1 / np.array(poles))

    @property
    def doubts(self) -> Floats:
        """The variance, relative to the process's, that each label gains if it is a mistake."""
        return np.where(np.abs(self.deviations) > SUSPECT, self.deviations**2, 0.0)

    def bent(self, y: Floats) -> Floats:
        """Labels on every scale, a row for each. They are held to the range of those seen."""
        t = (y - self.median) / (self.spread or 1.0)
        bends = self.bends[:, None]
        return np.log1p(bends * t.clip(self.deviations.min(), self.deviations.max())) / bends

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
