"""What a column's missing values say: codes that stand for them, and columns that share them."""

import numpy as np
from numpy.typing import NDArray

from alr.tables.wording import row_list, warn

_NINES = np.array([999, 999.9, 999.99, 9_999, 9_999.9, 9_999.99, 99_999, 999_999, 9_999_999])
# In single precision, so that a column stored that way matches too. 99 is too often a yield.
_CODES = np.r_[_NINES, -_NINES, -99, -99.9, -99.99, -999.25].astype(np.float32)
_FAR = 3  # times the range of the other values
_STRAY_ROWS, _STRAY_SHARE = 2, 0.1


def missing_value_codes(values: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Which values are codes for "no value", such as -999 or 9999.

    A code is a run of nines that lies far from all the other values. From -999 down, it is
    enough that none of the others is negative.

    Parameters
    ----------
    values : ndarray of shape (n_rows,)
        One column, with NaN for empty cells.

    Returns
    -------
    ndarray of bool, of shape (n_rows,)

    Examples
    --------
    >>> missing_value_codes(np.array([2.5, -999, 7.1, np.nan])).tolist()
    [False, True, False, False]
    >>> missing_value_codes(np.array([850, 999, 420.0])).any().item()
    False
    """
    extremes = [extreme.reduce(values, initial=np.nan) for extreme in (np.fmin, np.fmax)]
    if not _is_code(np.array(extremes)).any():
        return np.zeros(len(values), bool)
    others = np.unique(values[~_is_code(values) & ~np.isnan(values)])
    sizes = np.unique(np.abs(others[others != 0]))
    step = sizes[-1] / sizes[-2] if len(sizes) > 1 else 1  # so that 1, 10, 100, 999 is a series
    low, high = others[[0, -1]] if len(others) else (0, 0)
    return codes_outside(values, low, high, step)


def codes_outside(
    values: NDArray[np.float64], low: float, high: float, step: float = 1
) -> NDArray[np.bool_]:
    """Mark the codes among `values`, given the range of a column's real values.

    Each value is judged alone. A code is over twice, and over `step` times, the largest in size.
    """
    size = max(abs(low), abs(high))
    far = np.maximum(low - values, values - high) > _FAR * (high - low)
    far &= (np.abs(values) > max(2, step) * size) & (size > 0)
    return _is_code(values) & (far | ((values <= -999) & (low >= 0)))


def empty_with_warning(values: NDArray[np.float64], codes: NDArray[np.bool_], owner: str) -> None:
    """Put NaN in place of the `codes`, and tell the user of a Python function."""
    if len(rows := np.flatnonzero(codes)):
        warn(
            f"{owner} has {values[rows[0]]:.7g} at {row_list(rows)}, which is read as a code for "
            "no value. If it is a real value, give the column in another unit."
        )
        values[rows] = np.nan


def columns_with_codes(X: NDArray[np.float64]) -> NDArray[np.int64]:
    """The few columns of a matrix in which `missing_value_codes` may find something."""
    return np.flatnonzero(_is_code(np.fmin.reduce(X)) | _is_code(np.fmax.reduce(X)))


def is_second_response(
    known: NDArray[np.bool_], measured: NDArray[np.bool_], fewest_gaps: int = 1
) -> bool:
    """Whether a column is known only where the target is, but for a stray row or two.

    Such a column is measured along with the target. A model that leans on it checks well on the
    measured rows, and has nothing to lean on in the others.

    Parameters
    ----------
    known, measured : ndarray of bool, of shape (n_rows,)
        Where the column has a value, and where the target has one.
    fewest_gaps : int, default=1
        How many rows must lack both.

    Returns
    -------
    bool

    Examples
    --------
    >>> measured = np.array([True, True, True, False, False])
    >>> is_second_response(measured, measured), is_second_response(np.ones(5, bool), measured)
    (True, False)
    """
    both, strays = np.count_nonzero(known & measured), np.count_nonzero(known & ~measured)
    neither = np.count_nonzero(~known & ~measured)
    few_strays = strays <= max(_STRAY_ROWS, _STRAY_SHARE * both) and strays < min(both, neither)
    return bool(few_strays and neither >= fewest_gaps)


def _is_code(values: NDArray[np.float64]) -> NDArray[np.bool_]:
    with np.errstate(over="ignore"):
        return np.isin(values.astype(np.float32), _CODES)
