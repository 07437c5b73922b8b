"""What a report says of its runs: how to repeat them, and what they lack."""

import json
import shlex
from collections.abc import Sequence
from typing import Any

from alr.engine.stored import Run
from alr.report.document import Facts
from alr.report.wording import counted, listed


def run_facts(runs: Sequence[Run]) -> Facts:
    """The commands, versions and fingerprints that another run needs to give the same results."""
    manifests = [run.manifest for run in runs]
    entries = [("Command", shlex.join(["alr", *map(str, one["command"])])) for one in manifests]
    for key in ("protocol", "packages", "machine"):
        entries += [(key.capitalize(), pairs(one[key])) for one in manifests]
    entries += [(f"Not found: {name}", reason) for name, reason in missing_sets(runs).items()]
    sets = {info["name"]: info["fingerprint"] for one in manifests for info in one["datasets"]}
    entries.append(("Fingerprints", "".join(f"{value}  {name}\n" for name, value in sets.items())))
    for run in runs:
        title = "Config" if len(runs) == 1 else f"Config of {run.folder.name}"
        entries.append((title, json.dumps(run.manifest["config"], indent=2, ensure_ascii=False)))
    return Facts(list(dict.fromkeys(entries)))


def run_warnings(run: Run, repeat: str = "repeat") -> list[str]:
    """The methods that failed and the sets that were not found. `repeat` is the study's word."""
    warnings = [
        f"{one['method']} failed on {one['dataset']} in {counted(len(one['repeats']), repeat)}: "
        f"{one['error']}"
        for one in run.manifest["failures"]
    ]
    if missing := missing_sets([run]):
        warnings.append(f"Not found in ALR_DATA_DIR, so left out: {listed(missing)}.")
    return warnings


def run_title(title: str, run: Run, runs: Sequence[Run]) -> str:
    """A study's title, with the run's folder if it is one of several."""
    return f"{title}: {run.folder.name}" if len(runs) > 1 else title


def missing_sets(runs: Sequence[Run]) -> dict[str, str]:
    """The reason for each data set that was wanted and that none of the runs has."""
    present = {info["name"] for run in runs for info in run.manifest["datasets"]}
    missing = [one for run in runs for one in run.manifest["missing_datasets"]]
    return {one["name"]: one["reason"] for one in missing if one["name"] not in present}


def pairs(settings: dict[str, Any]) -> str:
    """Settings on one line.

    >>> pairs({"rounds": 8, "top": 20})
    'rounds=8, top=20'
    """
    return ", ".join(f"{key}={value}" for key, value in settings.items())
