"""The order of the thesis's report: the verdict, its own exhibits, and then what we add."""

from collections.abc import Sequence
from dataclasses import replace

from alr.engine.stored import Run
from alr.report.document import Exhibit, Omitted, Part, Section, attempt
from alr.report.layers import verdict_section
from alr.studies.analysis import provenance
from alr.studies.analysis.focus import focus_exhibits
from alr.studies.analysis.references import reference_warnings
from alr.studies.analysis.scores import Pairing, Scores
from alr.studies.analysis.sections import auc_exhibits, credit_exhibit, further_metrics_section
from alr.studies.standard import report as standard
from alr.studies.thesis import additions, numbered
from alr.studies.thesis.beside import beside_plot
from alr.studies.thesis.check import verdict, verdicts
from alr.studies.thesis.layout import BASELINE, VARIANTS, is_thesis, main_lineup

__all__ = ["build", "verdicts"]  # what `alr report` and `alr check` call


def build(runs: Sequence[Run]) -> list[Part]:
    """Return a part for each analysis of the runs, which is the standard one for another study."""
    return [
        _part(scores, f"Active learning for regression{suffix}")
        if is_thesis(scores)
        else standard.part(scores, suffix)
        for scores, suffix in provenance.titled_analyses(runs, "")
    ]


def _part(scores: Scores, title: str) -> Part:
    # A variant gets only its figure of ratios, unless the regressor that it varies did not run.
    minor = [name for name, varied in VARIANTS.items() if {name, varied} <= set(scores.regressors)]
    lineups = {name: main_lineup(scores, name) for name in scores.regressors if name not in minor}
    gains = {name: numbered.gain_exhibit(scores, name, "mean") for name in lineups}
    # Where there is no improvement to print, the scores themselves are the headline.
    everyone = {name: scores.lineup(name) for name in [*lineups, *minor]}
    bare = {name: everyone[name] for name in gains if isinstance(gains[name].body, Omitted)}
    others = {name: lineup for name, lineup in everyone.items() if name not in bare}
    headlines = [
        *gains.values(),
        *additions.against_ird(scores, lineups),
        *(
            replace(one, headline=False)
            for one in focus_exhibits(scores, lineups, BASELINE, additions.TAG)
        ),
        *auc_exhibits(scores, bare, headline=True),
    ]
    variants = [*(numbered.ratios(scores, name) for name in minor), *numbered.absent(scores)]
    sets = Exhibit("table-4-1", "The data sets", provenance.sizes_table(scores), "Table 4-1")
    by_set = [sets, *auc_exhibits(scores, others), credit_exhibit(scores)]
    sections = [
        _opening(scores, headlines),
        provenance.gap_section(scores),
        *(numbered.regressor_section(scores, name) for name in lineups),
        Section("Other regularisation", variants),
        further_metrics_section(scores, lineups, BASELINE),
        additions.scale_section(scores, lineups),
        additions.sweep_section(scores),
        additions.certainty_section(scores, lineups),
        additions.cost_section(scores, lineups),
        additions.angle_section(scores, lineups),
        Section("By data set", by_set),
        provenance.repeat_section(scores),
    ]
    warnings = provenance.warnings(scores)
    for name, lineup in lineups.items():
        warnings += reference_warnings(scores, lineup, Pairing(BASELINE, name))
    return Part(title, scores.about(), sections, warnings)


def _opening(scores: Scores, headlines: list[Exhibit]) -> Section:
    title = "Improvement over RS: this run beside the published tables 4-2 and 4-3"
    beside = Exhibit("beside-published", title, attempt(beside_plot, scores), tag=additions.TAG)
    return verdict_section(verdict(scores), [beside, *headlines])
