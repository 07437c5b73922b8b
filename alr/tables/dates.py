"""Dates and times, as numbers of days on a spreadsheet's scale."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from alr.errors import InputError
from alr.numerics.arrays import Flags, Floats
from alr.tables.numbers import NO_VALUE, Notation, Numbers
from alr.tables.table import Column, distinct, empty_as_null, matching
from alr.tables.wording import quoted

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_FIELD = rf"(?:\d{{1,4}}|{_MONTH}[a-z]*)"
_DATE = rf"{_FIELD}[-/., ]+{_FIELD}[-/., ]+\d{{1,4}}"
_HALF_DAY = r" ?[ap]\.?m\.?"
_TIME = rf"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:{_HALF_DAY})?(?:z| ?[-+]\d\d:?\d\d)?"
_MOMENT = rf"^(?P<date>{_DATE})(?:[t ]+(?P<time>{_TIME}))?$"
_CLOCK = (
    r"^(?P<hours>\d+):(?P<minutes>[0-5]\d)(?::(?P<seconds>[0-5]\d(?:\.\d+)?))?"
    rf"(?P<half>{_HALF_DAY})?$"
)
#: No column without such a cell holds dates or times.
DATE_OR_TIME = rf"(?i){_DATE}|\d:\d"
_ORDERS = ("%Y-%m-%d", "%d-%b-%Y", "%b-%d-%Y", "%d-%b-%y", "%Y-%b-%d")
_DAY_FIRST, _MONTH_FIRST = ("%d-%m-%Y", "%d-%m-%y"), ("%m-%d-%Y", "%m-%d-%y")
_DAY_ZERO = np.datetime64("1899-12-30")
_DAY = np.timedelta64(1, "D")


def read_dates(column: Column, form: str = "") -> Numbers | None:
    """Read dates or times in a given `form`, which is a notation's `time_format`.

    Without one, the result is None unless most of the cells that hold something are dates, or
    else times.
    """
    kind, no_cells = column.cells.type, np.zeros(len(column.cells), bool)
    is_clock = form.startswith("H:")
    if (pa.types.is_timestamp(kind) or pa.types.is_date(kind)) and not is_clock:
        days = (column.cells.to_numpy() - _DAY_ZERO) / _DAY
        return Numbers(days, no_cells, notation=Notation(time_format="date"))
    if pa.types.is_duration(kind) and (is_clock or not form):
        days = column.cells.to_numpy() / _DAY
        return Numbers(days, no_cells, notation=Notation(time_format="H:MM:SS"))
    cells, codes = distinct(column.text)
    cells = pc.utf8_lower(cells)
    filled = ~matching(cells, NO_VALUE)
    if not form and not _most(matching(cells, _MOMENT), filled):
        if not _most(matching(cells, _CLOCK), filled) or _are_ratios(cells.filter(filled)):
            return None
        is_clock = True
    days, found = (_times if is_clock else _moments)(cells, column.name, form)
    known = ~np.isnan(days)
    if not (form or _most(known, filled)):
        return None
    return Numbers(days[codes], (filled & ~known)[codes], notation=Notation(time_format=found))


def as_moments(days: Floats) -> NDArray[np.datetime64]:
    """Turn the numbers that dates are read as back into dates, to the second."""
    return _DAY_ZERO + (days * 86_400).astype("m8[s]")


def _most(cells: Flags, filled: Flags) -> bool:
    return 2 * cells.sum() > filled.sum()


def _moments(cells: pa.Array, name: str, form: str) -> tuple[Floats, str]:
    import pandas as pd

    found = pc.extract_regex(cells, _MOMENT)
    dates, date_codes = distinct(pa.chunked_array([pc.struct_field(found, "date").fill_null("")]))
    times, time_codes = distinct(pa.chunked_array([pc.struct_field(found, "time").fill_null("")]))
    stamps = [f"1899-12-30 {time or '0:00'}".upper() for time in times.to_pylist()]
    clock = pd.to_datetime(stamps, format="mixed", utc=True, errors="coerce").tz_localize(None)
    days, form = _days(dates, name, form)
    return days[date_codes] + ((clock.to_numpy() - _DAY_ZERO) / _DAY)[time_codes], form


def _days(dates: pa.Array, name: str, form: str) -> tuple[Floats, str]:
    short = pc.replace_substring_regex(dates, rf"({_MONTH})[a-z]*", r"\1")
    dashed = pc.replace_substring_regex(short, "[-/., ]+", "-").to_pylist()
    day_first = _parsed(dashed, _ORDERS + _DAY_FIRST)
    month_first = _parsed(dashed, _ORDERS + _MONTH_FIRST)
    proofs = [
        np.isnan(b) & ~np.isnan(a) for a, b in ((day_first, month_first), (month_first, day_first))
    ]
    two_digit = np.fmin(day_first, month_first)[~matching(dates, r"\d{4}")]
    if (two_digit > np.fmin.reduce(two_digit, initial=np.inf) + 80 * 365).any():  # as 68 and 69 are
        raise InputError(f"Column {quoted(name)} has years of two centuries. Give all four digits.")
    if not form and proofs[0].any() != proofs[1].any():
        form = "day first" if proofs[0].any() else "month first"
    if form.endswith("first"):
        return day_first if form == "day first" else month_first, form
    doubtful = (np.abs(day_first - month_first) > 0) & ~matching(dates, r"^\d+\.")  # 1.2. is d.m.
    if doubtful.any():
        raise InputError(
            f"Column {quoted(name)} has dates such as {dates[doubtful.argmax()]}, which could "
            "start with the day or the month. Write them as YYYY-MM-DD, or --ignore the column."
        )
    if not form and proofs[0].any():  # both orders, as in fertilisers 20-10-10 and 10-20-10
        return np.full(len(dates), np.nan), form
    return np.where(np.isnan(day_first), month_first, day_first), "date"


def _parsed(dates: list[str], formats: tuple[str, ...]) -> Floats:
    import pandas as pd

    days = np.full(len(dates), np.nan)
    for form in formats:
        moments = pd.to_datetime(dates, format=form, errors="coerce").to_numpy()
        days = np.where(np.isnan(days), (moments - _DAY_ZERO) / _DAY, days)
    return days


def _are_ratios(cells: pa.Array) -> bool:
    """Whether cells such as 1:20 and 70:30 are dilutions or mixtures."""
    pairs = cells.filter(matching(cells, r"^\d+:\d+$"))
    parts = pc.split_pattern(pairs, ":").flatten().cast(pa.float64()).to_numpy().reshape(-1, 2)
    return 2 * len(pairs) > len(cells) and bool(
        not matching(pairs, _CLOCK).all()
        or matching(pairs, r"^1:[1-9]").all()
        or (parts.sum(axis=1) == 100).all()
    )


def _times(cells: pa.Array, name: str, form: str) -> tuple[Floats, str]:
    """Times of day and durations."""
    found = pc.extract_regex(cells, _CLOCK)
    part = {spec.name: pc.struct_field(found, spec.name).fill_null("") for spec in found.type}
    hours, minutes, seconds = (
        empty_as_null(text).cast(pa.float64()).to_numpy(zero_copy_only=False)
        for text in (part["hours"], part["minutes"], part["seconds"])
    )
    form = form or ("H:MM" if np.isnan(seconds).all() else "H:MM:SS")
    doubtful = np.isnan(seconds) & (hours > 24)
    if doubtful.any() and form == "H:MM:SS":
        raise InputError(
            f"Column {quoted(name)} has times such as {cells[doubtful.argmax()]}, which could "
            "start with hours or minutes. Write them as H:MM:SS, or --ignore the column."
        )
    on_twelve_hour_clock = hours % 12 + 12 * matching(part["half"], "p")
    hours = np.where(matching(part["half"], "."), on_twelve_hour_clock, hours)
    return (3600 * hours + 60 * minutes + np.nan_to_num(seconds)) / 86_400, form
