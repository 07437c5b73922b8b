"""A name of its own for each column, whatever the headers are."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count

from alr.tables.table import Column
from alr.tables.wording import folded


def name_columns(columns: list[Column]) -> list[Column]:
    """Give each column a name of its own, which is its header if that will do."""
    names = names_for([column.header for column in columns])
    return [replace(column, name=name) for column, name in zip(columns, names, strict=True)]


def names_for(headers: Sequence[str]) -> list[str]:
    """Return the names of a file's columns.

    >>> names_for(["a", "", "column 2", " a"])
    ['a (column 1)', 'column 2 (2)', 'column 2', 'a (column 4)']
    """
    names = ["".join(filter(str.isprintable, " ".join(header.split()))) for header in headers]
    blank = {index: f"column {index + 1}" for index, name in enumerate(names) if not name}
    return renamed(names, repeated(names, first=1) | blank)


def repeated(names: Sequence[str], first: int) -> dict[int, str]:
    """Offer new names, by position, for those that repeat. Columns count from `first`."""
    uses = Counter(names)
    return {j: f"{name} (column {j + first})" for j, name in enumerate(names) if uses[name] > 1}


def renamed(names: Sequence[str], offers: dict[int, str]) -> list[str]:
    """Put the offers in their places, with a number after any that another column answers to."""
    result = list(names)
    taken = set(map(folded, names)) if offers else set()
    for index, offer in offers.items():
        choices = chain([offer], (f"{offer} ({number})" for number in count(2)))
        result[index] = next(name for name in choices if folded(name) not in taken)
        taken.add(folded(result[index]))
    return result
