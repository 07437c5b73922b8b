"""A line on the terminal that says what a long step is doing. Files and pipes never get it."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event, Thread
from typing import Any, TypeVar

Item = TypeVar("Item")

QUIET_SECONDS = 2.0  # a step that is over by then shows nothing
TICK_SECONDS = 0.25

_line: ContextVar[Any] = ContextVar("line", default=None)


def is_on_terminal() -> bool:
    """Tell whether standard error is one. A program may have put any writer there, or None."""
    return hasattr(sys.stderr, "isatty") and sys.stderr.isatty()


@contextmanager
def stage(name: str) -> Iterator[None]:
    """Show a step's name and time while it lasts, and then wipe them. An inner step is silent."""
    if _line.get() is not None or not is_on_terminal():
        yield
        return
    from tqdm import tqdm

    layout, done = "{desc} ... {elapsed}{postfix}", Event()
    with tqdm(desc=name, bar_format=layout, delay=QUIET_SECONDS, miniters=0, leave=False) as line:

        def tick() -> None:
            while not done.wait(TICK_SECONDS):
                line.update(0)

        clock, token = Thread(target=tick, daemon=True), _line.set(line)
        clock.start()
        try:
            yield
        finally:
            done.set()
            clock.join()
            _line.reset(token)


def in_steps(items: Iterable[Item], total: int) -> Iterator[Item]:
    """Pass the items on, and show on the current step's line how many of them are done."""
    line = _line.get()
    for count, item in enumerate(items, 1):
        yield item
        if line is not None:
            line.set_postfix_str(f"{count / total:.0%}" * (count < total), refresh=False)
