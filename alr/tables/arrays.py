"""NumPy's .npy files."""

from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from alr.errors import InputError
from alr.tables.limits import check_size
from alr.tables.names import name_columns
from alr.tables.table import Column, Table
from alr.tables.wording import quoted


def read_array(path: Path) -> Table:
    """A structured array's fields, or a plain array's columns under the names x1, x2 and so on."""
    array = _mapped(path)
    if array.ndim != 1 and (array.ndim != 2 or array.dtype.names):
        raise InputError(
            f"{path.name} holds an array of shape {array.shape}. A table needs the shape "
            "(rows, columns), or (rows,) if the array has named fields."
        )
    if not array.size or array.dtype.names == ():
        raise InputError(f"{path.name} is empty.")
    notes = []
    if array.dtype.names:
        fields = {name: array[name] for name in array.dtype.names}
        check_size(len(array), len(fields), cells=sum(cells.size for cells in fields.values()))
    else:
        array = array.reshape(len(array), -1)
        check_size(*array.shape)
        fields = {f"x{j}": cells for j, cells in enumerate(np.array(array.T, order="C"), 1)}
        names = "the column is x1" if len(fields) == 1 else f"the columns are x1 to x{len(fields)}"
        notes.append(f"{names}; rows and columns count from 1")
    columns = []
    for name, cells in fields.items():
        try:
            own = np.require(cells, cells.dtype.newbyteorder("="), ["C", "W"])  # not the file's
            columns.append(Column(pa.chunked_array([_arrow(own)]), name))
        except (pa.ArrowException, TypeError, UnicodeError):
            raise InputError(
                f"Column {quoted(name)} of {path.name} has the type {cells.dtype}. "
                "Save it as real numbers, booleans, dates or text."
            ) from None
    return Table(path, name_columns(columns), np.arange(1, len(array) + 1), notes=notes)


def _mapped(path: Path) -> NDArray[Any]:
    """Only the header is read, so the limits come before the cells, and nothing is unpickled."""
    try:
        return np.asarray(np.lib.format.open_memmap(path, mode="r"))
    except ValueError as error:
        if "Python objects" in str(error):
            raise InputError(
                f"{path.name} holds pickled Python objects, which are never loaded, since they "
                "can run code. Save array.astype(float), or a data frame as Parquet."
            ) from None
        raise InputError(f"{path.name} cannot be read as a NumPy array: {error}.") from None


def _arrow(cells: NDArray[Any]) -> pa.Array:
    """NaN and NaT are NumPy's empty cells, and a field with a shape holds lists."""
    if cells.ndim > 1:
        items = _arrow(cells.reshape(-1, *cells.shape[2:]))
        return pa.FixedSizeListArray.from_arrays(items, cells.shape[1])
    kind = cells.dtype.kind
    if kind in "US":  # Arrow would end each cell at its first NUL
        return pa.array(cells.tolist())
    if cells.dtype == np.float16:
        cells = cells.astype(np.float32)
    elif kind in "mM" and np.datetime_data(cells.dtype)[0] in ("Y", "M", "W", "D", "h", "m"):
        is_date = kind == "M" and np.datetime_data(cells.dtype)[0] not in ("h", "m")
        cells = cells.astype("M8[D]" if is_date else f"{kind}8[s]", casting="safe")
    return pa.array(cells, from_pandas=True)
