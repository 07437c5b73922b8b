"""Groups of exhibits that every regression report has."""

from collections.abc import Mapping, Sequence

from alr.report.document import Exhibit, Section, attempt
from alr.report.provenance import dataset_table
from alr.report.wording import prose_list
from alr.studies.analysis.gains import gain_table
from alr.studies.analysis.levels import auc_table, curve_plot
from alr.studies.analysis.scores import MAIN_METRICS, TITLES, Lineup, Pairing, Scores
from alr.studies.analysis.timing import selection_time_table, time_plot


def auc_exhibits(
    scores: Scores,
    lineups: Mapping[str, Lineup],
    headline: bool = False,
    metrics: Sequence[str] = MAIN_METRICS,
) -> list[Exhibit]:
    """Return each regressor's AUCs by data set.

    With many sets, each metric has a table of its own.
    """
    narrow = len(scores.sets) * len(metrics) <= 8
    exhibits = []
    for regressor, lineup in lineups.items():
        for group in [metrics] if narrow else [[metric] for metric in metrics]:
            name = f"auc-{'-'.join(group)}-{regressor}"
            title = f"AUC of the mean {prose_list(TITLES[metric] for metric in group)}, {regressor}"
            body = attempt(auc_table, scores, lineup, group)
            exhibits.append(Exhibit(name, title, body, headline=headline, folded=not headline))
    return exhibits


def further_metrics_section(
    scores: Scores, lineups: Mapping[str, Lineup], baseline: str
) -> Section:
    """Gather the improvements, curves and AUCs of any metrics beyond RMSE and CC."""
    metrics, items = scores.further_metrics, []
    for regressor, lineup in lineups.items() if metrics else ():
        names = prose_list(TITLES[metric] for metric in metrics)
        gains = attempt(gain_table, scores, lineup, Pairing(baseline, regressor), "mean", metrics)
        curves = attempt(curve_plot, scores, lineup, metrics)
        gains_title = f"Improvement over {baseline} in the AUC of the mean {names} (%), {regressor}"
        curves_title = f"Mean {names} against the number of labels, {regressor}"
        items += [
            Exhibit(f"further-gains-{regressor}", gains_title, gains),
            Exhibit(f"further-curves-{regressor}", curves_title, curves),
            *auc_exhibits(scores, {regressor: lineup}, metrics=metrics),
        ]
    return Section("Further metrics", items)


def time_exhibits(scores: Scores, regressors: Sequence[str], tag: str = "") -> list[Exhibit]:
    """Return each sampler's selection time, as a figure and a table."""
    plot = attempt(time_plot, scores, regressors)
    table = attempt(selection_time_table, scores, regressors)
    title = "Selection time for one split (ms)"
    return [
        Exhibit("selection-time", "Selection time", plot, tag=tag),
        Exhibit("selection-times", title, table, tag=tag, folded=True),
    ]


def credit_exhibit(scores: Scores) -> Exhibit:
    """Return the sources of the data."""
    infos = [one.info for one in scores.sets]
    table = dataset_table(infos, {"credit": "Credit", "licence": "Licence"})
    return Exhibit("credits", "Credits and licences of the data", table, folded=True)
