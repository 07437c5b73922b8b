"""The columns of a table of candidates: ranges, listed numbers and categories."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from alr.errors import InputError
from alr.regions.decimals import NUMBER, exact, spelled
from alr.regions.limits import MOST_LEVELS, MOST_ROWS, check_limit
from alr.tables.lists import split_list
from alr.tables.numbers import is_number
from alr.tables.spellings import category_key
from alr.tables.wording import listed, quoted

_CODE = r"0\d.*"  # such as 007
_MISTYPED_RANGE = rf"{NUMBER}(\s*(-|\u2013|\u2026|:|~|to)\s*{NUMBER})+"


@dataclass(frozen=True)
class Factor:
    """Something that the experimenter sets. It has either `numbers` or `labels`."""

    name: str
    numbers: tuple[Fraction, ...] = ()  # the listed ones from the lowest up, or a range's two ends
    labels: tuple[str, ...] = ()
    is_range: bool = False
    step: Fraction | None = None  # of a range, if the user gave one
    is_declared: bool = False  # a category on the user's word, whatever its labels look like

    def __str__(self) -> str:
        numbers = [spelled(number) for number in self.numbers]
        values = "..".join(numbers) if self.is_range else listed(self.labels or numbers)
        return f"{self.name}={values}" + (f" in steps of {spelled(self.step)}" if self.step else "")

    @property
    def low(self) -> Fraction:
        """The least number."""
        return self.numbers[0]

    @property
    def high(self) -> Fraction:
        """The greatest number."""
        return self.numbers[-1]

    @property
    def needs_step(self) -> bool:
        """Whether it is a range whose step is left to alr."""
        return self.is_range and self.step is None

    def with_step(self, size: Any) -> "Factor":
        """Return the range that runs from the low end in such steps, as far as they fit."""
        step, name = exact(size, f"The step of {quoted(self.name)}"), quoted(self.name)
        if not self.needs_step:
            raise InputError(f"Only a range takes a step, and only one. {name} takes no more.")
        if not 0 < step <= self.high - self.low:
            raise InputError(
                f"The step of {name} must be above 0 and at most {spelled(self.high - self.low)}, "
                f"the width of its range, not {spelled(step)}."
            )
        count = (self.high - self.low) // step
        check_limit(count, MOST_ROWS, f"steps of {name}")
        return replace(self, numbers=(self.low, self.low + count * step), step=step)


def read_factor(name: str, values: Any, is_category: bool = False) -> Factor:
    """Read "60..120", "Pd,Cu", a tuple of a range's two ends, or any other sequence of levels.

    >>> read_factor("time", "10,5").numbers, read_factor("lot", "007,008").labels
    ((Fraction(5, 1), Fraction(10, 1)), ('007', '008'))
    """
    owner = quoted(name)
    if values is None or isinstance(values, Mapping):
        raise InputError(f"{owner} needs a range such as (60, 120), or a list of levels.")
    if isinstance(values, str) and not is_category:
        if re.search(r"\d\s*\.\.|\.\.\s*[-+]?\d", values):
            return _range(name, [values] if "..." in values else values.split(".."))
        if re.fullmatch(_MISTYPED_RANGE, values.strip()):
            return _range(name, [values])
    if isinstance(values, str):
        levels: list[Any] = split_list(values)
        are_numbers = all(re.fullmatch(NUMBER, x) and not re.fullmatch(_CODE, x) for x in levels)
    else:
        levels = list(values) if isinstance(values, Iterable) else [values]
        are_numbers = all(map(is_number, levels))
        if isinstance(values, tuple) and len(levels) == 2 and are_numbers and not is_category:
            return _range(name, levels)
    if not levels:
        raise InputError(f"{owner} has no values. Give a range as 60..120, or levels as 5,10,20.")
    check_limit(len(levels), MOST_LEVELS, f"levels of {owner}")
    if are_numbers and not is_category:
        numbers = [exact(level, owner) for level in levels]
        _check_different(owner, levels, numbers)
        return Factor(name, tuple(sorted(numbers)))
    labels = tuple(str(level).strip() for level in levels)
    for label in (label for label in labels if not category_key(label)):
        raise InputError(
            f"{owner} has the level {quoted(label)}, which would be read as an empty cell. "
            "Remove it, or write a word such as none."
        )
    _check_different(owner, labels, list(map(category_key, labels)))
    return Factor(name, labels=labels, is_declared=is_category)


def _range(name: str, ends: Sequence[Any]) -> Factor:
    owner = f"The range of {quoted(name)}"
    if len(ends) != 2 or not all(is_number(x) or re.fullmatch(NUMBER, x.strip()) for x in ends):
        raise InputError(
            f"{owner} must be two numbers with two dots between, as in 0.5..120, not "
            f"{quoted('..'.join(ends))}. A unit goes in the name, and a step in --step."
        )
    low, high = (exact(end, owner) for end in ends)
    if low > high:
        raise InputError(f"{owner} must start at its low end: {spelled(high)}..{spelled(low)}.")
    return Factor(name, (low, high), is_range=True) if low < high else Factor(name, (low,))


def _check_different(owner: str, levels: Sequence[Any], keys: Sequence[Any]) -> None:
    seen: dict[Any, Any] = {}
    for level, key in zip(levels, keys, strict=True):
        if key in seen:
            raise InputError(
                f"{owner} lists {quoted(str(seen[key]))} and {quoted(str(level))}, which are read "
                "as one level."
            )
        seen[key] = level
