"""Which of a user's cells an output file can store as numbers and dates without changing them."""

import datetime
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alr.tables.table import Column, matching

SURE_DIGITS = 15  # a float holds any number of so many digits, and a spreadsheet shows no more
ISO_DATE = r"(19|20)\d\d-\d\d-\d\d"
_WHOLE = r"(0|-?[1-9]\d{0,17})"  # not 007
_NUMBER = rf"^({_WHOLE}|-?(0|[1-9]\d{{0,14}})\.\d+|-?\d(\.\d+)?[eE][-+]\d\d?)$"  # not 1e5
_FIGURES = r"^\s*[-+]?[.,]?\d[\d.,'\s]*([eE][-+]?\d+)?\s*$"
_WITH_DECIMAL_COMMA = r"^-?([1-9]\d{0,2}(\.\d{3})+|\d+)(,\d+)?([eE][-+]\d+)?$"
_ARROW_TYPES = {
    bool: pa.bool_(),
    datetime.date: pa.date32(),
    datetime.datetime: pa.timestamp("us"),
    datetime.time: pa.time64("us"),
    datetime.timedelta: pa.duration("us"),
}


def exact_numbers(column: Column, decimal: str) -> pa.Array | None:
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
    if not _digits(shortest).equals(_digits(numbers.filter(long))):
        return None
    if len(values.unique()) < len(numbers):
        return None
    return numbers.take(pa.array(figures.cumsum() - 1, mask=~figures).take(encoded.indices))


def with_one_type(column: Column, from_text_file: bool, decimal: str) -> pa.ChunkedArray:
    """The cells in the type that all of them have, or else as text. Empty cells are null."""
    if not pa.types.is_string(column.cells.type) or (column.stored is None and not from_text_file):
        return column.cells
    filled = pc.binary_length(column.text).to_numpy() > 0
    if not filled.any():
        return pa.chunked_array([pa.nulls(len(filled), pa.float64())])
    text = column.text.take(pa.array(np.arange(len(filled)), mask=~filled))
    if column.stored is None:
        typed = _spelled_type(column, text, decimal)
    elif np.isnan(column.stored[filled]).any():
        typed = None if column.typed is None else _shared_type(column.typed, filled)
    else:
        typed = pa.array(column.stored, mask=~filled)
        with suppress(pa.ArrowInvalid):
            typed = typed.cast(pa.int64())
    return text if typed is None else pa.chunked_array([typed])


def _spelled_type(column: Column, text: pa.ChunkedArray, decimal: str) -> pa.Array | None:
    numbers = exact_numbers(column, decimal)
    if numbers is not None and numbers.null_count == text.null_count:
        return _values(numbers) if _are_spelled_alike(numbers.drop_null()) else None
    for form, kind in ((ISO_DATE, pa.date32()), (ISO_DATE + r" \d\d:\d\d:\d\d", pa.timestamp("s"))):
        if _all_match(text, f"^{form}$"):
            with suppress(pa.ArrowInvalid):
                return text.cast(kind).combine_chunks()
    return None


def _are_spelled_alike(numbers: pa.Array) -> bool:
    """Final zeros only pad if all cells have as many decimals. 1.10 beside 1.2 may be an id."""
    mantissas = pc.replace_substring_regex(numbers, "[eE].*", "")
    if not matching(mantissas, r"\.\d+0$").any():
        return True
    decimals = pc.binary_length(pc.replace_substring_regex(mantissas, r"^-?\d+", ""))
    return len(decimals.unique()) == 1


def _shared_type(cells: np.ndarray, filled: np.ndarray) -> pa.Array | None:
    kinds = set(map(type, cells[filled]))
    if kinds == {datetime.date, datetime.datetime}:  # calamine gives midnight as a date
        moments = np.array(cells.tolist(), "datetime64[us]")
        return pa.array(moments, from_pandas=True)
    kind = _ARROW_TYPES.get(kinds.pop())
    return None if kinds or kind is None else pa.array(cells.tolist(), kind)


def _values(numbers: pa.Array) -> pa.Array:
    return numbers.cast(pa.int64() if _all_match(numbers, f"^{_WHOLE}$") else pa.float64())


def _all_match(cells: pa.Array | pa.ChunkedArray, pattern: str) -> bool:
    """Null cells do not count."""
    return pc.all(pc.match_substring_regex(cells, pattern)).as_py()


def _digits(numbers: pa.Array) -> pa.Array:
    return pc.utf8_trim(pc.replace_substring_regex(numbers, r"[eE].*|\D", ""), "0")
