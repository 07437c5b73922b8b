"""Proximal gradient steps for linear models with a graph penalty and a singular-value penalty."""

import numpy as np

from alr.kernels.matrices import thresholding_matrix
from alr.kernels.mirror_descent import best_rival
from alr.numerics.compiled import Floats, Ints, compiled


@compiled
def proximal_epoch(
    W: Floats,
    X: Floats,
    Y: Floats,
    hinge: bool,
    order: Ints,
    decays: Floats,
    Q: Floats,
    settings: Floats,
) -> None:
    """Take a step for each decay, on consecutive batches of the rows in `order`.

    `W` is a stack of models, each with a row for each output, which share the matrix products.
    Each has a row of `settings`: τ_A, τ_I, τ_S, how many singular values it keeps, and the rate
    that the decays multiply. `Q` may be empty if no τ_I is above 0.

    Under the `hinge`, the one column of `Y` holds the classes.
    """
    models, outputs, width = W.shape
    stacked, smoothing = W.reshape(-1, width), np.zeros((models * outputs, width))
    for step, decay in enumerate(decays):
        first, last = step * len(order) // len(decays), (step + 1) * len(order) // len(decays)
        batch = np.empty((last - first, width))
        for b in range(len(batch)):
            for j in range(width):
                batch[b, j] = X[order[first + b], j]
        scores = np.dot(batch, stacked.T)
        for b in range(len(batch)):
            _to_gradients(scores[b].reshape(models, outputs), Y[order[first + b]], hinge)
        gradient = np.dot(scores.T, batch)
        if len(Q):
            np.dot(stacked, Q, smoothing)
        for model in range(models):
            tau_a, tau_i, tau_s, kept, rate = settings[model]
            length = rate * decay
            for k in range(model * outputs, (model + 1) * outputs):
                for j in range(width):
                    penalty = 2 * (tau_a * stacked[k, j] + tau_i * smoothing[k, j])
                    stacked[k, j] -= length * (gradient[k, j] / len(batch) + penalty)
            _project(W[model], length * tau_s, int(kept), 1 / np.sqrt(tau_a))


@compiled
def _project(W: Floats, amount: float, kept: int, radius: float) -> None:
    """Lower the trailing singular values by `amount`, and then scale W into a ball."""
    flat = W.reshape(-1)
    if amount > 0:
        shrunk = np.dot(thresholding_matrix(np.dot(W, W.T), amount, kept), W).reshape(-1)
        for j in range(len(flat)):
            flat[j] = shrunk[j]
    norm = np.sqrt(np.dot(flat, flat))
    if norm > radius:
        for j in range(len(flat)):
            flat[j] *= radius / norm


@compiled
def _to_gradients(scores: Floats, target: Floats, hinge: bool) -> None:
    """Overwrite each model's scores for one row with the gradient of its loss."""
    models, outputs = scores.shape
    for model in range(models):
        if hinge:
            own = int(target[0])
            rival = best_rival(scores[model], own)
            violated = 1.0 if scores[model, own] - scores[model, rival] < 1 else 0.0
            for k in range(outputs):
                scores[model, k] = violated * ((k == rival) - (k == own))
        else:
            for k in range(outputs):
                scores[model, k] = 2 * (scores[model, k] - target[k])
