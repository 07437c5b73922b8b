"""What is assumed of a target before any label is seen."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alr.data.scaling import Scaling, principal_axes

Floats = NDArray[np.float64]


class Prior(NamedTuple):
    """Linear, smooth and additive kernels, learned from a pool's features."""

    scaling: Scaling
    whitening: Floats
    length: float

    @classmethod
    def of(cls, X: Floats) -> "Prior":
        scaling = Scaling.of(X)
        variances, axes = principal_axes(scaling.apply(X))
        kept = variances > 1e-9
        norm = np.sqrt(max(np.sqrt(variances[kept]).sum(), 1.0))
        length = 1.2 * np.sqrt(max(variances.sum(), 1.0))
        return cls(scaling, axes[:, kept] * variances[kept] ** -0.25 / norm, length)

    def kernels(self, A: Floats, B: Floats) -> Floats:
        A, B = self.scaling.apply(A), self.scaling.apply(B)
        squares = (A**2).sum(1)[:, None] + (B**2).sum(1) - 2 * A @ B.T
        r = np.sqrt(3 * np.maximum(squares, 0)) / self.length
        additive = sum(
            np.exp(-((a[:, None] - b) ** 2) / 4.5) for a, b in zip(A.T, B.T, strict=True)
        )
        linear = (A @ self.whitening) @ (B @ self.whitening).T
        return np.stack([linear, (1 + r) * np.exp(-r), additive / A.shape[1]])
