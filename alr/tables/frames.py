"""Arrays and data frames from Python, encoded as the table reader encodes files."""

import warnings
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from alr.data.validation import LARGEST_VALUE, with_gaps_as_nan
from alr.errors import InputError
from alr.tables.embeddings import spread_out
from alr.tables.encoding import Feature, encode
from alr.tables.kinds import LeftOut, read_categories, read_quantities
from alr.tables.limits import check_size
from alr.tables.table import Column
from alr.tables.wording import quoted


def encode_rows(X: Any) -> tuple[NDArray[np.float64], list[str]]:
    """A new, unscaled matrix with NaN for empty cells, and the name of each of its columns.

    >>> import pandas as pd
    >>> encode_rows(pd.DataFrame({"water": [0.4, None, 0.6], "binder": ["ash", "slag", "Ash"]}))
    (array([[0.4, 0. ],
           [nan, 1. ],
           [0.6, 0. ]]), ['water', 'binder = slag'])
    """
    if hasattr(X, "collect") or hasattr(X, "compute"):
        raise InputError(f"X is a lazy {type(X).__name__}. Collect or compute it first.")
    X = _as_table(X) if hasattr(X, "columns") else _as_array(X)
    if len(X.shape) != 2 or 0 in X.shape:
        raise InputError(f"X must have rows and columns, but its shape is {X.shape}.")
    if isinstance(X, np.ndarray) and X.dtype.kind in "biuf":
        matrix = np.array(X, np.float64, order="C")
        _check_finite(matrix)
        return matrix, [f"column {index}" for index in range(X.shape[1])]
    columns = (part for column in _columns(X) for part in spread_out(column, range(X.shape[0])))
    features = [feature for column in columns if (feature := _feature(column))]
    if not features:
        raise InputError("X has no column that can serve as a feature.")
    check_size(X.shape[0], sum(feature.width for feature in features))
    return encode(features), [name for feature in features for name in feature.column_names]


def _as_table(X: Any) -> Any:
    """A pandas frame, whose columns Arrow may refuse as they are, or else Arrow's table."""
    if hasattr(X, "iloc"):
        return X
    try:
        return pa.table(X)
    except (pa.ArrowException, TypeError, ValueError) as error:
        raise InputError(f"X is a {type(X).__name__} that Arrow cannot read: {error}") from None


def _as_array(X: Any) -> NDArray[Any]:
    if hasattr(X, "toarray"):  # a sparse matrix, which centring would fill in any case
        check_size(*X.shape)
        return X.toarray()
    try:
        array = np.asarray(with_gaps_as_nan(X) if np.ma.isMaskedArray(X) else X)
        if array.ndim == 1 and len(array) and np.ndim(array[0]) == 1:  # a series of embeddings
            return np.array(array.tolist())
    except ValueError:
        raise InputError("The rows of X must all have the same length.") from None
    except (TypeError, RuntimeError) as error:  # such as a tensor on another device
        raise InputError(f"X cannot be read as an array: {error}") from None
    if not array.ndim:
        raise InputError(f"X must be an array or a data frame, not a {type(X).__name__}.")
    return array


def _check_finite(matrix: NDArray[np.float64]) -> None:
    if max(np.fmax.reduce(matrix, None), -np.fmin.reduce(matrix, None)) > LARGEST_VALUE:
        row, column = np.argwhere(np.abs(matrix) > LARGEST_VALUE)[0]
        raise InputError(f"X holds {matrix[row, column]} at row {row}, column {column}.")


def _columns(X: Any) -> Iterator[Column]:
    named: Iterable[tuple[Any, Any]]
    if isinstance(X, np.ndarray):
        named = ((f"column {index}", cells) for index, cells in enumerate(X.T))
    else:
        named = (
            zip(X.column_names, X.columns, strict=True) if isinstance(X, pa.Table) else X.items()
        )
    for name, values in named:
        if getattr(getattr(values, "dtype", None), "kind", "") == "c":
            raise InputError(f"Column {quoted(str(name))} holds complex numbers.")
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
        notes: list[str] = []
        feature = read_categories(column, declared, notes)
        for note in [] if declared else notes:
            warnings.warn(note, stacklevel=6)
        if isinstance(feature, LeftOut):
            message = f"Column {quoted(column.name)} is left out ({feature.reason})."
            warnings.warn(f"{message} To use it, give it the category type.", stacklevel=6)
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
