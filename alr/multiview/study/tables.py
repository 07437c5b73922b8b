"""The study's tables of precision."""

from collections.abc import Sequence

import numpy as np

from alr.multiview.study.results import LAST, Experiment, Results, require
from alr.report.document import Column, Table
from alr.report.wording import p_value
from alr.stats.paired import Mean, mean_of

BASELINE = "A1"
CURVE_ROUNDS = 4  # the paper draws the first four

_INTERVALS = "Brackets hold 95% intervals of the mean over repeats, which are splits of one set."


def mean_column(title: str, means: Sequence[Mean], form: str = ".2f", group: str = "") -> Column:
    """Means with their intervals. Those of percentages, which have no sign, end at 0 and 100."""
    ends = [[one.low for one in means], [one.high for one in means]]
    low, high = np.clip(ends, -100 if form.startswith("+") else 0, 100)
    return Column(title, [one.mean for one in means], form, group, interval=(low, high))


def sweep_table(results: Results, experiment: Experiment) -> Table:
    """One of the paper's two tables: the mean over a sweep's sizes."""
    require(experiment)
    rows = results.rows()
    last = [mean_of(own.sample(method, experiment, LAST)) for own, method in rows]
    queried = [mean_of(own.sample(method, experiment)) for own, method in rows]
    columns, notes = _names(results), [_INTERVALS]
    for group, means in (
        (f"Round {results.rounds}", last),
        (f"Mean of {results.queried}", queried),
    ):
        spread = Column("SD", [one.sd for one in means], ".2f", group)
        columns += [mean_column("Mean", means, group=group), spread]
    paper = [own.published(experiment).get(method, np.nan) for own, method in rows]
    if not np.isnan(paper).all():
        columns.append(Column("Paper", paper, ".2f"))
        notes.append("The paper used other features, so only its order is comparable.")
    return Table(columns, notes)


def gains(results: Results, measure: int = 0) -> list[Mean]:
    """For each row of the results: its paired difference to random selection, at the one size."""
    return [
        mean_of(
            np.subtract(
                *(own.sample(name, results.single, measure=measure) for name in (method, BASELINE))
            ).round(9)
            if method != BASELINE and BASELINE in own.methods
            else []
        )
        for own, method in results.rows()
    ]


def single_table(results: Results, measure: int) -> Table:
    """The first experiment, with each method's gain over random selection."""
    means = [
        mean_of(own.sample(method, results.single, measure=measure))
        for own, method in results.rows()
    ]
    columns = [*_names(results), mean_column("Mean", means)]
    differences = gains(results, measure)
    if not any(one.repeats for one in differences):
        return Table(columns, [_INTERVALS])
    columns += [
        mean_column(f"Gain over {BASELINE}", differences, "+.2f"),
        Column("p", [one.p for one in differences], p_value),
    ]
    return Table(columns, [_INTERVALS, "p is that of a paired t test, not adjusted."])


def curves_table(results: Results) -> Table:
    """The points of the precision curves, with their intervals."""
    rounds = range(1, min(CURVE_ROUNDS, results.rounds) + 1)
    keys, means = [], []
    for own, method in results.rows():
        curves = own.by_round(method, results.single.sizes)[:, :, 2:]
        for position, returned in enumerate(own.info["returned"]):
            keys.append((own.name, method, returned))
            means.append([mean_of(curves[:, number, position]) for number in rounds])
    sets, methods, counts = zip(*keys, strict=True)
    columns = [Column("Data set", sets), Column("Method", methods), Column("Returned", counts, "d")]
    for number, column in zip(rounds, zip(*means, strict=True), strict=True):
        columns.append(mean_column(f"Round {number}", column, ".1f"))
    return Table(columns, [_INTERVALS])


def time_table(results: Results) -> Table:
    """Milliseconds for a round, which fits, chooses and scores the test items."""
    seconds = results.run.table("timings").groupby(["dataset", "method"], observed=True)["seconds"]
    medians, values = seconds.median(), []
    for own, method in results.rows():
        runs = own.info["classes"] * sum(key[0] == method for key in own.measures)
        values.append(1000 * medians[own.name, method] / (runs * (results.rounds + 1)))
    note = "Medians over repeats, without the kernel values that all methods share."
    return Table([*_names(results), Column("Milliseconds", values, ".1f")], [note])


def dataset_table(results: Results) -> Table:
    """The size and the source of each data set."""
    infos = [own.info for own in results.sets]
    counts = {"rows": "Items", "training": "Training", "classes": "Classes"}
    return Table(
        [
            Column("Data set", [info["name"] for info in infos]),
            *(Column(title, [info[key] for info in infos], "d") for key, title in counts.items()),
            Column("Views' columns", [", ".join(map(str, info["views"])) for info in infos]),
            Column("Credit", [info["credit"] for info in infos], wrap=True),
            Column("Licence", [info["licence"] for info in infos], wrap=True),
        ]
    )


def _names(results: Results) -> list[Column]:
    rows = results.rows()
    return [
        Column("Data set", [own.name for own, _ in rows]),
        Column("Method", [method for _, method in rows]),
    ]
