"""Steps that several methods share: computed once, and timed for each of them."""

from collections.abc import Callable, Hashable
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

Value = TypeVar("Value")


class _Step(NamedTuple):
    value: Any
    costs: dict[Hashable, float]  # its own seconds, and those of each step that it used


class Memo:
    """A cache that remembers what each entry cost."""

    def __init__(self) -> None:
        self._steps: dict[Hashable, _Step] = {}
        self._used: dict[Hashable, float] = {}
        self._seconds_in_steps = 0.0

    def shared(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """The value for `key`, computed on first use. Callers must not change it."""
        step = self._steps.get(key)
        if step is None:
            value, seconds, costs = self._measure(compute)
            self._seconds_in_steps += seconds
            step = self._steps[key] = _Step(value, {**costs, key: seconds})
        self._used.update(step.costs)
        return step.value

    def timed(self, compute: Callable[[], Value]) -> tuple[Value, float]:
        """A value, and the seconds that it would have taken with nothing cached."""
        value, seconds, costs = self._measure(compute)
        return value, seconds + sum(costs.values())

    def clear(self) -> None:
        """Free the entries now: some refer back to this cache, which delays their collection."""
        self._steps.clear()

    def _measure(self, compute: Callable[[], Value]) -> tuple[Value, float, dict[Hashable, float]]:
        outer, self._used = self._used, {}
        start = perf_counter() - self._seconds_in_steps
        try:
            value = compute()
            return value, perf_counter() - self._seconds_in_steps - start, self._used
        finally:
            self._used = outer
