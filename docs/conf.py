"""Sphinx's settings for `make docs`.

The source folder is the repository's root, so that every link works both there and on the site.
The README is the home page, and its tables of pages are the site's menu.
"""

import importlib
import inspect
import re
import shutil
import tomllib
from pathlib import Path

from sphinx.ext.autodoc.mock import _MockObject, mock

ROOT = Path(__file__).parents[1]

project = html_title = "alr"
release = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
extensions = ["myst_parser", "sphinx.ext.autodoc", "numpydoc"]

root_doc = "README"
include_patterns = [
    *("README.md", "CONTRIBUTING.md", "CHANGELOG.md", "docs/*.md", "docs/reference/*.rst"),
    *("datasets/NOTICE.md", "reports/published/README.md"),
]
exclude_patterns = [".*", "build"]  # not even searched
myst_heading_anchors = 4
highlight_language = "none"
smartquotes = False  # it would turn the two hyphens of an option into a dash

default_role = "literal"
autodoc_default_options = {
    "members": True,
    "inherited-members": True,
    "exclude-members": "check_parameters, fit_encoded, fit_many, fit_sharing",  # for alr itself
}
autodoc_mock_imports = ["skactiveml", "torch"]  # extras, which the site does not need
autodoc_typehints = "none"  # the docstrings give the types
numpydoc_show_class_members = False
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_static_path = ["site"]
html_css_files = ["site.css"]
html_copy_source = html_show_copyright = False

#: Pages that the README's tables lack, by the heading that they go under.
FURTHER_PAGES = {
    "Reference": [
        "docs/reference/index",
        "Data credits <datasets/NOTICE>",
        "reports/published/README",
    ]
}


def add_menu(app, page, source):
    """Give the README a hidden table of contents for each of its tables of pages."""
    if page != root_doc:
        return
    for heading, table in re.findall(r"^### (.*)\n\n((?:\|.*\n)+)", source[0], re.MULTILINE):
        links = re.findall(r"^\| \[(.*?)\]\((.*?)\.md\)", table, re.MULTILINE)
        entries = [f"{title} <{path}>" for title, path in links] + FURTHER_PAGES.get(heading, [])
        lines = ["", "```{toctree}", ":hidden:", f":caption: {heading}", *entries, "```", ""]
        source[0] += "\n".join(lines)


def import_public_names(app):
    """autodoc would pass over a lazy name that fails to import, so import each, or fail here."""
    # Sphinx's stand-ins lack the operator of annotations such as `Tensor | None`.
    _MockObject.__or__ = _MockObject.__ror__ = lambda self, other: self
    with mock(autodoc_mock_imports):
        for stub in ROOT.glob("alr/**/__init__.pyi"):
            package = importlib.import_module(".".join(stub.parent.relative_to(ROOT).parts))
            inspect.getmembers(package)


def skip_foreign_member(app, what, name, member, skip, options):
    """Leave out what a class inherits from other libraries, and fields that its docstring has."""
    function = getattr(member, "fget", None) or getattr(member, "func", member)
    is_ours = callable(function) and str(getattr(function, "__module__", "")).startswith("alr.")
    return skip or not is_ours


def escape_bars(app, what, name, member, options, lines):
    """Outside code, a docstring's |x| is a magnitude, which reST would take for a substitution."""
    for number, line in enumerate(lines):
        if not line.lstrip().startswith((">>>", "...")):
            lines[number] = re.sub(r"(`+[^`]*`+)|\|", lambda found: found[1] or r"\|", line)


def write_index(app, error):
    if not error:
        shutil.copyfile(app.outdir / "README.html", app.outdir / "index.html")


def setup(app):
    app.connect("builder-inited", import_public_names)
    app.connect("source-read", add_menu)
    app.connect("autodoc-skip-member", skip_foreign_member)
    app.connect("autodoc-process-docstring", escape_bars)
    app.connect("build-finished", write_index)
