"""What a column's missing values say: codes that stand for them, and columns that share them."""

import re
from collections.abc import Sequence

import numpy as np

from alr.data.scaling import column_ranges
from alr.numerics.arrays import Flags, Floats
from alr.tables.numbers import DASH, NO_VALUE
from alr.tables.wording import row_list, warn

_NINES = np.array([999, 999.9, 999.99, 9_999, 9_999.9, 9_999.99, 99_999, 999_999, 9_999_999])
# In single precision, so that a column stored that way matches too. 99 is too often a yield.
_CODES = np.r_[_NINES, -_NINES, -99, -99.9, -99.99, -999.25].astype(np.float32)
_FAR = 3  # times the range of the other values
_FEWEST_GAPS = 3  # one or two incomplete rows must cost no feature


def missing_value_codes(values: Floats) -> Flags:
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
    if not may_hold_codes(values):
        return np.zeros(len(values), bool)
    others = np.unique(values[~_is_code(values) & ~np.isnan(values)])
    sizes = np.unique(np.abs(others[others != 0]))
    step = sizes[-1] / sizes[-2] if len(sizes) > 1 else 1  # so that 1, 10, 100, 999 is a series
    low, high = others[[0, -1]] if len(others) else (0, 0)
    return codes_outside(values, low, high, step)


def may_hold_codes(values: Floats) -> Flags:
    """Whether a column's least or greatest value is like a code. Each row may be a column."""
    extremes = [extreme.reduce(values, -1, initial=np.nan) for extreme in (np.fmin, np.fmax)]
    return np.logical_or(*_is_code(np.array(extremes)))


def codes_outside(values: Floats, low: float, high: float, step: float = 1) -> Flags:
    """Mark the codes among `values`, given the range of a column's real values.

    Each value is judged alone. A code is over twice, and over `step` times, the largest in size.
    """
    size = max(abs(low), abs(high))
    far = np.maximum(low - values, values - high) > _FAR * (high - low)
    far &= (np.abs(values) > max(2, step) * size) & (size > 0)
    return _is_code(values) & (far | ((values <= -999) & (low >= 0)))


def empty_with_warning(values: Floats, codes: Flags, owner: str) -> None:
    """Put NaN in place of the `codes`, and tell the user of a Python function."""
    if len(rows := np.flatnonzero(codes)):
        warn(
            f"{owner} has {values[rows[0]]:.7g} at {row_list(rows)}, which is read as a code for "
            "no value. If it is a real value, give the column in another unit."
        )
        values[rows] = np.nan


def doubtful_columns(X: Floats, measured: Flags) -> Flags:
    """Mark the few columns of a matrix that may hold codes or be a second response."""
    has_codes = _is_code(np.array(column_ranges(X))).any(axis=0)
    unmeasured_zeros = measured.any() and np.einsum("ij->j", X == 0) & X[measured].all(axis=0)
    return has_codes | unmeasured_zeros | np.isnan(np.einsum("ij->j", X))


def mostly_blank(columns: Floats, row_sets: Sequence[Flags]) -> Flags:
    """Mark the columns, each a row of the matrix, that are mostly empty or 0 in some set of rows.

    No other column of numbers can be sparse there, or a second response if those rows are open.
    """
    blank = np.isnan(columns) | (columns == 0)
    found = np.zeros(len(columns), bool)
    if blank.any():
        for rows in row_sets:
            found |= 2 * np.count_nonzero(blank & rows, axis=1) > np.count_nonzero(rows)
    return found


def is_second_response(
    values: Floats, targets: Sequence[tuple[Flags, Flags]], levels: Sequence[str] = ()
) -> bool:
    """Whether a column is known in most rows that have a target, and in under half of the rest.

    Such a column is measured along with the target. A model that leans on it checks well on the
    measured rows, and has nothing to lean on in the others. A level such as "pending" is unknown
    if no measured row has it. So is 0, which a formula makes of empty cells, unless the measured
    values repeat as the settings of a design do.

    Each of the `targets` is a mask of its measured rows, and one of its open ones. The column stays
    a feature if another target can use it: it is known in most rows of both kinds.

    >>> values, targets = np.array([2.5, 7.1, 0, 0, 0]), [(np.arange(5) < 2, np.arange(5) >= 2)]
    >>> is_second_response(values, targets), is_second_response(values + 1, targets)
    (True, False)
    """
    for measured, open_ in targets:
        if not (measured.any() and open_.any()):
            continue
        gaps = _unknown(values, values[measured], values[open_], levels)
        if gaps[open_].sum() >= _FEWEST_GAPS and gaps[open_].mean() > 0.5 > gaps[measured].mean():
            return not any(_can_use(gaps, *rows) for rows in targets)
    return False


def _can_use(gaps: Flags, measured: Flags, open_: Flags) -> bool:
    is_known_in_most = all(2 * gaps[rows].sum() <= rows.sum() for rows in (measured, open_))
    return bool(is_known_in_most and open_.sum() >= _FEWEST_GAPS)


def _unknown(values: Floats, own: Floats, others: Floats, levels: Sequence[str]) -> Flags:
    stand_ins = [j for j, level in enumerate(levels) if re.match(f"{NO_VALUE}|{DASH}", level)]
    if not levels and (others == 0).any() and 2 * len(np.unique(own)) > len(own):
        stand_ins = [0]
    unknown = np.isnan(values)
    for value in stand_ins:
        if value not in own:
            unknown |= values == value
    return unknown


def _is_code(values: Floats) -> Flags:
    with np.errstate(over="ignore"):
        return np.isin(values.astype(np.float32), _CODES)
