"""A fully labelled multi-label table."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse


@dataclass(frozen=True, eq=False)
class LabelledTable:
    """`paper` is its name in the published tables, if it is one of the paper's sets."""

    name: str
    X: sparse.csr_array
    Y: NDArray[np.bool_]
    credit: str = ""
    paper: str = ""
    generated: bool = False

    @cached_property
    def key(self) -> str:
        digest = hashlib.sha256(repr((self.X.shape, self.Y.shape)).encode())
        positions = (self.X.indptr.astype("<i8"), self.X.indices.astype("<i8"))
        for array in (*positions, self.X.data.astype("<f8"), self.Y):
            digest.update(array.tobytes())
        return digest.hexdigest()[:20]

    @property
    def size(self) -> int:
        return len(self.Y) * (self.X.shape[1] + self.Y.shape[1])
