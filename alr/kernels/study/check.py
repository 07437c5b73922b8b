"""The study's check: the published cells, the claims, and the pins."""

import math
import re
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from alr.engine.stored import Run
from alr.files import PUBLISHED
from alr.kernels.study.claims import CLAIMS, judge
from alr.kernels.study.results import SOURCES, PartResults, load_parts, published_row, run_summary
from alr.report import layers
from alr.report.pins.numbers import CellName, failed_cells
from alr.report.pins.shipped import check_shipped
from alr.report.verdict import Check, Status, Verdict
from alr.report.wording import prose_list
from alr.stats.paired import mean_of

PINS = PUBLISHED / "kernels_pins.yaml"
_PINNED = ("rows", "error", "constant_error")  # solvers' steps vary with processor and library
_STANDARD_ERRORS = 3
_TOLERANCE = (
    f"A cell's tolerance is {_STANDARD_ERRORS} standard errors of the difference between the two "
    "means, by the larger of the two standard deviations over splits."
)
_EVIDENCE = (
    "Each is judged on the sets shown under it, and on no others. To beat is to pass a paired t "
    "test, one-sided, at 5%. The sources give no factors for parts D and E: ours were set after "
    "seeing the results."
)
_CHANGED = re.compile(r"\(.*=")  # a printed name shows overridden settings

_CRITERIA, _SVMS = ("SM", "CV", "ELOO", "FSM", "ER"), ("One-vs-One", "One-vs-Rest")
_MKL = ("SMSD-MKL", "Conv-MKL", "UFO-MKL")
#: By table and set, the cells within tolerance in all the runs that docs/kernels-study.md cites.
_REPRODUCED: dict[str, dict[str, Sequence[str]]] = {
    "5": {"heart": _CRITERIA}
    | dict.fromkeys(["wdbc", "sonar", "australian"], (*_CRITERIA, "CKTA")),
    "7": {
        "iris": (*_MKL, *_SVMS),
        "wine": ("LMC", *_SVMS),
        "glass": ("SMSD-MKL", "UFO-MKL", "LMC", "One-vs-Rest"),
    },
    "9": {"segment": ("SKL", "NSKL", "ASKL")},
    "PS3VT": dict.fromkeys(["wine", "vehicle"], ("PS3VT", "Tail only", "Graph only")),
}


def verdicts(runs: Sequence[Run]) -> list[Verdict]:
    """Check each run."""
    return [verdict(run) for run in runs]


def verdict(run: Run) -> Verdict:
    """Check a run. A method that failed misses; one with too few splits is not judged."""
    parts = load_parts(run)
    failed = failed_cells(run, run.manifest["repeats"])
    checks = [
        _check_published(run, parts, failed),
        _check_claims(run, parts, failed),
        check_shipped(run, PINS, means_only=True, columns=_PINNED),
    ]
    return Verdict(" ".join([run_summary(run, parts), *_unjudged(parts)]), checks)


def _unjudged(parts: dict[str, PartResults]) -> Iterator[str]:
    """Name what the run has and the first two layers pass over."""
    methods = (method for part in parts.values() for method in part.methods)
    if changed := [method for method in methods if _CHANGED.search(method)]:
        yield f"With changed settings, so not checked: {prose_list(changed)}."
    splits = {letter: part.frame["repeat"].nunique() for letter, part in parts.items()}
    short = [f"part {letter}" for letter, count in splits.items() if layers.too_few_repeats(count)]
    if 0 < len(short) < len(parts):
        yield f"With too few splits for a verdict: {prose_list(short)}."


def _check_published(
    run: Run, parts: dict[str, PartResults], failed: Collection[CellName]
) -> Check:
    cells = [cell for letter in SOURCES for cell in _cells(run, letter, parts.get(letter), failed)]
    if not cells:
        reason = "Nothing is published for these data sets and methods, with these settings."
        return Check(layers.PUBLISHED_TITLE, Status.NOT_APPLIED, reason)
    if too_few := layers.too_few_repeats(most := max(splits for _, splits in cells)):
        return Check(layers.PUBLISHED_TITLE, Status.NOT_APPLIED, too_few)
    judged = [cell for cell, splits in cells if not layers.too_few_repeats(splits)]
    total = sum(len(methods) for table in _REPRODUCED.values() for methods in table.values())
    covered = (
        f"The run covers {sum(cell.required for cell in judged)} of the {total} required cells."
    )
    return layers.check_published(judged, f"{covered} {_TOLERANCE}", most)


def _check_claims(run: Run, parts: dict[str, PartResults], failed: Collection[CellName]) -> Check:
    sets = [info["name"] for info in run.manifest["datasets"] if info["credit"]]  # so no user's
    if not any(name in claim.sets for claim in CLAIMS for name in sets):
        return Check(layers.CLAIMS_TITLE, Status.NOT_APPLIED, "No claim is about these data sets.")
    found = [finding for claim in CLAIMS if (finding := judge(claim, parts, sets, failed))]
    covered = f"The run covers {len(found)} of the study's {len(CLAIMS)} claims."
    return layers.check_claims(found, f"{covered} {_EVIDENCE}", run.manifest["repeats"])


def _cells(
    run: Run, letter: str, part: PartResults | None, failed: Collection[CellName]
) -> Iterator[tuple[layers.PublishedCell, int]]:
    """Yield each of a part's published cells that ran or failed to, with its number of splits."""
    table, their_splits, accuracy = SOURCES[letter]
    for info in run.manifest["datasets"]:
        name, found = info["name"], {}
        if part and name in part.names:
            found = dict(zip(part.methods, part.samples(name), strict=True))
        measure = "accuracy" if accuracy and info["classes"] else "error"
        for method, (mean, sd) in published_row(table, info).items():
            errors = found.get(method, np.empty(0))
            ours = mean_of(100 - errors if measure == "accuracy" else errors)
            splits = run.manifest["repeats"] if (name, method) in failed else ours.repeats
            if not splits:
                continue
            error = np.fmax(ours.sd, sd) * math.sqrt(1 / splits + 1 / their_splits)
            required = method in _REPRODUCED.get(table, {}).get(name, ())
            tolerance, complete = round(_STANDARD_ERRORS * error, 2), ours.repeats == splits
            title = f"{letter}. {name}, {measure} of {method}"
            cell = layers.PublishedCell(title, ours.mean, mean, tolerance, required, complete)
            yield cell, splits
