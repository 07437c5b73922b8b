"""What a column is: numbers, categories, or no feature at all. Files and frames share this."""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import compress

import numpy as np
import pyarrow as pa

from alr.errors import InputError
from alr.numerics.arrays import Flags, Floats, Ints
from alr.tables.blocks import Block, any_matching, blocks
from alr.tables.dates import DATE_OR_TIME, read_dates
from alr.tables.embeddings import spread_out
from alr.tables.encoding import Feature, Kind
from alr.tables.limits import MOST_CATEGORIES
from alr.tables.numbers import NO_VALUE, Numbers, means_no_value, read_numbers, read_plain_columns
from alr.tables.spellings import category_key, spelling_notes
from alr.tables.table import Column, Origin, distinct, matching, only_figures
from alr.tables.units import CURRENCY
from alr.tables.wording import folded, listed, quoted

#: More categories than this swamp the other features, so the user must ask for them.
USUAL_CATEGORIES = 100
_FEW_CATEGORIES = 10
_FEW_CODES = 20
_NUMERIC_SHARE = 0.2  # from here up, a column is never taken for categories unasked
_SAMPLE_CELLS = 100
_CODE = r"^\s*\d+\pL\d*\s*$"  # 1a, 316L or 3T3, which is a typo only if it is rare
_BOUND = r"^\s*([<>≤≥~≈]=?\s*-?[\d.,]+|#[A-Z/0]+[!?]|-?[Ii]nf)\s*$"  # surely meant as a number
_NUMBER_START = rf"^\PL*{CURRENCY}?\PL*\pN"


def read_columns(
    columns: Sequence[Column], declared: Collection[Column]
) -> dict[Column, Numbers | None]:
    """Spread out lists, and read each column's numbers. Text and `declared` categories get None."""
    categories = {*declared, *(column for column in columns if column.order)}
    known: dict[Column, Numbers | None] = dict.fromkeys(categories)
    for block in blocks([column for column in columns if column not in categories]):
        if len(block.columns) > 1:
            known |= _read_together(block)
    parts = [
        part for c in columns for part in ([c] if c in known or c.is_numeric else spread_out(c))
    ]
    others = [part for part in parts if part not in known]
    with ThreadPoolExecutor(pa.cpu_count()) as threads:  # Arrow lets go of Python's lock
        known.update(zip(others, threads.map(read_quantities, others), strict=True))
    return {part: known[part] for part in parts}


def _read_together(block: Block) -> dict[Column, Numbers | None]:
    """Read a block's columns of bare numbers and of mere words. Others need a closer look."""
    count, found = len(block.columns), read_plain_columns(block)
    if len(found) == count or not (words := _surely_text(block.joined, count)).any():
        return {**found}
    words &= ~any_matching(block.joined.text, count, rf"{DATE_OR_TIME}|\[")  # or lists
    return dict.fromkeys(compress(block.columns, words)) | found


def read_feature(
    column: Column, numbers: Numbers | None, asked_for: bool, row_numbers: Ints, notes: list[str]
) -> Feature | str:
    """Type one result of `read_columns`, or return why it is no feature.

    If the user `asked_for` it, nothing in it is a code.
    """
    if column.order:
        return _read_ordered(column, row_numbers)
    if numbers is None:
        return _read_categories(column, asked_for, notes)
    origin, notation = column.origin or Origin(column.name), numbers.notation
    return Feature(column.name, origin, numbers.values, Kind.NUMBER, notation, not asked_for)


def read_like(feature: Feature, column: Column, row_numbers: Ints) -> tuple[Floats, Flags]:
    """Read further cells of a feature. Returns their values, and which are unknown categories."""
    if pa.types.is_boolean(column.cells.type) and not feature.levels:  # True and 1 are one value
        column = replace(column, cells=column.cells.cast(pa.int8()))
    elif column.is_numeric and [level.lower() for level in feature.levels] == ["false", "true"]:
        column = replace(column, cells=column.cells.cast(pa.bool_()))
    if feature.levels:
        return _positions(column, feature.levels, feature.keep_case)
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
    if pa.types.is_temporal(column.cells.type) or _surely_text(column, 1)[0]:
        return read_dates(column)
    numbers = read_numbers(column)
    good, bad = numbers.counts()
    dates = read_dates(column) if bad > good else None
    return dates or (numbers if not bad or _is_numeric(column, numbers) else None)


def _read_categories(column: Column, asked_for: bool, notes: list[str]) -> Feature | str:
    """The column as categories, each named by its commonest spelling.

    Plain words are one category in any letter case, unless the categories were `asked_for`.
    `notes` is given the spellings that were read as one, and those that were not.
    """
    cells, codes = distinct(column.text)
    if (keys := _keys_within_limit(cells, asked_for)) is None:
        if asked_for:
            raise InputError(
                f"Column {quoted(column.name)} is past the limit of {MOST_CATEGORIES:,} categories."
            )
        return "free text"
    spellings, levels = cells.to_pylist(), sorted(set(keys) - {""}, key=lambda k: (folded(k), k))
    positions = {level: index for index, level in enumerate(levels)}
    values = np.array([positions.get(key, np.nan) for key in keys], float)[codes]
    filled = np.count_nonzero(~np.isnan(values))
    if not asked_for and len(levels) > 1:
        if len(levels) == filled or len(levels) > max(filled / 2, _FEW_CATEGORIES):
            return "free text"
        if len(levels) > USUAL_CATEGORIES:
            return f"{len(levels)} categories"
    notes += spelling_notes(column.name, spellings, keys)
    rarest_first = np.argsort(-np.bincount(codes), kind="stable")[::-1]
    names = {keys[code]: category_key(spellings[code], keep_case=True) for code in rarest_first}
    feature = Feature(column.name, Origin(column.name), values, Kind.CATEGORY, keep_case=asked_for)
    return replace(feature, levels=tuple(names[key] for key in levels))


def _keys_within_limit(cells: pa.Array, keep_case: bool) -> list[str] | None:
    """Each different cell's category, or None as soon as it is plain that there are too many."""
    if len(cells) > 20 * MOST_CATEGORIES:
        return None
    keys, seen = [], {""}
    for cell in cells.to_pylist():
        keys.append(category_key(cell, keep_case))
        seen.add(keys[-1])
        if len(seen) - 1 > MOST_CATEGORIES:
            return None
    return keys


def _read_ordered(column: Column, row_numbers: Ints) -> Feature:
    """Read each cell's rank. Letter case matters only if it tells some of the levels apart."""
    levels = tuple(level for level in column.order if category_key(level))
    keep_case = len(set(map(category_key, levels))) < len(levels)
    if len({category_key(level, keep_case) for level in levels}) < len(levels):
        raise InputError(f"The order of {quoted(column.name)} repeats a level: {listed(levels)}.")
    values, unknown = _positions(column, levels, keep_case)
    wanted = f"a level of its order: {listed(levels)}. Add it there, or correct the cell."
    refuse_bad_cells(column, unknown, row_numbers, wanted)
    origin = Origin(column.name)
    return Feature(column.name, origin, values, Kind.ORDERED, levels=levels, keep_case=keep_case)


def _positions(column: Column, levels: Sequence[str], keep_case: bool) -> tuple[Floats, Flags]:
    """Find each cell's level. Returns the positions, and which cells are other names."""
    cells, codes = distinct(column.text)
    positions = {category_key(level, keep_case): index for index, level in enumerate(levels)}
    found = [category_key(cell, keep_case) for cell in cells.to_pylist()]
    values = np.array([positions.get(key, np.nan) for key in found], float)
    # Na is sodium.
    unknown = np.isnan(values) & ~np.array([means_no_value(k) and k != "Na" for k in found])
    return values[codes], unknown[codes]


def _is_numeric(column: Column, numbers: Numbers) -> bool:
    """Whether a column is one of numbers in spite of its bad cells."""
    (good, bad), words = numbers.counts(), column.rows(numbers.bad).text
    many = max(_NUMERIC_SHARE * (good + bad), 2)
    codes = matching(words, _CODE).sum()
    if codes > 1 and (codes >= many or len(distinct(column.text)[0]) <= min(_FEW_CODES, good / 2)):
        return False
    if column.is_numeric or good >= bad or (good and good + matching(words, _BOUND).sum() >= many):
        return True
    # Many different numbers beside one word, such as "n.d.", are no categories either.
    return len(np.unique(numbers.values[~np.isnan(numbers.values)])) > len(distinct(words)[0])


def _surely_text(column: Column, count: int) -> Flags:
    """Spare the words among `count` joined columns a search for numbers in every cell."""
    found = np.zeros(count, bool)
    if column.is_numeric:
        return found
    head = column.rows(np.tile(np.arange(len(column.cells) // count) < _SAMPLE_CELLS, count)).text
    if not only_figures(head):  # which is quicker than compiling a pattern
        found[:] = ~matching(head, NO_VALUE).reshape(count, -1).all(axis=1)
    return found & ~any_matching(column.text, count, _NUMBER_START) if found.any() else found
