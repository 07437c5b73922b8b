"""Proximal gradient steps for a linear model with a graph penalty and a singular-value penalty."""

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
    rates: Floats,
    penalty: Floats,
    tau_s: float,
    kept: int,
    radius: float,
) -> Floats:
    """Return W after one step for each rate, on consecutive batches of the rows in `order`.

    `penalty` is τ_A I + τ_I Q.

    Under the `hinge`, the one column of `Y` holds the classes.
    """
    outputs = W.shape[1]
    for step, rate in enumerate(rates):
        first, last = step * len(order) // len(rates), (step + 1) * len(order) // len(rates)
        batch = np.empty((last - first, X.shape[1]))
        for b in range(len(batch)):
            for j in range(X.shape[1]):
                batch[b, j] = X[order[first + b], j]
        score_gradient = np.dot(batch, W)
        for b in range(len(batch)):
            _to_gradient(score_gradient[b], Y[order[first + b]], hinge)
        loss_gradient, penalty_gradient = np.dot(batch.T, score_gradient), np.dot(penalty, W)
        for j in range(len(W)):
            for k in range(outputs):
                W[j, k] -= rate * (loss_gradient[j, k] / len(batch) + 2 * penalty_gradient[j, k])
        if tau_s > 0:
            W = np.dot(W, thresholding_matrix(np.dot(W.T, W), rate * tau_s, kept))
        flat = W.reshape(-1)
        norm = np.sqrt(np.dot(flat, flat))
        if norm > radius:
            for j in range(len(flat)):
                flat[j] *= radius / norm
    return W


@compiled
def _to_gradient(scores: Floats, target: Floats, hinge: bool) -> None:
    """Overwrite a row's scores with the gradient of its loss."""
    if not hinge:
        for k in range(len(scores)):
            scores[k] = 2 * (scores[k] - target[k])
        return
    own = int(target[0])
    rival = best_rival(scores, own)
    violated = 1.0 if scores[own] - scores[rival] < 1 else 0.0
    for k in range(len(scores)):
        scores[k] = 0.0
    scores[own], scores[rival] = -violated, violated
