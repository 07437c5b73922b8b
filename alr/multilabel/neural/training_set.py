"""The data of one fit, on the device that it runs on."""

from functools import cached_property
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from alr.data.seeds import Seeds
from alr.errors import InputError
from alr.multilabel.base import INFERENCE_ROWS
from alr.multilabel.inputs import Matrix, dense
from alr.multilabel.neural.rows import DeviceRows
from alr.numerics.arrays import Ints, Singles


def find_device(name: str) -> torch.device:
    """Return the device of that name. "auto" is a CUDA GPU if there is one, and else the CPU."""
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    try:
        return torch.empty(0, device=name).device
    except (AssertionError, ImportError, RuntimeError, TypeError) as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"The device {name!r} cannot be used: {cause}") from None


class TrainingSet:
    """The rows of one fit. They go by their number in `X`, where the labelled ones come first.

    All random draws come from NumPy, so that a seed gives the same on every device.
    """

    def __init__(self, X: Matrix, Y: Singles, device: torch.device, seeds: Seeds) -> None:
        self.X, self.device, self.seeds = X, device, seeds
        self.size, self.features = X.shape
        self.labelled, self.unlabelled = len(Y), self.size - len(Y)
        self.Y = self.tensor(Y)

    def tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self.device)

    def rows(self, which: Ints | slice) -> DeviceRows:
        return self.as_rows(self.X[which])

    def as_rows(self, X: Matrix | Tensor) -> DeviceRows:
        return DeviceRows(X, self.device)

    def dense(self, which: Ints) -> Singles:
        return dense(self.X[which])

    def labels(self, which: Ints) -> Tensor:
        return self.Y.index_select(0, self.tensor(which))

    def blocks(self, start: int, stop: int) -> list[DeviceRows]:
        """Return a range of rows, in pieces that bound the memory of a pass over them."""
        starts = range(start, stop, INFERENCE_ROWS)
        return [self.rows(slice(first, min(first + INFERENCE_ROWS, stop))) for first in starts]

    @cached_property
    def labelled_blocks(self) -> list[DeviceRows]:
        return self.blocks(0, self.labelled)

    def corrupted(self, X: Singles, rate: float, random: np.random.Generator) -> Singles:
        """Return a copy in which each cell, with chance `rate`, is a random training row's."""
        columns = self._columns
        # One draw decides both. As the order of a column's values is of no account, its stored
        # values are taken to come first, and its zeros after them.
        draws, limit = random.random(X.shape), rate * np.diff(columns.indptr) / self.size
        result = X * (draws >= rate)
        cells = np.flatnonzero(draws < limit)
        donors = (draws.ravel()[cells] / rate * self.size).astype(np.int64)
        places = columns.indptr[cells % self.features] + donors
        result.ravel()[cells] = columns.data.take(places, mode="clip")
        return result

    @cached_property
    def _columns(self) -> Any:
        return sparse.csc_array(self.X)
