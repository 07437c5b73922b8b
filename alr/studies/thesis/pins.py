"""The third layer of the check: our own AUCs for seed 0, which catch small regressions."""

from pathlib import Path

import numpy as np
import pandas as pd

from alr.errors import InputError
from alr.files import PUBLISHED, written_whole
from alr.report.verdict import Check, Finding, Status
from alr.report.wording import counted, prose_list
from alr.stats.curves import Statistic, auc, finished, summary_curve
from alr.studies.analysis.scores import MAIN_METRICS, TITLES, Pairing, Scores, SetScores
from alr.studies.thesis.layout import REPEATS, follows_protocol, protocol_difference

PINS = PUBLISHED / "thesis_pinned_auc.csv"
#: Relative. It allows for another processor's rounding and nothing more.
PIN_TOLERANCE = 1e-6

_TITLE = "Pinned numbers"
_KEYS = ["dataset", "fingerprint", "sampler", "regressor"]
_STATISTICS: tuple[Statistic, ...] = ("mean", "std")
_AREAS = [(statistic, metric) for statistic in _STATISTICS for metric in MAIN_METRICS]


def check_pins(scores: Scores) -> Check:
    """Compare each cell that has a pin for the same data."""
    if reason := _unsuitable(scores):
        return Check(_TITLE, Status.NOT_APPLIED, reason)
    pins, ours = _read(PINS), _areas(scores)
    shared = [key for key in ours if key in pins]
    if not shared:
        return Check(_TITLE, Status.NOT_APPLIED, "No cell of the run has a pin for the same data.")
    findings, largest = [], 0.0
    for key in shared:
        cell = f"{key[0]}, {Pairing(*key[2:])}"
        differences = np.abs(ours[key] - pins[key]) / np.maximum(np.abs(pins[key]), 1e-300)
        worst = int(np.argmax(differences))
        statistic, metric = _AREAS[worst]
        if np.isnan(differences).any():
            findings.append(Finding(Status.FAILED, f"{cell}: some repeats have no results."))
        elif differences[worst] > PIN_TOLERANCE:
            values = f"AUC {ours[key][worst]:.8g}, pinned {pins[key][worst]:.8g}"
            text = f"{cell}: {statistic} {TITLES[metric]} {values}."
            findings.append(Finding(Status.FAILED, text))
        largest = float(np.fmax(largest, differences[worst]))
    sets = list(dict.fromkeys(key[0] for key in shared))
    summary = (
        f"{len(shared) - len(findings)} of {counted(len(shared), 'cell')} on "
        f"{counted(len(sets), 'data set')} have our AUCs for seed 0, within a relative "
        f"{PIN_TOLERANCE:g}. The largest difference is {largest:.1g}."
    )
    if unpinned := [one.name for one in scores.sets if one.name not in sets]:
        summary += f" There are no pins for {prose_list(unpinned)}."
    if others := sum(key[0] in sets for key in ours) - len(shared):
        summary += f" There is none for {counted(others, 'further cell')}."
    return Check(_TITLE, Status.of(not findings), summary, findings)


def write_pins(scores: Scores) -> str:
    """Pin the run's cells. Pins of cells that it lacks stay, unless their data has changed."""
    if reason := _unsuitable(scores):
        raise InputError(f"This run cannot be pinned. {reason}")
    ours = _areas(scores)
    if not ours or any(np.isnan(areas).any() for areas in ours.values()):
        raise InputError("This run cannot be pinned. Some of its cells lack results.")
    current = {key[0]: key[1] for key in ours}
    kept = {key: pin for key, pin in _read(PINS).items() if current.get(key[0], key[1]) == key[1]}
    rows = [[*key, *areas] for key, areas in sorted((kept | ours).items())]
    table = pd.DataFrame(rows, columns=[*_KEYS, *map("_".join, _AREAS)])
    with written_whole(PINS) as draft:
        table.to_csv(draft, index=False, float_format="%.10g", lineterminator="\n")
    return f"Pinned {counted(len(ours), 'cell')} on {counted(len(current), 'data set')} in {PINS}"


def _unsuitable(scores: Scores) -> str:
    if (reason := protocol_difference(scores)) or (0, REPEATS - 1) in scores.repeats:
        return reason
    return f"The pins are for {REPEATS} repeats from seed 0."


def _areas(scores: Scores) -> dict[tuple[str, ...], np.ndarray]:
    """Return the AUCs of each cell that was to run the pinned repeats, which come first."""
    return {
        (own.name, own.info["fingerprint"], *cell): _cell_areas(own, cell)
        for own in filter(follows_protocol, scores.sets)
        for cell, index in own.cells.items()
        if own.planned[index, :REPEATS].all()
    }


def _cell_areas(own: SetScores, cell: Pairing) -> np.ndarray:
    values = {metric: own.of(cell, metric)[:REPEATS] for metric in MAIN_METRICS}
    areas = [auc(summary_curve(values[metric], kind), own.window) for kind, metric in _AREAS]
    return np.where([finished(values[metric]).all() for _, metric in _AREAS], areas, np.nan)


def _read(path: Path) -> dict[tuple[str, ...], np.ndarray]:
    if not path.exists():
        return {}
    table = pd.read_csv(path, dtype=dict.fromkeys(_KEYS, str), keep_default_na=False)
    return {row[: len(_KEYS)]: np.array(row[len(_KEYS) :]) for row in table.itertuples(False, None)}
