"""Checks on parameters, and on whether a problem fits in memory."""

from typing import Any

import numpy as np

from alr.data.validation import check_count, check_positive
from alr.errors import InputError

#: The default limit on an estimator's large matrices.
MAX_GIB = 4.0


def check_widths(name: str, taus: Any) -> None:
    """Refuse anything but one or more widths."""
    if not np.size(taus):
        raise InputError(f"{name} must hold at least one width.")
    for tau in np.ravel(taus).tolist():
        check_positive(f"Each of {name}", tau)


def check_count_or_share(name: str, value: Any, least: int = 1) -> None:
    """Refuse anything but a count from `least` up, or a share: a float that stands for one."""
    if not (isinstance(value, float) and 0 <= value <= 1 and (value or not least)):
        check_count(f"{name}, unless it is a share up to 1.0,", value, least)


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
