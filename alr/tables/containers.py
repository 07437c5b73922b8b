"""Arrays and data frames from Python, as tables like those that files give."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from alr.data.validation import LARGEST_VALUE, with_gaps_as_nan
from alr.errors import InputError
from alr.numerics.arrays import Floats
from alr.tables.cell_text import stored_order
from alr.tables.limits import check_size
from alr.tables.names import renamed, repeated
from alr.tables.numbers import is_number
from alr.tables.table import Column, Table
from alr.tables.wording import quoted


def read_container(X: Any, wanted: Collection[str] = ()) -> Table | Floats:
    """Return `X` as a table or, if it is an array of numbers alone, as a new matrix.

    If only some columns are `wanted`, the others keep their names and get no cells.
    """
    is_lazy = hasattr(type(X), "collect") or hasattr(type(X), "compute")  # a column may be so named
    if is_lazy and (hasattr(X, "columns") or not hasattr(X, "__array__")):
        raise InputError(f"X is a lazy {type(X).__name__}. Collect or compute it first.")
    X = _as_frame(X) if hasattr(X, "columns") else _as_array(X)
    if len(X.shape) != 2 or 0 in X.shape:
        advice = " Reshape your data to (rows, columns)." * (len(X.shape) == 1)
        raise InputError(f"X must have rows and columns, but its shape is {X.shape}.{advice}")
    if not isinstance(X, np.ndarray) or X.dtype.kind not in "biuf":
        return as_table(X, wanted)
    matrix = np.array(X, np.float64, order="C")
    if max(np.fmax.reduce(matrix, None), -np.fmin.reduce(matrix, None)) > LARGEST_VALUE:
        row, column = np.argwhere(np.abs(matrix) > LARGEST_VALUE)[0]
        raise InputError(f"X holds {matrix[row, column]} at row {row}, column {column}.")
    return matrix


def as_table(X: Any, wanted: Collection[str] = ()) -> Table:
    """Return a two-dimensional array, a pandas frame or an Arrow table as a table named X."""
    if isinstance(X, np.ndarray):
        names, cells = array_names(X), list(X.T)
    elif isinstance(X, pa.Table):
        names, cells = X.column_names, X.columns
    else:
        names, cells = list(map(str, X.columns)), _cells_of_frame(X)
    names = renamed(names, repeated(names, first=0))
    if wanted:
        cells = [own if name in wanted else [] for name, own in zip(names, cells, strict=True)]
    return Table(Path("X"), list(map(_column, names, cells)), np.arange(X.shape[0]))


def array_names(X: NDArray[Any]) -> list[str]:
    """Return the names by which messages refer to the columns of an array."""
    return [f"column {index}" for index in range(X.shape[1])]


def _cells_of_frame(X: Any) -> list[Any]:
    """Columns of NumPy's numbers come as arrays, since pandas is slow to make a series of each."""
    cells: dict[int, Any] = {}
    kinds = X.dtypes.to_numpy()
    for kind in {kind for kind in kinds if isinstance(kind, np.dtype) and kind.kind in "iuf"}:
        places = [j for j, own in enumerate(kinds) if isinstance(own, np.dtype) and own == kind]
        cells.update(zip(places, X.iloc[:, places].to_numpy().T, strict=True))
    return [cells[j] if j in cells else X.iloc[:, j] for j in range(len(kinds))]


def _as_frame(X: Any) -> Any:
    """Return a pandas frame as it is, since Arrow may refuse its columns, or else Arrow's table."""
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
    has_lost_numbers = isinstance(X, list | tuple) and array.dtype.kind == "U"
    return np.array(X, object) if has_lost_numbers else array


def _column(name: str, values: Any) -> Column:
    if getattr(getattr(values, "dtype", None), "kind", "") == "c":
        raise InputError(f"Complex data not supported: {quoted(name)} holds complex numbers.")
    stored = None
    if not isinstance(values, pa.ChunkedArray):
        try:
            values = pa.array(values, from_pandas=True)
        except (pa.ArrowException, TypeError):  # numbers among text, as a workbook may have
            stored = np.array([cell if is_number(cell) else np.nan for cell in values], float)
            values = pa.array(["" if cell is None else str(cell) for cell in values])
    cells = values if isinstance(values, pa.ChunkedArray) else pa.chunked_array([values])
    return Column(cells, name=name, stored=stored, order=stored_order(cells))
