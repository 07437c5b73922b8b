"""What a user can say about a table, to overrule what the reader would conclude."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TableOptions:
    """Columns are given by name, in any letter case.

    >>> TableOptions(id="sample", ignore=("operator",)).ignore
    ('operator',)
    """

    id: str | None = None  # names the rows, and is no feature
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()  # features, even if they would be left out; -999 is a number in them
    category: tuple[str, ...] = ()  # categories, even if they look like numbers
    sheet: str | None = None
    encoding: str | None = None  # of a text file; UTF-8 unless given
    decimal: str | None = None  # "point" or "comma", for numbers such as 1,234
