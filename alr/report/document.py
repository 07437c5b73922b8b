"""What a report consists of: parts, sections and exhibits, before any is given a file format."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from alr.report.verdict import Verdict

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from numpy.typing import NDArray

    Values = Sequence[Any] | NDArray[Any]


@dataclass(frozen=True)
class Column:
    """One column of a table: text or, if it has a `format`, numbers with NaN for gaps.

    Neighbours with the same `group` share a heading. `interval` gives each value's two ends, and
    `remarks` a word that follows it. Long text may `wrap`.

    >>> Column("Gain", [33.204, math.nan], ".1f").texts()
    ['33.2', '']
    """

    title: str
    values: "Values"
    format: str | Callable[[float], str] | None = None
    group: str = ""
    bold: "Values | None" = None
    interval: "tuple[Values, Values] | None" = None
    remarks: Sequence[str] | None = None
    wrap: bool = False

    def text(self, value: Any) -> str:
        """One value as it is printed; empty for a gap."""
        if self.format is None:
            return str(value)
        if math.isnan(value):
            return ""
        text = self.format(value) if callable(self.format) else format(value, self.format)
        return text.removeprefix("-") if not text.strip("-0.") else text

    def texts(self) -> list[str]:
        """All values as they are printed."""
        return [self.text(value) for value in self.values]


@dataclass(frozen=True)
class Table:
    """Columns of equal length. The first names the rows.

    >>> table = Table([Column("Set", ["yacht"]), Column("Rows", [308], "d")], ["One set."])
    >>> [column.texts() for column in table.columns]
    [['yacht'], ['308']]
    """

    columns: Sequence[Column]
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Plot:
    """A figure, which `draw` makes when it is wanted, possibly in another process.

    >>> from matplotlib.figure import Figure
    >>> Plot(Figure, ["Still empty."]).draw().axes
    []
    """

    draw: Callable[[], "Figure"]
    notes: Sequence[str] = ()


class LeftOut(Exception):
    """An exhibit cannot be computed from this run. The message is the reason, as a sentence.

    >>> print(Exhibit("spread", "Spread", LeftOut("One repeat has no spread.")).body)
    One repeat has no spread.
    """


@dataclass(frozen=True)
class Exhibit:
    """A table or a figure under its title, or the reason why there is none.

    `name` is the stem of its files and `label` its number, such as "Table 4-2". `tag` is a short
    badge. A `headline` table is printed after a run, and a `folded` exhibit opens on a click.

    >>> Exhibit("sets", "The data sets", Table([Column("Set", ["yacht"])]), "Table 1").caption
    'Table 1. The data sets'
    """

    name: str
    title: str
    body: Table | Plot | LeftOut
    label: str = ""
    tag: str = ""
    headline: bool = False
    folded: bool = False

    @property
    def caption(self) -> str:
        """The label and the title."""
        return f"{self.label}. {self.title}" if self.label else self.title


def attempt(build: Callable[..., Table | Plot], *arguments: Any) -> Table | Plot | LeftOut:
    """The body of an exhibit, or the `LeftOut` that building it raised.

    >>> def spread(values):
    ...     raise LeftOut("One repeat has no spread.")
    >>> attempt(spread, [1.0])
    LeftOut('One repeat has no spread.')
    """
    try:
        return build(*arguments)
    except LeftOut as reason:
        return reason


@dataclass(frozen=True)
class Facts:
    """Names with their values, for the page only. A value of several lines is shown folded.

    >>> dict(Facts([("Command", "alr run")]).entries)
    {'Command': 'alr run'}
    """

    entries: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Section:
    """A heading of the page with what stands under it. A string is a paragraph.

    >>> len(Section("The run", ["It took a minute.", Facts([("Seed", "0")])]).items)
    2
    """

    title: str
    items: Sequence[Exhibit | Verdict | Facts | str]


@dataclass(frozen=True)
class Part:
    """One analysis. A report has several if its runs must not be pooled.

    >>> sets = Exhibit("sets", "The data sets", Table([Column("Set", ["yacht"])]))
    >>> Part("Trial", "One set.", [Section("Data", ["Just one.", sets])]).exhibits == [sets]
    True
    """

    title: str
    about: str
    sections: Sequence[Section]
    warnings: Sequence[str] = ()

    @property
    def exhibits(self) -> list[Exhibit]:
        """Its exhibits in the order of the page."""
        items = [item for section in self.sections for item in section.items]
        return [item for item in items if isinstance(item, Exhibit)]
