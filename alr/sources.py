"""Digests of source code, which tell whether a stored result or compiled kernel is still valid."""

import ast
import hashlib
import importlib.util
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path


@cache
def source_digest(module_name: str) -> str:
    """Return a digest of the module's `source_files`; empty if it has none."""
    paths = source_files(module_name)
    return hashlib.sha256(b"".join(map(Path.read_bytes, paths))).hexdigest()[:16] if paths else ""


@cache
def source_files(module_name: str) -> list[Path]:
    """Return an imported module's file, and those of all that it imports from its own package."""
    filename = getattr(sys.modules[module_name], "__file__", None)
    if filename is None or not filename.endswith(".py"):
        return []
    start = Path(filename).resolve()
    root = start.parents[module_name.count(".") + (start.name == "__init__.py")]
    package = module_name.partition(".")[0]
    found, waiting = {start}, [start]
    while waiting:
        file = waiting.pop()
        for name in _imports_of(file, ".".join(file.relative_to(root).parts[:-1])):
            stem = root.joinpath(*name.split("."))
            for path in (stem.with_name(f"{stem.name}.py"), stem / "__init__.py"):
                if name.partition(".")[0] == package and path not in found and path.is_file():
                    found.add(path)
                    waiting.append(path)
    return sorted(found)


def imported_names(nodes: Iterable[ast.AST], package: str) -> list[str]:
    """Return the absolute names that these nodes of a package's module import.

    Some may not be modules, but names inside one.
    """
    names = []
    for name in (name for node in nodes for name in _names(node)):
        with suppress(ImportError):  # a relative import that leaves the package
            names.append(importlib.util.resolve_name(name, package))
    return [name for name in names if all(name.split("."))]


def _names(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Import(names):
            yield from (alias.name for alias in names)
        case ast.ImportFrom(module, names, level):
            start = "." * level + (f"{module}." if module else "")
            yield start[:-1] if module else start
            yield from (start + alias.name for alias in names)
        case ast.Call(
            ast.Name("import_module" | "__import__") | ast.Attribute(attr="import_module"),
            [ast.Constant(str(name)), *_],
        ):
            yield name


@cache
def _imports_of(file: Path, package: str) -> list[str]:
    return imported_names(_statements(ast.parse(file.read_bytes())), package)


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from _statements(child)
