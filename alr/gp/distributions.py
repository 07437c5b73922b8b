"""Priors for single hyperparameters, each a function of one standard normal latent variable.

The function is `link(location + scale * latent)`, so compiled code needs only those three values.
"""

import math
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from alr.numerics.compiled import Floats, Ints, compiled


class Link(IntEnum):
    """How a latent variable becomes a value."""

    IDENTITY = 0
    EXPONENTIAL = 1
    #: floor(location + scale * u) for a uniform u. That is a Bernoulli variable if the location is
    #: its chance and the scale 1, and one of n equal choices if they are 0 and n.
    DISCRETE = 2


@dataclass(frozen=True)
class Normal:
    """A normal distribution, whose `spread` is its standard deviation."""

    mean: float
    spread: float

    def terms(self, log_width: float, redundancy: float) -> tuple[float, float, Link]:
        return self.mean, self.spread, Link.IDENTITY


@dataclass(frozen=True)
class LogNormal:
    """A positive value, whose logarithm has the standard deviation `spread`.

    The median is that for a typical pool. Its logarithm moves by `per_log_width` and
    `per_redundancy` for each unit by which those measures of the pool differ from the typical.
    """

    median: float
    spread: float
    per_log_width: float = 0.0
    per_redundancy: float = 0.0

    def terms(self, log_width: float, redundancy: float) -> tuple[float, float, Link]:
        shift = self.per_log_width * log_width + self.per_redundancy * redundancy
        return math.log(self.median) + shift, self.spread, Link.EXPONENTIAL


@dataclass(frozen=True)
class Bernoulli:
    """1 with the probability `chance`, and otherwise 0."""

    chance: float

    def terms(self, log_width: float, redundancy: float) -> tuple[float, float, Link]:
        return self.chance, 1.0, Link.DISCRETE


Distribution = Normal | LogNormal | Bernoulli


@compiled
def apply_links(
    latents: Floats, locations: Floats, scales: Floats, links: Ints, values: Floats
) -> None:
    """Fill `values` with the hyperparameters that the first latent variables stand for."""
    for i in range(len(values)):
        if links[i] == Link.DISCRETE:
            uniform = min(0.5 * math.erfc(-latents[i] / math.sqrt(2)), 1 - 1e-15)
            values[i] = np.floor(locations[i] + scales[i] * uniform)
        else:
            values[i] = locations[i] + scales[i] * latents[i]
            if links[i] == Link.EXPONENTIAL:
                values[i] = np.exp(values[i])
