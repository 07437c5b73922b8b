"""Numba compilation, cached on disk."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from alr.files import cache_folder
from alr.numerics.arrays import Flags, Floats, Ints, Singles
from alr.sources import source_digest

__all__ = ["Flags", "Floats", "Ints", "Singles", "compiled"]  # with the types of its arguments

Function = TypeVar("Function", bound=Callable[..., Any])


class _Announcer(event.Listener):
    """Explains the wait, once, when a kernel is not in the cache."""

    announced = False

    def on_start(self, _: Any) -> None:
        if not self.announced:
            self.announced = True
            logging.getLogger(__name__).info("Compiling, which only a first run needs ...")

    def on_end(self, _: Any) -> None:
        pass


event.register("numba:compile", _Announcer())


def compiled(function: Function) -> Function:
    """Compile on first use, without fast-math, so that every processor rounds alike.

    Numba does not notice when a kernel in another file changes. So each module is cached in a
    folder named for its source and that of all it imports.
    """
    folder = cache_folder() / "compiled" / source_digest(function.__module__)
    config: Any = numba.config
    usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
    try:
        return cast(Function, numba.njit(cache=True, error_model="numpy", nogil=True)(function))
    finally:
        config.CACHE_DIR = usual
