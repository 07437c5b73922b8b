"""The rows that a sampler chooses from or a model predicts, and what is known of their labels."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from alr.data.memo import Memo
from alr.data.seeds import Seeds

Value = TypeVar("Value")


class Pool:
    """Validated features, with the random streams and the cache that go with them.

    It holds no labels, so a sampler that is given a pool cannot peek at any.
    """

    def __init__(self, X: NDArray[np.float64], seeds: Seeds) -> None:
        self.X = np.require(X, np.float64, ["C", "W"])  # one layout, so kernels compile once
        self.seeds = seeds
        self.memo = Memo()

    def __len__(self) -> int:
        return len(self.X)

    @cached_property
    def columns(self) -> NDArray[np.float64]:
        """`X` transposed, the layout in which loops over rows vectorise."""
        return np.ascontiguousarray(self.X.T)

    def shared(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """A step that depends only on this pool and `key`, computed once for all methods."""
        return self.memo.shared(key, compute)


class Labels(NamedTuple):
    """The labelled rows of a pool, as positions in it, and their values."""

    rows: NDArray[np.int64]
    values: NDArray[np.float64]

    @classmethod
    def of(cls, y: NDArray[np.float64]) -> "Labels":
        """From a vector that is NaN where a row has no label."""
        rows = np.flatnonzero(~np.isnan(y))
        return cls(rows, y[rows])


NO_LABELS = Labels(np.empty(0, np.int64), np.empty(0))
