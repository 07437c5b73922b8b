"""Checks on parameters, and on whether a problem fits in memory."""

from collections.abc import Collection
from typing import Any

import numpy as np

from alr.data.validation import check_count, check_positive
from alr.errors import InputError, unknown_name
from alr.numerics.arrays import Floats

#: The default limit on an estimator's large matrices.
MAX_GIB = 4.0


def check_numbers(
    estimator: Any, positive: str = "", from_zero: str = "", counts: str = "", optional: str = ""
) -> None:
    """Check the estimator's numerical parameters.

    Each argument lists names, with spaces between: those that must be above 0, those that may be 0
    too, and those that must be whole numbers from 1 up. The `optional` ones may also be None.
    """
    for name in f"{positive} {from_zero} {counts}".split():
        value = getattr(estimator, name)
        if value is None and name in optional.split():
            continue
        if name in counts.split():
            check_count(name, value)
        elif name in positive.split() or value != 0:
            check_positive(name, value)


def check_option(name: str, value: object, choices: Collection[str]) -> None:
    """Refuse a value that is not one of the choices."""
    if not isinstance(value, str) or value not in choices:
        raise unknown_name(name, str(value), choices)


def check_widths(taus: Any, max_power: int) -> Floats:
    """Return the candidate kernels' widths. The default is each power of 2 within ±`max_power`."""
    if taus is None:
        return np.ldexp(1.0, np.arange(-max_power, max_power + 1))
    if not np.size(taus):
        raise InputError("taus must hold at least one width.")
    return np.array([check_positive("Each of taus", tau) for tau in np.ravel(taus).tolist()])


def check_memory(numbers: float, max_gib: float, what: str, instead: str) -> None:
    """Refuse a job whose matrices would hold too many `numbers`, before any is allocated.

    >>> check_memory(1e10, 4, "Exact KRR", "Use NystromKRR")
    Traceback (most recent call last):
    alr.errors.InputError: Exact KRR needs 74.5 GiB, past max_gib=4. Use NystromKRR, or raise it.
    """
    if (gib := 8 * numbers / 2**30) > max_gib:
        raise InputError(
            f"{what} needs {gib:.3g} GiB, past max_gib={max_gib:g}. {instead}, or raise it."
        )
