"""Arrays and data frames from Python, encoded as the table reader encodes files."""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from alr.data.encoding import Feature, encode
from alr.data.tables.kinds import LeftOut, read_categories, read_quantities
from alr.data.tables.limits import check_size
from alr.data.tables.table import Column
from alr.data.tables.wording import quoted
from alr.data.validation import LARGEST_VALUE
from alr.errors import InputError


def encode_rows(X: Any) -> tuple[NDArray[np.float64], list[str]]:
    """A new, unscaled matrix with NaN for empty cells, and the name of each of its columns.

    >>> import pandas as pd
    >>> encode_rows(pd.DataFrame({"water": [0.4, None, 0.6], "binder": ["ash", "slag", "Ash"]}))
    (array([[0.4, 0. ],
           [nan, 1. ],
           [0.6, 0. ]]), ['water', 'binder = slag'])
    """
    if not hasattr(X, "columns"):
        X = _as_array(X)
    if len(X.shape) != 2 or 0 in X.shape:
        raise InputError(f"X must have rows and columns, but its shape is {X.shape}.")
    if isinstance(X, np.ndarray) and X.dtype.kind in "biuf":
        matrix = np.array(X, np.float64, order="C")
        _check_finite(matrix)
        return matrix, [f"column {index}" for index in range(X.shape[1])]
    features = [feature for column in _columns(X) if (feature := _feature(column))]
    if not features:
        raise InputError("X has no column that can serve as a feature.")
    check_size(X.shape[0], sum(feature.width for feature in features))
    return encode(features), [name for feature in features for name in feature.column_names]


def _as_array(X: Any) -> NDArray[Any]:
    if hasattr(X, "toarray"):  # a sparse matrix, which centring would fill in any case
        check_size(*X.shape)
        return X.toarray()
    try:
        return np.ma.filled(X * 1.0, np.nan) if np.ma.isMaskedArray(X) else np.asarray(X)
    except ValueError:
        raise InputError("The rows of X must all have the same length.") from None


def _check_finite(matrix: NDArray[np.float64]) -> None:
    if max(np.fmax.reduce(matrix, None), -np.fmin.reduce(matrix, None)) > LARGEST_VALUE:
        row, column = np.argwhere(np.abs(matrix) > LARGEST_VALUE)[0]
        raise InputError(f"X holds {matrix[row, column]} at row {row}, column {column}.")


def _columns(X: Any) -> Iterator[Column]:
    if isinstance(X, np.ndarray):
        named = ((f"column {index}", cells) for index, cells in enumerate(X.T))
    elif hasattr(X, "items"):  # pandas, whose columns Arrow may refuse as they are
        named = X.items()
    else:
        table = pa.table(X)
        named = (pair for pair in zip(table.column_names, table.columns, strict=True))
    for name, values in named:
        try:
            cells = (
                values
                if isinstance(values, pa.ChunkedArray)
                else pa.array(values, from_pandas=True)
            )
        except (pa.ArrowException, TypeError):  # numbers among text
            cells = pa.array(["" if cell is None else str(cell) for cell in values])
        yield Column(
            cells if isinstance(cells, pa.ChunkedArray) else pa.chunked_array([cells]),
            name=str(name),
        )


def _feature(column: Column) -> Feature | None:
    declared = pa.types.is_dictionary(column.cells.type)
    numbers = None if declared else read_quantities(column)
    if numbers is None:
        feature = read_categories(column, asked_for=declared)
        if isinstance(feature, LeftOut):
            message = f"Column {quoted(column.name)} is left out ({feature.reason})."
            warnings.warn(f"{message} To use it, give it the category type.", stacklevel=5)
            return None
        return feature
    unclear = np.r_[np.flatnonzero(numbers.bad), numbers.doubtful[: len(numbers.marks) != 1]]
    if len(unclear) and (numbers.bad.any() or numbers.marks or "," in column.cell(unclear[0])):
        raise InputError(
            f"Column {quoted(column.name)} holds {quoted(column.cell(unclear[0]))} at row "
            f"{unclear[0]}, which is not clearly a finite number. Correct it, or give the column "
            "the category type."
        )
    if numbers.marks == {"comma"} and len(numbers.doubtful):
        numbers.values[numbers.doubtful] = numbers.alternatives
    return Feature(column.name, numbers.values)
