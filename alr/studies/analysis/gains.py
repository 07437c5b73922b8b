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

PARTIAL_NOTE = "A partial row lacks some sets."


def gain_estimates(comparison: Comparison, names: Sequence[str]) -> Estimates:
    """Return the improvements of some methods for a chart, which leaves out the partial ones."""
    values, low, high = np.array([comparison.gain(name) for name in names]).T
    hidden = np.where(_partial(comparison, names), np.nan, 0)
    return Estimates(values + hidden, (low + hidden, high + hidden))


def gain_column(
    title: str,
    comparison: Comparison,
    names: Sequence[str],
    group: str = "",
    across_sets: bool = False,
) -> ReportColumn:
    """Return the improvements of some methods, with the best in bold."""
    values, low, high = np.array([comparison.gain(name, across_sets) for name in names]).T
    partial = _partial(comparison, names)
    remarks = ["partial" if flag else "" for flag in partial & ~np.isnan(values)]
    bold = best(np.where(partial, np.nan, values)) & (values > 0)  # else the baseline is best
    return ReportColumn(title, values, ".2f", group, bold, interval_if_any(low, high), remarks)


def across_sets_columns(
    title: str, comparison: Comparison, names: Sequence[str], group: str = ""
) -> list[ReportColumn]:
    """Return a column of the intervals across data sets, if any, to follow `gain_column`."""
    column = gain_column(title, comparison, names, group, across_sets=True)
    if column.interval is None:
        return []
    return [replace(column, format=".1f", bold=None, remarks=None, interval_only=True)]


def best(values: Floats, highest: bool = True) -> np.ndarray:
    """Mark where the best value is, unless there is no other to beat.

    >>> best(np.array([1.0, np.nan, 3.0]))
    array([False, False,  True])
    """
    known = values[~np.isnan(values)]
    return values == (np.nan if len(known) < 2 else known.max() if highest else known.min())


def interval_if_any(low: Floats, high: Floats) -> tuple[Floats, Floats] | None:
    """Return the intervals for a column, or None if no row has one."""
    return None if np.isnan(low).all() else (low, high)


def partial_remarks(counts: Iterable[int], total: int) -> list[str]:
    """Mark the rows that have some of the data sets but not all. `PARTIAL_NOTE` explains that."""
    return ["partial" if 0 < count < total else "" for count in counts]


def interval_note(scores: Scores, across_sets: bool = False) -> str:
    """Return a sentence on the intervals over repeats, or on those across data sets."""
    level = f"{CONFIDENCE_LEVEL:.0%}"
    if across_sets and len(scores.sets) < FEWEST_FOR_INTERVAL:
        return f"Intervals across data sets need at least {FEWEST_FOR_INTERVAL} of them."
    if across_sets:
        return f"Intervals across sets are {level}, for the mean over other data sets like these."
    if len(scores.repeats) < FEWEST_FOR_INTERVAL:
        return f"Intervals over repeats need at least {FEWEST_FOR_INTERVAL} of them."
    return f"Intervals are {level}, by a paired bootstrap over repeats, with the data held fixed."


def comparison_notes(
    scores: Scores, comparisons: Iterable[Comparison], across_sets: bool = False
) -> list[str]:
    """Return what an exhibit of these must say, or raise `Omitted` if they show nothing.

    `across_sets` says whether it has intervals across data sets beside those over repeats.
    """
    comparisons = list(comparisons)
    notes = list(dict.fromkeys(note for one in comparisons for note in one.notes))
    used = [own.name for own in scores.sets if any(own.name in one.sets for one in comparisons)]
    if not used:
        raise Omitted(" ".join(notes) or "The run has nothing to compare.")
    intervals = [interval_note(scores)]
    intervals += [interval_note(scores, across_sets)] * (across_sets and len(used) > 1)
    if any(one.statistic == "std" for one in comparisons):
        intervals = ["Rare wild fits can decide a standard deviation, so it has no interval."]
    return [sets_note(used), scores.window_note(), *intervals, *notes]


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
            columns += across_sets_columns("Across sets", one, names, ours.title)
            columns.append(ReportColumn("Published", theirs, ".2f", ours.title, best(theirs)))
        else:
            columns += [ours, *across_sets_columns(f"{ours.title} across sets", one, names)]
    return ReportTable(columns, comparison_notes(scores, comparisons, across_sets=True))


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
    notes = comparison_notes(scores, comparisons.values(), across_sets=True)
    compared = {name for one in comparisons.values() for name in one.ratios}
    names = [name for name in scores.samplers() if name in compared]
    columns = [ReportColumn("Sampler", names)]
    for key, one in comparisons.items():
        columns.append(gain_column(key, one, names, TITLES[one.metric]))
        columns += across_sets_columns(f"{key} across sets", one, names, TITLES[one.metric])
    return ReportTable(columns, notes)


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
