"""Items with several views and one class each."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alr.data.dataset import fingerprint_of
from alr.errors import InputError
from alr.multiview.views import check_views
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
        header = [self.classes, [view.shape for view in self.views]]
        return fingerprint_of(header, *self.views, self.codes, self.row_numbers)


def from_views(
    name: str, views: list[Any], y: NDArray[Any], row_numbers: NDArray[Any] | None = None
) -> MultiViewData:
    """Return a checked data set, from a table for each view and a class for each item."""
    try:
        tables = check_views(views)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if len(y) != len(tables[0]):
        raise InputError(f"{name} has {len(y)} labels, but its views have {len(tables[0])} rows.")
    classes, codes = np.unique(y, return_inverse=True)
    whole = ".0" if classes.dtype.kind == "f" else ""  # text such as "v2.0" keeps its end
    names = [str(label).removesuffix(whole) for label in classes.tolist()]
    numbers = np.arange(len(y)) if row_numbers is None else row_numbers
    return MultiViewData(name, tables, codes, names, numbers)
