"""Digests of source code, which tell whether a stored result or compiled kernel is still valid."""

import ast
import hashlib
import sys
from collections.abc import Iterator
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
        for name in _imported_names(waiting.pop(), root):
            stem = root.joinpath(*name.split("."))
            for path in (stem.with_name(f"{stem.name}.py"), stem / "__init__.py"):
                if name.partition(".")[0] == package and path not in found and path.is_file():
                    found.add(path)
                    waiting.append(path)
    return sorted(found)


@cache
def _imported_names(path: Path, root: Path) -> list[str]:
    package = path.relative_to(root).parts[:-1]
    names = []
    for node in _statements(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            parents = package[: len(package) + 1 - node.level] if node.level else ()
            module = [*parents, *filter(None, [node.module])]
            names += [".".join(module), *(".".join([*module, alias.name]) for alias in node.names)]
    return [name for name in names if name]


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from _statements(child)
