"""The first rows of a file, among which its header lies."""

from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow.compute as pc

from alr.tables.blocks import end_to_end
from alr.tables.table import Column

Row = list[str]


class Head:
    """Rows of text. Only the cells that are asked for become Python's, as rows may be very wide."""

    def __init__(self, columns: Sequence[Column], count: int) -> None:
        self._cells = end_to_end(column.cells.slice(0, count) for column in columns)
        self.width, self._height = len(columns), len(self._cells) // len(columns)
        lengths = pc.binary_length(pc.utf8_trim_whitespace(self._cells)).to_numpy()
        counts = np.count_nonzero(lengths.reshape(self.width, -1), axis=0).tolist()
        #: For each row that is not empty, by position, how many of its cells hold something.
        self.filled: dict[int, int] = {index: n for index, n in enumerate(counts) if n}

    def row(self, index: int) -> Row:
        """Return all the cells of a row."""
        return self._cells.take(np.arange(self.width) * self._height + index).to_pylist()

    def cells(self, index: int, columns: Iterable[int]) -> Row:
        """Return some of them."""
        return [self._cells[column * self._height + index].as_py() for column in columns]
