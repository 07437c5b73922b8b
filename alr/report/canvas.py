"""Figures laid out in inches from measured text.

Matplotlib's own layout engines draw a figure several times over to do the same.
"""

import io
import math
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from alr.report.style import Style

#: The width of a two-column page, in inches, and the height of a line of text.
WIDTH, LINE = 7.0, 0.135
# There is no bold type: embedding a second font in a PDF takes as long as drawing the figure.
TITLE_SIZE, FONT_SIZE, TICK_SIZE = 9.0, 8.0, 7.0
DPI = 200

# DejaVu comes with matplotlib. It lacks Chinese, Japanese and Korean, which these have.
_FURTHER_FONTS = ("Noto Sans CJK JP", "Microsoft YaHei", "Arial Unicode MS", "Droid Sans Fallback")
_SETTINGS: dict[Any, Any] = {
    "font.size": FONT_SIZE,
    "text.parse_math": False,  # a name may hold dollar signs
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
    "axes.linewidth": 0.6,
    "axes.edgecolor": "#444444",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": FONT_SIZE,
    "axes.titlepad": 4,
    "axes.titley": 1.0,  # a fixed place, which spares a layout pass
    "grid.color": "#e4e4e4",
    "grid.linewidth": 0.5,
    "lines.linewidth": 0.9,
    **{f"{axis}tick.labelsize": TICK_SIZE for axis in "xy"},
    **{f"{axis}tick.major.size": 2.5 for axis in "xy"},
    **{f"{axis}tick.major.width": 0.6 for axis in "xy"},
    **{f"{axis}tick.major.pad": 2 for axis in "xy"},
}


@contextmanager
def house_style() -> Iterator[None]:
    """Matplotlib's settings for a report, whatever the user's own are."""
    installed = {font.name for font in fontManager.ttflist}
    family = ["DejaVu Sans", *(name for name in _FURTHER_FONTS if name in installed)]
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_SETTINGS | {"font.family": family})
        yield


def render(draw: Callable[[], Figure]) -> dict[str, bytes]:
    """Draw a figure, and return its PDF and PNG files by suffix. The bytes are reproducible."""
    pdf, png = io.BytesIO(), io.BytesIO()
    with house_style():
        figure = draw()
        figure.savefig(pdf, format="pdf", metadata={"CreationDate": None})
        figure.savefig(png, format="png", dpi=DPI, pil_kwargs={"compress_level": 4})
    return {"pdf": pdf.getvalue(), "png": png.getvalue()}


@cache
def text_width(text: str, size: float = FONT_SIZE) -> float:
    """The width of the longest line of a text, in inches."""
    measure, font = text_to_path.get_text_width_height_descent, FontProperties(size=size)
    return max((measure(line, font, False)[0] for line in text.splitlines()), default=0) / 72


def wrapped(text: str, width: float, size: float = FONT_SIZE) -> str:
    """A text broken into lines of at most `width` inches."""
    lines, letters = text, len(text)
    while letters > 1 and text_width(lines, size) > width:
        letters = min(letters - 1, int(letters * width / text_width(lines, size)) + 1)
        lines = textwrap.fill(text, letters)
    return lines


def text_height(texts: Sequence[str]) -> float:
    """The height of the tallest of some texts, in inches."""
    return LINE * max((len(text.splitlines()) for text in texts), default=0)


class Scale(NamedTuple):
    """The range and the ticks of an axis, settled before drawing so that they can be measured."""

    limits: tuple[float, float]
    ticks: list[float]
    labels: list[str]
    log: bool

    @classmethod
    def of(cls, values: ArrayLike, log: bool = False, bins: int = 4) -> "Scale":
        """A scale that holds all finite values. It is logarithmic only if they span enough.

        >>> Scale.of([5, 20]).labels, Scale.of([5, 100], log=True).labels
        (['5', '10', '15', '20'], ['5', '10', '20', '50', '100'])
        """
        numbers = np.asarray(values, float)
        finite = numbers[np.isfinite(numbers)]
        low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 1.0)
        if log := log and 0 < low < high / 8:
            margin = (high / low) ** 0.05
            low, high = low / margin, high * margin
            decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
            steps = (1, 2, 5) if high < 10 ** (bins / 2) * low else (1,)
            ticks = [step * 10.0**decade for decade in decades for step in steps]
            ticks = ticks[:: 1 if len(steps) > 1 else math.ceil(len(ticks) / (bins + 3))]
        else:
            flat = high - low <= 1e-6 * abs(high)
            margin = 0.05 * ((abs(high) or 1) if flat else high - low)
            low, high = low - margin, high + margin
            whole = bool(np.all(finite % 1 == 0)) and not flat
            locator = MaxNLocator(bins, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=3 - whole)
            ticks = [float(tick) for tick in locator.tick_values(low, high)]
        ticks = [tick for tick in ticks if low <= tick <= high]
        return cls((low, high), ticks, _tick_labels(ticks, log), log)

    @property
    def width(self) -> float:
        """The inches that its labels take beside an axis."""
        return 0.08 + max((text_width(label, TICK_SIZE) for label in self.labels), default=0)

    def apply(self, axes: Axes, side: str) -> None:
        """Set the "x" or "y" axis to it."""
        axis = getattr(axes, f"{side}axis")
        if self.log:
            axes.set(**{f"{side}scale": "log"})
            axis.set_ticks([], minor=True)
        axis.set_ticks(self.ticks, self.labels)
        getattr(axes, f"set_{side}lim")(self.limits)


def _tick_labels(ticks: list[float], log: bool) -> list[str]:
    labels = [f"{tick:.8g}" for tick in ticks]
    if not log and len(ticks) > 1 and 1e-4 <= max(map(abs, ticks)) < 1e7:
        decimals = max(0, -math.floor(math.log10(ticks[1] - ticks[0]) + 1e-6))
        labels = [f"{round(tick, decimals) + 0.0:.{decimals}f}" for tick in ticks]
    return [label.replace("-", "\N{MINUS SIGN}") for label in labels]


class Canvas:
    """A figure that is filled from the top down, below the legend of its series, if any.

    >>> with house_style():
    ...     canvas = Canvas(height=2)
    ...     axes = canvas.axes(left=0.5, top=0.1, width=3, height=1.5)
    >>> canvas.figure.get_size_inches()
    array([7., 2.])
    """

    _HANDLE, _GAP = 0.27, 0.14

    def __init__(
        self,
        height: float,
        legend: Mapping[str, Style] | None = None,
        lines: bool = False,
        width: float = WIDTH,
    ) -> None:
        names = {name: wrapped(name, width - 0.6) for name in legend or {}}
        rows = self._legend_rows(names, width)
        heights = [text_height([names[name] for name in row]) + 0.03 for row in rows]
        self._height = height
        self.figure = Figure(figsize=(width, height + sum(heights) + 0.1 * bool(rows)))
        top = -sum(heights) - 0.05
        for row, row_height in zip(rows, heights, strict=True):
            left = (width - sum(self._entry_width(names[name]) for name in row) + self._GAP) / 2
            for name in row:
                self._legend_entry(left, top + row_height / 2, (legend or {})[name], lines)
                self.text(left + self._HANDLE, top + row_height / 2, names[name])
                left += self._entry_width(names[name])
            top += row_height

    def axes(self, left: float, top: float, width: float, height: float) -> Axes:
        """New axes, placed in inches from the top left corner of the space below the legend."""
        across, down = self.figure.get_size_inches()
        bottom = self._height - top - height
        axes = self.figure.add_axes((left / across, bottom / down, width / across, height / down))
        label_axes(axes)
        return axes

    def text(self, left: float, top: float, text: str, **keywords: Any) -> None:
        """A text whose middle is at that height."""
        transform = self.figure.dpi_scale_trans
        keywords = {"va": "center", "transform": transform, **keywords}
        self.figure.text(left, self._height - top, text, **keywords)

    def _entry_width(self, name: str) -> float:
        return self._HANDLE + text_width(name) + self._GAP

    def _legend_rows(self, names: dict[str, str], width: float) -> list[list[str]]:
        """As few rows as fit, of about equal length."""
        for count in range(1, len(names) + 1):
            size, order = math.ceil(len(names) / count), list(names)
            rows = [order[start : start + size] for start in range(0, len(order), size)]
            if all(sum(self._entry_width(names[name]) for name in row) <= width for row in rows):
                return rows
        return [[name] for name in names]

    def _legend_entry(self, left: float, top: float, style: Style, lines: bool) -> None:
        ends = left + (np.array([0, 0.11, 0.22]) if lines else np.full(3, 0.18))
        handle = Line2D(ends, np.full(3, self._height - top), markevery=[1], **style.keywords(4.6))
        handle.set_transform(self.figure.dpi_scale_trans)
        self.figure.add_artist(handle)


def label_axes(axes: Axes, x: str = "", y: str = "", tick_width: float = 0) -> None:
    """Label both axes at fixed places, the y axis beyond ticks that are `tick_width` wide."""
    width, height = np.divide(axes.bbox.size, axes.figure.dpi)
    axes.xaxis.set_label_text(x)
    axes.yaxis.set_label_text(y)
    axes.xaxis.set_label_coords(0.5, -0.19 / height)
    axes.yaxis.set_label_coords(-(tick_width + 0.02) / width, 0.5)
