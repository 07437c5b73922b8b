"""The training problem of the models in `tail`, solved for many settings side by side."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from alr.data.seeds import Seeds
from alr.kernels.matrices import leading_sum
from alr.kernels.proximal import proximal_epoch
from alr.numerics.arrays import Floats

_STACKED_NUMBERS = 2**13  # so that a stack of models stays in the processor's cache


class Settings(NamedTuple):
    """What may differ between the models of one stack."""

    tau_a: float
    tau_i: float
    tau_s: float
    kept: int
    rate: float


@dataclass
class TailProblem:
    """Labelled inputs `X` and their targets `Y`, with the graph's matrix `Q` or an empty one."""

    X: Floats
    Y: Floats
    outputs: int
    hinge: bool
    Q: Floats
    largest_of_Q: float  # eigenvalue
    epochs: int
    batch: int
    seeds: Seeds

    def settings(
        self, tau_a: float, tau_i: float, tau_s: float, theta: int | float, rate: float
    ) -> Settings:
        """Return the settings in effect. They are equal for parameters that give one model."""
        n, width = self.X.shape
        rank = min(self.outputs, width)
        kept = math.ceil(round(theta * (rank if isinstance(theta, float) else 1), 6))
        # The hinge's gradients sum to 0 over the classes, which costs W one rank.
        if not tau_s or kept >= min(self.outputs - self.hinge, width):
            tau_s, kept = 0.0, 0
        curvature = tau_a + tau_i * self.largest_of_Q + self._curvature_of_loss
        return Settings(tau_a, tau_i, tau_s, kept, min(rate, n / (2 * curvature)))  # or it diverges

    def solve(self, settings: Sequence[Settings]) -> Iterator[Floats]:
        """Yield W for each of the settings. All see the rows in the same order."""
        (n, width), steps = self.X.shape, self._steps
        size = max(1, _STACKED_NUMBERS // (width * self.outputs))
        for start in range(0, len(settings), size):
            table = np.array(settings[start : start + size], float)
            W, rng = np.zeros((len(table), self.outputs, width)), self.seeds.stream("order")
            for epoch in range(self.epochs):
                decays = 1 / (n + epoch * steps + np.arange(1.0, steps + 1))
                order = rng.permutation(n)
                proximal_epoch(W, self.X, self.Y, self.hinge, order, decays, self.Q, table)
            yield from W.swapaxes(1, 2)

    @property
    def _steps(self) -> int:
        return math.ceil(len(self.X) / self.batch)

    @cached_property
    def _curvature_of_loss(self) -> float:
        if self.hinge:
            return 0.0
        X, n = self.X, len(self.X)
        # The second term is how far a batch's curvature may exceed the mean's.
        return leading_sum(X.T @ X / n, 1) + float((X**2).sum(1).max()) * self._steps / n
