"""Parameters that are declared once, each with its default and its check."""

from collections.abc import Callable
from dataclasses import field
from functools import partial
from numbers import Real
from typing import Any

from alr.data.validation import check_count, check_positive
from alr.errors import InputError


def count(default: int, least: int = 1) -> Any:
    """Declare a whole number from `least` up."""
    return _checked(default, partial(check_count, least=least))


def positive(default: float) -> Any:
    """Declare a number above 0."""
    return _checked(default, check_positive)


def weight(default: float) -> Any:
    """Declare a number from 0 up."""
    return _checked(default, partial(_check_range, maximum=1e30, words="from 0 up"))


def share(default: float) -> Any:
    """Declare a number from 0 to 1."""
    return _checked(default, partial(_check_range, maximum=1, words="from 0 to 1"))


def choice(default: Any, *others: Any) -> Any:
    """Declare one of some values, of which the first is the default."""

    def check(name: str, value: Any) -> None:
        if value not in (default, *others):
            listed = ", ".join(map(repr, (default, *others)))
            raise InputError(f"{name} must be one of {listed}, not {value!r}.")

    return _checked(default, check)


def _checked(default: Any, check: Callable[[str, Any], object]) -> Any:
    return field(default=default, metadata={"check": check})


def _check_range(name: str, value: Any, maximum: float, words: str) -> None:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) <= maximum:
        raise InputError(f"{name} must be a number {words}, not {value!r}.")
