"""Stochastic mirror descent for the multi-class hinge loss over several kernels."""

import numpy as np

from alr.numerics.compiled import Floats, Ints, compiled


@compiled
def best_rival(scores: Floats, own: int) -> int:
    """Return the class with the highest score besides a row's own."""
    rival = 1 if own == 0 else 0
    for k in range(len(scores)):
        if k != own and scores[k] > scores[rival]:
            rival = k
    return rival


@compiled
def descend(
    stack: Floats,
    scales: Floats,
    y: Ints,
    classes: int,
    order: Ints,
    alpha: float,
    shrinkage: Floats,
    q: float,
    averaged: int,
) -> tuple[Floats, Floats, Floats, Floats]:
    """Visit the rows in `order`. Kernel m is `scales[m] * stack[:, :, m]`; `shrinkage` is βr.

    With coefficients A and kernel weights μ, it returns the sums of μA and of μ over the last
    `averaged` steps, then the final A and each kernel's squared norm trace(AᵀKA).

    The mirror map is most of a step's cost. So it is applied only after an update, and where a
    bound on the weights' drift since then leaves a row's margin in doubt.
    """
    rows, _, kernels = stack.shape
    coefficients, cached = np.zeros((rows, classes)), np.zeros((classes, rows, kernels))
    sq_norms, scores = np.zeros(kernels), np.zeros(classes)
    weights, slopes, mapped_at = np.zeros(kernels), np.zeros(kernels), 0  # t μ, at t = mapped_at
    sums, summed_weights = np.zeros((kernels, rows, classes)), np.zeros(kernels)
    drifts = shrinkage.max() > 0
    for t in range(len(order)):
        i, updated, least_margin = order[t], False, np.inf
        own = y[i]
        for k in range(classes):
            if k != own:
                margin = 0.0
                for m in range(kernels):
                    lead = scales[m] * (cached[own, i, m] - cached[k, i, m])
                    margin += lead * weights[m] - max(lead, 0.0) * slopes[m] * (t - mapped_at)
                least_margin = min(least_margin, margin)
        if least_margin <= t * (1 + 1e-9):
            if drifts and mapped_at < t:
                _mirror_map(sq_norms, shrinkage, t, alpha, q, weights, slopes)
                mapped_at = t
            for k in range(classes):
                score = 0.0
                for m in range(kernels):
                    score += weights[m] * scales[m] * cached[k, i, m]
                scores[k] = score
            rival = best_rival(scores, own)
            updated = scores[own] - scores[rival] < max(t, 1)
            if updated:
                coefficients[i, own] += 1
                coefficients[i, rival] -= 1
                for m in range(kernels):
                    lead = cached[own, i, m] - cached[rival, i, m]
                    sq_norms[m] += 2 * scales[m] * (lead + stack[i, i, m])
                    sums[m, i, own] -= summed_weights[m]  # the steps that this came too late for
                    sums[m, i, rival] += summed_weights[m]
                _transfer(stack[i].ravel(), cached[own].ravel(), cached[rival].ravel())
        counts = t >= len(order) - averaged
        if updated or (drifts and counts):
            mapped_at = t + 1
            _mirror_map(sq_norms, shrinkage, mapped_at, alpha, q, weights, slopes)
        if counts:
            for m in range(kernels):
                summed_weights[m] += weights[m] / (t + 1)
    for m in range(kernels):
        for j in range(rows):
            for k in range(classes):
                sums[m, j, k] += summed_weights[m] * coefficients[j, k]
    return sums, summed_weights, coefficients, sq_norms


@compiled
def _transfer(column: Floats, gained: Floats, lost: Floats) -> None:
    for j in range(len(column)):
        gained[j] += column[j]
        lost[j] -= column[j]


@compiled
def _mirror_map(
    sq_norms: Floats,
    shrinkage: Floats,
    t: int,
    alpha: float,
    q: float,
    weights: Floats,
    slopes: Floats,
) -> None:
    """Set `weights` to t μ, and `slopes` to the most that each can fall in a step without update.

    A weight is a convex function of t, times a common factor that only grows.
    """
    largest = 0.0
    for m in range(len(weights)):
        slopes[m] = np.sqrt(max(sq_norms[m], 0.0))
        weights[m] = max(slopes[m] - t * shrinkage[m], 0.0)
        largest = max(largest, weights[m])
    total = 0.0
    for m in range(len(weights)):
        norm, slopes[m] = slopes[m], 0.0
        if weights[m] > 0:
            share = weights[m] / largest  # so that no power overflows
            power = share ** (q - 2)
            total += power * share * share
            weights[m] *= power / norm
            slopes[m] = (q - 1) * shrinkage[m] * power / norm
    if total > 0:
        factor = 1 / (total ** (1 - 2 / q) * alpha)
        for m in range(len(weights)):
            weights[m] *= factor
            slopes[m] *= factor
