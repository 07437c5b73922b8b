"""What a column is: numbers, categories, or no feature at all."""

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from alr.data.encoding import Feature
from alr.data.tables.dates import read_dates
from alr.data.tables.limits import MOST_CATEGORIES
from alr.data.tables.numbers import Numbers, read_numbers
from alr.data.tables.table import Column, distinct, matching
from alr.data.tables.wording import folded, quoted
from alr.errors import InputError

#: More categories than this swamp the other features, so the user must ask for them.
USUAL_CATEGORIES = 100
_FEW_CATEGORIES = 10
_NUMERIC_SHARE = 0.2  # from here up, a column is never taken for categories unasked
_SAMPLE_CELLS = 2_000
_COUNTER_NAME = re.compile(
    r"(.*[ _.-])?(id|no|nr|index|#)\.?|(row|run|sample|serial)([ _]?(id|no|number))?|"
    r"column \d+|unnamed: \d+"
)
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x7f\u00ad\u200b\ufeff]")


class LeftOut(NamedTuple):
    """Why a column is not a feature."""

    reason: str


def read_quantities(column: Column) -> Numbers | None:
    """The column as numbers or dates, or None if it is text."""
    if not pa.types.is_temporal(column.cells.type) and not _is_surely_text(column):
        numbers = read_numbers(column)
        if _is_numeric(numbers):
            dates = read_dates(column) if 2 * numbers.bad.sum() > len(numbers.bad) else None
            return dates or numbers
    return read_dates(column)


def read_categories(column: Column, asked_for: bool) -> Feature | LeftOut:
    """Spellings that differ only in letter case, spaces or a final period are one category."""
    cells, codes = distinct(column.text)
    if len(cells) > 20 * MOST_CATEGORIES:  # too many to be worth a closer look
        return _too_many(column, len(cells), asked_for)
    keys = [category_key(cell) for cell in cells.to_pylist()]
    levels = sorted(set(keys) - {""})
    positions = {level: index for index, level in enumerate(levels)}
    values = np.array([positions.get(key, np.nan) for key in keys], float)[codes]
    filled = np.count_nonzero(~np.isnan(values))
    if not asked_for and len(levels) > 1:
        mostly_different = 2 * len(levels) > filled and len(levels) > _FEW_CATEGORIES
        if mostly_different or len(levels) == filled:
            return LeftOut("free text")
    if len(levels) > (MOST_CATEGORIES if asked_for else USUAL_CATEGORIES):
        return _too_many(column, len(levels), asked_for)
    return Feature(column.name, values, tuple(levels))


def is_counter(column: Column, values: NDArray[np.float64], leftmost: bool) -> bool:
    """Whether a column numbers the rows, even after some were deleted or all were sorted."""
    head = values[:_SAMPLE_CELLS]
    head = head[~np.isnan(head)]
    if len(head) < 3 or (head % 1).any() or len(np.unique(head)) < 0.9 * len(head):
        return False
    known = values[~np.isnan(values)]
    if len(np.unique(known)) < 0.9 * len(known):
        return False
    if _COUNTER_NAME.fullmatch(folded(column.name)):
        return True
    if matching(column.rows(slice(_SAMPLE_CELLS)).text, r"^\s*0\d+\s*$").any():
        return True  # codes such as 007
    dense = known.max() - known.min() < 1.1 * len(known)
    from_start = known.min() in (0, 1)
    in_order = bool((np.diff(known) > 0).all())
    return dense and (in_order or leftmost) and (from_start or (in_order and len(known) > 50))


def _is_numeric(numbers: Numbers) -> bool:
    good, bad = np.count_nonzero(~np.isnan(numbers.values)), numbers.bad.sum()
    return good + numbers.near_misses >= _NUMERIC_SHARE * (good + bad)


def _is_surely_text(column: Column) -> bool:
    """Spares a long column of words a search for numbers in every cell."""
    if len(column.cells) <= _SAMPLE_CELLS or not pa.types.is_string(column.cells.type):
        return False
    spread = np.zeros(len(column.cells), bool)
    spread[:: len(spread) // _SAMPLE_CELLS] = True
    head = column.rows(slice(20))
    if not read_numbers(head).bad.any():
        return False
    sample = read_numbers(column.rows(spread))
    return sample.bad.sum() - sample.near_misses > 0.95 * len(sample.bad)


def category_key(cell: str) -> str:
    """What all the spellings of one category share."""
    key = folded(_INVISIBLE.sub("", cell))
    return re.sub(r"^(-?\d+)[.,]0$", r"\1", key).removesuffix(".") or key


def _too_many(column: Column, count: int, asked_for: bool) -> LeftOut:
    if asked_for:
        raise InputError(
            f"Column {quoted(column.name)} has {count:,} different values, "
            f"which is past the limit of {MOST_CATEGORIES:,} categories."
        )
    return LeftOut("free text" if count > MOST_CATEGORIES else f"{count} categories")
