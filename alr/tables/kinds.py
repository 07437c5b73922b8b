"""What a column is: numbers, categories, or no feature at all. Files and frames share this."""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from alr.errors import InputError
from alr.numerics.arrays import Flags, Floats, Ints
from alr.tables.dates import read_dates
from alr.tables.embeddings import spread_out
from alr.tables.encoding import Feature, Kind
from alr.tables.limits import MOST_CATEGORIES
from alr.tables.numbers import Numbers, means_no_value, read_numbers
from alr.tables.spellings import category_key, spelling_notes
from alr.tables.table import Column, Origin, Table, distinct, only_figures
from alr.tables.wording import folded, listed, quoted

#: More categories than this swamp the other features, so the user must ask for them.
USUAL_CATEGORIES = 100
_FEW_CATEGORIES = 10
_NUMERIC_SHARE = 0.2  # from here up, a column is never taken for categories unasked
_SAMPLE_CELLS = 2_000


class LeftOut(NamedTuple):
    """Why a column is not a feature."""

    reason: str


def read_columns(
    table: Table, columns: Sequence[Column], declared: Collection[Column]
) -> dict[Column, Numbers | None]:
    """Spread out lists, and read each column's numbers. Text and `declared` categories get None."""
    categories = {*declared, *(column for column in columns if column.order)}
    parts = [
        part
        for column in columns
        for part in ([column] if column in categories else spread_out(column, table.row_numbers))
    ]
    others = [part for part in parts if part not in categories]
    with ThreadPoolExecutor(pa.cpu_count()) as threads:  # Arrow lets go of Python's lock
        readings = zip(others, threads.map(read_quantities, others), strict=True)
        return dict.fromkeys(parts) | dict(readings)


def read_feature(
    column: Column, numbers: Numbers | None, asked_for: bool, row_numbers: Ints, notes: list[str]
) -> Feature | LeftOut:
    """Type one result of `read_columns`. If the user `asked_for` it, nothing in it is a code."""
    if column.order:
        return _read_ordered(column, row_numbers)
    if numbers is None:
        return _read_categories(column, asked_for, notes)
    origin, notation = column.origin or Origin(column.name), numbers.notation
    return Feature(column.name, origin, numbers.values, Kind.NUMBER, notation, not asked_for)


def read_like(feature: Feature, column: Column, row_numbers: Ints) -> tuple[Floats, Flags]:
    """Read further cells of a feature. Returns their values, and which are unknown categories."""
    if feature.levels:
        return _positions(column, feature.keys, feature.keep_case)
    notation = feature.notation
    dates = read_dates(column, notation.time_format) if notation.time_format else None
    numbers = dates or read_numbers(column, notation)
    form = notation.time_format or notation.unit or "numbers without a unit"
    wanted = f"a value like those that the model was fitted on ({form})."
    refuse_bad_cells(column, numbers.bad, row_numbers, wanted)
    return numbers.values, numbers.bad


def refuse_bad_cells(column: Column, bad: Flags, row_numbers: Ints, wanted: str) -> None:
    """Raise `InputError` for the first `bad` cell, which is not what is `wanted`."""
    for position in np.flatnonzero(bad)[:1]:
        raise InputError(
            f"Column {quoted(column.name)} holds {quoted(column.cell(position))} at row "
            f"{row_numbers[position]}, which is not clearly {wanted}"
        )


def read_quantities(column: Column) -> Numbers | None:
    """The column as numbers or dates, or None if it is text."""
    if not pa.types.is_temporal(column.cells.type) and not _is_surely_text(column):
        numbers = read_numbers(column)
        if _is_numeric(column, numbers):
            good, bad = numbers.counts()
            return numbers if good >= bad else read_dates(column) or numbers
    return read_dates(column)


def _read_categories(column: Column, asked_for: bool, notes: list[str]) -> Feature | LeftOut:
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
    notes += spelling_notes(column.name, spellings, keys)
    rarest_first = np.argsort(-np.bincount(codes), kind="stable")[::-1]
    names = {keys[code]: category_key(spellings[code], keep_case=True) for code in rarest_first}
    return _with_levels(column, values, Kind.CATEGORY, {k: names[k] for k in levels}, asked_for)


def _read_ordered(column: Column, row_numbers: Ints) -> Feature:
    """Read each cell's rank. Letter case matters only if it tells some of the levels apart."""
    names = [level for level in column.order if category_key(level)]
    keep_case = len(set(map(category_key, names))) < len(names)
    levels = {category_key(name, keep_case): name for name in names}
    if len(levels) < len(names):
        raise InputError(f"The order of {quoted(column.name)} repeats a level: {listed(names)}.")
    values, unknown = _positions(column, tuple(levels), keep_case)
    wanted = f"a level of its order: {listed(names)}. Add it there, or correct the cell."
    refuse_bad_cells(column, unknown, row_numbers, wanted)
    return _with_levels(column, values, Kind.ORDERED, levels, keep_case)


def _with_levels(
    column: Column, values: Floats, kind: Kind, levels: dict[str, str], keep_case: bool
) -> Feature:
    """Make a feature of categories. `levels` holds the name for each key."""
    return Feature(
        column.name,
        Origin(column.name),
        values,
        kind,
        has_codes=False,
        levels=tuple(levels.values()),
        keys=tuple(levels),
        keep_case=keep_case,
    )


def _positions(column: Column, keys: Sequence[str], keep_case: bool) -> tuple[Floats, Flags]:
    """Find each cell among the `keys`. Returns the positions, and which cells are other names."""
    cells, codes = distinct(column.text)
    positions = {key: index for index, key in enumerate(keys)}
    found = [category_key(cell, keep_case) for cell in cells.to_pylist()]
    values = np.array([positions.get(key, np.nan) for key in found], float)
    unknown = np.isnan(values) & ~np.array([means_no_value(key) for key in found])
    return values[codes], unknown[codes]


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
