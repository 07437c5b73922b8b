"""What a column is: numbers, categories, or no feature at all."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from alr.errors import InputError
from alr.tables.dates import read_dates
from alr.tables.encoding import Feature
from alr.tables.limits import MOST_CATEGORIES
from alr.tables.numbers import Numbers, read_numbers
from alr.tables.spellings import category_key, spelling_notes
from alr.tables.table import Column, distinct, only_figures
from alr.tables.wording import folded, quoted

#: More categories than this swamp the other features, so the user must ask for them.
USUAL_CATEGORIES = 100
_FEW_CATEGORIES = 10
_NUMERIC_SHARE = 0.2  # from here up, a column is never taken for categories unasked
_SAMPLE_CELLS = 2_000


class LeftOut(NamedTuple):
    """Why a column is not a feature."""

    reason: str


def read_quantities(column: Column) -> Numbers | None:
    """The column as numbers or dates, or None if it is text."""
    if not pa.types.is_temporal(column.cells.type) and not _is_surely_text(column):
        numbers = read_numbers(column)
        if _is_numeric(column, numbers):
            good, bad = numbers.counts()
            return numbers if good >= bad else read_dates(column) or numbers
    return read_dates(column)


def read_categories(
    column: Column, asked_for: bool, notes: list[str] | None = None
) -> Feature | LeftOut:
    """The column as categories, each named by its commonest spelling.

    Plain words are one category in any letter case, unless the categories were `asked_for`.
    `notes` is given the spellings that were read as one, and those that were not.
    """
    cells, codes = distinct(column.text)
    if len(cells) > 20 * MOST_CATEGORIES:  # too many to be worth a closer look
        return _too_many(column, len(cells), asked_for)
    spellings = cells.to_pylist()
    keys = [category_key(cell, keep_case=asked_for) for cell in spellings]
    levels = sorted(set(keys) - {""}, key=lambda key: (folded(key), key))
    positions = {level: index for index, level in enumerate(levels)}
    values = np.array([positions.get(key, np.nan) for key in keys], float)[codes]
    filled = np.count_nonzero(~np.isnan(values))
    if not asked_for and len(levels) > 1:
        mostly_different = 2 * len(levels) > filled and len(levels) > _FEW_CATEGORIES
        if mostly_different or len(levels) == filled:
            return LeftOut("free text")
    if len(levels) > (MOST_CATEGORIES if asked_for else USUAL_CATEGORIES):
        return _too_many(column, len(levels), asked_for)
    if notes is not None:
        notes += spelling_notes(column.name, spellings, keys)
    rarest_first = np.argsort(-np.bincount(codes), kind="stable")[::-1]
    names = {keys[code]: category_key(spellings[code], keep_case=True) for code in rarest_first}
    return Feature(column.name, values, tuple(names[level] for level in levels))


def _is_numeric(column: Column, numbers: Numbers) -> bool:
    good, bad = numbers.counts()
    if good >= bad or good + numbers.near_misses >= max(_NUMERIC_SHARE * (good + bad), 2):
        return True
    # Many different numbers beside one word, such as "n.d.", are no categories either.
    different = len(np.unique(numbers.values[~np.isnan(numbers.values)]))
    return different > 1 and different > len(distinct(column.rows(numbers.bad).text)[0])


def _is_surely_text(column: Column) -> bool:
    """Spares a long column of words a search for numbers in every cell."""
    if len(column.cells) <= _SAMPLE_CELLS or column.is_numeric:
        return False
    if only_figures(column.rows(slice(_SAMPLE_CELLS)).text):
        return False
    spread = np.zeros(len(column.cells), bool)
    spread[:: len(spread) // _SAMPLE_CELLS] = True
    sample = read_numbers(column.rows(spread))
    good, bad = sample.counts()
    return good + sample.near_misses == 0 and bad > _SAMPLE_CELLS / 2


def _too_many(column: Column, count: int, asked_for: bool) -> LeftOut:
    if asked_for:
        raise InputError(
            f"Column {quoted(column.name)} has {count:,} different values, "
            f"which is past the limit of {MOST_CATEGORIES:,} categories."
        )
    return LeftOut("free text" if count > MOST_CATEGORIES else f"{count} categories")
