"""Items with several feature sets: checked, scaled, and with the kernels that learners share."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from alr.data.validation import check_features
from alr.errors import InputError
from alr.multiview.frames import FrameLabels
from alr.multiview.kernel import ChiSquareKernel, mean_distance
from alr.numerics.arrays import Floats, Ints

MAX_VIEWS = 64
#: Of kernel values that are kept, over all the views of one set of items.
CACHE_BYTES = 384 * 2**20


class Views:
    """Items with several feature sets, scaled to [0, 1], and the kernels between them.

    Learners that are given the same object share its kernel values.

    Parameters
    ----------
    views : list of array-like of shape (n_items, n_features_of_the_view)
        One table of finite numbers for each view. There may be up to 64.
    training : Views, optional
        For new items, the training items. The new ones take their scale and kernels, are clipped
        to their range, and have no effect on them.

    Attributes
    ----------
    widths : list of int
        Each view's number of columns.
    training : Views
        The training items, which are these unless others were given.

    Examples
    --------
    >>> views = Views([[[0], [10], [20]], [[1, 5], [2, 5], [3, 5]]])
    >>> len(views), views.widths
    (3, [1, 2])
    >>> Views([[[5]], [[9, 7]]], training=views).points(np.array([0])).tolist()
    [[0.25, 1.0, 0.0]]
    """

    _frames = FrameLabels()  # for learners that the first release pickled, which have none

    def __init__(self, views: Sequence[ArrayLike], training: "Views | None" = None) -> None:
        tables = check_views(views)
        self.widths: list[int] = [table.shape[1] for table in tables]
        self.training: Views = self if training is None else training.training
        if self.widths != self.training.widths:
            raise InputError(
                f"The new items' views have {self.widths} columns, but those of the training "
                f"items have {self.training.widths}."
            )
        self._frames = FrameLabels.of(views, self.widths)
        self._frames.check_columns(self.training._frames)
        self._spans = list(pairwise(np.cumsum([0, *self.widths]).tolist()))
        self._columns = np.empty((sum(self.widths), len(tables[0])))
        np.concatenate([table.T for table in tables], out=self._columns)
        if training is None:
            self._low: Floats = self._columns.min(axis=1, keepdims=True)
            self._high: Floats = self._columns.max(axis=1, keepdims=True)
        low, high = self.training._low, self.training._high
        np.clip(self._columns, low, high, out=self._columns)
        self._columns -= low
        self._columns /= np.where(high > low, high - low, 1)
        self._means: dict[tuple[int, int], float] = {}
        self._kernels: dict[tuple[int, int], ChiSquareKernel] = {}

    def __len__(self) -> int:
        return self._columns.shape[1]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_kernels": {}}

    def check_order(self, y: ArrayLike) -> None:
        """Raise `InputError` if `y` has the items' pandas index in another order.

        Parameters
        ----------
        y : array-like of shape (n_items,)
            A value for each item.
        """
        self._frames.check_rows(y, "y")

    def points(self, rows: Ints) -> Floats:
        """Return some items' scaled features, with all views side by side.

        Parameters
        ----------
        rows : ndarray of shape (n_rows,)
            The items' positions.

        Returns
        -------
        ndarray of shape (n_rows, sum(widths))
            The features, from 0 to 1.
        """
        return np.ascontiguousarray(self._columns.take(rows, axis=1).T)

    def kernels(self, joined: bool) -> list[ChiSquareKernel]:
        """Return the chi-square kernels between the training items and these.

        Parameters
        ----------
        joined : bool
            Whether to take all views side by side, as one.

        Returns
        -------
        list of ChiSquareKernel
            A kernel for each view, or a single one if `joined`.
        """
        return [self._kernel(s) for s in ([(0, len(self._columns))] if joined else self._spans)]

    def _kernel(self, span: tuple[int, int]) -> ChiSquareKernel:
        if span not in self._kernels:
            anchors, means = self.training._columns[slice(*span)], self.training._means
            if span not in means:
                means[span] = mean_distance(anchors)
            items, max_bytes = self._columns[slice(*span)], CACHE_BYTES // (len(self.widths) + 1)
            self._kernels[span] = ChiSquareKernel(anchors, items, means[span], max_bytes)
        return self._kernels[span]


def check_views(views: Sequence[ArrayLike]) -> list[Floats]:
    """Return `views` as tables of finite numbers, all of one length."""
    if not isinstance(views, list | tuple):
        raise InputError(
            "views must be a list with one table for each view, such as [colour, texture], "
            f"not {type(views).__name__}."
        )
    if not 1 <= len(views) <= MAX_VIEWS:
        raise InputError(f"There must be from 1 to {MAX_VIEWS} views, not {len(views)}.")
    tables = []
    for number, view in enumerate(views):
        try:
            tables.append(check_features(view))
        except InputError as error:
            raise InputError(f"View {number}{str(error).removeprefix('X')}") from None
    if len({len(table) for table in tables}) > 1:
        lengths = ", ".join(str(len(table)) for table in tables)
        raise InputError(f"Each view needs one row for each item, but they have {lengths} rows.")
    return tables
