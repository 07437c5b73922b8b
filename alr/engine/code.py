"""Which code computes a result, so that a changed module never passes for the old one."""

import hashlib
import importlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import alr
from alr.sources import source_digest

# Libraries that are too large to read, and whose version says all.
_BY_VERSION = ("numpy", "scipy", "sklearn")
_TOOLBOX = "alr"


def code_of(targets: Iterable[Any]) -> dict[str, str]:
    """A digest for each module that defines one of these classes or functions, or their bases."""
    modules = {"numpy"}
    for target in targets:
        for definition in getattr(target, "__mro__", [target]):
            module = getattr(definition, "__module__", None) or "builtins"
            package = module.partition(".")[0]
            if package in _BY_VERSION:
                modules.add(package)
            elif package == "alr":
                modules.add(module)
            elif package not in ("builtins", "abc", "typing"):
                modules |= {module, _TOOLBOX, *_BY_VERSION}  # a user's code may call any of it
    return {module: module_digest(module) for module in sorted(modules)}


@cache
def module_digest(name: str) -> str:
    """The digest, on this machine, of one entry of `code_of`."""
    module = importlib.import_module(name)
    if name in _BY_VERSION:
        return module.__version__
    if name != _TOOLBOX:
        return source_digest(name)
    folders = ("api", "data", "numerics", "regressors", "samplers")
    paths = (path for f in folders for path in sorted(Path(alr.__path__[0], f).rglob("*.py")))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:16]
