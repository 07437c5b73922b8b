"""The study's check: the published cells, the claims, and the pins."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from alr.engine.stored import Run
from alr.files import PUBLISHED
from alr.kernels.study.claims import CLAIMS, judge
from alr.kernels.study.results import SOURCES, PartResults, load_parts, published_row, run_summary
from alr.report import layers
from alr.report.pins.file import PinFile
from alr.report.pins.numbers import cell_numbers, data_facts, failed_cells
from alr.report.pins.shipped import check_shared, check_shipped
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
    "Each must hold on all the sets that it names and the run has. To beat is to pass a paired t "
    "test, one-sided, at 5%. The factors are ours, as the sources give only orders."
)

_CRITERIA, _SVMS = ("SM", "CV", "ELOO", "FSM", "ER"), ("One-vs-One", "One-vs-Rest")
_MKL = ("SMSD-MKL", "Conv-MKL", "UFO-MKL")
#: By table and set, the cells that are within tolerance in the longest run that was made of them.
_REPRODUCED: dict[str, dict[str, Sequence[str]]] = {
    "5": {"heart": _CRITERIA}
    | dict.fromkeys(["wdbc", "sonar", "australian"], (*_CRITERIA, "CKTA")),
    "7": {
        "iris": (*_MKL, *_SVMS),
        "wine": ("LMC", *_SVMS),
        "glass": ("SMSD-MKL", "UFO-MKL", "LMC", "One-vs-Rest"),
    },
    "9": {"segment": ("SKL", "NSKL", "ASKL")},
    "PS3VT": {"vehicle": ("Neither term",)},
}


def verdicts(runs: Sequence[Run]) -> list[Verdict]:
    """Check each run."""
    return [verdict(run) for run in runs]


def verdict(run: Run) -> Verdict:
    """Check a run. A set with too few splits takes no part in the first two layers."""
    parts = load_parts(run)
    most = max(part.frame["repeat"].nunique() for part in parts.values())
    cells = [cell for letter, part in parts.items() for cell in _cells(letter, part)]
    enough = [cell for cell, splits in cells if not layers.too_few_repeats(splits)]
    claims = [found for claim in CLAIMS if (found := judge(claim, parts))]
    checks = [
        layers.check_published(enough or [cell for cell, _ in cells], _TOLERANCE, _most(cells)),
        layers.check_claims(claims, _EVIDENCE, most),
        _check_pins(run),
    ]
    return Verdict(run_summary(run, parts), checks)


def _check_pins(run: Run) -> Check:
    """Compare only the means of the `_PINNED` columns, where the shipped pins apply."""
    if (whole := check_shipped(run, PINS)).status is Status.NOT_APPLIED:
        return whole
    file = PinFile.read(PINS)
    (pins,) = file.runs
    ours, pinned = (
        {
            name: {key: (own[key][0], 0.0) for key in _PINNED if key in own}
            for name, own in cells.items()
        }
        for cells in (cell_numbers(run, run.table("results"), pins.repeats), pins.cells)
    )
    same_data = [name for name, own in data_facts(run).items() if own == pins.datasets.get(name)]
    return check_shared(ours, pinned, failed_cells(run, pins.repeats), same_data, file.tolerance)


def _most(cells: Sequence[tuple[layers.PublishedCell, int]]) -> int:
    return max((splits for _, splits in cells), default=0)


def _cells(letter: str, part: PartResults) -> Iterator[tuple[layers.PublishedCell, int]]:
    """Yield each published cell that the part has, with its set's number of splits."""
    if letter not in SOURCES:
        return
    table, their_splits, accuracy = SOURCES[letter]
    for info in part.sets:
        name, theirs = info["name"], published_row(table, info)
        measure = "accuracy" if accuracy and info["classes"] else "error"
        for method, errors in zip(part.methods, part.samples(name), strict=True):
            if method not in theirs or np.isnan(errors).all():
                continue
            ours = mean_of(100 - errors if measure == "accuracy" else errors)
            mean, sd = theirs[method]
            error = np.fmax(ours.sd, sd) * math.sqrt(1 / ours.repeats + 1 / their_splits)
            required = method in _REPRODUCED.get(table, {}).get(name, ())
            tolerance, complete = round(_STANDARD_ERRORS * error, 2), ours.repeats == len(errors)
            title = f"{letter}. {name}, {measure} of {method}"
            cell = layers.PublishedCell(title, ours.mean, mean, tolerance, required, complete)
            yield cell, len(errors)
