"""The study's tables of precision."""

from collections.abc import Sequence

import numpy as np

from alr.engine.results import median_times
from alr.multiview.study.results import LAST, QUERIED, Experiment, RetrievalResults
from alr.report.document import Omitted, ReportColumn, ReportTable, text_columns
from alr.report.layers import LEAST_REPEATS
from alr.report.provenance import time_table
from alr.report.wording import p_value
from alr.stats.paired import Mean, mean_of

RANDOM = "A1"
CURVE_ROUNDS = 4  # the paper draws the first four
FEW_REPEATS = (
    f"A difference has no interval or test on fewer than {LEAST_REPEATS} repeats that both "
    "methods have."
)

_NAMES = ("Data set", "Method")
_ONE_REPEAT = "A single repeat has no standard deviation or interval."
_INTERVALS = "Brackets hold 95% intervals of the mean over repeats, which are splits of one set."


def mean_column(
    title: str, means: Sequence[Mean], form: str = ".2f", group: str = ""
) -> ReportColumn:
    """Return means with their intervals.

    Those of percentages, which have no sign, end at 0 and 100.
    """
    ends = [[one.low for one in means], [one.high for one in means]]
    low, high = np.clip(ends, -100 if form.startswith("+") else 0, 100)
    return ReportColumn(title, [one.mean for one in means], form, group, interval=(low, high))


def gap_notes(columns: Sequence[ReportColumn], reason: str) -> list[str]:
    """Return the reason as a note, if a number is missing from one of the columns."""
    return [reason] if any(one.format and np.isnan(one.values).any() for one in columns) else []


def sweep_table(results: RetrievalResults, experiment: Experiment) -> ReportTable:
    """Return one of the paper's two tables: the mean over a sweep's sizes."""
    if not experiment.sizes:
        raise Omitted(f"The run has no sweep over {experiment.title}.")
    rows = results.rows()
    columns, notes = _names(results), [_INTERVALS]
    groups = {f"Round {results.rounds}": LAST, f"Mean of {results.queried}": QUERIED}
    for group, rounds in groups.items():
        means = [mean_of(own.sample(method, experiment, rounds)) for own, method in rows]
        spread = ReportColumn("SD", [one.sd for one in means], ".2f", group)
        columns += [mean_column("Mean", means, group=group), spread]
    notes += gap_notes(columns, _ONE_REPEAT)
    paper = [own.published(experiment).get(method, np.nan) for own, method in rows]
    if not np.isnan(paper).all():
        columns.append(ReportColumn("Paper", paper, ".2f"))
        notes.append("The paper used other features, so only its order is comparable.")
        notes += gap_notes(columns[-1:], "A dash under Paper is a method or set that it lacks.")
    return ReportTable(columns, notes)


def single_table(results: RetrievalResults, measure: int) -> ReportTable:
    """Tabulate the first experiment, with each method's gain over random selection."""
    rows, single = results.rows(), results.single
    means = [mean_of(own.sample(name, single, measure=measure)) for own, name in rows]
    columns = [*_names(results), mean_column("Mean", means)]
    differences = [own.lead(name, RANDOM, single, measure=measure) for own, name in rows]
    if not any(one.repeats for one in differences):
        return ReportTable(columns, [_INTERVALS])
    no_gain = (
        f"{RANDOM} has no gain over itself, and no method has one where {RANDOM} has no results."
    )
    columns.append(mean_column(f"Gain over {RANDOM}", differences, "+.2f"))
    columns.append(ReportColumn("p", [one.p for one in differences], p_value))
    test = "The p of a gain is that of a paired t test, not adjusted."
    return ReportTable(columns, [_INTERVALS, no_gain, test, FEW_REPEATS])


def curves_table(results: RetrievalResults) -> ReportTable:
    """Tabulate the points of the precision curves, with their intervals."""
    rounds = range(1, min(CURVE_ROUNDS, results.rounds) + 1)
    keys, means = [], []
    for own, method in results.rows():
        curves = own.by_round(method, results.single.sizes)[:, :, 2:]
        for position, returned in enumerate(own.info["returned"]):
            keys.append((own.name, method, returned))
            means.append([mean_of(curves[:, number, position]) for number in rounds])
    columns = text_columns(_NAMES, keys)
    columns.append(ReportColumn("Returned", [returned for *_, returned in keys], "d"))
    for number, column in zip(rounds, zip(*means, strict=True), strict=True):
        columns.append(mean_column(f"Round {number}", column, ".1f"))
    return ReportTable(columns, [_INTERVALS])


def round_times(results: RetrievalResults) -> ReportTable:
    """Tabulate the milliseconds of a round, which fits, chooses and scores the test items."""
    times = 1000 * median_times(results.run, "seconds")
    for own in results.sets:
        sizes = {key[1:] for key in own.measures}
        times[own.name] /= own.info["classes"] * len(sizes) * (results.rounds + 1)
    note = "Medians over repeats, without the kernel values that all methods share."
    gaps = ["A dash stands where a method has no results."] * bool(times.isna().any(axis=None))
    return time_table(times, [note, *gaps])


def _names(results: RetrievalResults) -> list[ReportColumn]:
    return text_columns(_NAMES, [(own.name, method) for own, method in results.rows()])
