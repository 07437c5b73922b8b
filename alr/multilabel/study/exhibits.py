"""The study's tables and figures."""

from itertools import product

import numpy as np
import pandas as pd

from alr.multilabel.study.results import (
    PRECISION,
    PROPOSED,
    SWEEPS,
    TITLES,
    MultiLabelResults,
    sign,
)
from alr.report.charts import Block, DotPanel, Dots, Estimates, Panel, PanelGrid
from alr.report.document import Omitted, Plot, ReportColumn, ReportTable
from alr.report.style import BLACK, BLUE, VERMILION, Style
from alr.report.wording import counted, prose_list

_STYLES = {"Here": Style(BLUE, "o"), "Paper": Style(BLACK, "x"), PROPOSED: Style(VERMILION, "D")}


def metric_table(results: MultiLabelResults, metric: str) -> ReportTable:
    """Tabulate one metric of Table 2 or 3."""
    if not results.main:
        raise Omitted("The run has only variants of the proposed method.")
    return _beside(results, metric, results.main, results.paper(metric))


def ablation_table(results: MultiLabelResults) -> ReportTable:
    """Return Table 4, with the variants that the paper only draws."""
    if not results.variants:
        raise Omitted("The run has no variant of the proposed method.")
    methods = [method for method in results.methods if method.startswith(PROPOSED)]
    sets = results.table(PRECISION).loc[results.variants].dropna(axis=1, how="all").columns
    return _beside(results, PRECISION, methods, results.paper(PRECISION, ablations=True)[sets])


def _beside(
    results: MultiLabelResults, metric: str, methods: list[str], paper: pd.DataFrame
) -> ReportTable:
    """Return our means, next to the published ones, on the sets that `paper` has as columns."""
    paper = paper.loc[methods]
    means = results.table(metric).loc[methods, paper.columns]
    spreads = results.table(metric, "std").loc[methods, paper.columns]
    groups = [(name, means[name], spreads[name], paper[name]) for name in paper.columns]
    if len(groups) > 1:
        ours, theirs = (one.mean(axis=1, skipna=False) for one in (means, paper))
        groups.append(("Mean of the sets", ours, ours * np.nan, theirs))
    columns = [ReportColumn("Method", methods)]
    for name, ours, spread, theirs in groups:
        remarks = ["" if np.isnan(value) else f"sd {value:.3f}" for value in spread]
        bold = _best(ours, metric)
        columns.append(ReportColumn("Here", ours.to_numpy(), ".4f", name, bold, remarks=remarks))
        if theirs.notna().any():
            bold = _best(theirs, metric)
            columns.append(ReportColumn("Paper", theirs.to_numpy(), ".4f", name, bold))
    better = "Higher" if sign(metric) > 0 else "Lower"
    repeats = counted(results.manifest["repeats"], "split")
    note = f"{better} is better, and the best figure is bold, however small its lead."
    note += f" Those under Here are from {repeats}."
    return ReportTable(columns, [note, *_reasons_for_gaps(results, means, paper)])


def _reasons_for_gaps(
    results: MultiLabelResults, means: pd.DataFrame, paper: pd.DataFrame
) -> list[str]:
    reasons = []
    printed = paper.dropna(axis=1, how="all")
    if absent := list(printed.index[printed.isna().any(axis=1)]):
        reasons.append(f"Empty under Paper: it prints no figure for {prose_list(absent)}.")
    gaps: dict[str, list[str]] = {}
    for method, name in product(means.index, means.columns):
        if np.isnan(means.loc[method, name]):
            if method not in results.planned(name):
                cause = "it was not run"
            elif results.scores(name, method).empty:
                cause = "no split finished"
            else:
                cause = "no test row or label defines the metric"
            gaps.setdefault(cause, []).append(f"{method} on {name}")
    reasons += [f"Empty under Here, as {why}: {prose_list(cells)}." for why, cells in gaps.items()]
    if len(means.columns) > 1 and means.isna().any(axis=None):
        reasons.append("A mean of the sets needs a figure for each of them.")
    return reasons


def _best(values: pd.Series, metric: str) -> np.ndarray:
    return (sign(metric) * values == (sign(metric) * values).max()).to_numpy()


def precision_chart(results: MultiLabelResults, sets: list[str]) -> Plot:
    """Plot each method's average precision, here and in the paper."""
    if not results.main:
        raise Omitted("The run has only variants of the proposed method.")
    sources = {"Here": results.table(PRECISION), "Paper": results.paper(PRECISION)}
    panels = []
    for name in sets:
        values = {source: table.loc[results.main, name] for source, table in sources.items()}
        series = {k: Estimates(v.to_numpy()) for k, v in values.items() if v.notna().any()}
        panels += [DotPanel(name, TITLES[PRECISION], series)] if series else []
    if not panels:
        raise Omitted("These sets have only variants of the proposed method.")
    return Plot(Dots("Method", results.main, panels, _STYLES).draw)


def sweep_chart(results: MultiLabelResults, parameter: str) -> Plot:
    """Plot average precision against one parameter, on each set that has two of its values."""
    symbol, methods = SWEEPS[parameter][0], results.sweep(parameter)
    means = results.table(PRECISION).loc[list(methods.values())].set_axis(list(methods))
    curves = {name: means[name].dropna() for name in results.sets if means[name].count() > 1}
    if not curves:
        raise Omitted(f"The run has no sweep of {symbol}.")
    panels = [
        Panel(name, {PROPOSED: (curve.index.to_numpy(), curve.to_numpy())})
        for name, curve in curves.items()
    ]
    return Plot(PanelGrid([Block(symbol, TITLES[PRECISION], panels)], _STYLES).draw)
