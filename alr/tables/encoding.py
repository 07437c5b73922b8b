"""Typed columns, and the matrix that they make side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from alr.numerics.arrays import Floats
from alr.tables.numbers import Notation
from alr.tables.table import Origin

_BLOCK_CELLS = 2**16  # small enough to stay in the processor's cache


class Kind(StrEnum):
    """What a feature is, which decides how it is encoded."""

    NUMBER = "number"
    INDICATOR = "indicator"  # two values, be they numbers or names: one column
    CATEGORY = "category"  # one-hot: an indicator for each level
    ORDERED = "ordered category"  # one column, which holds the level's rank


@dataclass(frozen=True, eq=False)
class Feature:
    """A typed column: its values, and all that is needed to read further cells in the same way.

    The values are numbers or, with `levels`, the position of each row's level. NaN is an empty
    cell. An encoder keeps its features without their values.
    """

    name: str
    origin: Origin
    values: Floats = field(default_factory=lambda: np.empty(0), repr=False)
    kind: Kind = Kind.NUMBER
    notation: Notation = field(default_factory=Notation)
    has_codes: bool = True  # whether a value such as -999 may stand for an empty cell in numbers
    levels: tuple[str, ...] = ()
    keep_case: bool = False  # whether letter case tells its levels apart

    @property
    def width(self) -> int:
        """The number of its columns in the matrix."""
        return len(self.levels) if self.kind is Kind.CATEGORY and len(self.levels) > 2 else 1

    @property
    def column_names(self) -> list[str]:
        """A name for each of its columns in the matrix."""
        levels = () if self.kind is Kind.ORDERED else self.levels[-self.width :]
        return [f"{self.name} = {level}" for level in levels] or [self.name]


def side_by_side(features: Sequence[Feature]) -> Floats:
    """Return the features as one unscaled matrix, with NaN for empty cells.

    >>> values, levels = np.array([2.0, np.nan]), ("blue", "green", "red")
    >>> size = Feature("size", Origin("size"), np.array([1.5, 2.0]))
    >>> colour = Feature("colour", Origin("colour"), values, Kind.CATEGORY, levels=levels)
    >>> side_by_side([size, colour])
    array([[1.5, 0. , 0. , 1. ],
           [2. , nan, nan, nan]])
    """
    starts = np.cumsum([0, *(feature.width for feature in features)]).tolist()
    X = np.empty((len(features[0].values), starts[-1]))
    step = max(_BLOCK_CELLS // starts[-1], 256)
    for first in range(0, len(X), step):
        block = X[first : first + step]
        for feature, start in zip(features, starts, strict=False):
            values = feature.values[first : first + step]
            if feature.width == 1:
                block[:, start] = values
            else:
                indicators = block[:, start : start + feature.width]
                indicators[:] = values[:, None] == np.arange(feature.width)
                indicators[np.isnan(values)] = np.nan
    return X
