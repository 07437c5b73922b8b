"""A table as CSV, Markdown and plain text, and the cells that every printed form shows."""

import csv
import io
import math
import re
import textwrap
from collections.abc import Callable, Sequence
from itertools import groupby, takewhile, zip_longest
from typing import Any, NamedTuple

from alr.report.document import ReportColumn, ReportTable

# In a terminal.
_TEXT_WIDTH, _TABLE_WIDTH = 100, 120


class PrintedCell(NamedTuple):
    """One printed cell. `aside` is its interval or remark, which is set in a lighter type."""

    text: str
    aside: str
    bold: bool


def entries(column: ReportColumn, minus: str = "-") -> list[PrintedCell]:
    """Format the cells of a column, with a dash for a gap and `minus` as a number's sign.

    >>> entries(ReportColumn("Gain", [2.0], ".1f", interval=([-1.0], [3.0])))
    [PrintedCell(text='2.0', aside='[-1.0, 3.0]', bold=False)]
    """
    cells = []
    for row, text in enumerate(column.texts()):
        ends = [column.text(end[row]) for end in column.interval or ()]
        aside = f"[{ends[0]}, {ends[1]}]" if ends and all(ends) else ""
        if column.interval_only:
            text, aside = aside, ""
        elif ends == [text, text] and math.isinf(column.values[row]):  # such as "never"
            aside = ""
        if column.format is not None:
            text, aside = text.replace("-", minus) or "-", aside.replace("-", minus)
        if column.remarks is not None and column.remarks[row]:
            aside = f"{aside} ({column.remarks[row]})".strip()
        cells.append(PrintedCell(text, aside, column.bold is not None and bool(column.bold[row])))
    return cells


def groups(table: ReportTable) -> list[tuple[str, list[ReportColumn]]]:
    """List the headings above the column titles, each with its columns, if there are any."""
    if not any(column.group for column in table.columns):
        return []
    return [(name, list(run)) for name, run in groupby(table.columns, lambda one: one.group)]


def data_columns(table: ReportTable) -> list[tuple[str, list[Any]]]:
    """List the unformatted columns under their full titles, with one for each interval's end."""
    fields = []
    for column in table.columns:
        title = _full_title(column)
        fields.append((title, [*(column.values if column.format else column.texts())]))
        for side, ends in zip(("low", "high"), column.interval or (), strict=False):
            fields.append((f"{title} {side}", [*ends]))
        if any(column.remarks or ()):
            fields.append((f"{title} remark", [*(column.remarks or ())]))
    return fields


def to_csv(table: ReportTable) -> str:
    """Write CSV, with ten digits, a column for each end of an interval, and the notes last.

    >>> columns = [ReportColumn("Sampler", ["IRD"]), ReportColumn("Gain", [100 / 3], ".1f")]
    >>> print(to_csv(ReportTable(columns)))
    Sampler,Gain
    IRD,33.33333333
    <BLANKLINE>
    """
    fields = [[title, *values] for title, values in data_columns(table)]
    if table.notes:
        fields.append(["Notes", " ".join(table.notes)])
    buffer = io.StringIO()
    rows = zip_longest(*fields, fillvalue="")
    csv.writer(buffer, lineterminator="\n").writerows(map(_csv_field, row) for row in rows)
    return buffer.getvalue()


def to_markdown(table: ReportTable, caption: str) -> str:
    """Write a Markdown pipe table between its caption and its notes.

    >>> columns = [ReportColumn("Set", ["a_b"]), ReportColumn("Rows", [7], "d")]
    >>> print(to_markdown(ReportTable(columns), "Data"))
    **Data**
    <BLANKLINE>
    | Set | Rows |
    |:---|---:|
    | a\\_b | 7 |
    <BLANKLINE>
    """

    def cell(entry: PrintedCell) -> str:
        text = _markdown(entry.text)
        return f"{f'**{text}**' if entry.bold else text} {_markdown(entry.aside)}".strip()

    columns = [[_markdown(_full_title(one)), *map(cell, entries(one))] for one in table.columns]
    header, *rows = (f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))
    rule = "|".join(":---" if column.format is None else "---:" for column in table.columns)
    blocks = [f"**{_markdown(caption)}**", "\n".join([header, f"|{rule}|", *rows])]
    if table.notes:
        blocks.append(_markdown(" ".join(table.notes)))
    return "\n\n".join(blocks) + "\n"


def to_text(table: ReportTable, caption: str) -> str:
    """Align the columns for a terminal. Those that do not fit continue in a table below.

    >>> columns = [ReportColumn("Set", ["yacht"]), ReportColumn("Rows", [308], "d")]
    >>> print(to_text(ReportTable(columns), "Data"))
    Data
    <BLANKLINE>
      Set     Rows
      yacht    308
    """
    names = _naming_columns(table)
    pieces = [[*names]]
    for column in table.columns[len(names) :]:
        widened = ReportTable([*pieces[-1], column])
        if len(pieces[-1]) > len(names) and max(map(len, _lines(widened))) > _TABLE_WIDTH:
            pieces.append([*names])
        pieces[-1].append(column)
    return "\n\n".join([caption, *("\n".join(_lines(ReportTable(piece))) for piece in pieces)])


def _naming_columns(table: ReportTable) -> list[ReportColumn]:
    """The first column, and as many text columns after it as it takes to tell the rows apart."""
    names = [table.columns[0]]
    for column in takewhile(lambda one: one.format is None, table.columns[1:]):
        if len(set(zip(*map(entries, names), strict=True))) == len(column.values):
            break
        names.append(column)
    return names


def _lines(table: ReportTable) -> list[str]:
    blocks = []
    for heading, columns in groups(table) or [("", list(table.columns))]:
        lines = ["   ".join(row) for row in zip(*map(_aligned, columns), strict=True)]
        if groups(table):
            lines.insert(0, f" {heading} ".center(len(lines[0]), "-") if heading else "")
        blocks.append(_padded(lines))
    return ["  " + "   ".join(row).rstrip() for row in zip(*blocks, strict=True)]


def paragraph(sentences: Sequence[str]) -> str:
    """Join sentences, and wrap them for a terminal."""
    return textwrap.fill(" ".join(sentences), _TEXT_WIDTH, break_on_hyphens=False)


def _aligned(column: ReportColumn) -> list[str]:
    cells = entries(column)
    if column.format is None:
        return _padded([column.title, *(f"{one.text} {one.aside}".strip() for one in cells)])
    asides = _padded([f" {one.aside}" if one.aside else "" for one in cells])
    lines = [column.title, *(one.text + aside for one, aside in zip(cells, asides, strict=True))]
    return _padded(lines, str.rjust)


def _padded(lines: list[str], justify: Callable[[str, int], str] = str.ljust) -> list[str]:
    width = max(map(len, lines))
    return [justify(line, width) for line in lines]


def _full_title(column: ReportColumn) -> str:
    return ": ".join(filter(None, [column.group, column.title]))


def _csv_field(value: Any) -> str:
    if not isinstance(value, str):
        return "" if math.isnan(value) else f"{value:.10g}"
    # A spreadsheet would run text that starts like a formula.
    return f"'{value}" if value.startswith(("=", "+", "-", "@", "\t", "\r")) else value


def _markdown(text: str) -> str:
    return re.sub(r"([\\`*_<>|&$~]|\](?=[(\[]))", r"\\\1", " ".join(text.splitlines()))
