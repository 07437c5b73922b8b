"""Exhibits of improvements and ratios, with their intervals."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from alr.numerics.arrays import Floats
from alr.report.charts import DotPanel, Dots, Estimates
from alr.report.document import Omitted, Plot, ReportColumn, ReportTable
from alr.stats.bootstrap import CONFIDENCE_LEVEL, FEWEST_FOR_INTERVAL, NO_RATIO
from alr.stats.curves import Statistic
from alr.studies.analysis.comparison import Comparison, compare
from alr.studies.analysis.looks import sampler_styles
from alr.studies.analysis.scores import MAIN_METRICS, TITLES, Lineup, Pairing, Scores, sets_note


def gain_estimates(comparison: Comparison, names: Sequence[str]) -> Estimates:
    """Return the improvements of some methods for a chart, which leaves out the partial ones."""
    values, low, high = np.array([comparison.gain(name) for name in names]).T
    hidden = np.where(_partial(comparison, names), np.nan, 0)
    return Estimates(values + hidden, (low + hidden, high + hidden))


def gain_column(
    title: str, comparison: Comparison, names: Sequence[str], group: str = ""
) -> ReportColumn:
    """Return the improvements of some methods, with the best in bold."""
    values, low, high = np.array([comparison.gain(name) for name in names]).T
    partial = _partial(comparison, names)
    remarks = ["partial" if flag else "" for flag in partial & ~np.isnan(values)]
    bold = best(np.where(partial, np.nan, values)) & (values > 0)  # else the baseline is best
    interval = (low, high) if np.isfinite(low).any() else None
    return ReportColumn(title, values, ".2f", group, bold, interval, remarks)


def best(values: Floats, highest: bool = True) -> np.ndarray:
    """Mark where the best value is, unless there is no other to beat.

    >>> best(np.array([1.0, np.nan, 3.0]))
    array([False, False,  True])
    """
    known = values[~np.isnan(values)]
    return values == (np.nan if len(known) < 2 else known.max() if highest else known.min())


def comparison_notes(scores: Scores, comparisons: Iterable[Comparison]) -> list[str]:
    """Return what an exhibit of these must say, or raise `Omitted` if they show nothing."""
    comparisons = list(comparisons)
    notes = list(dict.fromkeys(note for one in comparisons for note in one.notes))
    used = [own.name for own in scores.sets if any(own.name in one.sets for one in comparisons)]
    if not used:
        raise Omitted(" ".join(notes) or "The run has nothing to compare.")
    intervals = (
        f"Intervals are {CONFIDENCE_LEVEL:.0%}, by a paired bootstrap over repeats, "
        "with the data held fixed."
        if len(scores.repeats) >= FEWEST_FOR_INTERVAL
        else f"Intervals need at least {FEWEST_FOR_INTERVAL} repeats."
    )
    if any(one.statistic == "std" for one in comparisons):
        notes.append("A wild fit that no repeat met can put a spread outside its interval.")
    return [sets_note(used), scores.window_note(), intervals, *notes]


def gain_table(
    scores: Scores,
    lineup: Lineup,
    baseline: Pairing,
    statistic: Statistic = "mean",
    metrics: Sequence[str] = MAIN_METRICS,
    published: Mapping[tuple[str, str], float] | None = None,
) -> ReportTable:
    """Tabulate each sampler's improvement, beside any `published` ones by (metric, sampler)."""
    comparisons = [compare(scores, lineup, baseline, metric, statistic) for metric in metrics]
    names = list(comparisons[0].ratios)
    columns = [ReportColumn("Sampler", names)]
    for one in comparisons:
        ours = gain_column(TITLES[one.metric], one, names)
        if published:
            theirs = np.array([published.get((one.metric, name), np.nan) for name in names])
            columns.append(replace(ours, title="This run", group=ours.title))
            columns.append(ReportColumn("Published", theirs, ".2f", ours.title, best(theirs)))
        else:
            columns.append(ours)
    return ReportTable(columns, comparison_notes(scores, comparisons))


def compare_by_regressor(
    scores: Scores,
    baseline: Callable[[Pairing], Pairing],
    metric: str,
    budget: int | None = None,
) -> dict[str, Comparison]:
    """Compare each regressor's cells with their baselines, as far as the run has those."""
    comparisons = {}
    for regressor in scores.regressors:
        lineup = scores.lineup(regressor)
        baselines = {name: baseline(cell) for name, cell in lineup.items()}
        lineup = {name: cell for name, cell in lineup.items() if baselines[name] in scores.cells}
        if any(cell != baselines[name] for name, cell in lineup.items()):
            comparisons[regressor] = compare(scores, lineup, baselines, metric, budget=budget)
    return comparisons


def gain_matrix(scores: Scores, comparisons: Mapping[str, Comparison]) -> ReportTable:
    """Tabulate improvements, with samplers in rows and a column for each regressor's comparison."""
    notes = comparison_notes(scores, comparisons.values())
    compared = {name for one in comparisons.values() for name in one.ratios}
    names = [name for name in scores.samplers() if name in compared]
    columns = [gain_column(key, one, names, TITLES[one.metric]) for key, one in comparisons.items()]
    return ReportTable([ReportColumn("Sampler", names), *columns], notes)


def ratio_plot(
    scores: Scores, lineup: Lineup, baseline: Pairing, statistic: Statistic = "mean"
) -> Plot:
    """Plot each sampler's AUC ratio on each data set and on average."""
    comparisons = [compare(scores, lineup, baseline, metric, statistic) for metric in MAIN_METRICS]
    notes = comparison_notes(scores, comparisons)
    sets = [own.name for own in scores.sets if any(own.name in one.sets for one in comparisons)]
    averaged = len(sets) > 1
    same_regressor = all(cell.regressor == baseline.regressor for cell in lineup.values())
    panels = []
    for one in (one for one in comparisons if one.sets):
        series = {}
        for name, own in one.ratios.items():
            ratios = [own.get(key, NO_RATIO) for key in sets]
            ratios += [NO_RATIO if one.is_partial(name) else one.average(name)] * averaged
            values, low, high = np.array([(ratio.estimate, *ratio.interval) for ratio in ratios]).T
            series[name] = Estimates(values, (low, high))
        title = f"{'Mean' if statistic == 'mean' else 'Standard deviation of'} {TITLES[one.metric]}"
        label = f"AUC ratio to {baseline.sampler if same_regressor else baseline}"
        label += f" ({'higher' if one.higher_is_better else 'lower'} is better)"
        panels.append(DotPanel(title, label, series, reference=1, log=True))
    rows = [*sets, "Average"] if averaged else sets
    chart = Dots("Data set", rows, panels, sampler_styles(scores), total=averaged)
    return Plot(chart.draw, notes[1:])


def _partial(comparison: Comparison, names: Sequence[str]) -> np.ndarray:
    return np.array([name in comparison.ratios and comparison.is_partial(name) for name in names])
