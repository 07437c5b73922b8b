"""Kriging on labels of which some are only limits: a censored, or Tobit, likelihood.

Expectation propagation replaces each limit by a site, a label with noise of its own that moves the
process as the limit does. The scale is estimated along with the sites.

Groot and Lucas, "Gaussian process regression with censored data using expectation propagation",
2012.
"""

from dataclasses import replace

import numpy as np

from alr.gp.kriging import Kriging
from alr.numerics.compiled import Floats, Ints
from alr.numerics.normal import tail_moments

DAMPING = 0.7  # the share of each update that is taken, as all sites move at once
MOST_SWEEPS = 40
TOLERANCE = 0.02  # of the censored values' means, in their standard deviations
LEAST_SHRINKAGE = 1e-6  # of a variance by its limit, so that every site has a finite noise


def with_limits(kriging: Kriging, sides: Ints) -> Kriging:
    """Condition anew, where the true values lie below (side -1) or above (1) some of the labels."""
    censored = np.flatnonzero(sides)
    offsets, precisions, scale = _fit_sites(kriging, censored, sides[censored])
    labels, extra_noise = kriging.labels.copy(), np.zeros(kriging.labels.shape)
    labels[:, censored] += offsets
    extra_noise[:, censored] = 1 / precisions
    noise, degrees = kriging.noise[:, 0], len(sides) - len(censored) - 1
    anew = Kriging.condition(kriging.kernel, noise, kriging.rows, labels, extra_noise)
    return replace(anew, residual_sum=scale * degrees, censored=len(censored))


def widened_past_limits(ends: Floats, y: Floats, sides: Ints) -> Floats:
    """Widen intervals, of shape (2, ..., n_rows), where they pass the last label of a side.

    Limits hide whether the target levels off there or steepens, and the process knows only the
    shape that it has seen. The more labels are hidden, the less that shape is to be trusted.
    """
    ends = ends.copy()
    for side, (near, far) in ((1, ends), (-1, ends[::-1])):
        if (sides == side).any():
            loose = side * (y - np.median(y[sides == 0])) < 0  # as <1000 among values near 10
            hidden, edge = np.mean((sides == side) & ~loose), side * np.max(side * y)
            near -= side * min(2 * hidden, 1) * (side * (near - edge)).clip(0)
            far += side * 2 * hidden**2 * (side * (far - edge)).clip(0)
    return ends


def _fit_sites(kriging: Kriging, censored: Ints, sides: Ints) -> tuple[Floats, Floats, Floats]:
    """Return the sites' means and precisions, and the scale.

    Values are offsets d from the limits. Given the exact labels, their residual sum of squares is
    that at the limits + 2 d'gradient + d'precision d.
    """
    shares, gradient = kriging.mean_weights[:, censored], kriging.weights[:, censored]
    precision = kriging.precision(censored)
    precision -= shares[:, :, None] * (shares / kriging.mean_precision)[:, None]
    identity, exact = np.eye(len(censored)), kriging.labels.shape[1] - len(censored)
    site_precisions, site_shifts = np.zeros((2, *gradient.shape))
    last_means, step = np.inf, 1.0
    for _ in range(MOST_SWEEPS):
        covariance = np.linalg.inv(precision + site_precisions[:, None] * identity)
        means = np.einsum("kij,kj->ki", covariance, site_shifts - gradient)
        variances = np.einsum("kii->ki", covariance)
        # MacKay's update, in which a limit counts as a label by how much it determines its value.
        added = means * (gradient + site_shifts - site_precisions * means)
        scale = (kriging.residual_sum + added.sum(axis=1, keepdims=True)).clip(1e-24)
        scale /= exact - 1 + np.sum(site_precisions * variances, axis=1, keepdims=True)
        if np.all(np.abs(means - last_means) < TOLERANCE * np.sqrt(scale * variances)):
            break
        cavity_variances = 1 / (1 / variances - site_precisions)
        cavity_means = cavity_variances * (means / variances - site_shifts)
        deviations = np.sqrt(scale * cavity_variances)
        moves, shrinkage = tail_moments(-sides * cavity_means / deviations)
        shrinkage = shrinkage.clip(LEAST_SHRINKAGE, 1 - LEAST_SHRINKAGE)
        new_precisions = shrinkage / (1 - shrinkage) / cavity_variances
        new_means = cavity_means + sides * deviations * moves / shrinkage
        site_precisions += step * (new_precisions - site_precisions)
        site_shifts += step * (new_precisions * new_means - site_shifts)
        last_means, step = means, DAMPING
    return site_shifts / site_precisions, site_precisions, scale
