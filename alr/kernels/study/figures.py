"""The study's figures: how part D scales, and how fast part E converges."""

import numpy as np

from alr.kernels.study.results import PartResults
from alr.report import style
from alr.report.charts import Block, DotPanel, Dots, Estimates, Panel, PanelGrid
from alr.report.document import Omitted, Plot
from alr.report.style import Style, assign_styles

_STYLES = {
    "KRR": Style(style.BLACK, "x"),
    "KRR-DC": Style(style.BLUE, "s"),
    "KRR-DC (unlabelled)": Style(style.BLUE, "s", filled=False, dashes="--"),
    "KRR-Nyström": Style(style.VERMILION, "D"),
    "KRR-RF": Style(style.GREEN, "o"),
    "KRR-DC-RF": Style(style.ORANGE, "^"),
    "KRR-DC-RF (unlabelled)": Style(style.ORANGE, "^", filled=False, dashes="--"),
    "CG": Style(style.BLACK, "x"),
    "PCG (paper)": Style(style.BLUE, "s"),
    "PCG (labelled)": Style(style.VERMILION, "D"),
    "PCG (edges)": Style(style.GREEN, "o"),
}


def scaling_plot(part: PartResults) -> Plot:
    """Plot mean error and median time against the number of labelled rows."""
    if part.frame.groupby("dataset")["rows"].nunique().max() < 2:
        raise Omitted("No data set has enough rows for two sizes.")
    errors, times = _panels(part, "error", "mean"), _panels(part, "fit_seconds", "median")
    blocks = [
        Block("Labelled rows", "Test RMSE", errors, log_x=True),
        Block("Labelled rows", "Seconds to fit", times, log_x=True, log_y=True),
    ]
    notes = [
        "Blocks are solved one after another. A method marked unlabelled also has as many "
        "unlabelled rows as labelled ones. A curve ends early at its method's most_rows."
    ]
    return Plot(PanelGrid(blocks, assign_styles(part.methods, _STYLES)).draw, notes)


def iterations_plot(part: PartResults) -> Plot:
    """Plot the median and the range of each iterative method's steps."""
    medians, series = part.summary("iterations"), {}
    least, most = part.summary("iterations", np.ma.min), part.summary("iterations", np.ma.max)
    for k, method in enumerate(part.methods):
        if (most[:, k] > 1).any():  # a direct solution takes one step
            series[method] = Estimates(medians[:, k], (least[:, k], most[:, k]))
    if not series:
        raise Omitted("No method of this run iterates.")
    panel = DotPanel("", "Iterations", series, log=True)
    note = "Markers are medians over splits, and lines the ranges. The solver stops at max_iter."
    return Plot(Dots("Data set", part.names, [panel], assign_styles(series, _STYLES)).draw, [note])


def _panels(part: PartResults, column: str, summary: str) -> list[Panel]:
    panels = []
    for name in part.names:
        curves = {
            str(method): rows.groupby("rows")[column].agg(summary)
            for method, rows in part.of(name).groupby("method", sort=False)
        }
        series = {key: (own.index.to_numpy(float), own.to_numpy()) for key, own in curves.items()}
        panels.append(Panel(name, series))
    return panels
