"""The third layer of the check: our own AUCs for seed 0, which catch small regressions."""

from alr.files import PUBLISHED
from alr.report.pins.check import TITLE
from alr.report.pins.file import PinFile
from alr.report.pins.numbers import CellName, Numbers, cell_axes, cell_numbers, failed_cells
from alr.report.pins.shipped import check_shared
from alr.report.verdict import Check, Status
from alr.studies.analysis.scores import AUC_BUDGETS, MAIN_METRICS, Scores
from alr.studies.thesis.layout import REPEATS, follows_protocol, protocol_difference

PINS = PUBLISHED / "thesis_pins.yaml"


def check_pins(scores: Scores) -> Check:
    """Compare each cell that has a pin for the same data. The run need not have them all."""
    if reason := protocol_difference(scores):
        return Check(TITLE, Status.NOT_APPLIED, reason)
    if (0, REPEATS - 1) not in scores.repeats:
        return Check(TITLE, Status.NOT_APPLIED, f"The pins are for {REPEATS} repeats from seed 0.")
    file, (ours, failed) = PinFile.read(PINS), _numbers(scores)
    (pins,) = file.runs
    same_data = {
        one.name
        for one in filter(follows_protocol, scores.sets)
        if one.info["fingerprint"] == pins.datasets.get(one.name, {}).get("fingerprint")
    }
    pinned = {
        name: {metric: numbers[metric] for metric in MAIN_METRICS}
        for name, numbers in pins.cells.items()
    }
    return check_shared(ours, pinned, failed, same_data, file.tolerance)


def _numbers(scores: Scores) -> tuple[dict[CellName, Numbers], dict[CellName, str]]:
    """Return the AUCs over the pinned repeats and budgets, and the cells that failed in them."""
    ours: dict[CellName, Numbers] = {}
    failed: dict[CellName, str] = {}
    for run in scores.runs:
        if run.manifest["seed"] == 0 and run.manifest["repeats"] >= REPEATS:
            results = run.table("results", [*cell_axes(run), "repeat", "budget", *MAIN_METRICS])
            ours |= cell_numbers(run, results[results["budget"].isin(AUC_BUDGETS)], REPEATS)
            failed |= failed_cells(run, REPEATS)
    return ours, failed
