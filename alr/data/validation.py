"""Checks on the arrays that users pass to the public classes."""

from collections import Counter
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from alr.errors import InputError
from alr.numerics.arrays import Flags, Floats

LARGEST_VALUE = 1e100  # so that sums of squares cannot overflow


def check_features(X: ArrayLike) -> Floats:
    """`X` as a two-dimensional array of finite numbers."""
    features = as_numbers(X, "X")
    if features.ndim != 2 or 0 in features.shape:
        raise InputError(f"X must have rows and columns, but its shape is {features.shape}.")
    flat = features.ravel("K")
    with np.errstate(all="ignore"):
        if flat @ flat <= LARGEST_VALUE**2:  # one quick pass settles the usual case
            return features
    for row, column in np.argwhere(~(np.abs(features) <= LARGEST_VALUE)):
        raise InputError(
            f"X holds {features[row, column]} at row {row}, column {column}. "
            f"NaN, infinity and values beyond {LARGEST_VALUE:g} cannot be used."
        )
    return features


def check_labels(y: ArrayLike | None, n_rows: int) -> Floats:
    """`y` as one number for each row, NaN where there is no label."""
    if y is None:
        return np.full(n_rows, np.nan)
    labels = as_numbers(y, "y")
    if labels.shape not in ((n_rows,), (n_rows, 1)):
        raise InputError(
            f"y must have one value for each of the {n_rows} rows, with NaN where there is no "
            f"label, but its shape is {labels.shape}."
        )
    if (np.abs(labels) > LARGEST_VALUE).any():
        raise InputError(f"y holds infinity or a value beyond {LARGEST_VALUE:g}.")
    return labels.ravel()


def check_same_order(X: Any, y: Any, name: str = "y", first: str = "X") -> None:
    """Refuse pandas objects whose indexes pair their rows otherwise than by position."""
    if not all(hasattr(getattr(values, "index", None), "equals") for values in (X, y)):
        return
    left, right = X.index, y.index
    if not left.equals(right) and Counter(left) == Counter(right) and list(left) != list(right):
        raise InputError(
            f"{first} and {name} have the same index in a different order. Pass "
            f"{name}.loc[{first}.index] to pair their rows by index, or {name}.to_numpy() to pair "
            "them by position."
        )


def check_candidates(candidates: ArrayLike | None, n_rows: int) -> Flags:
    """Return a flag for each row, from positions or from flags. None stands for all rows."""
    given = np.ones(n_rows, bool) if candidates is None else np.asarray(candidates)
    if given.dtype == bool and given.shape == (n_rows,):
        return given
    are_positions = given.ndim == 1 and (given.dtype.kind in "iu" or not given.size)
    are_flags = n_rows > 2 and given.shape == (n_rows,) and np.isin(given, (0, 1)).all()
    if not are_positions or are_flags or ((given < 0) | (given >= n_rows)).any():
        raise InputError(
            f"candidates must be positions in X, from 0 to {n_rows - 1}, or a boolean for each of "
            f"its {n_rows} rows."
        )
    return np.isin(np.arange(n_rows), given)


def with_gaps_as_nan(values: Any) -> Any:
    """`values` with NaN for what is masked, NaT or pandas' NA. Others are returned as they are."""
    if np.ma.isMaskedArray(values):
        return np.where(np.ma.getmaskarray(values), np.nan, with_gaps_as_nan(values.data))
    if (array := np.asarray(values)).dtype.kind not in "OMm":
        return values
    import pandas as pd

    gaps = pd.isna(array)
    if array.dtype.kind != "O":
        return np.where(gaps, np.nan, array.astype(np.float64))
    return np.where(gaps, np.nan, array) if gaps.any() else values


def check_count(name: str, value: object, least: int = 1) -> int:
    """`value` as a whole number from `least` up."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number from {least} up, not {value!r}.")
    return int(value)


def check_level(level: object) -> float:
    """Return `level` as the probability of an interval."""
    if not isinstance(level, float | np.floating) or not 0 < level < 1:
        raise InputError(f"level must lie between 0 and 1, not {level!r}.")
    return float(level)


def check_positive(name: str, value: object) -> float:
    """`value` as a finite number above 0."""
    number = isinstance(value, int | float | np.number) and not isinstance(value, bool)
    if not number or not 0 < float(value) < np.inf:  # type: ignore[arg-type]
        raise InputError(f"{name} must be a number above 0, not {value!r}.")
    return float(value)  # type: ignore[arg-type]


def as_numbers(values: ArrayLike, name: str) -> Floats:
    """Return `values` as floats, with NaN for gaps."""
    if hasattr(values, "toarray"):
        raise InputError(f"{name} is sparse. Make it dense with .toarray().")
    try:
        if np.iscomplexobj(values := np.asarray(with_gaps_as_nan(values))):
            raise TypeError("they are complex")
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must hold numbers only: {str(error).rstrip('.')}.") from None
