"""Critical-difference diagrams, drawn by scikit-posthocs."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import scikit_posthocs
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from alr.report.canvas import TITLE_SIZE, WIDTH, Canvas, text_height, text_width, wrapped
from alr.report.style import Style

Floats = NDArray[np.float64]
_HEADING = 0.44  # inches above a diagram, for its title and ticks


@dataclass(frozen=True)
class RankDiagram:
    """For each title, the methods' mean ranks and the p of each pair of them.

    >>> ranking = {"RMSE": (np.array([1.2, 1.8]), np.array([[1, 0.3], [0.3, 1]]))}
    >>> styles = {"IRD": Style("red", "D"), "RS": Style("black", "x")}
    >>> len(RankDiagram(["IRD", "RS"], ranking, 0.05, styles).draw().axes)
    1
    """

    names: Sequence[str]
    rankings: Mapping[str, tuple[Floats, Floats]]
    alpha: float
    styles: Mapping[str, Style]

    def draw(self) -> Figure:
        """The figure."""
        labels = [wrapped(name, 1.6) for name in self.names]
        margin = 0.3 + max(text_width(f"{label} (10.00)") for label in labels)
        # How many levels the bars take is known only once they have been drawn.
        trial = Figure().add_axes((0, 0, 1, 1))
        depths = [_depth(self._posthocs(trial, *one)) for one in self.rankings.values()]
        heights = [depth * (text_height(labels) + 0.02) for depth in depths]
        canvas, top = Canvas(sum(heights) + len(heights) * (_HEADING + 0.06)), 0.0
        for (title, (ranks, p)), height in zip(self.rankings.items(), heights, strict=True):
            canvas.text(WIDTH / 2, top + 0.13, title, ha="center", size=TITLE_SIZE)
            axes = canvas.axes(margin, top + _HEADING, WIDTH - 2 * margin, height)
            self._finish(axes, self._posthocs(axes, ranks, p), labels, ranks)
            top += _HEADING + height + 0.06
        return canvas.figure

    def _posthocs(self, axes: Axes, ranks: Floats, p: Floats) -> dict[str, Any]:
        return scikit_posthocs.critical_difference_diagram(
            dict(enumerate(ranks)),
            pd.DataFrame(p),
            alpha=self.alpha,
            ax=axes,
            label_fmt_left="{label}",
            label_fmt_right="{label}",
            color_palette=dict(enumerate(self.styles[name].colour for name in self.names)),
            marker_props={"visible": False},
            elbow_props={"linewidth": 0.8, "clip_on": False},
            crossbar_props={"linewidth": 1.2, "marker": "o", "markersize": 3, "clip_on": False},
        )

    def _finish(self, axes: Axes, drawn: dict[str, Any], labels: list[str], ranks: Floats) -> None:
        """Move the names beyond the ends of the axis, and give each method its marker."""
        count = len(labels)
        for text, elbow in zip(drawn["labels"], drawn["elbows"], strict=True):
            index = int(text.get_text())
            side = -1 if text.get_horizontalalignment() == "right" else 1
            edge = (count + 1) / 2 + side * 0.52 * (count - 1)
            elbow.set_xdata([edge, ranks[index], ranks[index]])
            label = f"{labels[index]} ({ranks[index]:.2f})"
            text.set(text=label, color="black", x=edge + side * 0.012 * (count - 1))
            marker = self.styles[self.names[index]].keywords(5)
            axes.plot(ranks[index], 0, clip_on=False, zorder=4, **marker)
        axes.set_xticks(range(1, count + 1, math.ceil(count / 15)))
        axes.tick_params(axis="x", pad=3)
        axes.spines["top"].set_visible(True)
        axes.set(xlim=(1, count), ylim=(-_depth(drawn), 0))


def _depth(drawn: dict[str, Any]) -> float:
    return 0.5 - min(text.get_position()[1] for text in drawn["labels"])
