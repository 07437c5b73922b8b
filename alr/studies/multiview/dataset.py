"""Items with several views and one class each."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from alr.numerics.compiled import Floats, Ints


@dataclass(frozen=True, eq=False)
class MultiViewData:
    """The views are not scaled: that waits for the split."""

    name: str
    views: list[Floats]
    codes: Ints  # each item's position in `classes`
    classes: list[str]
    row_numbers: Ints  # in the file
    credit: str = ""
    licence: str = ""

    @property
    def size(self) -> int:
        return len(self.codes) * len(self.classes)

    @cached_property
    def key(self) -> str:
        """A digest of all that results on this set depend on."""
        digest = hashlib.sha256(repr([self.classes, [view.shape for view in self.views]]).encode())
        for values in (*self.views, self.codes, self.row_numbers):
            digest.update(np.ascontiguousarray(values + 0.0, "<f8").data)  # -0.0 becomes 0.0
        return digest.hexdigest()[:16]
