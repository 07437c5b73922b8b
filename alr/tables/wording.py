"""Short phrases for notes and errors."""

import sys
import unicodedata
import warnings
from collections.abc import Sequence

from alr.numerics.arrays import Ints


def warn(message: str) -> None:
    """Give a warning that points at the user's line which called alr."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(("alr.", "contextlib")):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, stacklevel=level)


def quoted(text: str) -> str:
    """A user's text inside a message: on one line, short, and with no control characters."""
    text = " ".join(text.split())
    return repr(text if len(text) <= 50 else text[:47] + "...")


def listed(items: Sequence[object], most: int = 12) -> str:
    """The first few items, and how many more there are.

    >>> listed(range(5), most=2)
    '0, 1 and 3 more'
    """
    shown = ", ".join(map(str, items[:most]))
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def row_list(numbers: Ints) -> str:
    """'row 7', or 'rows 7, 9'."""
    return f"row{'s' * (len(numbers) > 1)} {listed(numbers.tolist(), most=5)}"


def counted(count: int, noun: str) -> str:
    """A number with its noun: 1 row, 2 rows."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def amount(value: float) -> str:
    """Money or the like, with all the digits that a person gave it.

    >>> amount(0.1 + 0.2), amount(12500.0)
    ('0.3', '12,500')
    """
    return f"{value + 0.0:,.15g}"


def some_counts(last: int) -> list[int]:
    """The counts from 1 that head a table's columns: all, or else ten that are evenly apart."""
    return [*range(1, last + 1)] if last <= 15 else [round(last * k / 10) for k in range(1, 11)]


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """The indented lines of a table that has names on the left, and then figures.

    >>> aligned([["rows", "1", "2"], ["y", "12", "0.125"]])
    ['  rows    1     2', '  y      12 0.125']
    """
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    widths = [max(width + 1, 5) for width in others]
    return [f"  {name:<{first}}" + "".join(map(str.rjust, row, widths)) for name, *row in rows]


def folded(text: str) -> str:
    """What is left of a name without its letter case, stray spaces and Unicode variants."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("\ufeff", "").casefold().split())


def precise(error: float) -> str:
    """An error with three digits, or with all of its whole part."""
    return f"{error:.0f}" if 1000 <= error < 1e9 else f"{error:.3g}"


def rough(error: float) -> str:
    """The same with two digits, for an error that is only expected."""
    return f"{error:.0f}" if 9.95 <= error < 1e9 else f"{error:#.2g}"
