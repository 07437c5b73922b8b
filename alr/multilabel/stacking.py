"""What leave-one-out estimates decide: a blend's weights, and how scores become probabilities.

A deviation is an estimate of a label less that label's frequency.
"""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize, nnls
from scipy.special import expit, logit, softmax

from alr.numerics.arrays import Floats, Ints

#: The pull towards equal weights, in squared errors of a label. It matters with few labelled rows.
EQUAL_WEIGHTS_PULL = 10
#: The Gaussian prior of the calibration's coefficients, in the order of `_terms`. Leaving a row
#: out lowers the frequency of just its own labels, so with few rows that slope must be held at 1.
PRIOR_MEANS, PRIOR_PRECISIONS = np.array([0, 1, 0.5, 2]), np.array([1, 100, 10, 1])
_FREQUENCY_ALONE = np.array([0, 1, 0, 0])  # the coefficients that ignore the deviations
#: What a label may multiply the shared curve's effect by, and the prior's scale for the logarithm.
FACTORS, FACTOR_SPREAD = np.geomspace(1 / 32, 4, 36), 0.12
_MOST_NEGATIVES = 100_000  # cells without a label that the calibration samples


def blend_weights(candidates: Sequence[Floats], targets: Floats) -> Floats:
    """Return weights from non-negative least squares, scaled to add up to 1.

    >>> targets = np.tile([1.0, -1.0], 5000)
    >>> blend_weights([targets, -targets], targets).round(2).tolist()
    [1.0, 0.0]
    """
    count = len(candidates)
    gram = np.array([[np.vdot(one, other) for one in candidates] for other in candidates])
    moments = np.array([np.vdot(one, targets) for one in candidates]) + EQUAL_WEIGHTS_PULL / count
    root = np.linalg.cholesky(gram + EQUAL_WEIGHTS_PULL * np.eye(count))
    weights = nnls(root.T, np.linalg.solve(root, moments))[0]
    return weights / weights.sum() if weights.any() else np.full(count, 1 / count)


class LabelSmoother:
    """Multiplies deviations by the labels' correlations, so that rare labels borrow from others."""

    def __init__(self, Y: Floats) -> None:
        self._spreads = np.sqrt(Y.var(axis=0) + 1 / len(Y))
        self._standardised = (Y - Y.mean(axis=0)) / self._spreads

    def __call__(self, deviations: Floats, groups: Ints | None = None) -> Floats:
        """With `groups`, the rows are those of `Y`, and each is smoothed without its group."""
        likeness = deviations / self._spreads @ self._standardised.T
        used = np.ones(likeness.shape, bool) if groups is None else groups[:, None] != groups
        weights = likeness * used / used.sum(axis=1, keepdims=True).clip(1)
        return weights @ self._standardised * self._spreads


def fit_calibration(
    frequencies: Floats, deviations: Floats, Y: Floats, random: np.random.Generator
) -> Floats:
    """Fit one logistic curve for all labels, which never falls as a deviation rises."""
    rate = min(_MOST_NEGATIVES / Y.size, 1)
    cells = (Y == 1) | (random.random(Y.shape) < rate)
    truth, terms = Y[cells], np.array(_terms(frequencies[cells], deviations[cells]))
    weights = np.where(truth == 1, 1, 1 / rate)

    def loss_and_gradient(coefficients: Floats) -> tuple[float, Floats]:
        logits, distance = coefficients @ terms, coefficients - PRIOR_MEANS
        loss = weights @ (np.logaddexp(0, logits) - truth * logits)
        gradient = terms @ (weights * (expit(logits) - truth))
        return loss + PRIOR_PRECISIONS @ distance**2 / 2, gradient + PRIOR_PRECISIONS * distance

    bounds = [(None, None), (0, None), (0, None), (0, None)]
    return minimize(loss_and_gradient, PRIOR_MEANS, jac=True, bounds=bounds, tol=1e-12).x


def label_curves(frequencies: Floats, deviations: Floats, Y: Floats, shared: Floats) -> Floats:
    """Return a column of coefficients for each label, from those that `fit_calibration` shares.

    Labels differ in how well they can be learnt. So each takes the shared curve's change of the
    frequency's log-odds times a factor of its own, a posterior mean that stays near 1 in doubt.
    """
    change = shared - _FREQUENCY_ALONE
    start, shift = logit(frequencies), _logits(frequencies, deviations, change)
    losses = [np.logaddexp(0, (1 - 2 * Y) * (start + f * shift)).sum(axis=0) for f in FACTORS]
    prior = -2.5 * np.log1p((np.log(FACTORS) / FACTOR_SPREAD) ** 2 / 4)  # Student's t, 4 degrees
    factors = FACTORS @ softmax(prior[:, None] - losses, axis=0)
    return _FREQUENCY_ALONE[:, None] + np.outer(change, factors)


def calibrated(frequencies: Floats, deviations: Floats, coefficients: Floats) -> Floats:
    """Return the probabilities on a shared curve, or on each label's own."""
    return expit(_logits(frequencies, deviations, coefficients))


def _logits(frequencies: Floats, deviations: Floats, coefficients: Floats) -> Floats:
    terms = zip(coefficients, _terms(frequencies, deviations), strict=True)
    return np.asarray(sum(coefficient * term for coefficient, term in terms))


def _terms(frequencies: Floats, deviations: Floats) -> list[Floats]:
    # To first order, the relative deviation is the change in the log-odds.
    relative = deviations / (frequencies * (1 - frequencies))
    return [np.ones_like(frequencies), logit(frequencies), np.arcsinh(relative), deviations]
