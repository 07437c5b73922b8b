"""The study's check. Its claims and its pins can be checked, and the paper's figures cannot."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from alr.engine.stored import Run
from alr.files import PUBLISHED
from alr.multiview.study.claims import CLAIMS, DEFAULT, DEFAULT_CLAIMS, ClaimTest, outcomes
from alr.multiview.study.protocol import RelevanceFeedback
from alr.multiview.study.results import RetrievalResults, SetResults
from alr.report import layers
from alr.report.pins.shipped import check_shipped
from alr.report.verdict import Check, Finding, Status, Verdict
from alr.report.wording import prose_list

PINS = PUBLISHED / "multiview_pins.yaml"
SETTINGS = RelevanceFeedback().settings()  # the paper's
#: In points. A lead over A2 or A3 has a standard error of up to 0.4 at five repeats.
DEFAULT_TOLERANCE = 1


class Requirement(NamedTuple):
    """The paper's claims that must hold on a set, and the repeats that it takes to show them."""

    claims: Sequence[tuple[str, str]]
    repeats: int


# With five repeats, the leads over A4 would be unclear for half of all seeds.
_ON_IMAGES = Requirement([("A7", "A1"), ("A2", "A1"), ("A7", "A4"), ("A6", "A4"), ("A5", "A4")], 10)
#: By the fingerprints of the study's own sets.
REQUIRED = {
    "874de8dd66ce9be6": Requirement([("A2", "A1")], layers.LEAST_REPEATS),  # noisy_digits
    "13d138b86361bd0d": _ON_IMAGES,  # corel
    "979db9631f924bc8": _ON_IMAGES,  # scene13
}
_COMPARED = {method for pair in (*CLAIMS, *DEFAULT_CLAIMS) for method in pair}
_NO_FIGURES = (
    "No cell was compared: the paper's features are not available, and its figures do not carry "
    "over to others. The claims compare its order of the methods."
)


def verdicts(runs: Sequence[Run]) -> list[Verdict]:
    """Return the verdict on each run."""
    return [verdict(RetrievalResults(run)) for run in runs]


def verdict(results: RetrievalResults) -> Verdict:
    """Apply the three layers of the check."""
    published = Check(layers.PUBLISHED_TITLE, Status.NOT_APPLIED, _NO_FIGURES)
    pins = check_shipped(results.run, PINS, means_only=True)
    return Verdict(results.about, [published, _check_claims(results), pins])


def _check_claims(results: RetrievalResults) -> Check:
    manifest = results.run.manifest
    required = {
        info["name"]: REQUIRED[info["fingerprint"]]
        for info in manifest["datasets"]
        if info["fingerprint"] in REQUIRED
    }
    if not required or results.protocol != SETTINGS:
        reason = "Claims are required only on the study's own sets, with its default settings."
        return Check(layers.CLAIMS_TITLE, Status.NOT_APPLIED, reason)
    findings = [
        Finding(Status.FAILED, f"Results are missing for {one['method']} on {one['dataset']}.")
        for one in manifest["failures"]
        if one["dataset"] in required and one["method"] in _COMPARED
    ]
    for own in results.sets:
        if own.name in required:
            findings += _on_the_default(results, own)
            findings += _of_the_paper(results, own, required[own.name])
    summary = (
        "A method beats another if paired tests say so in both of the paper's tables. Under each "
        f"claim is the smallest lead, in points of precision at {results.top}, with its 95% "
        "interval."
    )
    needed = max(one.repeats for one in required.values())
    return layers.check_claims(findings, summary, manifest["repeats"], needed)


def _on_the_default(results: RetrievalResults, own: SetResults) -> Iterator[Finding]:
    if tests := _tested(results, own, DEFAULT_CLAIMS):
        rivals = prose_list(dict.fromkeys(one.pair[1] for one in tests))
        holds = all(one.difference.mean >= -DEFAULT_TOLERANCE for one in tests)
        text = f"{own.name}: {DEFAULT} is at most {DEFAULT_TOLERANCE} point below {rivals}."
        yield layers.claim_finding(text, holds, _least(tests))
    if tests := [one for one in tests if one.pair == DEFAULT_CLAIMS[0]]:
        yield _beats(tests, required=True)


def _of_the_paper(
    results: RetrievalResults, own: SetResults, required: Requirement
) -> Iterator[Finding]:
    found = _tested(results, own, CLAIMS)
    for pair in dict.fromkeys(one.pair for one in found):
        tests = [one for one in found if one.pair == pair]
        yield _beats(tests, pair in required.claims)


def _tested(
    results: RetrievalResults, own: SetResults, pairs: Sequence[tuple[str, str]]
) -> list[ClaimTest]:
    return [one for one in outcomes(results, pairs) if one.dataset == own.name and one.is_tested]


def _beats(tests: list[ClaimTest], required: bool) -> Finding:
    holds = all(one.verdict == "holds" for one in tests)
    text = f"{tests[0].dataset}: {tests[0].claim}."
    return layers.claim_finding(text, holds, _least(tests), required)


def _least(tests: list[ClaimTest]) -> str:
    least = min(tests, key=lambda one: one.difference.mean)
    lead = least.difference
    return (
        f"{lead.mean:+.2f} [{lead.low:+.2f}, {lead.high:+.2f}] over {least.pair[1]}, in table "
        f"{least.experiment.table}."
    )
