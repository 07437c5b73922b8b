"""Features and labels as the classifiers want them: checked, scaled and split by labelling."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from sklearn.preprocessing import StandardScaler
from sklearn.utils import check_array

from alr.errors import InputError
from alr.numerics.arrays import Flags, Floats, Singles

#: A NumPy array, or a SciPy array of compressed rows.
Matrix = Any

MAX_FEATURES, MAX_LABELS, MAX_LABEL_CELLS = 100_000, 20_000, 10**9
SPARSE_BELOW = 0.3  # the share of non-zero cells up to which sparse products are the faster


def dense(matrix: Matrix) -> NDArray[Any]:
    """Return the matrix as a NumPy array, which is the argument itself if that is one."""
    return matrix.toarray() if sparse.issparse(matrix) else matrix


def check_dimensions(rows: int, features: int, labels: int) -> None:
    """Refuse a problem whose weights or pseudo-labels would not fit in memory."""
    if features > MAX_FEATURES or labels > MAX_LABELS or rows * labels > MAX_LABEL_CELLS:
        raise InputError(
            f"{rows:,} rows of {features:,} features and {labels:,} labels are too many. The "
            f"limits are {MAX_FEATURES:,} features, {MAX_LABELS:,} labels, and "
            f"{MAX_LABEL_CELLS:,} for rows times labels."
        )


def check_finite(X: Matrix) -> None:
    """Refuse features with a gap or an infinity, and name the first."""
    if not np.isfinite(X.data if sparse.issparse(X) else X).all():
        cells = sparse.coo_array(X)
        first = np.isfinite(cells.data).argmin()
        raise InputError(
            f"X holds {cells.data[first]} at row {cells.row[first]}, column {cells.col[first]}. "
            "Fill in what is missing, or leave out the row or the column."
        )


def text_columns(X: Any) -> str:
    """Return a line that names the first of a data frame's columns that are not numeric."""
    names = list(X.select_dtypes(exclude=["number", "bool"])) if isinstance(X, pd.DataFrame) else []
    return f"\nNot of a numeric type: {', '.join(map(str, names[:10]))}." if names else ""


def label_count(Y: Any, rows: int) -> int:
    """Return the number of columns of `Y`, which must be a table with so many rows."""
    shape = getattr(Y, "shape", None) or np.array(Y, object).shape
    if len(shape) != 2 or shape[0] != rows:
        raise InputError(
            f"Y must have a row for each of the {rows} rows of X and a column for each label, "
            f"but its shape is {shape}. Give unlabelled rows as NaN."
        )
    return shape[1]


def check_label_matrix(Y: Any, rows: int) -> tuple[Singles, Flags]:
    """Return the rows of `Y` that are labelled, and which those are.

    >>> check_label_matrix([[1, 0], [np.nan, np.nan], [0, 0]], rows=3)[1]
    array([ True, False,  True])
    """
    label_count(Y, rows)
    try:
        labels = dense(check_array(Y, "csr", dtype=np.float32, ensure_all_finite=False))
    except (TypeError, ValueError) as error:
        raise InputError(f"Y must hold 0, 1 or NaN: {error}") from None
    known = ~np.isnan(labels).all(axis=1)
    labels = labels[known]
    if (wrong := (labels != 0) & (labels != 1)).any():
        row, column = np.argwhere(wrong)[0]
        raise InputError(
            f"Y holds {labels[row, column]:g} at row {np.flatnonzero(known)[row]}, column "
            f"{column}. A row is either all 0 and 1 or, if it is unlabelled, all NaN."
        )
    if len(labels) < 2:
        raise InputError(f"At least 2 rows must be labelled, but Y has labels in {len(labels)}.")
    return labels, known


def column_ranges(X: Matrix) -> Floats:
    """Return the least and the greatest value of each column, as two rows."""
    return np.vstack([dense(X.min(axis=0)), dense(X.max(axis=0))]).astype(np.float64)


def column_moments(X: Matrix) -> tuple[Floats, Floats]:
    """Return the mean and the variance of each column."""
    scaler = StandardScaler(with_mean=False).fit(X)
    return scaler.mean_, scaler.var_


def scaled(X: Matrix, ranges: Floats) -> Matrix:
    """Map each column's range to [0, 1], and constant columns to 0, in single precision.

    >>> X = np.array([[1.0, 5.0, 0.0], [3.0, 5.0, 1.0]])
    >>> scaled(sparse.csr_array(X), column_ranges(X)).toarray().tolist()
    [[0.0, 0.0, 0.0], [1.0, 0.0, 1.0]]
    """
    low, high = ranges
    span = np.where(high > low, high - low, np.inf)
    if not sparse.issparse(X):
        return ((X - low) / span).astype(np.float32)
    # Only the columns that do not start at 0 are filled in.
    shifts = sparse.csr_array(np.ones((X.shape[0], 1))) @ sparse.csr_array(low[None])
    result = sparse.csr_array(X) - shifts
    result.data = (result.data / span[result.indices]).astype(np.float32)
    result.eliminate_zeros()
    result.sort_indices()
    return result


def is_mostly_zero(X: Matrix) -> bool:
    """Return whether to compute with `X` as a sparse matrix, in whichever form it was given."""
    cells = X.nnz if sparse.issparse(X) else np.count_nonzero(X)
    return bool(cells < SPARSE_BELOW * X.shape[0] * X.shape[1])
