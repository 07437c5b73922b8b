"""What follows a number: a unit as in 5 mg, or the rest of a name as in 2-propanol and 1a."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alr.numerics.arrays import Flags, Ints
from alr.tables.table import distinct, matching

CURRENCY = r"(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF)"
_METRIC = "[GMkhdcmµμunp]?(g|l|L|m|M|s|mol|Pa|Hz|V|A|W|Wh|Ah|J|N|eV|Da|bar|Gy|Ω|U|cal)"
_OTHER = (
    "[CFKTXdhktxyÅ]|(?i:sec|second|min|minute|hr|hour|day|wk|week|month|yr|year|deg[cf]?|rpm|"
    "pp[mbt]|psi|atm|torr|eq|equiv|cc|cp|in|ft|lb|oz|k?bp|db|iu|[kmg]pa|[kmgt]b)"
)
_UNIT = rf"^(({_METRIC}|{_OTHER})[23²³]?(/.*|\.)?|{CURRENCY}|[^\pL].*|.*%|)$"

#: The pieces of each different cell: before, digits, exponent, after, unit and close.
CellParts = dict[str, pa.Array]


def are_hyphenated(part: CellParts) -> Flags:
    """Mark the cells such as 2-propanol and 7-day, whose hyphen is no minus sign."""
    return _attached(part) & matching(part["after"], "-")


def are_names(part: CellParts, counts: Ints) -> Flags:
    """Which cells only start like a number. `counts` says how many rows hold each.

    An unfamiliar word is a unit if most cells have it, after a space or a decimal fraction.
    """
    words, codes = distinct(pa.chunked_array([_unit(part)]))
    usual = 2 * np.bincount(codes, counts, len(words)) > counts.sum()
    apart = np.bincount(codes, ~_attached(part), len(words)) > 0
    return ~(matching(words, _UNIT) | (usual & apart))[codes] | are_hyphenated(part)


def units_of(part: CellParts) -> pa.Array:
    """Return each cell's currency and unit, which is empty for a bare number."""
    currencies = pc.replace_substring_regex(part["before"], r"[^\pL\p{Sc}]", "")
    return pc.binary_join_element_wise(currencies, _unit(part), "")


def usual_units(cell_units: pa.Array, counts: Ints) -> tuple[str, ...]:
    """Return the unit of most cells, followed by any that means the same. 5 g is no 5 mg."""
    units, codes = distinct(pa.chunked_array([cell_units]))
    uses, money = np.bincount(codes, counts, len(units)), matching(units, f"^{CURRENCY}$")
    commonest = units[uses.argmax()].as_py()
    currency = units[np.argmax(money * (uses + 1))].as_py()
    if money.any() and commonest in ("", currency):  # a lone currency may be left unsaid
        return (commonest, "" if commonest else currency)
    return (commonest,)


def _attached(part: CellParts) -> Flags:
    return matching(part["unit"], r"^\pL") & matching(part["digits"], r"^\d+$")


def _unit(part: CellParts) -> pa.Array:
    """Without spaces or a plural, so that 1 day goes with 7 days."""
    unit = pc.utf8_trim_whitespace(part["unit"])
    return pc.replace_substring_regex(unit, r"^(\pL{3,}|hr|lb|wk|yr)s$", r"\1")
