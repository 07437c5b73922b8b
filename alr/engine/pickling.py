"""Sending users' objects to a worker, so that they draw the same random numbers on any."""

import io
import pickle
import sys
from typing import Any

import cloudpickle

from alr.data.seeds import GLOBAL_GENERATORS, fixed_global_state


def dumps(value: Any) -> bytes:
    """Pickle, with references in place of the global generators, which each worker seeds."""
    file = io.BytesIO()
    _Pickler(file).dump(value)
    return file.getvalue()


def loads(content: bytes) -> Any:
    """Unpickle. A module that draws when it is imported gets the same numbers every time."""
    return _Unpickler(io.BytesIO(content)).load()


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        for position, generator in enumerate(GLOBAL_GENERATORS):
            if value is generator:
                return _global_generator, (position,)
        return super().reducer_override(value)


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module in sys.modules:
            return super().find_class(module, name)
        with fixed_global_state():
            return super().find_class(module, name)


def _global_generator(position: int) -> Any:
    return GLOBAL_GENERATORS[position]
