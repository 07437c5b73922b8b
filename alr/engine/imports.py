"""The modules that a user's code imports, found without running any of it."""

import ast
import importlib.util
import sys
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from alr.sources import imported_names


def module_spec(name: str) -> ModuleSpec | None:
    """Return what `import name` would load, if anything."""
    if spec := getattr(sys.modules.get(name), "__spec__", None):
        return spec
    package, _, last = name.rpartition(".")
    if not package:
        return None if name in sys.modules else importlib.util.find_spec(name)
    parent = module_spec(package)
    folders = parent and parent.submodule_search_locations
    # By the last name alone: given the full one, the finder needs the package imported.
    return PathFinder.find_spec(last, list(folders)) if folders else None


def file_of(name: str) -> Path | None:
    """Return the module's file. A built-in module and a folder without `__init__.py` have none."""
    spec = module_spec(name)
    return Path(spec.origin) if spec and spec.has_location and spec.origin else None


def with_packages(name: str) -> list[str]:
    """Return every module that importing a name runs.

    >>> with_packages("lab.models.linear")
    ['lab', 'lab.models', 'lab.models.linear']
    """
    parts = name.split(".")
    return [".".join(parts[: end + 1]) for end in range(len(parts))]


def imported_by(name: str) -> list[str]:
    """Return the names that a module imports anywhere in its source. Some may not be modules."""
    path = file_of(name)
    if path is None or path.suffix != ".py":
        return []
    package = name if path.name == "__init__.py" else name.rpartition(".")[0]
    return _imports(path.read_bytes(), package)


@cache
def _imports(source: bytes, package: str) -> list[str]:
    try:
        return imported_names(ast.walk(ast.parse(source)), package)
    except (SyntaxError, ValueError):  # which the call that imports it will report
        return []
