"""The study's check: the published cells, the claims, and the pins."""

import math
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
_UNPUBLISHED = Check(
    layers.PUBLISHED_TITLE,
    Status.NOT_APPLIED,
    "Nothing is published for these data sets and methods. A changed setting makes another method.",
)
_UNCLAIMED = Check(layers.CLAIMS_TITLE, Status.NOT_APPLIED, "No claim is about these data sets.")

_CRITERIA, _SVMS = ("SM", "CV", "ELOO", "FSM", "ER"), ("One-vs-One", "One-vs-Rest")
_MKL = ("SMSD-MKL", "Conv-MKL", "UFO-MKL")
#: By table and set, the cells within tolerance in all the runs that docs/kernels.md cites.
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
    parts, repeats = load_parts(run), run.manifest["repeats"]
    failed = failed_cells(run, repeats)
    cells = [cell for letter in SOURCES for cell in _cells(run, letter, parts.get(letter), failed)]
    enough = [cell for cell, splits in cells if not layers.too_few_repeats(splits)]
    most = max((splits for _, splits in cells), default=0)
    own_sets = [info["name"] for info in run.manifest["datasets"] if info["credit"]]  # no user's
    claims = [found for claim in CLAIMS if (found := judge(claim, parts, own_sets, failed))]
    published = layers.check_published(enough or [cell for cell, _ in cells], _TOLERANCE, most)
    named = any(name in claim.sets for claim in CLAIMS for name in own_sets)
    checks = [
        published if cells else _UNPUBLISHED,
        layers.check_claims(claims, _EVIDENCE, repeats) if named else _UNCLAIMED,
        check_shipped(run, PINS, means_only=True, columns=_PINNED),
    ]
    return Verdict(run_summary(run, parts), checks)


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
