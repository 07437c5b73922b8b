"""Numbers and lists as a reader expects them."""

import math
from collections.abc import Iterable
from itertools import groupby

from alr.tables.wording import counted

__all__ = ["counted", "p_value", "prose_list", "significant", "spans"]


def significant(value: float, digits: int = 4) -> str:
    """Format a number of any size to some significant digits.

    >>> significant(3.14159), significant(123456.7), significant(1.5e-7)
    ('3.142', '123457', '1.500e-07')
    """
    if value == 0 or not math.isfinite(value):
        return f"{value:g}"
    magnitude = math.floor(math.log10(abs(value)))
    if not -4 <= magnitude < 9:
        return f"{value:.{digits - 1}e}"
    return f"{value:.{max(digits - 1 - magnitude, 0)}f}"


def p_value(p: float) -> str:
    """Format a p-value to four decimals, and never as zero.

    >>> p_value(0.01523), p_value(1e-9)
    ('0.0152', '<0.0001')
    """
    return "<0.0001" if p < 0.0001 else f"{p:.4f}"


def prose_list(names: Iterable[str]) -> str:
    """Join names as a sentence lists them.

    >>> prose_list(["a", "b", "c"])
    'a, b and c'
    """
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def spans(numbers: Iterable[int]) -> str:
    """List whole numbers, with consecutive ones joined into ranges.

    >>> spans([5, 6, 7, 8, 30, 50])
    '5 to 8, 30 and 50'
    """
    words = []
    for _, group in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        span = [str(number) for _, number in group]
        words += [f"{span[0]} to {span[-1]}"] if len(span) > 2 else span
    return prose_list(words)
