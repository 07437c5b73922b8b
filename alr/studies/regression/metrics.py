"""How good a model is on the test rows."""

import numpy as np

from alr.numerics.compiled import Floats, compiled

METRICS = ("rmse", "cc", "mae", "r2")
# Values that differ by less than this share of their size differ only by rounding.
_CONSTANT = 1e-12


@compiled
def measure(estimates: Floats, y: Floats) -> Floats:
    """Return the `METRICS`, as rows, of each row of `estimates`.

    CC is 0 where either side is constant, and R² is 0 where the truth is.
    """
    n, scores = len(y), np.empty((len(METRICS), len(estimates)))
    y_mean = y_squares = 0.0
    for t in range(n):
        y_mean += y[t] - y[0]
    y_mean = y[0] + y_mean / n
    for t in range(n):
        y_squares += (y[t] - y_mean) ** 2
    y_varies = y_squares > n * (_CONSTANT * y_mean) ** 2
    for model in range(len(estimates)):
        first = estimates[model, 0]  # shifting by it keeps one pass accurate
        errors = absolute = total = squares = products = 0.0
        for t in range(n):
            error, shifted = estimates[model, t] - y[t], estimates[model, t] - first
            errors += error**2
            absolute += abs(error)
            total += shifted
            squares += shifted**2
            products += shifted * (y[t] - y_mean)
        squares -= total**2 / n
        correlates = y_varies and squares > n * (_CONSTANT * first) ** 2
        scores[0, model] = np.sqrt(errors / n)
        scores[1, model] = products / np.sqrt(squares) / np.sqrt(y_squares) if correlates else 0.0
        scores[2, model] = absolute / n
        scores[3, model] = 1 - errors / y_squares if y_varies else 0.0
    return scores


def hyperplane_angles(weights: Floats, reference: Floats, target_spread: float) -> Floats:
    """Return the degrees, up to 90, between [1, -w] of each model and of the reference.

    The weights are taken for a standardised target, or the angle would depend on its unit.
    """
    unit = target_spread**2 or 1.0
    lengths = (unit + (weights**2).sum(axis=1)) * (unit + reference @ reference)
    cosines = np.abs(unit + weights @ reference) / np.sqrt(lengths)
    return np.degrees(np.arccos(np.minimum(cosines, 1.0)))
