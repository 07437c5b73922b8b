"""Numbers as people write them: 1,234.5 and 1.234,5, with signs, currencies and units."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import compress
from numbers import Real
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alr.data.validation import LARGEST_VALUE
from alr.numerics.arrays import Flags, Floats, Ints
from alr.tables.blocks import Block, any_matching, for_each
from alr.tables.table import Column, distinct, empty_as_null, kept_where, matching, may_hold
from alr.tables.units import CURRENCY, are_hyphenated, are_names, units_of, usual_units

NO_VALUE = (
    r"(?i)^(|na|n/a|n\.a\.|#n/a|<na>|nan|nat|null|\?|missing|unknown|"
    r"pending|planned|tb[acd]|to ?do|unmeasured|not (yet )?(measured|tested|run))$"
)
DASH = "^\\s*([-\u2013\u2014]+|\\.)\\s*$"  # in a response, still to be measured
_SPACE = r"[\s\p{Zs}]*"
_MINUS = "-\u2212\u2013"
_PARTS = (
    rf"^(?P<before>[{_MINUS}+(]?{_SPACE}(?:{CURRENCY}{_SPACE}[{_MINUS}(]?)?)"
    r"(?P<digits>[\d.,](?:[\d.,'\x{2019}\p{Zs}]*[\d.])?)(?P<exponent>(?:[eE][-+]?\d+)?)"
    r"(?P<after>-?)"
    r"(?P<unit>\p{Zs}+[\pL\p{Sc}\p{So}%‰][^\s)]*|[\pL\p{Sc}\p{So}%‰][\pL/²³]*|)"
    rf"{_SPACE}(?P<close>\)?)$"
)
_MARKS = {"point": (".", ","), "comma": (",", ".")}  # the decimal mark, and that of thousands
_LOOKS_NUMERIC = re.compile(
    rf"\s*[{_MINUS}+($€£¥\s]*[.,]?\d(?:[\d.,'\s]*\d)?\.?(?:[eE][-+]?\d+)?\s*[-%€$)]?\s*"
)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_EVIDENCE_CELLS = 1_000


class Notation(NamedTuple):
    """How a column writes its numbers. Given that, each further cell can be read on its own."""

    units: tuple[str, ...] = ("",)  # that a cell may have, the commonest first
    decimal: str = ""  # "point" or "comma", if anything settled that
    time_format: str = ""  # "date", "day first", "month first", "H:MM" or "H:MM:SS"

    @property
    def unit(self) -> str:
        """The unit of the values, as a note names it."""
        return "dates or times, in days" if self.time_format else self.units[0]


@dataclass
class Numbers:
    """A column read as numbers. `values` is NaN where a cell is empty or `bad`."""

    values: Floats
    bad: Flags  # holds something, but not a number
    marks: set[str] = field(default_factory=set)  # decimal marks that some cell proves
    #: Positions of cells like 1,234. `values` reads a decimal point, `alternatives` a comma.
    doubtful: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    alternatives: Floats = field(default_factory=lambda: np.empty(0))
    notation: Notation = field(default_factory=Notation)
    negated: str = ""  # a cell that is negative as in bookkeeping, such as (5) or 5-

    def counts(self) -> tuple[int, int]:
        """How many cells are numbers, and how many are bad."""
        unknown = int(np.count_nonzero(np.isnan(self.values)))
        return len(self.values) - unknown, int(np.count_nonzero(self.bad))


def is_number(value: object) -> bool:
    """Whether a Python value is a number. True and False are names."""
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)


def looks_numeric(cell: str) -> bool:
    """A quick test, good enough to tell a header from data."""
    return _LOOKS_NUMERIC.fullmatch(cell) is not None


def means_no_value(cell: str) -> bool:
    """Whether a cell is empty, or says so."""
    return re.match(NO_VALUE, cell.strip()) is not None


def read_numbers(column: Column, notation: Notation | None = None) -> Numbers:
    """Read every cell that can be read as a number, in a given `notation` or the column's own."""
    if notation is None or (column.is_numeric and "" in notation.units):
        (numbers,), unread = _read_plain(column, 1)
        if unread.any():
            numbers = _with_the_others(column.text, numbers)
    else:
        numbers = _read_in(notation, column)
    beyond = (numbers.values > LARGEST_VALUE) | (numbers.values < -LARGEST_VALUE)
    if beyond.any():
        numbers.values = np.where(beyond, np.nan, numbers.values)
        numbers.bad |= beyond
    return numbers


def read_plain_columns(block: Block) -> dict[Column, Numbers]:
    """Read, all at once, those columns of a block that hold bare numbers and at most gaps."""
    readings, unread = _read_plain(block.joined, len(block.columns))
    sizes = for_each(lambda values: np.fmax.reduce(abs(values), 1), (n.values for n in readings))
    plain = (np.array(sizes) <= LARGEST_VALUE) & ~unread.reshape(len(readings), -1).any(axis=1)
    return dict(compress(zip(block.columns, readings, strict=True), plain))


def _cast(cells: pa.ChunkedArray) -> Floats:
    has_gaps = pc.min(pc.binary_length(cells)).as_py() == 0
    return (empty_as_null(cells) if has_gaps else cells).cast(pa.float64()).to_numpy()


def _each(values: Floats, count: int) -> list[Numbers]:
    """Take apart the values of joined columns."""
    values = values.reshape(count, -1)
    return list(map(Numbers, values, np.zeros(values.shape, bool)))


def _read_in(notation: Notation, column: Column) -> Numbers:
    """Read cells so that none depends on another. Without a known decimal mark, 1,234 is bad."""
    if "" in notation.units and notation.decimal != "comma":
        with suppress(pa.ArrowInvalid):
            return _each(_cast(column.text), 1)[0]
    numbers = _read_around(column.text, column.stored_numbers(), notation.units)
    doubtful, alternatives = numbers.doubtful, numbers.alternatives
    if notation.decimal == "comma":
        numbers.values[doubtful] = alternatives
    elif not notation.decimal:
        numbers.bad[doubtful] = np.abs(alternatives) < np.abs(numbers.values[doubtful])
    return numbers


def _read_plain(column: Column, count: int) -> tuple[list[Numbers], Flags]:
    """Read the stored or bare numbers of `count` joined columns, and mark the cells that remain.

    Arrow's cast is far quicker than the patterns, which only those cells need.
    """
    unread = np.zeros(len(column.cells), bool)
    if column.is_numeric:
        return _each(column.stored_numbers(), count), unread
    text = column.text
    if column.stored is not None:
        readings, unread = _each(column.stored.copy(), count), np.isnan(column.stored)
    else:
        mark = "comma" if may_hold(text[:_EVIDENCE_CELLS], b",") else "point"
        decimal, thousands = _MARKS[mark]
        if mark == "point" or not may_hold(text, thousands.encode()):
            with suppress(pa.ArrowInvalid):
                return _read_bare(text, mark, count), unread
        unread = ~matching(text, rf"^-?\d+([{decimal}]\d+)?([eE][-+]?\d+)?$")
        readings = _read_bare(kept_where(~unread, text), mark, count)
    if unread.any():
        unread[unread] = ~matching(text.filter(unread), NO_VALUE)
    return readings, unread


def _read_bare(text: pa.ChunkedArray, mark: str, count: int) -> list[Numbers]:
    """Numbers without thousands or units. Raises `ArrowInvalid` for any other cell."""
    readings = _each(
        _cast(text if mark == "point" else pc.replace_substring(text, ",", ".")), count
    )
    decimal = _MARKS[mark][0]
    if not may_hold(text, decimal.encode()):
        return readings
    proof = rf"[{decimal}](\d{{0,2}}|\d{{4,}}|\d+[eE].*)$|^[-+]?(0\d*|\d{{4,}})?[{decimal}]"
    proven = any_matching(text, count, proof)
    for numbers in compress(readings, proven):
        numbers.marks = {mark}
    if not proven.all():
        marked = pc.match_substring(text, decimal).fill_null(False).to_numpy().reshape(count, -1)
        for index in np.flatnonzero(~proven & marked.any(axis=1)):
            _doubt(readings[index], np.flatnonzero(marked[index]), mark)
    return readings


def _doubt(numbers: Numbers, positions: Ints, mark: str) -> None:
    """Give both values to cells such as 1,234, which were read with `mark` as the decimal one."""
    small = numbers.values[positions]
    large = np.round(small * 1000)
    numbers.doubtful, numbers.values = positions, numbers.values.copy()
    numbers.values[positions] = small if mark == "point" else large
    numbers.alternatives = large if mark == "point" else small


def _with_the_others(text: pa.ChunkedArray, plain: Numbers) -> Numbers:
    """Read the cells that `_read_plain` left."""
    others = _read_around(text, plain.values)
    others.marks |= plain.marks
    good = ~others.bad[plain.doubtful]
    others.doubtful = np.r_[plain.doubtful[good], others.doubtful]
    others.alternatives = np.r_[plain.alternatives[good], others.alternatives]
    return others


def _read_around(text: pa.ChunkedArray, known: Floats, units: tuple[str, ...] = ()) -> Numbers:
    """Read only the cells whose value is not known yet, such as a workbook's text cells."""
    unknown = np.isnan(known)
    if not (unknown.any() or units):
        return Numbers(known.copy(), unknown)
    stand_ins = pc.if_else(known == 0, "0", "1")  # they still count as numbers without a unit
    numbers = _read_any(pc.if_else(unknown, text, stand_ins), units)
    numbers.values = np.where(unknown | numbers.bad, numbers.values, known)
    return numbers


def _read_any(text: pa.ChunkedArray, units: tuple[str, ...] = ()) -> Numbers:
    """Read cells in the given `units` or, without any, in the unit that most of them have."""
    cells, codes = distinct(text)
    counts = np.bincount(codes, minlength=len(cells))
    if may_hold(text, b"\xef\xbc"):
        cells = pa.array([cell.translate(_FULL_WIDTH) for cell in cells.to_pylist()])
    found = pc.extract_regex(cells, _PARTS)
    part = {spec.name: pc.struct_field(found, spec.name).fill_null("") for spec in found.type}
    point, comma = (_with_mark(part["digits"], part["exponent"], mark) for mark in _MARKS)
    values = np.where(np.isnan(point), comma, point)
    filled = ~matching(cells, NO_VALUE)
    worded = counts * (filled & matching(cells, r"[\pL\d]"))
    readable = ~np.isnan(values) & ~(are_hyphenated(part) if units else are_names(part, worded))
    good = readable & (matching(part["before"], r"\(") == matching(part["close"], r"\)"))
    cell_units = units_of(part)
    units = units or usual_units(cell_units, counts * good)
    good &= pc.is_in(cell_units, pa.array(units)).to_numpy(zero_copy_only=False) | (values == 0)
    negated = good & (matching(part["before"], r"\(") | matching(part["after"], "-"))
    negative = negated | matching(part["before"], f"[{_MINUS}]")
    sign = np.where(good, np.where(negative, -1.0, 1.0), np.nan)
    proofs = {"point": np.isnan(comma), "comma": np.isnan(point)}
    doubtful = np.flatnonzero((good & ((point < comma) | (point > comma)))[codes])
    return Numbers(
        (sign * values)[codes],
        (filled & ~good)[codes],
        {mark for mark, proof in proofs.items() if (proof & good).any()},
        doubtful,
        (sign * comma)[codes[doubtful]],
        Notation(units) if good.any() else Notation(),
        cells[negated.argmax()].as_py() if negated.any() else "",
    )


def _with_mark(digits: pa.Array, exponent: pa.Array, mark: str) -> Floats:
    """The values if the decimal mark is `mark`, and NaN where it cannot be."""
    decimal, thousands = _MARKS[mark]
    gap = rf"[{thousands}'\x{{2019}}\p{{Zs}}]"
    whole = rf"\d+|[1-9]\d{{0,2}}({gap}\d{{3}})+"
    if mark == "point":
        whole += r"|[1-9]\d?(,\d\d)+,\d{3}"  # as in India
    fits = matching(digits, rf"^(({whole})([{decimal}]\d*)?|[{decimal}]\d+)$")
    fits &= ~(matching(exponent, ".") & matching(digits, gap))  # 1.234e5 has no thousands
    bare = pc.replace_substring(pc.replace_substring_regex(digits.filter(fits), gap, ""), ",", ".")
    values = np.full(len(digits), np.nan)
    values[fits] = pc.binary_join_element_wise(bare, exponent.filter(fits), "").cast(pa.float64())
    return values
