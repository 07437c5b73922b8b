"""The layers of a study's check: published cells and claims. `pins.shipped` has the third.

A study computes its figures. Whether they pass, and the words for that, are decided here.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from alr.report.document import Exhibit, Section
from alr.report.verdict import Check, Finding, Status, Verdict
from alr.report.wording import prose_list

PUBLISHED_TITLE, CLAIMS_TITLE = "Published numbers", "Claims"
#: With fewer, a standard deviation is too uncertain to tell a difference from luck.
LEAST_REPEATS = 5


class PublishedCell(NamedTuple):
    """Our figure for one cell of a published table."""

    name: str
    ours: float  # NaN is a miss
    published: float
    tolerance: float
    required: bool = True  # False for a cell that is known not to reproduce
    complete: bool = True  # False if results that the figure needs are missing, which is a miss
    notes: Sequence[str] = ()
    format: str = ".2f"

    @property
    def holds(self) -> bool:
        return self.complete and abs(self.ours - self.published) <= self.tolerance

    def __str__(self) -> str:
        figures = f"{self.ours:{self.format}}, published {self.published:{self.format}}"
        notes = self.notes or ([] if self.complete else ["Some of its results are missing."])
        return " ".join([f"{self.name}: {figures}, tolerance {self.tolerance:g}.", *notes])


def too_few_repeats(repeats: int, needed: int = LEAST_REPEATS) -> str | None:
    """Return the reason why no verdict is given, if there is one.

    >>> too_few_repeats(2), too_few_repeats(5)
    ('It needs 5 repeats, and the run has 2.', None)
    """
    return f"It needs {needed} repeats, and the run has {repeats}." if repeats < needed else None


def check_published(
    cells: Sequence[PublishedCell], summary: str, repeats: int, needed: int = LEAST_REPEATS
) -> Check:
    """Require every required cell to be within its tolerance, and list all that are not.

    `summary` says where the tolerances come from.
    """
    if not cells:
        return Check(PUBLISHED_TITLE, Status.NOT_APPLIED, "The run has no cell that is published.")
    if reason := too_few_repeats(repeats, needed):
        return Check(PUBLISHED_TITLE, Status.NOT_APPLIED, reason)
    findings = cell_findings(cells, "cells are within tolerance")
    return Check(PUBLISHED_TITLE, _status(findings), summary, findings)


def cell_findings(cells: Sequence[PublishedCell], what: str, may_miss: int = 0) -> list[Finding]:
    """Count the cells that hold, and list the others. `may_miss` of the required ones may miss."""
    required = [cell for cell in cells if cell.required]
    others = [cell for cell in cells if not cell.required]
    findings = []
    if required:
        misses = [str(cell) for cell in required if not cell.holds]
        findings += tally(len(required), len(required) - may_miss, what, misses)
    if others:
        misses = [str(cell) for cell in others if not cell.holds]
        count = f"{len(others) - len(misses)} of {len(others)} {'further ' * bool(required)}{what}"
        status = Status.MISSED if misses else Status.PASSED
        findings.append(Finding(status, f"{count}. The check does not require them.", "", False))
        findings += [Finding(Status.MISSED, miss, required=False) for miss in misses]
    return findings


def tally(total: int, needed: int, what: str, misses: Sequence[str]) -> list[Finding]:
    """Return the count of what agrees, and each miss, which fails only if too few agree."""
    enough = total - len(misses) >= needed
    count = Finding(Status.of(enough), f"{total - len(misses)} of {total} {what}; {needed} must.")
    return [count, *(Finding(Status.MISSED if enough else Status.FAILED, miss) for miss in misses)]


def claim_finding(text: str, holds: bool, evidence: str, required: bool = True) -> Finding:
    """Return the outcome for a claim. One that is not required is at worst missed.

    >>> print(claim_finding("A beats B.", False, "A 1.0, B 2.0.", required=False).status)
    missed
    """
    if required:
        return Finding(Status.of(holds), text, evidence)
    status = Status.PASSED if holds else Status.MISSED
    return Finding(
        status, text, f"{evidence} The check does not require this claim.", required=False
    )


def check_claims(
    findings: Sequence[Finding], summary: str, repeats: int, needed: int = LEAST_REPEATS
) -> Check:
    """Gather the findings on the claims. `summary` says what their evidence is."""
    if reason := too_few_repeats(repeats, needed):
        return Check(CLAIMS_TITLE, Status.NOT_APPLIED, reason)
    judged = [one for one in findings if one.status is not Status.NOT_APPLIED]
    if not judged:
        return Check(CLAIMS_TITLE, Status.NOT_APPLIED, "The run lacks cells that each claim needs.")
    required = [one for one in judged if one.required]
    others = [one for one in judged if not one.required]
    if required and others:
        count = f"{_passed(required)} required claims hold, and {_passed(others)} others."
    else:
        count = f"{_passed(judged)} hold{', but the check requires none' * (not required)}."
    if unjudged := len(findings) - len(judged):
        count += f" The run cannot decide {unjudged} more."
    return Check(CLAIMS_TITLE, _status(findings), f"{count} {summary}", findings)


def verdict_section(verdict: Verdict, headlines: Iterable[Exhibit] = ()) -> Section:
    """Open a page with the verdict or, if nothing could be checked, with the results and why."""
    if verdict.status is not Status.NOT_APPLIED or any(one.findings for one in verdict.checks):
        return Section("Verdict", [verdict, *headlines])
    titles: dict[str, list[str]] = {}
    for check in verdict.checks:
        titles.setdefault(check.summary, []).append(check.title)
    reasons = " ".join(f"{prose_list(names)}: {reason}" for reason, names in titles.items())
    return Section("Results", [*headlines, f"No check applies to this run. {reasons}"], True)


def _status(findings: Sequence[Finding]) -> Status:
    """Return a layer's status. What could not have failed it does not pass it either."""
    return Status.overall(one.status for one in findings if one.required)


def _passed(findings: Sequence[Finding]) -> str:
    return f"{sum(one.status is Status.PASSED for one in findings)} of {len(findings)}"
