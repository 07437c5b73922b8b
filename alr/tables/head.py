"""The first rows of a file, among which its header lies."""

from collections.abc import Iterable, Sequence

import pyarrow.compute as pc

from alr.tables.blocks import end_to_end, transposed
from alr.tables.table import Column

Row = list[str]


class Head:
    """Rows of text. Only the cells that are asked for become Python's, as rows may be very wide."""

    def __init__(self, columns: Sequence[Column], count: int) -> None:
        self.width = len(columns)
        self._cells = transposed(end_to_end(c.cells.slice(0, count) for c in columns), self.width)
        lengths = pc.binary_length(pc.utf8_trim_whitespace(self._cells)).to_numpy()
        counts = (lengths.reshape(-1, self.width) > 0).sum(axis=1).tolist()
        #: For each row that is not empty, by position, how many of its cells hold something.
        self.filled: dict[int, int] = {index: n for index, n in enumerate(counts) if n}

    def row(self, index: int) -> Row:
        """Return all the cells of a row."""
        return self._cells.slice(index * self.width, self.width).to_pylist()

    def cells(self, index: int, columns: Iterable[int]) -> Row:
        """Return some of them."""
        return [self._cells[index * self.width + column].as_py() for column in columns]
