"""Intervals for a new measurement under a mixture of warped processes."""

import numpy as np
from scipy.special import ndtri, stdtrit

from alr.data.censoring import Range
from alr.gp.kernels import Rows
from alr.gp.mixture import MixtureComponent, nominal_spread
from alr.numerics.compiled import Floats, Ints


def margins_within_draws(
    part: MixtureComponent, rows: Rows, means: Floats, levels: Floats, most_degrees: int
) -> Floats:
    """Return how far the draws' own intervals reach below and above their estimates, on average.

    The result has the shape (2, n_levels, n_rows), as have all pairs of ends here.
    """
    degrees = min(part.kriging.degrees_of_freedom, most_degrees)
    reach = np.multiply.outer(stdtrit(degrees, 0.5 + levels / 2), part.deviations(rows))
    ends = part.warp.inverse(means + np.array([-reach, reach]))
    return np.abs(ends - part.unclipped(means)).mean(axis=-2)


def mixture_ends(estimates: Floats, margins: Floats, levels: Floats, widening: float) -> Floats:
    """Join those margins with the spread of the draws' `estimates`, around the mean of these."""
    between = np.outer(ndtri(0.5 + levels / 2), estimates.std(axis=0))
    below, above = widening * np.hypot(margins, between)
    return estimates.mean(axis=0) + np.array([-below, above])


def inside(target_range: Range, low: Floats, high: Floats, y: Floats, sides: Ints) -> Floats:
    """Clip intervals to the range. None shrinks to an end, unless some label lies there."""
    (least, most), widths = target_range, high - low
    if np.isfinite(least) and -1 not in sides:
        high = np.maximum(high, np.minimum(least + widths, y.min()))
    if np.isfinite(most) and 1 not in sides:
        low = np.minimum(low, np.maximum(most - widths, y.max()))
    return np.clip([low, high], least, most)


def nominal_ends(value: float, target_range: Range) -> Floats:
    """Return the ends where all labels have one value: the range's, or a nominal spread away."""
    nominal = value + nominal_spread(value) * np.array([-1, 1])
    return np.where(np.isinf(target_range), nominal, target_range)
