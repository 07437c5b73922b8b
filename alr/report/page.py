"""A report as one HTML page, which has no script and asks the network for nothing."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import replace

import jinja2

from alr.report.document import Exhibit, Omitted, Part, ReportTable, Section
from alr.report.tables import entries, groups


def to_html(parts: Sequence[Part], files: Mapping[str, bytes]) -> str:
    """Write the page, and embed in it the PNG of each figure from `files`.

    >>> "<h1>a &amp; b</h1>" in to_html([Part("a & b", "", [])], {})
    True
    """
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("alr.report", "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html").render(
        parts=[replace(part, sections=_sections(part)) for part in parts],
        kind=lambda item: type(item).__name__,
        groups=groups,
        files=files,
        rows=_rows,
        png=lambda name: _embedded(files[f"figures/{name}.png"]),
    )


def _embedded(png: bytes) -> tuple[str, int]:
    """Return a PNG in base 64, and its width in pixels, which its header gives."""
    return base64.b64encode(png).decode(), int.from_bytes(png[16:20])


def _rows(table: ReportTable) -> list[list[tuple]]:
    """Pair each cell with its column and the length of that column's longest aside."""
    columns = []
    for column in table.columns:
        cells = entries(column, "\N{MINUS SIGN}")
        letters = max((len(entry.aside) for entry in cells), default=0)
        columns.append([(column, entry, letters) for entry in cells])
    return [list(row) for row in zip(*columns, strict=True)]


def _sections(part: Part) -> list[Section]:
    """Keep the sections that have something to show, and add one for what was left out."""
    reasons: dict[str, list[str]] = {}
    sections = []
    for section in part.sections:
        items = []
        for item in section.items:
            if isinstance(item, Exhibit) and isinstance(item.body, Omitted):
                reasons.setdefault(str(item.body), []).append(item.label or item.title)
            else:
                items.append(item)
        if section.is_prose or not all(isinstance(item, str) for item in items):
            sections.append(replace(section, items=items))
    left_out = [f"{why} Left out: {'; '.join(names)}." for why, names in reasons.items()]
    return [*sections, Section("Left out", left_out)] if left_out else sections
