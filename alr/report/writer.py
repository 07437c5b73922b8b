"""From the description of a report to the bytes of its files."""

import re
from collections.abc import Sequence
from dataclasses import replace

from joblib import Parallel, delayed, effective_n_jobs

from alr.progress import in_steps
from alr.report.document import Exhibit, Part, Plot, ReportTable
from alr.report.latex import to_latex
from alr.report.ledger import PAGE
from alr.report.page import to_html
from alr.report.plotting import render
from alr.report.tables import paragraph, to_csv, to_markdown, to_text

# A worker takes about as long to start as these take to draw.
_FIGURES_PER_WORKER = 5


def report_files(parts: Sequence[Part], jobs: int = -1) -> dict[str, bytes]:
    """Produce every file of a report, by its path in the run's folder, on `jobs` cores.

    >>> from alr.report.document import ReportColumn, Section
    >>> exhibit = Exhibit("sets", "The data sets", ReportTable([ReportColumn("Name", ["yacht"])]))
    >>> list(report_files([Part("Trial", "One set.", [Section("Data", [exhibit])])]))
    ['tables/sets.csv', 'tables/sets.md', 'tables/sets.tex', 'report.html']
    """
    parts = with_file_names(parts)
    exhibits = [exhibit for part in parts for exhibit in part.exhibits]
    files = {}
    for exhibit in exhibits:
        if isinstance(table := exhibit.body, ReportTable):
            stem = f"tables/{exhibit.name}"
            files[f"{stem}.csv"] = to_csv(table).encode()
            files[f"{stem}.md"] = to_markdown(table, exhibit.caption).encode()
            files[f"{stem}.tex"] = to_latex(table, exhibit.title, exhibit.name).encode()
    plots = {one.name: one.body for one in exhibits if isinstance(one.body, Plot)}
    workers = max(1, min(effective_n_jobs(jobs), len(plots) // _FIGURES_PER_WORKER))
    drawn = Parallel(workers, backend="loky", batch_size=1, return_as="generator")(
        delayed(render)(plot.draw) for plot in plots.values()
    )
    for name, formats in zip(plots, in_steps(drawn, len(plots)), strict=True):
        files |= {f"figures/{name}.{suffix}": content for suffix, content in formats.items()}
    return files | {PAGE: to_html(parts, files).encode()}


def headline_text(parts: Sequence[Part]) -> str:
    """Lay out the headline tables for a terminal. A note that several share is printed once.

    >>> print(headline_text([Part("Trial", "One set.", [])]))
    One set.
    """
    blocks = []
    for part in parts:
        blocks += [f"== {part.title} =="] if len(parts) > 1 else []
        blocks.append(paragraph([part.about]))
        notes: list[str] = []
        for exhibit in part.exhibits:
            if exhibit.headline and isinstance(exhibit.body, ReportTable):
                blocks.append(to_text(exhibit.body, paragraph([exhibit.caption])))
                notes += exhibit.body.notes
        blocks += [paragraph(list(dict.fromkeys(notes))), paragraph(part.warnings)]
    return "\n\n".join(filter(None, blocks))


def with_file_names(parts: Sequence[Part]) -> list[Part]:
    """Give the exhibits names that are unique and safe on every file system."""
    taken: set[str] = set()

    def renamed(exhibit: Exhibit, prefix: str) -> Exhibit:
        name = stem = prefix + "-".join(re.findall("[a-z0-9]+", exhibit.name.lower()))[:80]
        copies = 1
        while name in taken:
            copies += 1
            name = f"{stem}-{copies}"
        taken.add(name)
        return replace(exhibit, name=name)

    named = []
    for number, part in enumerate(parts, 1):
        prefix = f"part-{number}-" if len(parts) > 1 else ""
        sections = []
        for section in part.sections:
            items = [renamed(it, prefix) if isinstance(it, Exhibit) else it for it in section.items]
            sections.append(replace(section, items=items))
        named.append(replace(part, sections=sections))
    return named
