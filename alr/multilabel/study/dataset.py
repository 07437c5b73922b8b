"""A fully labelled multi-label table."""

from dataclasses import dataclass
from functools import cached_property

from scipy import sparse

from alr.data.dataset import fingerprint_of
from alr.numerics.arrays import Flags


@dataclass(frozen=True, eq=False)
class LabelledTable:
    """`paper` is its name in the published tables, if it is one of the paper's sets."""

    name: str
    X: sparse.csr_array
    Y: Flags
    credit: str = ""
    paper: str = ""
    generated: bool = False

    @cached_property
    def key(self) -> str:
        X, Y = self.X, self.Y
        arrays = X.indptr.astype("<i8"), X.indices.astype("<i8"), X.data.astype("<f8"), Y
        return fingerprint_of((X.shape, Y.shape), *(array.tobytes() for array in arrays), digits=20)

    @property
    def size(self) -> int:
        return len(self.Y) * (self.X.shape[1] + self.Y.shape[1])
