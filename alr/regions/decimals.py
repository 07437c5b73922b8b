"""Numbers as they were typed, kept as fractions so that 0.1 + 0.2 is 0.3."""

import itertools
import math
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction

import numpy as np

from alr.errors import InputError
from alr.tables.cell_types import SURE_DIGITS
from alr.tables.wording import quoted

UNSIGNED = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
NUMBER = rf"[-+]?{UNSIGNED}"
_LARGEST_EXPONENT = 30


def exact(value: object, owner: str) -> Fraction:
    """Read a number or its text. A float stands for the decimal that it prints as.

    >>> exact(0.1 + 0.2, "x"), exact("1e3", "x")
    (Fraction(3, 10), Fraction(1000, 1))
    """
    if isinstance(value, np.float32):
        value = str(value)
    elif isinstance(value, float | Fraction):
        value = spelled(value)
    text = str(value).strip()
    if not re.fullmatch(NUMBER, text):
        raise InputError(f"{owner} needs a number such as 2.5, not {quoted(text)}.")
    if (
        re.search(r"[eE][-+]?0*[1-9]\d\d", text)
        or abs(Decimal(text).adjusted()) > _LARGEST_EXPONENT
    ):
        raise InputError(f"{owner} has {quoted(text)}, but sizes must lie from 1e-30 to 1e30.")
    if len("".join(map(str, Decimal(text).as_tuple().digits)).strip("0")) > SURE_DIGITS:
        raise InputError(f"{owner} has {quoted(text)}, which is past {SURE_DIGITS} digits.")
    return Fraction(Decimal(text))


def spelled(number: Fraction | float) -> str:
    """Write a number without a float's noise."""
    return f"{float(number):.{SURE_DIGITS}g}"


def common_divisor(numbers: Iterable[Fraction]) -> Fraction:
    """Return the largest number of which all are whole multiples, or 0 if all are 0."""
    numbers = list(numbers)
    scale = math.lcm(*(number.denominator for number in numbers))
    return Fraction(math.gcd(*(int(number * scale) for number in numbers)), scale)


def round_numbers(most: float) -> Iterator[Fraction]:
    """Count down from `most` through 1, 2 and 5 times the powers of ten.

    >>> [float(step) for step in itertools.islice(round_numbers(0.3), 3)]
    [0.2, 0.1, 0.05]
    """
    powers = itertools.count(math.floor(math.log10(most)) + 1, -1)
    steps = (digit * Fraction(10) ** power for power in powers for digit in (5, 2, 1))
    return (step for step in steps if step <= most * (1 + 1e-6))
