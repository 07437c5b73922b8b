"""The study's figures."""

import numpy as np

from alr.multiview.study.results import RetrievalResults, SetResults
from alr.multiview.study.tables import CURVE_ROUNDS, FEW_REPEATS, RANDOM
from alr.numerics.arrays import Floats
from alr.report import style
from alr.report.charts import Block, DotPanel, Dots, Estimates, Panel, PanelGrid
from alr.report.document import Omitted, Plot
from alr.report.style import Style, assign_styles
from alr.stats.curves import summary_curve

_STYLES = {
    "A1": Style(style.BLACK, "x", dashes="--"),
    "A2": Style(style.BLUE, "o"),
    "A3": Style(style.SKY, "v"),
    "A4": Style(style.GREEN, "s"),
    "A5": Style(style.ORANGE, "^"),
    "A6": Style(style.PINK, "P"),
    "A7": Style(style.VERMILION, "D"),
    "Default": Style(style.INDIGO, "*"),
    "A4-scaled": Style(style.GREEN, "s", False, ":"),
    "A7-agreed": Style(style.VERMILION, "D", False, ":"),
}


def precision_curves(results: RetrievalResults, own: SetResults) -> Plot:
    """Plot precision against the number of returned items, after each of the first rounds."""
    curves, x = _mean_by_round(results, own), np.array(own.info["returned"], float)
    panels = [
        Panel(f"Round {number}", {name: (x, y[number, 2:]) for name, y in curves.items()})
        for number in range(1, min(CURVE_ROUNDS, results.rounds) + 1)
    ]
    pairs = [panels[start : start + 2] for start in range(0, len(panels), 2)]
    return _grid(results, [Block("Items returned", "Precision (%)", pair) for pair in pairs])


def learning_curves(results: RetrievalResults) -> Plot:
    """Plot both measures against the round."""
    x, blocks = np.arange(results.rounds + 1.0), []
    curves = {own.name: _mean_by_round(results, own) for own in results.sets}
    for measure, label in enumerate([f"Precision at {results.top} (%)", "Average precision (%)"]):
        panels = [
            Panel(dataset, {name: (x, y[:, measure]) for name, y in own.items()})
            for dataset, own in curves.items()
        ]
        blocks.append(Block("Round", label, panels))
    return _grid(results, blocks)


def sweep_curves(results: RetrievalResults) -> Plot:
    """Plot precision against the label size and the batch size."""
    if not results.sweeps:
        raise Omitted("The run has no sweep over sizes.")
    blocks = []
    for experiment in results.sweeps:
        x = np.array(experiment.sizes, float)[:, experiment.table - 1]
        singles = [experiment._replace(sizes=[pair]) for pair in experiment.sizes]
        panels = []
        for own in results.sets:
            samples = {m: np.array([own.sample(m, one) for one in singles]) for m in own.methods}
            panels.append(Panel(own.name, {m: (x, summary_curve(y.T)) for m, y in samples.items()}))
        label = experiment.title.capitalize().removesuffix("s")
        blocks.append(Block(label, f"Precision at {results.top} (%)", panels))
    return _grid(results, blocks)


def gain_chart(results: RetrievalResults) -> Plot:
    """Plot each method's paired difference to random selection, with its interval."""
    gains = {(own.name, m): own.lead(m, RANDOM, results.single) for own, m in results.rows()}
    found = {key: gain for key, gain in gains.items() if gain.repeats}
    if not found:
        raise Omitted(f"It needs {RANDOM} and another method.")
    names, methods = (list(dict.fromkeys(part)) for part in zip(*found, strict=True))
    series, gap = {}, [np.nan] * 4
    for method in methods:
        mean, _, low, high = np.array([found.get((n, method), gap)[:4] for n in names]).T
        series[method] = Estimates(mean, (low, high))
    panel = DotPanel(f"Gain over {RANDOM}", f"Points of precision at {results.top}", series, 0)
    notes = ["95% intervals.", FEW_REPEATS]
    return Plot(Dots("Data set", names, [panel], _styles(results)).draw, notes)


def _mean_by_round(results: RetrievalResults, own: SetResults) -> dict[str, Floats]:
    return {m: np.nanmean(own.by_round(m, results.single.sizes), axis=0) for m in own.methods}


def _styles(results: RetrievalResults) -> dict[str, Style]:
    return assign_styles((method for _, method in results.rows()), _STYLES)


def _grid(results: RetrievalResults, blocks: list[Block]) -> Plot:
    return Plot(PanelGrid(blocks, _styles(results)).draw)
