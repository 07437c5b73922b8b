"""The third layer of a study's check: the pins that ship with alr, where they apply to a run.

Unlike a user's own pins, they ask for no particular grid: only the cells that both have count.
"""

from collections.abc import Collection, Mapping
from pathlib import Path

from alr.engine.stored import Run
from alr.report.pins.check import TITLE, check_cells, differences
from alr.report.pins.file import PinFile
from alr.report.pins.numbers import (
    CellName,
    Numbers,
    Pins,
    cell_numbers,
    data_facts,
    failed_cells,
)
from alr.report.verdict import Check, Status
from alr.report.wording import counted

_NO_PINS = Check(
    TITLE, Status.NOT_APPLIED, "No cell of the run has a pin for the same data and settings."
)


def check_shipped(
    run: Run, path: Path, means_only: bool = False, columns: Collection[str] | None = None
) -> Check:
    """Compare the cells of a run whose protocol, seed and data are those of a file of pins.

    `means_only` is for a file with a wide tolerance: a small change in each repeat is a large
    relative change in their standard deviation. With `columns`, only those are compared.
    """
    file = PinFile.read(path)
    if not (runs := [pins for pins in file.runs if _same_data(run, pins)]):
        return _NO_PINS  # and no other seed or protocol would have any
    pins = min(runs, key=lambda pins: (len(_obstacles(run, pins)), -len(_same_data(run, pins))))
    if obstacles := _obstacles(run, pins):
        return Check(TITLE, Status.NOT_APPLIED, " ".join(obstacles))
    ours, pinned = cell_numbers(run, run.table("results"), pins.repeats), pins.cells
    if columns is not None:
        pinned = {
            name: {key: own[key] for key in own if key in columns} for name, own in pinned.items()
        }
    if means_only:
        ours, pinned = _means(ours), _means(pinned)
    failed = failed_cells(run, pins.repeats)
    return check_shared(ours, pinned, failed, _same_data(run, pins), file.tolerance)


def check_shared(
    ours: Mapping[CellName, Numbers],
    pinned: Mapping[CellName, Numbers],
    failed: Mapping[CellName, str],
    same_data: Collection[str],
    tolerance: float,
) -> Check:
    """Compare each cell that ran, or failed to, and that has a pin on one of `same_data`."""
    shared = {
        name: numbers
        for name, numbers in pinned.items()
        if name[0] in same_data and (name in ours or name in failed)
    }
    if not shared:
        return _NO_PINS
    failed = {name: error for name, error in failed.items() if name in shared}
    return check_cells(ours, shared, failed, tolerance)


def _obstacles(run: Run, pins: Pins) -> list[str]:
    manifest, found = run.manifest, []
    if others := differences(manifest["protocol"], pins.protocol):
        found.append(f"The pins are for another protocol: {'; '.join(others)}.")
    if manifest["seed"] != pins.seed or manifest["repeats"] < pins.repeats:
        found.append(f"The pins are for {counted(pins.repeats, 'repeat')} from seed {pins.seed}.")
    return found


def _same_data(run: Run, pins: Pins) -> list[str]:
    return [name for name, facts in data_facts(run).items() if facts == pins.datasets.get(name)]


def _means(cells: Mapping[CellName, Numbers]) -> dict[CellName, Numbers]:
    return {
        name: {column: (mean, 0.0) for column, (mean, _) in numbers.items()}
        for name, numbers in cells.items()
    }
