"""Monotone warps of the labels, on whose scale a Gaussian process may suit them better.

Snelson, Rasmussen and Ghahramani, "Warped Gaussian processes", 2003.
"""

from dataclasses import dataclass

import numpy as np

from alr.data.scaling import ROUNDING
from alr.gp.batches import Batch
from alr.gp.outliers import in_new_category
from alr.numerics.compiled import Floats

TIER_FACTOR = 5.0  # between neighbouring labels, that parts them into tiers


@dataclass
class Warp(Batch):
    """log(1 + c t) / c, for a curvature c and the labels' deviation t from their median.

    It is the logarithm of the distance from a pole at t = -1 / c. Far away, that is a line.
    """

    curvature: Floats  # of shape (n_draws, 1)
    median: float
    spread: float  # the unit of t, or 0 if all labels are equal
    extremes: tuple[float, float]  # of t

    def __call__(self, y: Floats) -> Floats:
        """Warp labels. From the lowest point seen towards the pole, the tangent takes over."""
        offsets = self._offsets(y)
        within = np.maximum(offsets, np.min(self.curvature * self.extremes, axis=1, keepdims=True))
        return (np.log1p(within) + (offsets - within) / (1 + within)) / self.curvature

    def log_jacobian(self, y: Floats) -> Floats:
        """Return each warp's mean log derivative at the labels, but for a term that all share."""
        return -np.log1p(self._offsets(y)).mean(axis=1)

    def inverse(self, values: Floats) -> Floats:
        """Return to the labels' unit. Past the farthest label, the tangent takes over."""
        within = self._exponents(values)
        t = np.expm1(within) + np.exp(within) * (self.curvature * values - within)
        return self.median + self.spread * t / self.curvature

    def inverse_slope(self, values: Floats) -> Floats:
        """Return the derivative of `inverse`."""
        return self.spread * np.exp(self._exponents(values))

    def expectation(self, means: Floats, noise: Floats) -> Floats:
        """Return the mean of a label whose warped value has this mean and variance.

        That is the log-normal's mean, with a cap on how far the noise can lift it.
        """
        lift = np.minimum(self.curvature**2 * noise, 1.0) / (2 * self.curvature)
        return self.inverse(means + lift)

    def _offsets(self, y: Floats) -> Floats:
        return self.curvature * (y - self.median) / (self.spread or 1.0)

    def _exponents(self, values: Floats) -> Floats:
        top = np.log1p(np.max(self.curvature * self.extremes, axis=1, keepdims=True))
        return np.minimum(self.curvature * values, top)


def candidate_warps(y: Floats, indicators: Floats) -> tuple[list[str], Warp]:
    """Return the names of the warps that suit these labels, and the warps as one batch."""
    median = float(np.median(y))
    spread = float(np.abs(y - median).max())
    if spread <= ROUNDING * abs(median):
        return ["identity"], Warp(np.ones((1, 1)), median, 0.0, (0.0, 0.0))
    t = (y - median) / spread
    margin = 1.6 * t.std()  # from the labels to a pole, which undoes a skew to the right or left
    poles = {"identity": -1e9 * margin, "right": t.min() - margin, "left": t.max() + margin}
    if y.min() >= 0:  # log(y + a fifth of the mean), which zeros cannot break
        poles["shifted_log"] = -(0.2 * y.mean() + median) / spread
    if y.min() > 0 and _has_tiers(y, indicators):
        poles["log"] = -(1 + 1e-9) * median / spread  # just below 0, which rounding may reach
    curvatures = -1 / np.array([*poles.values()])[:, None]
    return list(poles), Warp(curvatures, median, spread, (t.min(), t.max()))


def _has_tiers(y: Floats, indicators: Floats) -> bool:
    """Tell whether categories part positive labels into groups that lie a large factor apart.

    Only then is the logarithm itself on offer. It would magnify a smooth model's errors around a
    step in a number column.
    """
    ordered = np.sort(y)
    tiers = (y > step for step in ordered[:-1][ordered[1:] > TIER_FACTOR * ordered[:-1]])
    return any(
        in_new_category(indicators, ~tier)[tier].all()
        for upper in tiers
        for tier in (upper, ~upper)
    )
