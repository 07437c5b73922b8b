"""Which of the orderings in the paper's tables hold here, and how the default compares."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from alr.multiview.study.results import QUERIED, Experiment, RetrievalResults, SetResults
from alr.multiview.study.tables import FEW_REPEATS, gap_notes, mean_column
from alr.report.document import Omitted, ReportColumn, ReportTable, text_columns
from alr.report.layers import too_few_repeats
from alr.report.wording import p_value, prose_list
from alr.stats.fdr import benjamini_hochberg
from alr.stats.paired import Mean, mean_of
from alr.stats.ranks import ALPHA, spearman

Pair = tuple[str, str]  # the method that is to be better, and the other

#: Each pair is in this order in all four published columns.
CLAIMS = [
    *(("A7", f"A{number}") for number in range(1, 7)),
    ("A6", "A4"),
    ("A5", "A4"),
    ("A4", "A3"),
    ("A4", "A2"),
    ("A2", "A1"),
]
DEFAULT = "Default"
DEFAULT_CLAIMS = [(DEFAULT, f"A{number}") for number in range(1, 8)]

_UNTESTED = "too few repeats"
_UNADJUSTED = "The 95% intervals are not adjusted."
_NOT_RUN = "A dash stands where a method has no results on that data set."
_TEST = (
    "A claim holds or is reversed if a paired t test over the repeats gives p < 0.05, after "
    "Benjamini-Hochberg's adjustment within each data set and experiment. Otherwise it is unclear."
)
_PLAINLY = {
    "holds": "Holds in every comparison",
    "holds in part": "Holds in some comparisons, and is unclear in the others",
    "mixed": "Holds in some comparisons, and is reversed in others",
    "unclear": "No clear difference",
    "reversed in part": "Reversed in some comparisons, and unclear in the others",
    "reversed": "Reversed in every comparison",
    _UNTESTED: "Too few repeats for a test",
}


class ClaimTest(NamedTuple):
    """One claim on one data set in one experiment."""

    pair: Pair
    dataset: str
    experiment: Experiment
    difference: Mean
    p: float  # adjusted, and NaN from too few repeats

    @property
    def claim(self) -> str:
        return " beats ".join(self.pair)

    @property
    def is_tested(self) -> bool:
        return not np.isnan(self.p)

    @property
    def verdict(self) -> str:
        if not self.is_tested:
            return _UNTESTED
        if not self.p < ALPHA:
            return "unclear"
        return "holds" if self.difference.mean > 0 else "reversed"


def outcomes(
    results: RetrievalResults, claims: Sequence[Pair] = CLAIMS, rounds: slice = QUERIED
) -> list[ClaimTest]:
    """Test every claim whose two methods were run."""
    found = []
    for own in results.sets:
        pairs = [pair for pair in claims if set(pair) <= set(own.methods)]
        for experiment in results.sweeps or [results.single]:
            means = [own.lead(*pair, experiment, rounds=rounds) for pair in pairs]
            p = benjamini_hochberg([one.p for one in means])
            for pair, mean, adjusted in zip(pairs, means, p, strict=True):
                found.append(ClaimTest(pair, own.name, experiment, mean, adjusted))
    return found


def summary(results: RetrievalResults) -> list[str]:
    """Return the claims, gathered by how they fare."""
    found, groups = outcomes(results), {verdict: list[str]() for verdict in _PLAINLY}
    if not any(one.is_tested for one in found):
        return []
    for claim, own in _by_claim(found).items():
        groups[_overall(own)].append(claim)
    return [f"{_PLAINLY[name]}: {prose_list(claims)}." for name, claims in groups.items() if claims]


def verdicts_table(results: RetrievalResults, rounds: slice) -> ReportTable:
    """Tabulate each claim, with a column for each data set and experiment."""
    found = _testable(results, CLAIMS, rounds)
    claims = _by_claim(found)
    overall = [(claim, _overall(own)) for claim, own in claims.items()]
    columns = text_columns(["The paper's claim", "Here"], overall)
    cells = {(one.claim, one.dataset, one.experiment.title): one for one in found}
    for dataset, title in dict.fromkeys(key[1:] for key in cells):
        own = [cells.get((claim, dataset, title)) for claim in claims]
        values = [one.difference.mean if one else np.nan for one in own]
        remarks = [one.verdict if one else "" for one in own]
        columns.append(ReportColumn(title.capitalize(), values, "+.2f", dataset, remarks=remarks))
    return ReportTable(columns, [_TEST, FEW_REPEATS, *gap_notes(columns, _NOT_RUN)])


def default_table(results: RetrievalResults) -> ReportTable:
    """Tabulate the default's lead over each of the paper's methods."""
    found = _testable(results, DEFAULT_CLAIMS, QUERIED)
    names = [(one.dataset, one.claim) for one in found]
    columns = text_columns(["Data set", "Claim"], rows := list(dict.fromkeys(names)))
    for experiment in results.sweeps or [results.single]:
        cells = {(one.dataset, one.claim): one for one in found if one.experiment == experiment}
        own = [cells[row] for row in rows]
        column = mean_column(experiment.title.capitalize(), [one.difference for one in own], "+.2f")
        columns.append(replace(column, remarks=[one.verdict for one in own]))
    return ReportTable(columns, [_UNADJUSTED, _TEST, FEW_REPEATS])


def claim_tests_table(results: RetrievalResults) -> ReportTable:
    """Tabulate each difference with its interval and p."""
    found = _testable(results, CLAIMS, QUERIED)
    names = [(one.dataset, one.experiment.title, one.claim) for one in found]
    columns = [
        *text_columns(["Data set", "Experiment", "Claim"], names),
        mean_column("Difference", [one.difference for one in found], "+.2f"),
        ReportColumn("Adjusted p", [one.p for one in found], p_value),
        ReportColumn("Here", [one.verdict for one in found]),
    ]
    return ReportTable(columns, [_UNADJUSTED, _TEST, FEW_REPEATS])


def orderings_table(results: RetrievalResults) -> ReportTable:
    """Tabulate our order of the seven methods beside the paper's, best first."""
    rows = [
        _orderings(own, experiment)
        for own in results.sets
        for experiment in results.sweeps
        if len(own.published(experiment).keys() & own.methods) > 1
    ]
    if not rows:
        raise Omitted("The paper has no table for these data sets and methods.")
    if reason := too_few_repeats(results.run.manifest["repeats"]):
        raise Omitted(reason)
    texts, correlations = zip(*rows, strict=True)
    columns = text_columns(["Data set", "Experiment", "Here", "In the paper"], texts)
    columns.append(ReportColumn("Spearman", correlations, ".2f"))
    return ReportTable(columns, gap_notes(columns, "Methods that all tie have no correlation."))


def _orderings(own: SetResults, experiment: Experiment) -> tuple[list[str], float]:
    paper = {name: mean for name, mean in own.published(experiment).items() if name in own.methods}
    ours = {name: mean_of(own.sample(name, experiment)).mean for name in paper}
    here, there = (
        " ".join(sorted(one, key=one.__getitem__, reverse=True)) for one in (ours, paper)
    )
    correlation = spearman(np.array(list(ours.values())), np.array(list(paper.values())))
    return [own.name, experiment.title, here, there], float(correlation)


def _testable(results: RetrievalResults, claims: Sequence[Pair], rounds: slice) -> list[ClaimTest]:
    found = outcomes(results, claims, rounds)
    if not found:
        raise Omitted("The run has no two methods that the claims compare.")
    if reason := too_few_repeats(max(one.difference.repeats for one in found)):
        raise Omitted(reason)
    return found


def _by_claim(found: list[ClaimTest]) -> dict[str, list[ClaimTest]]:
    claims: dict[str, list[ClaimTest]] = {}
    for one in found:
        claims.setdefault(one.claim, []).append(one)
    return claims


def _overall(own: list[ClaimTest]) -> str:
    verdicts = {one.verdict for one in own}
    if len(verdicts) == 1:
        return verdicts.pop()
    if not (clear := verdicts - {"unclear", _UNTESTED}):
        return "unclear"
    return "mixed" if len(clear) > 1 else f"{clear.pop()} in part"
