"""The study's check. Its claims and its pins can be checked, and the paper's figures cannot."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from alr.engine.stored import Run
from alr.files import PUBLISHED
from alr.multiview.study.claims import CLAIMS, DEFAULT, DEFAULT_CLAIMS, ClaimTest, Pair, outcomes
from alr.multiview.study.protocol import RelevanceFeedback
from alr.multiview.study.results import RetrievalResults
from alr.report import layers
from alr.report.pins.shipped import check_shipped
from alr.report.verdict import Check, Finding, Status, Verdict
from alr.report.wording import prose_list

PINS = PUBLISHED / "multiview_pins.yaml"
SETTINGS = RelevanceFeedback().settings()  # the paper's
#: In points. A lead over A2 or A3 has a standard error of up to 0.4 at five repeats.
DEFAULT_TOLERANCE = 1


class Requirement(NamedTuple):
    """Which methods must beat which on a set, and the repeats that it takes to show that."""

    claims: list[Pair]
    repeats: int


_OVER_RANDOM = [(DEFAULT, "A1"), ("A2", "A1")]
# With five repeats, the leads over A4 would be unclear for half of all seeds.
_ON_IMAGES = Requirement(
    [*_OVER_RANDOM, ("A7", "A1"), ("A7", "A4"), ("A6", "A4"), ("A5", "A4")], 10
)
#: By the fingerprints of the study's own sets.
REQUIRED = {
    "874de8dd66ce9be6": Requirement(_OVER_RANDOM, layers.LEAST_REPEATS),  # noisy_digits
    "13d138b86361bd0d": _ON_IMAGES,  # corel
    "979db9631f924bc8": _ON_IMAGES,  # scene13
}
_COMPARED = {method for pair in (*CLAIMS, *DEFAULT_CLAIMS) for method in pair}
_NOT_RUN = "The run lacks results of a method that it compares."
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
    if not required:
        return Check(
            layers.CLAIMS_TITLE, Status.NOT_APPLIED, "It needs one of the study's own sets."
        )
    if changed := [key for key, value in SETTINGS.items() if results.protocol.get(key) != value]:
        reason = f"It needs the default settings, and the run changes {prose_list(changed)}."
        return Check(layers.CLAIMS_TITLE, Status.NOT_APPLIED, reason)
    findings = [
        Finding(Status.FAILED, f"Results are missing for {one['method']} on {one['dataset']}.")
        for one in manifest["failures"]
        if one["dataset"] in required and one["method"] in _COMPARED
    ]
    for dataset, requirement in required.items():
        findings += _on_one_set(results, dataset, requirement.claims)
    summary = (
        "A method beats another if paired tests say so in both of the paper's tables. Under each "
        f"claim is the smallest lead, in points of precision at {results.top}, with its 95% "
        "interval."
    )
    needed = max(one.repeats for one in required.values())
    return layers.check_claims(findings, summary, manifest["repeats"], needed)


def _on_the_default(tests: dict[Pair, list[ClaimTest]], dataset: str) -> Iterator[Finding]:
    def text(pairs: Sequence[Pair]) -> str:
        rivals = prose_list(rival for _, rival in pairs)
        return f"{dataset}: {DEFAULT} averages at most {DEFAULT_TOLERANCE} point below {rivals}."

    if tested := [pair for pair in DEFAULT_CLAIMS if tests[pair]]:
        found = [one for pair in tested for one in tests[pair]]
        holds = all(one.difference.mean >= -DEFAULT_TOLERANCE for one in found)
        yield layers.claim_finding(text(tested), holds, _least(found))
    if untested := [pair for pair in DEFAULT_CLAIMS if not tests[pair]]:
        yield Finding(Status.NOT_APPLIED, text(untested), _NOT_RUN)


def _on_one_set(results: RetrievalResults, dataset: str, required: list[Pair]) -> Iterator[Finding]:
    tests: dict[Pair, list[ClaimTest]] = {pair: [] for pair in (*CLAIMS, *DEFAULT_CLAIMS)}
    for one in (*outcomes(results, CLAIMS), *outcomes(results, DEFAULT_CLAIMS)):
        if one.dataset == dataset and one.is_tested:
            tests[one.pair].append(one)
    yield from _on_the_default(tests, dataset)
    for pair in dict.fromkeys([*required, *CLAIMS]):
        text = f"{dataset}: {pair[0]} beats {pair[1]}."
        if found := tests[pair]:
            holds = all(one.verdict == "holds" for one in found)
            yield layers.claim_finding(text, holds, _least(found), pair in required)
        elif pair in required:
            yield Finding(Status.NOT_APPLIED, text, _NOT_RUN)


def _least(tests: list[ClaimTest]) -> str:
    least = min(tests, key=lambda one: one.difference.mean)
    lead = least.difference
    return (
        f"{lead.mean:+.2f} [{lead.low:+.2f}, {lead.high:+.2f}] over {least.pair[1]}, in table "
        f"{least.experiment.table}."
    )
