"""The one training loop. A method is a generator of steps, and resumes after each update."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.optim import AdamW, Optimizer
from torch.optim.lr_scheduler import OneCycleLR
from tqdm.auto import tqdm

from alr.errors import InputError
from alr.numerics.arrays import Ints

_CHECK_EVERY = 32  # steps; a check makes a GPU wait


class Step(NamedTuple):
    """Outputs of a network with the gradient of the loss by them, or a loss itself."""

    outputs: Tensor
    gradient: Tensor | None = None


class Phase(NamedTuple):
    """A phase of training with its own AdamW, on a one-cycle schedule if `rise` is set."""

    name: str
    steps: int
    learning_rate: float
    weight_decay: float = 0
    rise: float | None = None

    def run(self, module: torch.nn.Module, steps: Iterable[Step], progress: bool | None) -> None:
        """Update the module's weights after each of the steps."""
        weights = list(module.parameters())
        optimiser = AdamW(weights, self.learning_rate, weight_decay=self.weight_decay, fused=True)
        schedule = None if self.rise is None else self._cycle(optimiser, self.rise)
        hidden = None if progress is None else not progress
        with torch.enable_grad(), tqdm(steps, self.name, self.steps, disable=hidden) as bar:
            for number, (outputs, gradient) in enumerate(bar):
                if number % _CHECK_EVERY == 0:
                    self.check([outputs])
                outputs.backward(gradient)
                optimiser.step()
                for weight in weights:
                    weight.grad = None
                if schedule is not None:
                    schedule.step()
        self.check(weights)

    def check(self, tensors: Iterable[Tensor]) -> None:
        """Raise `InputError` if some value, or the sum of their squares, is not finite."""
        if not all(tensor.detach().square().sum().isfinite() for tensor in tensors):
            raise InputError(
                f"The loss diverged in the {self.name}, with a learning rate of "
                f"{self.learning_rate:g}. Lower it, or the weights of the losses."
            )

    def _cycle(self, optimiser: Optimizer, rise: float) -> OneCycleLR:
        steps = max(self.steps, 1)
        if rise * steps in (1, steps):  # PyTorch would divide by the length of an empty stage
            rise -= 1e-9
        return OneCycleLR(optimiser, self.learning_rate, total_steps=steps, pct_start=rise)


def shuffled(rows: int, size: int, epochs: int, random: np.random.Generator) -> Iterator[Ints]:
    """Yield batches of row numbers. The last of each epoch holds what is left.

    >>> [len(batch) for batch in shuffled(5, 3, 2, np.random.default_rng(0))]
    [3, 2, 3, 2]
    """
    for _ in range(epochs):
        order = random.permutation(rows)
        yield from (order[start : start + size] for start in range(0, rows, size))


def step_count(rows: int, size: int, epochs: int) -> int:
    """Return how many batches `shuffled` gives."""
    return epochs * math.ceil(rows / size)
