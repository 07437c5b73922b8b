"""What a user can say about a table, to overrule what the reader would conclude."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class TableOptions:
    """How to read a file. Columns are given by name, in any letter case.

    Parameters
    ----------
    id : str, optional
        The column that names the rows, and is no feature.
    ignore : tuple of str, default=()
        Columns to leave out.
    keep : tuple of str, default=()
        Columns to use even if they would be left out. Codes such as -999 are numbers in them.
    category : tuple of str, default=()
        Columns to read as categories, even if they look like numbers.
    sheet : str, optional
        The sheet of a workbook.
    encoding : str, optional
        The encoding of a text file, which is UTF-8 unless it is given.
    decimal : {"point", "comma"}, optional
        The decimal mark, for numbers such as 1,234.
    order : dict of str to tuple of str, optional
        For each column of ordered categories, all its levels from the lowest up.

    Examples
    --------
    >>> TableOptions(id="stone", order={"cut": ("Fair", "Good", "Ideal")}).order["cut"][0]
    'Fair'
    """

    id: str | None = None
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    category: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    decimal: str | None = None
    order: dict[str, tuple[str, ...]] = field(default_factory=dict)
