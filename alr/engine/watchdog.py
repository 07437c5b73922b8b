"""A time limit that ends this process."""

import faulthandler
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from numba.core import event


@contextmanager
def timed(seconds: float, log: IO[bytes]) -> Iterator[None]:
    """Write the stack to `log` and exit once the limit has passed. Compiling does not count."""
    watchdog = _Watchdog(seconds, log)
    watchdog.resume()
    try:
        with event.install_listener("numba:compiler_lock", watchdog):
            yield
    finally:
        watchdog.pause()


class _Watchdog(event.Listener):
    """Runs on faulthandler's thread, which needs no GIL and so also ends a loop in C."""

    def __init__(self, seconds: float, log: IO[bytes]) -> None:
        self._left, self._log = seconds, log
        self._pauses, self._since = 1, 0.0

    def pause(self, _: object = None) -> None:
        self._pauses += 1
        if self._pauses == 1:
            faulthandler.cancel_dump_traceback_later()
            self._left -= time.monotonic() - self._since

    def resume(self, _: object = None) -> None:
        self._pauses -= 1
        if self._pauses == 0:
            self._since = time.monotonic()
            faulthandler.dump_traceback_later(max(self._left, 0.001), exit=True, file=self._log)

    on_start, on_end = pause, resume  # when Numba starts and ends compiling
