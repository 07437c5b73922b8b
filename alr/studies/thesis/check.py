"""The regression check: published numbers, the thesis's claims and our own pinned numbers.

The published tables are one random draw and include a set that is not public, so no single layer
could be both fair and tight.
"""

from collections.abc import Iterable, Sequence

from alr.engine.stored import Run
from alr.report import layers
from alr.report.verdict import Check, Finding, Status, Verdict
from alr.report.wording import p_value, prose_list
from alr.stats.curves import Statistic
from alr.studies.analysis.comparison import compare, complete_blocks
from alr.studies.analysis.loading import load_scores
from alr.studies.analysis.scores import MAIN_METRICS, TITLES, Pairing, Scores, sets_note
from alr.studies.thesis import published
from alr.studies.thesis.claims import claims, judge
from alr.studies.thesis.dunn import dunn_outcomes
from alr.studies.thesis.layout import BASELINE, REPEATS, SAMPLERS, design_difference
from alr.studies.thesis.pins import check_pins

#: How many of the 30 cells of each statistic, and of the 56 decisions, must agree.
CELLS_NEEDED: dict[Statistic, int] = {"mean": 28, "std": 26}
DECISIONS_NEEDED = 50


def verdicts(runs: Sequence[Run]) -> list[Verdict]:
    """Return the verdict on each analysis of some runs."""
    return [verdict(scores) for scores in load_scores(runs)]


def verdict(scores: Scores) -> Verdict:
    """Apply the three layers of the check."""
    about = f"{scores.about()} {sets_note(scores.set_names)}"
    return Verdict(about, [_check_published(scores), _check_claims(scores), check_pins(scores)])


def _obstacle(scores: Scores, cells: Iterable[Pairing] = ()) -> tuple[Status, str] | None:
    """Return what stops these cells from being judged. One that was to run and has gaps fails."""
    if reason := design_difference(scores):
        return Status.NOT_APPLIED, reason
    if too_few := layers.too_few_repeats(len(scores.repeats), REPEATS):
        return Status.NOT_APPLIED, too_few
    absent, broken = [], []
    for cell in sorted(cells):
        planned = {one: one.planned[one.cells[cell]] for one in scores.sets if cell in one.cells}
        if len(planned) < len(scores.sets) or min(map(sum, planned.values())) < REPEATS:
            absent.append(cell.sampler)
        else:
            short = [one for one in planned if one.done(cell).sum() < planned[one].sum()]
            broken += [f"{cell} on {one.name}" for one in short]
    if absent:
        return Status.NOT_APPLIED, f"The run lacks cells of {prose_list(dict.fromkeys(absent))}."
    return (Status.FAILED, f"Results are missing for {prose_list(broken)}.") if broken else None


def _check_published(scores: Scores) -> Check:
    title = layers.PUBLISHED_TITLE
    cells = [Pairing(name, regressor) for regressor, names in SAMPLERS.items() for name in names]
    if obstacle := _obstacle(scores, cells):
        return Check(title, *obstacle)
    findings = [*_cells(scores, "mean"), *_cells(scores, "std"), *_decisions(scores)]
    summary = "A cell's tolerance is four times its seed-to-seed standard deviation, plus 2 points."
    return Check(title, Status.overall(one.status for one in findings), summary, findings)


def _cells(scores: Scores, statistic: Statistic) -> list[Finding]:
    cells = [cell for cell in published.improvements() if cell.statistic == statistic]
    compared = []
    for cell in cells:
        lineup = scores.lineup(cell.regressor, [cell.sampler])
        baseline = Pairing(BASELINE, cell.regressor)
        comparison = compare(scores, lineup, baseline, cell.metric, statistic)
        compared.append(
            layers.PublishedCell(
                f"Table {cell.table}, {TITLES[cell.metric]}, {cell.sampler}",
                comparison.gain(cell.sampler)[0],
                cell.percent,
                cell.tolerance,
                complete=comparison.sets == scores.set_names,
                notes=comparison.notes,
            )
        )
    tables = prose_list(dict.fromkeys(cell.table for cell in cells))
    what = f"cells of tables {tables} are within tolerance"
    return layers.cell_findings(compared, what, len(cells) - CELLS_NEEDED[statistic])


def _decisions(scores: Scores) -> list[Finding]:
    outcomes = {
        (regressor, metric): dunn_outcomes(
            complete_blocks(scores, scores.lineup(regressor, names), metric), metric
        )
        for regressor, names in SAMPLERS.items()
        for metric in MAIN_METRICS
    }
    decisions, misses = published.decisions(), []
    for one in decisions:
        p, worse = outcomes[one.regressor, one.metric][one.sampler, one.against]
        rejects = p < published.DUNN_LEVEL
        if rejects != (one.p_one_sided < published.DUNN_LEVEL) or (rejects and worse):
            misses.append(
                f"Table {one.table}, {TITLES[one.metric]}, {one.sampler} against {one.against}: "
                f"p {p_value(p)}{' and worse' * worse}, published {p_value(one.p_one_sided)}."
            )
    what = "decisions of tables 4-6 and 4-7 agree"
    return layers.tally(len(decisions), DECISIONS_NEEDED, what, misses)


def _check_claims(scores: Scores) -> Check:
    if obstacle := _obstacle(scores):
        return Check(layers.CLAIMS_TITLE, *obstacle)
    findings = []
    for claim in claims():
        if obstacle := _obstacle(scores, claim.cells):
            findings.append(Finding(obstacle[0], str(claim), obstacle[1]))
        else:
            findings.append(judge(scores, claim))
    summary = (
        "Under each are the deciding samplers' improvements in percent, over RS or over RS's start."
    )
    return layers.check_claims(findings, summary, len(scores.repeats), REPEATS)
