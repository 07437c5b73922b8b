"""Turns columns of numbers and categories into one matrix."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_BLOCK_CELLS = 2**16  # small enough to stay in the processor's cache


class Feature(NamedTuple):
    """Numbers or, with `levels`, the position of each row's category. NaN is an empty cell."""

    name: str
    values: NDArray[np.float64]
    levels: tuple[str, ...] = ()

    @property
    def width(self) -> int:
        """Its columns in the matrix: an indicator for each category, but only one for two."""
        return len(self.levels) if len(self.levels) > 2 else 1

    @property
    def empty_cells(self) -> int:
        """How many rows have no value."""
        return int(np.count_nonzero(np.isnan(self.values)))

    @property
    def column_names(self) -> list[str]:
        """A name for each of its columns in the matrix."""
        return [f"{self.name} = {level}" for level in self.levels[-self.width :]] or [self.name]


def encode(features: Sequence[Feature]) -> NDArray[np.float64]:
    """The features side by side, unscaled, with NaN for empty cells.

    >>> size = Feature("size", np.array([1.5, 2.0]))
    >>> encode([size, Feature("colour", np.array([2.0, np.nan]), ("blue", "green", "red"))])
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
