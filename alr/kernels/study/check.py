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
from alr.report.verdict import Verdict
from alr.stats.paired import mean_of

PINS = PUBLISHED / "kernels_pins.yaml"
_PINNED = ("rows", "error", "constant_error")  # solvers' steps vary with processor and library
_STANDARD_ERRORS = 3
_TOLERANCE = (
    f"A cell's tolerance is {_STANDARD_ERRORS} standard errors of the difference between the two "
    "means, by the larger of the two standard deviations over splits."
)
_EVIDENCE = (
    "Each must hold on all the sets that it names and the run has. To beat is to pass a paired t "
    "test, one-sided, at 5%. The factors are ours, as the sources give only orders."
)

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
    """Check a run. A set with too few splits takes no part in the first two layers."""
    parts = load_parts(run)
    most = max(part.frame["repeat"].nunique() for part in parts.values())
    failed = failed_cells(run, run.manifest["repeats"])
    cells = [cell for letter, part in parts.items() for cell in _cells(letter, part, failed)]
    enough = [cell for cell, splits in cells if not layers.too_few_repeats(splits)]
    claims = [found for claim in CLAIMS if (found := judge(claim, parts))]
    checks = [
        layers.check_published(enough or [cell for cell, _ in cells], _TOLERANCE, _most(cells)),
        layers.check_claims(claims, _EVIDENCE, most),
        check_shipped(run, PINS, means_only=True, columns=_PINNED),
    ]
    return Verdict(run_summary(run, parts), checks)


def _most(cells: Sequence[tuple[layers.PublishedCell, int]]) -> int:
    return max((splits for _, splits in cells), default=0)


def _cells(
    letter: str, part: PartResults, failed: Collection[CellName]
) -> Iterator[tuple[layers.PublishedCell, int]]:
    """Yield each published cell that the part has, with its set's number of splits."""
    if letter not in SOURCES:
        return
    table, their_splits, accuracy = SOURCES[letter]
    for info in part.sets:
        name, theirs = info["name"], published_row(table, info)
        measure = "accuracy" if accuracy and info["classes"] else "error"
        samples = part.samples(name)
        by_method, lost = dict(zip(part.methods, samples, strict=True)), np.nan * samples[0]
        for method, (mean, sd) in theirs.items():
            errors = by_method.get(method, lost)
            if np.isnan(errors).all() and (name, method) not in failed:
                continue
            ours = mean_of(100 - errors if measure == "accuracy" else errors)
            error = np.fmax(ours.sd, sd) * math.sqrt(1 / len(errors) + 1 / their_splits)
            required = method in _REPRODUCED.get(table, {}).get(name, ())
            tolerance, complete = round(_STANDARD_ERRORS * error, 2), ours.repeats == len(errors)
            title = f"{letter}. {name}, {measure} of {method}"
            cell = layers.PublishedCell(title, ours.mean, mean, tolerance, required, complete)
            yield cell, len(errors)
