"""What a column is: numbers, categories, or no feature at all."""

import difflib
import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from alr.data.encoding import Feature
from alr.data.tables.dates import read_dates
from alr.data.tables.limits import MOST_CATEGORIES
from alr.data.tables.numbers import Numbers, read_numbers
from alr.data.tables.table import Column, distinct, matching, only_figures
from alr.data.tables.wording import folded, quoted
from alr.errors import InputError

#: More categories than this swamp the other features, so the user must ask for them.
USUAL_CATEGORIES = 100
_FEW_CATEGORIES = 10
_NUMERIC_SHARE = 0.2  # from here up, a column is never taken for categories unasked
_SAMPLE_CELLS = 2_000
_ID_NAME = re.compile(r"(.*[ _.-])?(id|#)|(sample|serial)([ _]?(id|no\.?|number))?|unnamed: \d+")
_COUNTER_NAME = re.compile(r"(.*[ _.-])?(no|nr|number|index)\.?|row|run|column \d+")
_MEASURE_NAME = re.compile(r"(.*[ _])?(time|day|week|month|year|hour|age|temp(erature)?|dose)s?\b")
_UNKNOWN_CATEGORY = re.compile(r"n/a|#n/a|nan|<na>|#[a-z/0]+[!?]")  # but NA and None may be names
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x7f\u00ad\u200b\ufeff]")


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
    name, text = folded(column.name), column.rows(slice(_SAMPLE_CELLS)).text
    if _ID_NAME.fullmatch(name) or matching(text, r"^\s*0\d+\s*$").any():  # codes such as 007
        return True
    spread = (known.max() - known.min()) / len(known)
    if _COUNTER_NAME.fullmatch(name):
        return spread < 2
    if spread > 1.1 or _MEASURE_NAME.match(name) or matching(text, r"\d[-/]|\d\.\d+\.").any():
        return False  # the last are dates
    from_start, in_order = known.min() in (0, 1), bool((np.diff(known) > 0).all())
    return from_start + in_order + leftmost >= (2 if len(known) > 5 else 3)


def likely_typos(feature: Feature) -> list[tuple[int, str, str]]:
    """Categories that occur once and nearly equal a common one: the row, and both spellings."""
    known = feature.values[~np.isnan(feature.values)].astype(np.int64)
    uses = np.bincount(known, minlength=len(feature.levels))
    common = [level for level, count in zip(feature.levels, uses, strict=True) if count > 2]
    return [
        (int(np.argmax(feature.values == code)), feature.levels[code], nearest)
        for code in np.flatnonzero(uses == 1)[:USUAL_CATEGORIES]
        for nearest in difflib.get_close_matches(feature.levels[code], common, n=1, cutoff=0.85)
        if not re.search(r"\d", nearest)
    ]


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


def category_key(cell: str) -> str:
    """What all the spellings of one category share."""
    key = folded(_INVISIBLE.sub("", cell))
    if _UNKNOWN_CATEGORY.fullmatch(key):
        return ""
    return re.sub(r"^(-?\d+)[.,]0$", r"\1", key).removesuffix(".") or key


def _too_many(column: Column, count: int, asked_for: bool) -> LeftOut:
    if asked_for:
        raise InputError(
            f"Column {quoted(column.name)} has {count:,} different values, "
            f"which is past the limit of {MOST_CATEGORIES:,} categories."
        )
    return LeftOut("free text" if count > MOST_CATEGORIES else f"{count} categories")
