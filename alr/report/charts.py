"""The kinds of figure that studies share. Each is plain data with a `draw` method."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from alr.report.canvas import (
    FONT_SIZE,
    LINE,
    TITLE_SIZE,
    WIDTH,
    Canvas,
    Scale,
    label_axes,
    text_height,
    text_width,
    wrapped,
)
from alr.report.style import Style

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Panel:
    """One pair of axes, with the x and y values of each series by name.

    >>> list(Panel("yacht", {"RS": (np.array([5.0, 6.0]), np.array([2.0, 1.0]))}).series)
    ['RS']
    """

    title: str
    series: Mapping[str, tuple[Floats, Floats]]


@dataclass(frozen=True)
class Block:
    """Panels that show the same two quantities. Each block starts a new row of a grid.

    >>> panel = Panel("yacht", {"RS": (np.array([5.0, 50.0]), np.array([9.0, 1.0]))})
    >>> figure = Grid([Block("Labels", "RMSE", [panel], log_x=True)], {"RS": Style("k", "x")})
    >>> figure.draw().axes[0].get_xscale()
    'log'
    """

    x_label: str
    y_label: str
    panels: Sequence[Panel]
    log_x: bool = False
    log_y: bool = False


@dataclass(frozen=True)
class Grid:
    """Small multiples under one legend: curves or, without `lines`, points.

    >>> curve = (np.array([5.0, 6.0]), np.array([2.0, 1.0]))
    >>> block = Block("Labels", "RMSE", [Panel("yacht", {"RS": curve})])
    >>> len(Grid([block], {"RS": Style("black", "x")}).draw().axes)
    1
    """

    blocks: Sequence[Block]
    styles: Mapping[str, Style]
    lines: bool = True

    def draw(self) -> Figure:
        """The figure."""
        most = max(len(block.panels) for block in self.blocks)
        columns = min(len(self.blocks), 3) if most == 1 else math.ceil(most / math.ceil(most / 4))
        places, slot = [], 0
        for block in self.blocks:
            places += [(block, panel, slot + index) for index, panel in enumerate(block.panels)]
            slot += 1 if most == 1 else columns * math.ceil(len(block.panels) / columns)
        scales = [_scales(block, panel) for block, panel, _ in places]
        total = WIDTH if columns > 1 else 4.5
        ticks = max(y.width for _, y in scales)
        # Side by side, blocks need a label on every y axis; else the first of a row has it.
        labelled = columns if most == 1 else 1
        width = (total - 0.04 - labelled * (LINE + 0.06)) / columns - ticks - 0.08
        height = min(2.2, max(0.9, 0.67 * width))
        titles = [wrapped(panel.title, width + 0.1) for _, panel, _ in places]
        above = text_height(titles) + 0.07
        tops = [0.0]
        for row in range(places[-1][2] // columns + 1):
            here = [(block, slot) for block, _, slot in places if slot // columns == row]
            ends = any(_is_lowest(places, block, slot, columns) for block, slot in here)
            tops.append(tops[-1] + above + height + (0.38 if ends else 0.22))
        names = {name for _, panel, _ in places for name in panel.series}
        legend = {name: style for name, style in self.styles.items() if name in names}
        canvas = Canvas(tops[-1], legend, self.lines, total)
        for (block, panel, slot), (x, y), title in zip(places, scales, titles, strict=True):
            row, column = divmod(slot, columns)
            left = min(column + 1, labelled) * (LINE + 0.06) + column * (width + ticks + 0.08)
            axes = canvas.axes(left + ticks, tops[row] + above, width, height)
            x.apply(axes, "x")
            y.apply(axes, "y")
            axes.set_title(title)
            axes.grid(axis="y" if self.lines else "both")
            x_label = block.x_label if _is_lowest(places, block, slot, columns) else ""
            label_axes(axes, x_label, block.y_label if column < labelled else "", ticks)
            self._plot(axes, panel, roomy=columns < 3)
        return canvas.figure

    def _plot(self, axes: Axes, panel: Panel, roomy: bool) -> None:
        for index, (name, (x, y)) in enumerate(panel.series.items()):
            keywords = self.styles[name].keywords(4.2 if roomy or not self.lines else 3.0)
            # Markers take turns along the curves, so that they do not pile up.
            step = max(1, len(x) // (8 if roomy else 4)) if self.lines else 1
            keywords |= {"linewidth": 1.1 if roomy else 0.75} if self.lines else {"linestyle": ""}
            axes.plot(x, y, markevery=(index % step, step), scalex=False, scaley=False, **keywords)


def _scales(block: Block, panel: Panel) -> tuple[Scale, Scale]:
    x, y = (np.concatenate(values) for values in zip(*panel.series.values(), strict=True))
    return Scale.of(x, block.log_x), Scale.of(y, block.log_y)


def _is_lowest(places: list[tuple[Block, Panel, int]], block: Block, at: int, columns: int) -> bool:
    return not any(other is block and slot == at + columns for other, _, slot in places)


@dataclass(frozen=True)
class Estimates:
    """A value for each row of a dot chart, NaN for none, and perhaps the ends of its interval.

    >>> gains = np.array([33.0, np.nan])
    >>> Estimates(gains, (gains - 2, gains + 2)).interval[1].tolist()
    [35.0, nan]
    """

    values: Floats
    interval: tuple[Floats, Floats] | None = None


@dataclass(frozen=True)
class DotPanel:
    """One column of a dot chart. `reference` is a value to mark with a line, such as no change.

    >>> DotPanel("RMSE", "Ratio", {"IRD": Estimates(np.array([0.7]))}, reference=1).numbers()
    array([0.7, 1. ])
    """

    title: str
    x_label: str
    series: Mapping[str, Estimates]
    reference: float | None = None
    log: bool = False

    def numbers(self) -> Floats:
        """Everything that its axis must hold."""
        parts = [
            part for one in self.series.values() for part in (one.values, *(one.interval or ()))
        ]
        return np.concatenate([*parts, [] if self.reference is None else [self.reference]])


@dataclass(frozen=True)
class Dots:
    """Named rows, in which each series has a marker and an interval. `total` stresses the last.

    >>> panel = DotPanel("RMSE", "Ratio", {"IRD": Estimates(np.array([0.7, 0.8]))}, reference=1)
    >>> chart = Dots("Data set", ["yacht", "cps"], [panel], {"IRD": Style("red", "D")})
    >>> len(chart.draw().axes)
    1
    """

    rows_label: str
    rows: Sequence[str]
    panels: Sequence[DotPanel]
    styles: Mapping[str, Style]
    total: bool = False
    shared_scale: bool = False

    def draw(self) -> Figure:
        """The figure."""
        names = list(dict.fromkeys(name for panel in self.panels for name in panel.series))
        rows = [wrapped(row, 1.7) for row in self.rows]
        heading = wrapped(self.rows_label, 1.7)
        left = 0.12 + max(map(text_width, [heading, *rows]))
        width = (WIDTH - left + 0.06) / len(self.panels) - 0.22
        titles = [wrapped(panel.title, width, TITLE_SIZE) for panel in self.panels]
        labels = [wrapped(panel.x_label, width + 0.1) for panel in self.panels]
        pitch = 0.043 if len(rows) * len(names) > 60 else 0.06 if len(rows) > 2 else 0.13
        height = len(rows) * max(text_height(rows) + 0.07, pitch * len(names) + 0.08)
        above = text_height([heading, *titles]) * TITLE_SIZE / FONT_SIZE + 0.08
        legend = {name: self.styles[name] for name in names}
        canvas = Canvas(above + height + 0.24 + text_height(labels), legend)
        canvas.text(left - 0.07, above - 0.05, heading, ha="right", va="bottom", color="#555555")
        for index, row in enumerate(rows):
            top = above + (index + 0.5) * height / len(rows)
            canvas.text(left - 0.07, top, row, ha="right")
        everything = np.concatenate([panel.numbers() for panel in self.panels])
        for index, panel in enumerate(self.panels):
            axes = canvas.axes(left + index * (width + 0.22), above, width, height)
            numbers = everything if self.shared_scale else panel.numbers()
            Scale.of(numbers, panel.log, bins=max(3, int(width * 2.2))).apply(axes, "x")
            axes.set_title(titles[index], size=TITLE_SIZE)
            label_axes(axes, labels[index])
            self._frame(axes, panel)
            self._plot(axes, panel, names, 3.4 if pitch < 0.05 else 4.2)
        return canvas.figure

    def _frame(self, axes: Axes, panel: DotPanel) -> None:
        count = len(self.rows)
        axes.set_ylim(count - 0.5, -0.5)
        axes.set_yticks([])
        axes.spines["left"].set_visible(False)
        axes.grid(axis="x")
        for row in range(0, count - self.total, 2):
            axes.axhspan(row - 0.5, row + 0.5, color="#f5f5f5", linewidth=0, zorder=0)
        if self.total:
            axes.axhspan(count - 1.5, count - 0.5, color="#edf3f9", linewidth=0, zorder=0)
            axes.axhline(count - 1.5, color="#444444", linewidth=0.6)
        if panel.reference is not None:
            axes.axvline(panel.reference, color="black", linewidth=0.7, linestyle="--", zorder=1.6)

    def _plot(self, axes: Axes, panel: DotPanel, names: list[str], size: float) -> None:
        for name, estimates in panel.series.items():
            offset = (names.index(name) - (len(names) - 1) / 2) * 0.86 / (len(names) + 0.5)
            y, style = np.arange(len(self.rows)) + offset, self.styles[name]
            if estimates.interval is not None:
                # One line that is broken by NaN draws far faster than a line for each row.
                ends = np.column_stack([*estimates.interval, np.full(len(y), np.nan)]).ravel()
                axes.plot(ends, y.repeat(3), color=style.colour, linewidth=0.8)
            axes.plot(estimates.values, y, **style._replace(dashes="").keywords(size))
