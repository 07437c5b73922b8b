"""The thesis's tables and figures under its own numbers, and the statistics that it lacks."""

from collections.abc import Sequence
from dataclasses import replace

from alr.engine.stored import Run
from alr.report.document import Exhibit, LeftOut, Part, Plot, Section, Table, attempt
from alr.report.verdict import Status
from alr.stats.curves import Statistic
from alr.studies.regression.analysis import provenance
from alr.studies.regression.analysis.angles import angle_plot, angle_table
from alr.studies.regression.analysis.gains import gain_matrix, gain_table, ratio_plot, require
from alr.studies.regression.analysis.levels import curve_plot
from alr.studies.regression.analysis.loading import load_scores
from alr.studies.regression.analysis.ranking import rank_exhibits
from alr.studies.regression.analysis.savings import savings_table
from alr.studies.regression.analysis.scores import MAIN_METRICS, TITLES, Cell, Lineup, Scores
from alr.studies.regression.analysis.sections import (
    auc_exhibits,
    credit_exhibit,
    further_metrics_section,
    time_exhibits,
)
from alr.studies.thesis import published
from alr.studies.thesis.beside import PUBLISHED_NOTE, beside_plot, published_gains
from alr.studies.thesis.check import verdict
from alr.studies.thesis.dunn import dunn_table
from alr.studies.thesis.layout import (
    ABLATIONS,
    BASELINE,
    RIDGE,
    SAMPLERS,
    STARTS,
    SVR,
    design_difference,
)

_OURS = "Our addition"
#: The other strengths of regularisation, with the headline regressor that each varies.
_VARIANTS = {"ridge(r=0.01)": RIDGE, "ridge(r=1)": RIDGE, "svr(C=500)": SVR, "svr(C=5)": SVR}
_LABELS = {
    "gains": {RIDGE: "Table 4-2", SVR: "Table 4-3"},
    "spread-gains": {RIDGE: "Table 4-4", SVR: "Table 4-5"},
    "dunn": {RIDGE: "Table 4-6", SVR: "Table 4-7"},
    "curves": {RIDGE: "Figure 4-1", SVR: "Figure 4-2"},
    "ratios": {
        name: f"Figure 4-{number}" for number, name in enumerate([RIDGE, SVR, *_VARIANTS], 3)
    },
    "spread-ratios": {RIDGE: "Figure 4-9", SVR: "Figure 4-10"},
    "ablation-irdm": {RIDGE: "Figure 4-11", SVR: "Figure 4-12"},
    "ablation-ird": {RIDGE: "Figure 4-13", SVR: "Figure 4-14"},
    "starts": {RIDGE: "Figure 4-15"},
}


def build(runs: Sequence[Run]) -> list[Part]:
    """A part for each analysis of the runs."""
    analyses = load_scores(runs)
    title = "Active learning for regression"
    return [_part(scores, provenance.part_title(title, scores, analyses)) for scores in analyses]


def _part(scores: Scores, title: str) -> Part:
    # A variant gets only its figure of ratios, unless the regressor that it varies did not run.
    minor = [name for name, varied in _VARIANTS.items() if {name, varied} <= set(scores.regressors)]
    lineups = {name: _lineup(scores, name) for name in scores.regressors if name not in minor}
    baselines = {name: Cell(BASELINE, name) for name in scores.regressors}
    absent = [
        Exhibit(label, "", LeftOut(f"The run does not have {regressor}."), label)
        for labels in _LABELS.values()
        for regressor, label in labels.items()
        if regressor not in scores.regressors
    ]
    sets = Exhibit("table-4-1", "The data sets", provenance.dataset_table(scores), "Table 4-1")
    gains = [_gains(scores, name, lineup, "mean") for name, lineup in lineups.items()]
    # Where there is no improvement to print, the scores themselves are the headline.
    bare = {
        name: lineup
        for (name, lineup), one in zip(lineups.items(), gains, strict=True)
        if isinstance(one.body, LeftOut)
    }
    sections = [
        _opening(scores, [*gains, *auc_exhibits(scores, bare, headline=True)]),
        provenance.gap_section(scores),
        *(_regressor_section(scores, name, lineup) for name, lineup in lineups.items()),
        Section("Other regularisation", [*(_ratios(scores, name) for name in minor), *absent]),
        further_metrics_section(scores, lineups, baselines),
        _certainty_section(scores, lineups, baselines),
        _cost_section(scores, lineups),
        _angle_section(scores, lineups),
        Section(
            "By data set",
            [
                sets,
                *auc_exhibits(
                    scores,
                    {name: scores.lineup(name) for name in [*lineups, *minor] if name not in bare},
                ),
                credit_exhibit(scores),
            ],
        ),
        provenance.repeat_section(scores),
    ]
    return Part(title, scores.about(), sections, provenance.warnings(scores))


def _lineup(scores: Scores, regressor: str) -> Lineup:
    """A regressor's samplers. Beside a full set of the others, ablations and starts stand apart."""
    ran = scores.samplers(regressor)
    usual = SAMPLERS[RIDGE if regressor.startswith("ridge") else SVR]
    apart = {*ABLATIONS, *STARTS} - set(usual) if set(usual) <= set(ran) else set()
    return scores.lineup(regressor, [name for name in ran if name not in apart])


def _numbered(kind: str, regressor: str, title: str, body: Table | Plot | LeftOut) -> Exhibit:
    label = _LABELS[kind].get(regressor, "")
    return Exhibit(label or f"{kind}-{regressor}", f"{title}, {regressor}", body, label)


def _opening(scores: Scores, headlines: list[Exhibit]) -> Section:
    """The verdict first or, if the run is nothing that could be checked, its results."""
    outcome = verdict(scores)
    title = "Improvement over RS: this run beside the published tables 4-2 and 4-3"
    beside = Exhibit("beside-published", title, attempt(beside_plot, scores), tag=_OURS)
    if outcome.status is Status.NOT_APPLIED:
        reasons = dict.fromkeys(check.summary for check in outcome.checks)
        return Section(
            "Results",
            [
                " ".join(["This run is not checked against the thesis.", *reasons]),
                beside,
                *headlines,
            ],
        )
    return Section("Verdict", [outcome, beside, *headlines])


def _gains(scores: Scores, regressor: str, lineup: Lineup, statistic: Statistic) -> Exhibit:
    theirs = published_gains(scores, regressor, statistic)
    body = attempt(
        gain_table, scores, lineup, Cell(BASELINE, regressor), statistic, MAIN_METRICS, theirs
    )
    if isinstance(body, Table):
        notes = [*body.notes[:3], "They are our addition to the thesis.", *body.notes[3:]]
        has_intervals = any(column.interval for column in body.columns)
        body = replace(
            body,
            notes=[*(notes if has_intervals else body.notes), *[PUBLISHED_NOTE] * bool(theirs)],
        )
    kind, quantity = (
        ("gains", "mean") if statistic == "mean" else ("spread-gains", "standard deviation")
    )
    title = f"Improvement over RS in the AUC of the {quantity} (%)"
    return replace(_numbered(kind, regressor, title, body), headline=statistic == "mean")


def _ratios(scores: Scores, regressor: str) -> Exhibit:
    body = attempt(ratio_plot, scores, _lineup(scores, regressor), Cell(BASELINE, regressor))
    return _numbered("ratios", regressor, "AUC of the mean, as a ratio to RS", body)


def _regressor_section(scores: Scores, regressor: str, lineup: Lineup) -> Section:
    def fixed(samplers: Sequence[str]) -> Plot:
        """The ratios of these samplers to the first."""
        return ratio_plot(
            scores, require(scores, regressor, samplers), Cell(samplers[0], regressor)
        )

    same_test = not design_difference(scores) and set(lineup) == set(SAMPLERS.get(regressor, ()))
    theirs = {
        (one.metric, one.sampler, one.against): one.p
        for one in published.decisions()
        if same_test and one.regressor == regressor
    }
    curves = attempt(curve_plot, scores, lineup)
    spread = attempt(ratio_plot, scores, lineup, Cell(BASELINE, regressor), "std")
    dunn = attempt(dunn_table, scores, lineup, theirs)
    items = [
        _numbered("curves", regressor, "Mean RMSE and CC against the number of labels", curves),
        _ratios(scores, regressor),
        _gains(scores, regressor, lineup, "std"),
        _numbered(
            "spread-ratios", regressor, "AUC of the standard deviation, as a ratio to RS", spread
        ),
        _numbered("dunn", regressor, "Dunn's test of iRDM and IRD against the others", dunn),
    ]
    for kind, title, samplers in [
        ("ablation-irdm", "iRDM beside its ablations", [BASELINE, "RD", "iDM", "iRDM"]),
        ("ablation-ird", "IRD beside its ablations", [BASELINE, "RD", "ID", "iRDM", "IRD"]),
        ("starts", "RD-EMCM from each start, where plain RD-EMCM starts from RD", list(STARTS)),
    ]:
        body = attempt(fixed, samplers)
        if regressor in _LABELS[kind] or isinstance(body, Plot):
            items.append(_numbered(kind, regressor, title, body))
    return Section(f"With {regressor}", items)


def _certainty_section(
    scores: Scores, lineups: dict[str, Lineup], baselines: dict[str, Cell]
) -> Section:
    items: list[Exhibit | str] = [
        "The thesis gives no intervals, and its Dunn test pools raw errors of different scales and "
        "ignores that samplers share their splits. These tests are paired."
    ]
    for regressor, lineup in lineups.items():
        items += rank_exhibits(scores, regressor, lineup, BASELINE, _OURS)
    for metric in MAIN_METRICS:
        title = f"Improvement over RS in the AUC of the mean {TITLES[metric]} (%), for every cell"
        body = attempt(gain_matrix, scores, baselines, [metric])
        items.append(Exhibit(f"all-gains-{metric}", title, body, tag=_OURS, folded=True))
    return Section("How sure the ranking is", items)


def _cost_section(scores: Scores, lineups: dict[str, Lineup]) -> Section:
    items = []
    for regressor, lineup in lineups.items():
        body = attempt(savings_table, scores, lineup, Cell(BASELINE, regressor))
        title = f"Labels needed to match RS at its largest budget, {regressor}"
        items.append(Exhibit(f"labels-saved-{regressor}", title, body, tag=_OURS))
    return Section(
        "Labels saved and time spent", [*items, *time_exhibits(scores, list(lineups), _OURS)]
    )


def _angle_section(scores: Scores, lineups: dict[str, Lineup]) -> Section:
    items: list[Exhibit | str] = [
        "The thesis proposes judging a selection by the angle between its model and the whole "
        "pool's, and never measures it."
    ]
    linear = [name for name in lineups if name.startswith("ridge")] or list(lineups)[:1]
    for name in linear:
        table, plot = (attempt(build, scores, lineups[name]) for build in (angle_table, angle_plot))
        items += [
            Exhibit(
                f"angles-{name}", f"Angle to the whole pool's hyperplane, {name}", table, tag=_OURS
            ),
            Exhibit(
                f"angle-and-rmse-{name}", f"Mean RMSE against mean angle, {name}", plot, tag=_OURS
            ),
        ]
    return Section("The angle", items)
