"""Compares runs with their pins, and says what differs."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from alr.engine.stored import Run
from alr.report.pins.file import PinFile
from alr.report.pins.numbers import (
    CellName,
    Numbers,
    Pins,
    cell_numbers,
    data_facts,
    failed_cells,
    shipped_cells,
)
from alr.report.provenance import missing_sets
from alr.report.verdict import Check, Finding, Status
from alr.report.wording import counted, prose_list

TITLE = "Pinned numbers"
# Beside the larger of a mean and its standard deviation, this share is rounding in the other.
_ROUNDING = 1e-12


def check_runs(runs: Sequence[Run], file: PinFile) -> list[Check]:
    """Return a check of each run, and a failed one for each pinned run that is not among them."""
    checks, unused = [], list(file.runs)
    for run in runs:
        pins = min(file.runs, key=lambda pins: _distance(run, pins))
        if unlike := _setup_differences(run, pins):
            summary = f"It is not the pinned experiment: {'; '.join(unlike)}."
            check = Check(TITLE, Status.FAILED, summary)
        else:
            check = _check_run(run, pins, file.tolerance)
        if not unlike or len(file.runs) == 1:
            unused = [other for other in unused if other is not pins]
        title = TITLE if len(runs) == 1 else f"{TITLE} of {run.folder.name}"
        checks.append(Check(title, check.status, check.summary, check.findings))
    for pins in unused:
        summary = f"The folder lacks the pinned run with {_distinction(pins, file.runs)}."
        checks.append(Check(TITLE, Status.FAILED, summary))
    return checks


def check_cells(
    ours: Mapping[CellName, Numbers],
    pinned: Mapping[CellName, Numbers],
    failed: Mapping[CellName, str],
    tolerance: float,
) -> Check:
    """Check that every pinned cell has its numbers, and that no cell failed."""
    findings, missing, held, largest = [], [], 0, 0.0
    for name in dict.fromkeys([*pinned, *failed]):
        if name in failed:
            findings.append(_failure(f"{', '.join(name)} failed to run.", failed[name]))
        elif name not in ours:
            missing.append(name)
        else:
            moves, difference = _moves(ours[name], pinned[name], tolerance)
            findings += [_failure(f"{', '.join(name)} moved.", moves)] if moves else []
            held, largest = held + (not moves), max(largest, difference)
    for dataset in dict.fromkeys(dataset for dataset, _ in missing):
        cells = [cell for own, cell in missing if own == dataset]
        has_others = any(own == dataset for own, _ in [*ours, *failed])
        what = prose_list(cells) if has_others else counted(len(cells), "pinned cell")
        findings.append(_failure(f"{dataset}: the run lacks {what}."))
    sets = {dataset for dataset, _ in pinned}
    have = "has its" if len(pinned) == 1 else "have their"
    summary = (
        f"{held} of {counted(len(pinned), 'cell')} on {counted(len(sets), 'data set')} {have} "
        f"pinned numbers, within a relative {tolerance:g}."
    )
    if pinned.keys() & ours.keys() - failed.keys():
        summary += f" The largest difference is {largest:.1g}."
    if unpinned := [*dict.fromkeys(dataset for dataset, _ in ours if dataset not in sets)]:
        summary += f" There are no pins for {prose_list(unpinned)}."
    if others := sum(name[0] in sets for name in ours.keys() - pinned.keys()):
        summary += f" There is none for {counted(others, 'further cell')}."
    return Check(TITLE, Status.of(not findings), summary, findings)


def changes(old: PinFile, new: PinFile) -> str:
    """Say what replacing a file's pins changes."""
    before, after = (
        {
            (run.seed, repr(sorted(run.protocol.items())), repr(run.datasets[name[0]]), name): own
            for run in file.runs
            for name, own in run.cells.items()
        }
        for file in (old, new)
    )
    shared = before.keys() & after.keys()
    moved = sum(bool(_moves(after[key], before[key], old.tolerance)[0]) for key in shared)
    text = f"Of these, {moved} moved and {len(after) - len(shared)} are new."
    if dropped := [name for *_, name in before.keys() - shared]:
        sets = prose_list(sorted({dataset for dataset, _ in dropped}))
        text += f" Dropped, as the run lacks them: {counted(len(dropped), 'cell')} on {sets}."
    return text


def _check_run(run: Run, pins: Pins, tolerance: float) -> Check:
    results = run.table("results")
    # A repeat does not depend on how many follow it, so a longer run can be checked too.
    ours = cell_numbers(run, results, pins.repeats)
    check = check_cells(ours, pins.cells, failed_cells(run, run.manifest["repeats"]), tolerance)
    causes = [_failure(text) for text in _data_differences(run, pins)]
    causes += [
        _failure(f"{name} was not found.", reason)
        for name, reason in missing_sets([run]).items()
        if name in pins.datasets
    ]
    summary = check.summary
    if shipped := len(shipped_cells(run) & pins.cells.keys()):
        summary += f" Shipped with alr and not computed: {shipped} of the cells checked."
        summary += " shipped=false computes them."
    if run.manifest["repeats"] > pins.repeats:
        summary += f" Only the first {counted(pins.repeats, 'repeat')} can be compared."
    findings = [*causes, *check.findings]
    return Check(TITLE, Status.of(not findings), summary, findings)


def _moves(ours: Numbers, pinned: Numbers, tolerance: float) -> tuple[str, float]:
    """Return a sentence on each number that moved, and the largest relative difference."""
    moves, largest = [], 0.0
    for column, pair in pinned.items():
        if column not in ours:
            moves.append(f"{column} has no values.")
            continue
        rounding = _ROUNDING * max((abs(pin) for pin in pair if math.isfinite(pin)), default=0)
        for statistic, value, pin in zip(("mean", "sd"), ours[column], pair, strict=True):
            same = value == pin or (math.isnan(value) and math.isnan(pin))
            if same or abs(value - pin) <= rounding:
                continue
            difference = abs(value / pin - 1) if pin and math.isfinite(value / pin) else math.inf
            largest = max(largest, difference)
            if difference > max(tolerance, 1e-9):  # the file holds ten digits
                moves.append(f"{column} {statistic} {value:.8g}, pinned {pin:.8g}.")
    return " ".join(moves), largest


def _distance(run: Run, pins: Pins) -> tuple[int, int, int]:
    """Order the pinned runs of a sweep by how unlike a run they are."""
    other_sets = data_facts(run).keys() ^ pins.datasets.keys()
    return len(_setup_differences(run, pins)), len(_data_differences(run, pins)), len(other_sets)


def _setup_differences(run: Run, pins: Pins) -> list[str]:
    manifest = run.manifest
    ours = {"seed": manifest["seed"], "repeats": min(manifest["repeats"], pins.repeats)}
    pinned = {"seed": pins.seed, "repeats": pins.repeats}
    return differences(ours, pinned) + differences(manifest["protocol"], pins.protocol)


def _data_differences(run: Run, pins: Pins) -> list[str]:
    return [
        f"{name} is not the pinned data: {'; '.join(unlike)}."
        for name, facts in data_facts(run).items()
        if (unlike := differences(facts, pins.datasets.get(name, facts)))
    ]


def differences(ours: Mapping[str, Any], pinned: Mapping[str, Any]) -> list[str]:
    """Name each setting that is not as pinned, with both values."""
    return [
        f"{key} is {ours.get(key)}, pinned {pinned.get(key)}"
        for key in {**pinned, **ours}
        if ours.get(key) != pinned.get(key)
    ]


def _distinction(pins: Pins, runs: Sequence[Pins]) -> str:
    """Return the settings that tell a pinned run from the others."""
    swept = [
        f"{key}={value}"
        for key, value in pins.protocol.items()
        if any(other.protocol.get(key) != value for other in runs)
    ]
    return prose_list([f"seed={pins.seed}", *swept])


def _failure(text: str, evidence: str = "") -> Finding:
    return Finding(Status.FAILED, text, evidence)
