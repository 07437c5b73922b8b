"""Check the docstrings of alr's public names with numpydoc: python scripts/check_docstrings.py

The public names are those of the packages' `__init__.pyi` stubs and those that the docs import.
Arguments such as `alr.samplers` limit the check to the names that start with them.
"""

import importlib
import inspect
import pkgutil
import re
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from numpydoc.docscrape import get_doc_object
from numpydoc.validate import validate

ROOT = Path(__file__).resolve().parents[1]

#: An extended summary and a "See Also" section are optional. So is an example for a method.
OPTIONAL = {"ES01", "SA01"}
OPTIONAL_FOR_METHODS = OPTIONAL | {"EX01"}

#: A public class of these packages implements a published method, unless it is listed below.
METHOD_PACKAGES = {"kernels", "multilabel", "multiview", "regressors", "samplers"}
UNPUBLISHED = {
    "alr.multilabel.KernelRidge",
    "alr.multilabel.Logistic",
    "alr.multilabel.MultiLabelClassifier",
    "alr.multilabel.NetworkBlend",
    "alr.multilabel.Prior",
    "alr.multilabel.Ridge",
    "alr.multiview.Method",
    "alr.multiview.Views",
    "alr.samplers.ModelBased",
    "alr.samplers.RS",
    "alr.samplers.Sampler",
}


def public_names() -> Iterator[str]:
    """Yield the dotted names of the stubs, and then those that the docs import."""
    for stub in sorted(ROOT.glob("alr/**/__init__.pyi")):
        package = ".".join(stub.parent.relative_to(ROOT).parts)
        yield from (f"{package}.{name}" for name in importlib.import_module(package).__all__)
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]):
        for module, names in re.findall(r"from (alr\S*) import ([\w, ]+)", page.read_text("utf-8")):
            yield from (f"{module}.{name.strip()}" for name in names.split(","))


def public_objects(names: list[str]) -> dict[Any, str]:
    """Map each of alr's own classes and functions among `names` to its first name."""
    objects: dict[Any, str] = {}
    for name in names:
        try:
            value = pkgutil.resolve_name(name)
        except ValueError as error:
            if find_spec("torch") or "PyTorch" not in str(error):
                raise
            print(f"{name}: skipped, as it needs PyTorch")
            continue
        if getattr(value, "__module__", "").startswith("alr."):
            objects.setdefault(value, name)
    return objects


def public_methods(cls: type) -> Iterator[Any]:
    """Yield the methods that alr defines on `cls`, but for those that inherit their docstring."""
    for base in cls.__mro__:
        for name in vars(base) if base.__module__.startswith("alr.") else ():
            method = getattr(base, name, None)
            method = getattr(method, "__func__", method)  # a class method is bound
            if name.startswith("_") or not inspect.isfunction(method):
                continue
            if method.__module__.startswith("alr.") and (
                method.__doc__ or not inspect.getdoc(method)
            ):
                yield method


def faults(value: Any, name: str, optional: set[str]) -> Iterator[str]:
    """Yield a line for each fault in the docstring of one class or function."""
    docstring = get_doc_object(value)
    report = validate(docstring)
    errors = [f"{code} {message}" for code, message in report["errors"] if code not in optional]
    if inspect.isclass(value) and not docstring["References"]:
        is_method = name.rpartition(".")[0].removeprefix("alr.") in METHOD_PACKAGES
        if is_method and name not in UNPUBLISHED:
            errors.append("No References section found")
    place = f"{Path(report['file']).relative_to(ROOT)}:{report['file_line']}"
    yield from (f"{place}: {name}: {error}" for error in errors)


def main(prefixes: tuple[str, ...]) -> int:
    """Print the faults, and return the exit status."""
    objects = public_objects([name for name in public_names() if name.startswith(prefixes)])
    classes = filter(inspect.isclass, objects)
    methods = dict.fromkeys(method for cls in classes for method in public_methods(cls))
    lines = [line for value, name in objects.items() for line in faults(value, name, OPTIONAL)]
    for method in methods:
        lines += faults(method, method.__qualname__, OPTIONAL_FOR_METHODS)
    summary = f"Checked {len(objects)} names and {len(methods)} methods: {len(lines)} faults."
    print(*lines, summary, sep="\n")
    return 1 if lines else 0


if __name__ == "__main__":
    sys.exit(main(tuple(sys.argv[1:]) or ("alr",)))
