"""A fully labelled table, ready for the benchmark."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Dataset:
    """Features are one-hot encoded but not scaled, and NaN where a cell was empty.

    Scaling and filling wait for the split, so that they use the pool's rows alone.
    """

    name: str
    X: NDArray[np.float64]
    y: NDArray[np.float64]
    features: int  # columns before encoding
    components: int | None = None  # project on this many of the pool's principal axes
    groups: NDArray[np.int64] | None = None  # rows of one group stay on one side of a split
    is_test: NDArray[np.bool_] | None = None  # fixed test rows, in place of random splits
    row_numbers: NDArray[np.int64] | None = None  # in the user's file; by default, positions
    credit: str = ""
    licence: str = ""

    @property
    def size(self) -> int:
        return self.X.size

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the values, whichever file format they came from."""
        digest = hashlib.sha256(repr(self.X.shape).encode())
        for values in (self.X, self.y, self.groups, self.is_test):
            if values is not None:
                digest.update(np.ascontiguousarray(values + 0.0, "<f8").data)  # -0.0 becomes 0.0
        return digest.hexdigest()[:16]

    @cached_property
    def key(self) -> str:
        """A digest of all that results on this set depend on."""
        numbers = b"" if self.row_numbers is None else self.row_numbers.astype("<i8").tobytes()
        digest = hashlib.sha256(f"{self.fingerprint} {self.components}".encode() + numbers)
        return digest.hexdigest()[:16]
