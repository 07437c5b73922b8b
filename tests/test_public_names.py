"""Each public name has a docstring with an example, which pytest runs as a doctest."""

import importlib
import inspect
import pkgutil
import re
from importlib.util import find_spec

import pytest

from alr.files import ROOT


def public_names():
    """Those of the packages' stubs, and those that the docs import."""
    for stub in ROOT.glob("alr/**/__init__.pyi"):
        package = ".".join(stub.parent.relative_to(ROOT).parts)
        yield from (f"{package}.{name}" for name in importlib.import_module(package).__all__)
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        for module, names in re.findall(r"from (alr\S*) import ([\w, ]+)", page.read_text("utf-8")):
            yield from (f"{module}.{name.strip()}" for name in names.split(","))


@pytest.mark.parametrize("name", sorted(set(public_names())))
def test_it_has_an_example(name):
    if name.startswith("alr.multilabel.") and not find_spec("torch"):
        pytest.skip("most of the package needs PyTorch")
    value = pkgutil.resolve_name(name)
    if getattr(value, "__module__", "").startswith("alr") and not inspect.ismodule(value):
        assert ">>> " in (value.__doc__ or "")
