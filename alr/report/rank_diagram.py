"""Critical-difference diagrams, drawn by scikit-posthocs."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import scikit_posthocs
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from alr.report.canvas import WIDTH, Canvas, text_height, text_width, wrapped
from alr.report.style import Style


@dataclass(frozen=True)
class RankDiagram:
    """For each title, the methods' mean ranks and the p of each pair of them.

    >>> ranking = {"RMSE": (np.array([1.2, 1.8]), np.array([[1, 0.3], [0.3, 1]]))}
    >>> styles = {"IRD": Style("red", "D"), "RS": Style("black", "x")}
    >>> len(RankDiagram(["IRD", "RS"], ranking, 0.05, styles).draw().axes)
    1
    """

    names: Sequence[str]
    rankings: Mapping[str, tuple[NDArray[np.float64], NDArray[np.float64]]]
    alpha: float
    styles: Mapping[str, Style]

    def draw(self) -> Figure:
        """The figure."""
        labels = [wrapped(name, 1.6) for name in self.names]
        margin = 0.3 + max(text_width(f"{label} (10.00)") for label in labels)
        # Bars that overlap take a level each, and at most half of the methods start one such.
        height = (text_height(labels) + 0.035) * (math.ceil(len(labels) / 2) + len(labels) // 3 + 1)
        canvas = Canvas(len(self.rankings) * (height + 0.5))
        for index, (title, (ranks, p)) in enumerate(self.rankings.items()):
            top = index * (height + 0.5)
            canvas.text(WIDTH / 2, top + 0.12, title, ha="center", weight="bold")
            self._diagram(
                canvas.axes(margin, top + 0.42, WIDTH - 2 * margin, height), labels, ranks, p
            )
        return canvas.figure

    def _diagram(
        self, axes: Axes, labels: list[str], ranks: NDArray[np.float64], p: NDArray[np.float64]
    ) -> None:
        count, styles = len(labels), [self.styles[name] for name in self.names]
        drawn = scikit_posthocs.critical_difference_diagram(
            dict(enumerate(ranks)),
            pd.DataFrame(p),
            alpha=self.alpha,
            ax=axes,
            label_fmt_left="{label}",
            label_fmt_right="{label}",
            color_palette={index: style.colour for index, style in enumerate(styles)},
            marker_props={"visible": False},
            elbow_props={"linewidth": 0.8, "clip_on": False},
            crossbar_props={"linewidth": 1.6, "marker": "o", "markersize": 2.6, "clip_on": False},
        )
        for text, elbow in zip(drawn["labels"], drawn["elbows"], strict=True):
            index = int(text.get_text())
            side = -1 if text.get_horizontalalignment() == "right" else 1
            edge = (count + 1) / 2 + side * 0.52 * (count - 1)
            elbow.set_xdata([edge, ranks[index], ranks[index]])
            label = f"{labels[index]} ({ranks[index]:.2f})"
            text.set(text=label, color="black", x=edge + side * 0.012 * (count - 1))
            axes.plot(ranks[index], 0, clip_on=False, zorder=4, **styles[index].keywords(5))
        axes.set_xticks(range(1, count + 1, math.ceil(count / 15)))
        axes.tick_params(axis="x", pad=3)
        axes.spines["top"].set_visible(True)
        axes.set(xlim=(1, count), ylim=(min(text.get_position()[1] for text in drawn["labels"]), 0))
        axes.set_ylim(bottom=axes.get_ylim()[0] - 0.4)
