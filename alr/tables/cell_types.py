"""Which of a user's cells an output file can store as numbers and dates without changing them."""

from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alr.tables.table import Column, matching

SURE_DIGITS = 15  # a float holds any number of so many digits, and a spreadsheet shows no more
_ISO_DATE = r"^(19|20)\d\d-\d\d-\d\d( \d\d:\d\d:\d\d)?$"
_WHOLE = r"(0|-?[1-9]\d{0,17})"  # not 007
_NUMBER = rf"^({_WHOLE}|-?(0|[1-9]\d{{0,14}})\.\d+|-?\d(\.\d+)?[eE][-+]\d\d?)$"  # not 1e5
_FIGURES = r"^\s*[-+]?[.,]?\d[\d.,'\s]*([eE][-+]?\d+)?\s*$"
_WITH_DECIMAL_COMMA = r"^-?([1-9]\d{0,2}(\.\d{3})+|\d+)(,\d+)?([eE][-+]\d+)?$"


def exact_numbers(column: Column, decimal: str | None) -> pa.Array | None:
    """The cells that spell numbers, with a decimal point, and null for words and empty cells.

    None if the column must stay text, since some figures would change or two would become one.

    >>> exact_numbers(Column(pa.chunked_array([["0,50", "failed"]])), "comma").to_pylist()
    ['0.50', None]
    >>> exact_numbers(Column(pa.chunked_array([["1.1", "1.10"]])), "point") is None
    True
    """
    encoded = column.text.dictionary_encode().combine_chunks()
    cells = encoded.dictionary
    figures = matching(cells, _FIGURES)
    numbers = cells.filter(figures)
    if not len(numbers) or (column.is_name and not _all_match(numbers, f"^{_WHOLE}$")):
        return None
    if decimal == "comma":
        if not _all_match(numbers, _WITH_DECIMAL_COMMA):
            return None
        numbers = pc.replace_substring(pc.replace_substring(numbers, ".", ""), ",", ".")
    if not _all_match(numbers, _NUMBER):
        return None
    values = _values(numbers)
    long = pc.greater(pc.binary_length(numbers), SURE_DIGITS)
    shortest = values.filter(long).cast(pa.string())
    loses_digits = not _digits(shortest).equals(_digits(numbers.filter(long)))
    if loses_digits or len(values.unique()) < len(numbers):
        return None
    return numbers.take(pa.array(figures.cumsum() - 1, mask=~figures).take(encoded.indices))


def with_one_type(column: Column, decimal: str | None) -> pa.ChunkedArray:
    """The cells in the type that all of them have, or else as text. Empty cells are null.

    `decimal` is the mark of a text file. Text from any other source stays text.
    """
    if not pa.types.is_string(column.cells.type) or (column.stored is None and not decimal):
        return column.cells
    filled = pc.binary_length(column.text).to_numpy() > 0
    cells = column.text.take(pa.array(np.arange(len(filled)), mask=~filled))
    with suppress(pa.ArrowException):  # the cells stay as they are
        if not np.isnan(column.stored_numbers()[filled]).any():
            cells = pa.chunked_array([pa.array(column.stored_numbers(), mask=~filled)])
            return cells.cast(pa.int64()) if filled.any() else cells
        if column.typed is not None and len(set(map(type, column.typed[filled]))) == 1:
            return pa.chunked_array([column.typed.tolist()])
        if decimal and _all_match(cells, _ISO_DATE):
            return cells.cast(pa.timestamp("s") if _all_match(cells, ":") else pa.date32())
    numbers = exact_numbers(column, decimal) if decimal else None
    if numbers is None or numbers.null_count > cells.null_count or not _are_spelled_alike(numbers):
        return cells
    return pa.chunked_array([_values(numbers)])


def _are_spelled_alike(numbers: pa.Array) -> bool:
    """Final zeros only pad if all cells have as many decimals. 1.10 beside 1.2 may be an id."""
    mantissas = pc.replace_substring_regex(numbers.drop_null(), "[eE].*", "")
    if not matching(mantissas, r"\.\d+0$").any():
        return True
    decimals = pc.binary_length(pc.replace_substring_regex(mantissas, r"^-?\d+", ""))
    return len(decimals.unique()) == 1


def _values(numbers: pa.Array) -> pa.Array:
    return numbers.cast(pa.int64() if _all_match(numbers, f"^{_WHOLE}$") else pa.float64())


def _all_match(cells: pa.Array | pa.ChunkedArray, pattern: str) -> bool:
    """Null cells do not count."""
    return pc.all(pc.match_substring_regex(cells, pattern)).as_py()


def _digits(numbers: pa.Array) -> pa.Array:
    return pc.utf8_trim(pc.replace_substring_regex(numbers, r"[eE].*|\D", ""), "0")
