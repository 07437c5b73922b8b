"""The study's check. Its claims and its pins can be checked, and the paper's figures cannot."""

from collections.abc import Iterator, Sequence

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
#: In points: four standard errors at five repeats, as a lead over A2 or A3 has a spread of 0.56.
DEFAULT_TOLERANCE = 1

_ON_IMAGES = [("A7", "A1"), ("A2", "A1"), ("A7", "A4"), ("A6", "A4"), ("A5", "A4")]
#: By the fingerprints of the study's own sets, the paper's claims that must hold on them.
REQUIRED = {
    "874de8dd66ce9be6": [("A2", "A1")],  # noisy_digits
    "13d138b86361bd0d": _ON_IMAGES,  # corel
    "979db9631f924bc8": _ON_IMAGES,  # scene13
}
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
    sets = [own for own in results.sets if own.info["fingerprint"] in REQUIRED]
    if not sets or results.protocol != SETTINGS:
        reason = "Claims are required only on the study's own sets, with its default settings."
        return Check(layers.CLAIMS_TITLE, Status.NOT_APPLIED, reason)
    findings = [
        Finding(Status.FAILED, f"Results are missing for {one['method']} on {one['dataset']}.")
        for one in results.run.manifest["failures"]
    ]
    for own in sets:
        findings += [*_on_the_default(results, own), *_of_the_paper(results, own)]
    summary = (
        "A method beats another if paired tests say so in both of the paper's tables. Under each "
        f"claim is the smallest lead, in points of precision at {results.top}, with its 95% "
        "interval."
    )
    return layers.check_claims(findings, summary, results.run.manifest["repeats"])


def _on_the_default(results: RetrievalResults, own: SetResults) -> Iterator[Finding]:
    if tests := _tested(results, own, DEFAULT_CLAIMS):
        rivals = prose_list(dict.fromkeys(one.pair[1] for one in tests))
        holds = all(one.difference.mean >= -DEFAULT_TOLERANCE for one in tests)
        text = f"{own.name}: {DEFAULT} is at most {DEFAULT_TOLERANCE} point below {rivals}."
        yield layers.claim_finding(text, holds, _least(tests))
    if tests := [one for one in tests if one.pair == DEFAULT_CLAIMS[0]]:
        yield _beats(tests, required=True)


def _of_the_paper(results: RetrievalResults, own: SetResults) -> Iterator[Finding]:
    found = _tested(results, own, CLAIMS)
    for pair in dict.fromkeys(one.pair for one in found):
        tests = [one for one in found if one.pair == pair]
        yield _beats(tests, pair in REQUIRED[own.info["fingerprint"]])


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
