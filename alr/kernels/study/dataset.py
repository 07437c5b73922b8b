"""A fully labelled data set, of classes or of numbers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from alr.data.dataset import fingerprint_of
from alr.numerics.compiled import Floats


@dataclass(frozen=True, eq=False)
class LabelledSet:
    """`X` is NaN where a cell was empty. `y` has a column for each target if there are several."""

    name: str
    X: Floats
    y: Floats
    classes: bool
    parts: str = "ABCDEF"  # that it may be used in
    scaled: bool = False  # so that its features are left as they are
    guessed: bool = False  # whether `classes` was inferred from numbers, so that `task` overrules
    published: str = ""  # its name in the published tables
    credit: str = ""

    @property
    def size(self) -> int:
        return self.X.size

    @cached_property
    def class_count(self) -> int:
        return len(np.unique(self.y)) if self.classes else 0

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the values, whichever file format they came from."""
        values = np.column_stack([self.X, self.y])
        return fingerprint_of(values.shape, values)

    @property
    def key(self) -> str:
        # With the name, as the published tables list some sets twice under two names.
        return f"{self.name} {self.fingerprint} {self.classes} {self.scaled}"
