"""The options that give limits for a target. They are parsed, never evaluated."""

import argparse
import math
import re
from collections.abc import Callable, Hashable, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, NamedTuple

from alr.errors import InputError

if TYPE_CHECKING:
    from alr.api.commands.file_prediction import Spec
    from alr.data.censoring import Range
    from alr.tables.problem import Problem

_NUMBER = r"[-+]?(?:\d+(?:\.\d+)?|(?<!\.)\.\d+)(?:[eE][-+]?\d{1,4})?"  # 0...5 is unclear
_END = rf"\s*(?:({_NUMBER})\s*(?:%\s*)?)?"
_SIGN = "(>=|<=|=>|=<|≥|≤|>|<)"
_COMPARISON = re.compile(rf"(.*?){_SIGN}{_END}", re.S)
_OPPOSITE = str.maketrans("<>≤≥", "><≥≤")
_LEADING_LIMIT = re.compile(rf"{_END}{_SIGN}(.*)", re.S)


class Limits(NamedTuple):
    """The ends that an option gives for a column, whose name may be empty."""

    column: str
    low: float
    high: float


def add_range_option(parser: argparse.ArgumentParser) -> None:
    """Add `--range`, whose values `parse_range` reads."""
    parser.add_argument(
        "--range",
        metavar="COL=LOW..HIGH",
        action="append",
        default=[],
        help="the values that a target can have, as in yield=0..100%% or mass=0.., or any, as "
        "in shift=.. (default: gp guesses)",
    )


def parse_range(text: str, divisor: int = 1) -> Limits:
    """Read a value of `--range`, and divide its numbers, which may have a per cent sign.

    >>> parse_range("mass=0.5..")
    Limits(column='mass', low=0.5, high=inf)
    """
    from alr.tables.wording import quoted

    if limits := _between(text, divisor):
        return limits
    raise InputError(
        f"--range cannot be {quoted(text)}. Give the lower end first, with decimal points "
        "and no unit but %, as in yield=0..100, mass=0.5.. or loss=..0."
    )


def ranges_by_target(texts: Sequence[str], problem: "Problem") -> dict[str, "Range"]:
    """Match the values of `--range` to the file's targets, with a note on a doubtful unit."""
    from alr.data.censoring import Range
    from alr.tables.percent import stores_fractions

    found = {}
    for text in texts:
        name, low, high = _as_stored("--range", parse_range, text, problem)
        if name in found:
            raise InputError("Give --range only once for each target.")
        found[name] = Range(low, high)
        is_large = any(1 < abs(end) < math.inf for end in (low, high))
        is_bare = "%" not in text.rpartition("=")[2]
        if is_large and is_bare and stores_fractions(problem.table, problem.table.column(name)):
            problem.notes.append(
                f"  the range of {name} is {Range(100 * low, 100 * high)} in per cent, since the "
                "workbook stores 70% as 0.7. If you meant per cent, put % after it."
            )
    return found


def parse_spec(text: str, divisor: int = 1) -> Limits:
    """Read a value of `--spec`, and divide its numbers, which may have a per cent sign.

    >>> parse_spec("strength>=40")
    Limits(column='strength', low=40.0, high=inf)
    >>> parse_spec("6.5 <= pH <= 7.5") == parse_spec("pH=6.5..7.5")
    True
    """
    from alr.tables.wording import quoted

    column, ends = text, []
    if (last := _COMPARISON.fullmatch(text)) and last[3]:
        column, ends = last[1], [_ends(last[2], _divided(last[3], divisor))]
    first = _LEADING_LIMIT.fullmatch(column)
    if first and first[1] and (ends or re.fullmatch(r"\s*[^<>=≤≥\s][^<>=≤≥]*", first[3])):
        column = first[3]
        ends.append(_ends(first[2].translate(_OPPOSITE), _divided(first[1], divisor)))
    if ends:
        lows, highs = zip(*ends, strict=True)
        return Limits(column.strip(), max(lows), min(highs))
    limits = _between(text, divisor)
    if limits and (math.isfinite(limits.low) or math.isfinite(limits.high)):
        return limits
    raise InputError(
        f"--spec cannot be {quoted(text)}. Give one limit or a range, in quotes, with decimal "
        'points and no unit but %, as in "strength>=40", "voc<0.5" or "pH=6.5..7.5".'
    )


def spec_by_target(texts: Sequence[str], problem: "Problem") -> "Spec | None":
    """Match the values of `--spec` to the file's targets. A target's limits must all hold."""
    from alr.api.commands.file_prediction import Spec
    from alr.data.censoring import ANY_VALUE, Range

    found: dict[Hashable, Range] = {}
    for text in texts:
        name, low, high = _as_stored("--spec", parse_spec, text, problem)
        before = found.get(name, ANY_VALUE)
        found[name] = Range(max(low, before.low), min(high, before.high))
        if found[name].low > found[name].high:
            raise InputError(f"No value of {name} can meet every --spec.")
    return Spec(found, " and ".join(" ".join(text.split()) for text in texts)) if found else None


def _as_stored(
    option: str, parse: Callable[[str, int], Limits], text: str, problem: "Problem"
) -> Limits:
    """Return an option's limits under its target's name, in the numbers that the file stores."""
    from alr.tables.percent import percent_divisor
    from alr.tables.wording import quoted

    column = parse(text, 1).column
    name = _target_of(option, column, problem)
    is_in_percent = text.count("%") > column.count("%")
    divisor = percent_divisor(problem.table, problem.table.column(name)) if is_in_percent else 1
    if divisor is None:
        raise InputError(
            f"{option} has a %, but alr cannot tell that {quoted(name)} is in per cent. Write the "
            "limit as the file stores its values: a workbook stores 70% as 0.7."
        )
    return parse(text, divisor)._replace(column=name)


def _divided(number: str, divisor: int) -> float:
    """Divide as on paper, so that 0.7% is the very float that 0.007 is."""
    return float(Decimal(number) / divisor)


def _ends(sign: str, number: float) -> tuple[float, float]:
    """Return the least and the greatest value that meet a comparison."""
    way = math.inf if sign.strip("=") in ">≥" else -math.inf
    limit = math.nextafter(number, way) if sign in "<>" else number
    return (limit, way) if way > 0 else (way, limit)


def _between(text: str, divisor: int) -> Limits | None:
    column, _, ends = text.rpartition("=")
    if found := re.fullmatch(rf"{_END}\.\.{_END}", ends):
        low, high = _divided(found[1] or "-inf", divisor), _divided(found[2] or "inf", divisor)
        limits = Limits(column, low, high)
        return limits if limits.low < limits.high else None
    return None


def _target_of(option: str, name: str, problem: "Problem") -> str:
    """Return the name of the target that an option means. That of a lone one may be left out."""
    from alr.shell import command_line
    from alr.tables.wording import listed, quoted

    table, targets = problem.table, problem.target_columns
    if len(targets) == 1 and not name.strip():
        return targets[0].name
    if table.has(name) and table.column(name) in targets:
        return table.column(name).name
    fault = f"names {quoted(name)}, which is no target" if name.strip() else "names no column"
    which = "the target," if len(targets) == 1 else "one of the targets:"
    names = listed([quoted(target.name) for target in targets])
    advice = f" Or add {command_line(['--target', name.strip()])}." if table.has(name) else ""
    raise InputError(f"{option} {fault}. Give it for {which} {names}.{advice}")
