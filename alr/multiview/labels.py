"""Class labels as users hold them: numbers or names, with gaps."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from alr.errors import InputError
from alr.numerics.arrays import Ints

MAX_LABELLED = 10_000  # their kernel matrix takes 800 MB for each view
MAX_CLASSES = 1_000


class ClassLabels(NamedTuple):
    """The sorted classes, and each item's position among them, or -1 if it has no label."""

    classes: NDArray[Any]
    codes: Ints


def read_labels(y: ArrayLike, n_items: int) -> ClassLabels:
    """Validate and encode `y`. NaN, None, a masked entry and blank text mean no label."""
    values = np.asarray(y)
    if values.shape not in ((n_items,), (n_items, 1)):
        raise InputError(
            f"y must have one value for each of the {n_items} items, with NaN or None where there "
            f"is no label, but its shape is {values.shape}."
        )
    if isinstance(y, np.ndarray) and y.dtype.kind == "U" and (y == "nan").any():
        raise InputError(
            "y holds the text 'nan', which is what NaN becomes in an array of text. Use '' where "
            "there is no label, or an array with dtype=object."
        )
    if values.dtype.kind in "biuf":
        values = values.ravel()
        known = ~np.isnan(values)
    else:
        import pandas as pd  # slow to import, and only it knows all its kinds of gap

        values = np.asarray(y, object).ravel()  # or a NaN among names would become "nan"
        known = ~pd.isna(values)
        known[known] = [bool(str(value).strip()) for value in values[known]]
    if isinstance(y, np.ma.MaskedArray):
        known &= ~np.ma.getmaskarray(y).ravel()
    if (count := np.count_nonzero(known)) > MAX_LABELLED:
        raise InputError(f"At most {MAX_LABELLED:,} items may have a label, not {count:,}.")
    codes = np.full(n_items, -1)
    try:
        classes, codes[known] = np.unique(values[known], return_inverse=True)
    except TypeError:
        raise InputError("y mixes numbers and names. Use one kind of label.") from None
    _check_classes(classes)
    return ClassLabels(classes, codes)


def __getattr__(name: str) -> Any:
    """Find `ClassLabels` under the name that it has in learners pickled by the first release."""
    if name == "Labels":
        return ClassLabels
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def _check_classes(classes: NDArray[Any]) -> None:
    if len(classes) < 2:
        found = f"only the class {classes.tolist()[0]!r}" if len(classes) else "no label"
        raise InputError(
            f"y has {found}. An SVM needs two classes: label more items until both have turned up."
        )
    if len(classes) > MAX_CLASSES:
        raise InputError(f"y may have at most {MAX_CLASSES:,} classes, not {len(classes):,}.")
    for label in classes.tolist():
        if isinstance(label, float) and not label.is_integer():
            raise InputError(f"y holds {label}, but classes are whole numbers or names.")
