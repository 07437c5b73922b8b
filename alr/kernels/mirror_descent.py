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
    """Visit the rows in `order`. Kernel m is `scales[m] * stack[:, m, :]`; `shrinkage` is βr.

    With coefficients A and kernel weights μ, it returns the sums of μA and of μ over the last
    `averaged` steps, then the final A and each kernel's squared norm trace(AᵀKA).
    """
    rows, kernels, _ = stack.shape
    coefficients, cached = np.zeros((rows, classes)), np.zeros((classes, kernels, rows))
    weights, sq_norms, scores = np.zeros(kernels), np.zeros(kernels), np.zeros(classes)
    sums, summed_weights = np.zeros((kernels, rows, classes)), np.zeros(kernels)
    for step in range(len(order)):
        i = order[step]
        for k in range(classes):
            scores[k] = 0.0
            for m in range(kernels):
                scores[k] += weights[m] * scales[m] * cached[k, m, i]
        own = y[i]
        rival = best_rival(scores, own)
        if scores[own] - scores[rival] < 1:
            coefficients[i, own] += 1
            coefficients[i, rival] -= 1
            for m in range(kernels):
                gained, lost, column = cached[own, m], cached[rival, m], stack[i, m]
                sq_norms[m] += 2 * scales[m] * (gained[i] - lost[i] + column[i])
                sums[m, i, own] -= summed_weights[m]  # the steps that this update came too late for
                sums[m, i, rival] += summed_weights[m]
                for j in range(rows):
                    gained[j] += column[j]
                    lost[j] -= column[j]
        _update_weights(sq_norms, shrinkage, step + 1.0, alpha, q, weights)
        if step >= len(order) - averaged:
            for m in range(kernels):
                summed_weights[m] += weights[m]
    for m in range(kernels):
        for j in range(rows):
            for k in range(classes):
                sums[m, j, k] += summed_weights[m] * coefficients[j, k]
    return sums, summed_weights, coefficients, sq_norms


@compiled
def _update_weights(
    sq_norms: Floats, shrinkage: Floats, step: float, alpha: float, q: float, weights: Floats
) -> None:
    """Set the kernel weights μ by the mirror map, from each kernel's squared norm."""
    largest = 0.0
    for m in range(len(weights)):
        weights[m] = max(np.sqrt(max(sq_norms[m], 0.0)) - step * shrinkage[m], 0.0)
        largest = max(largest, weights[m])
    total = 0.0
    for m in range(len(weights)):
        if weights[m] > 0:
            share = weights[m] / largest  # so that no power overflows
            power = share ** (q - 2)
            total += power * share * share
            weights[m] *= power / np.sqrt(sq_norms[m])
    if total > 0:
        divisor = total ** (1 - 2 / q) * alpha * step
        for m in range(len(weights)):
            weights[m] /= divisor
