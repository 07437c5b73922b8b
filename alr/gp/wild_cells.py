"""Cells that lie so far from the rest of their column that they would flatten it.

Such a cell may be a typo or a true extreme, so the input transforms are learnt without it. If it
has a label, its column gets a knot a little past the ordinary values, and a slope of its own from
there on. A true extreme then continues the trend, and a typo does not bend it.
"""

from typing import NamedTuple

import numpy as np

from alr.data.pool import Pool
from alr.data.scaling import column_ranges
from alr.gp.transforms import sample_rows
from alr.numerics.compiled import Flags, Floats, Ints

#: A wild cell is this many times as far from the median as any ordinary one, and more in a column
#: whose values grow by large factors anyway.
GAP = 5.0
KNOT = 1.5  # in the same unit
#: A cell this many times as far out as any ordinary or labelled one begins to count as a typo.
ABSURD_GAP = 100.0
#: The farthest labelled cell's value in the added column. So large a one frees its row's label.
FARTHEST_EXCESS = 50.0
MOST_WILD = 0.03  # the share of a column's cells, though one may always be
FEWEST_ROWS = 10


class WildColumn(NamedTuple):
    """A column with wild cells: the median and ends of the others, and the labelled wild ones."""

    position: int
    median: float
    low: float
    high: float
    labelled: Floats = np.empty(0)

    @property
    def reach(self) -> float:
        """The distance of the farthest ordinary cell from the median."""
        return max(self.high - self.median, self.median - self.low)

    def given_labelled(self, cells: Floats) -> "WildColumn":
        """Note which of the labelled rows' `cells` are wild."""
        return self._replace(labelled=np.unique(cells[self._distances(cells) > GAP]))

    def moved(self, cells: Floats) -> Flags:
        """Mark the cells that `split` does not leave as they are."""
        return self._distances(cells) > (KNOT if len(self.labelled) else ABSURD_GAP)

    def split(self, cells: Floats) -> tuple[Floats, Floats]:
        """Return the cells up to the knot, and their excess. Absurd ones fade to the edge first."""
        edges = cells.clip(self.low, self.high)
        cells = edges + (cells - edges) / self._absurdity(cells) ** 3
        if not len(self.labelled):
            return cells, np.zeros(len(cells))
        kept = cells.clip(self.median - KNOT * self.reach, self.median + KNOT * self.reach)
        return kept, FARTHEST_EXCESS * (cells - kept) / ((self._farthest - KNOT) * self.reach)

    def split_along_trend(self, cells: Floats) -> tuple[Floats, Floats]:
        """Split as if the ordinary cells' trend went on from the nearest cells that are known."""
        known = np.r_[self.median, self.labelled]
        nearest = known[np.abs(cells[:, None] - known).argmin(axis=1)]
        kept, excess = self.split(nearest)
        return kept + (cells - nearest), excess

    def at_far_edge(self, cells: Floats) -> Floats:
        """Move absurd cells across the ordinary ones, since a typo may stand for any of those."""
        edges = np.where(cells > self.median, self.low, self.high)
        return np.where(self._absurdity(cells) > 1, edges, cells)

    @property
    def _farthest(self) -> float:
        return float(self._distances(self.labelled).max(initial=1.0))

    def _absurdity(self, cells: Floats) -> Floats:
        return (self._distances(cells) / (ABSURD_GAP * self._farthest)).clip(1, 1e100)

    def _distances(self, cells: Floats) -> Floats:
        return np.abs(cells - self.median) / self.reach


class WildCells(NamedTuple):
    """The pool's columns that have wild cells."""

    columns: list[WildColumn]
    along_trend: bool = False  # whether rows are read in the second way that `WildColumn` has

    @classmethod
    def of(cls, pool: Pool) -> "WildCells":
        """Find them in a pool.

        >>> from alr.data.seeds import Seeds
        >>> X = np.c_[10.0 ** np.arange(10), np.r_[np.arange(9), 1e9]]
        >>> [column.position for column in WildCells.of(Pool(X, Seeds.of(0))).columns]
        [1]
        """
        sample, found = sample_rows(pool), []
        if len(sample) < len(pool):
            sample = np.vstack([sample, *column_ranges(pool.X)])
        if len(sample) < FEWEST_ROWS:
            return cls([])
        medians = np.median(sample, axis=0)
        distances = np.abs(sample - medians)
        last = len(sample) - 1 - max(1, int(MOST_WILD * len(sample)))
        least = np.partition(distances, last, axis=0)[last]  # this far out, a cell is ordinary
        for j in np.flatnonzero(~pool.indicators & (distances.max(axis=0) > GAP * least)).tolist():
            ordinary = sample[distances[:, j] <= _ordinary_reach(distances[:, j], least[j]), j]
            if len(ordinary) < len(sample):
                found.append(WildColumn(j, medians[j], ordinary.min(), ordinary.max()))
        return cls(found)

    def given_labelled(self, X: Floats) -> "WildCells":
        """Put knots in the columns where one of the labelled rows `X` has a wild cell."""
        return WildCells([column.given_labelled(X[:, column.position]) for column in self.columns])

    def at_edges(self, X: Floats) -> Floats:
        """Return the rows with every wild cell at the edge of the ordinary ones."""
        X = X.copy()
        for position, _, low, high, _ in self.columns:
            X[:, position] = X[:, position].clip(low, high)
        return X

    def at_far_edges(self, X: Floats) -> Floats:
        """Return the rows with every absurd cell at the opposite edge of the ordinary ones."""
        X = X.copy()
        for column in self.columns:
            X[:, column.position] = column.at_far_edge(X[:, column.position])
        return X

    def moved(self, X: Floats) -> tuple[Ints, Ints]:
        """Return the rows and the columns of the cells that are not taken as they are."""
        flags = [column.moved(X[:, column.position]) for column in self.columns]
        rows, which = np.nonzero(np.reshape(flags, (len(flags), len(X))).T)
        return rows, np.array([column.position for column in self.columns], np.int64)[which]

    def split(self, X: Floats) -> tuple[Floats, Floats]:
        """Return the rows up to the knots, and a column of the excess for each of `columns`."""
        kept, excess = X.copy() if self.columns else X, np.empty((len(X), len(self.columns)))
        for index, column in enumerate(self.columns):
            split = column.split_along_trend if self.along_trend else column.split
            kept[:, column.position], excess[:, index] = split(X[:, column.position])
        return kept, excess


def _ordinary_reach(distances: Floats, least: float) -> float:
    """Return the distance at which the first wide gap opens, from `least` on."""
    steps = np.unique(distances[distances > 0])
    ratios = steps[1:] / steps[:-1]
    wide = (ratios > GAP * np.r_[1.0, ratios][:-1]) & (steps[:-1] >= least)
    return steps[wide.argmax()] if wide.any() else np.inf
