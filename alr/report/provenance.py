"""Describes runs in a report: their data, their times, their gaps and how to repeat them."""

import json
import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import pandas as pd

from alr.engine.stored import Run
from alr.report.document import Exhibit, Facts, ReportColumn, ReportTable, Section
from alr.report.wording import counted, prose_list, significant
from alr.shell import command_line


def dataset_table(
    infos: Sequence[dict[str, Any]], titles: Mapping[str, str], notes: Sequence[str] = ()
) -> ReportTable:
    """Tabulate data sets as a manifest describes them, with a column for each key of `titles`."""
    columns = [ReportColumn("Data set", [info["name"] for info in infos])]
    for key, title in titles.items():
        values: list[Any] = [info.get(key) for info in infos]
        if key in ("credit", "licence"):
            columns.append(ReportColumn(title, [text or "" for text in values], wrap=True))
        elif isinstance(values[0], list):
            columns.append(ReportColumn(title, [", ".join(map(str, counts)) for counts in values]))
        else:
            form = ".3f" if isinstance(values[0], float) else ".0f"
            columns.append(ReportColumn(title, [number or math.nan for number in values], form))
    return ReportTable(columns, notes)


def time_table(times: pd.DataFrame, notes: Sequence[str] = ()) -> ReportTable:
    """Tabulate times to three digits. The name of the index heads the first column."""
    digits = partial(significant, digits=3)
    columns = [ReportColumn(str(name), times[name].to_numpy(), digits) for name in times]
    return ReportTable([ReportColumn(str(times.index.name), list(times.index)), *columns], notes)


def run_section(run: Run, datasets: ReportTable, *further: Exhibit) -> Section:
    """Return the closing section of a report on one run."""
    sets = Exhibit("data-sets", "The data sets", datasets)
    return Section("The run", [sets, *further, run_facts([run])])


def run_facts(runs: Sequence[Run]) -> Facts:
    """Return the commands, versions and fingerprints needed to get the same results again."""
    manifests = [run.manifest for run in runs]
    entries = [("Command", command_line(["alr", *map(str, one["command"])])) for one in manifests]
    for key in ("protocol", "packages", "machine"):
        entries += [(key.capitalize(), pairs(one[key])) for one in manifests]
    entries += [(f"Not found: {name}", reason) for name, reason in missing_sets(runs).items()]
    entries += [(f"Not installed: {name}", why) for name, why in missing_methods(runs).items()]
    sets = {info["name"]: info["fingerprint"] for one in manifests for info in one["datasets"]}
    entries.append(("Fingerprints", "".join(f"{value}  {name}\n" for name, value in sets.items())))
    for run in runs:
        title = "Config" if len(runs) == 1 else f"Config of {run.folder.name}"
        entries.append((title, json.dumps(run.manifest["config"], indent=2, ensure_ascii=False)))
    entries += [
        (f"Shipped results: {key}", pairs(entry[key]))
        for entry in _shipped_entries(runs)
        for key in ("packages", "machine")
        if isinstance(entry.get(key), dict)
    ]
    return Facts(list(dict.fromkeys(entries)))


def run_warnings(run: Run, repeat: str = "repeat") -> list[str]:
    """Return the methods that failed or were left out, and the sets that were not found.

    `repeat` is the study's word.
    """
    warnings = [
        f"{one['method']} failed on {one['dataset']} in {counted(len(one['repeats']), repeat)}: "
        f"{one['error']}"
        for one in run.manifest["failures"]
    ]
    if missing := missing_sets([run]):
        warnings.append(f"Not found in ALR_DATA_DIR, so left out: {prose_list(missing)}.")
    return [*warnings, *missing_method_warnings([run])]


def run_title(title: str, run: Run, runs: Sequence[Run]) -> str:
    """Return a study's title, with the run's folder if it is one of several."""
    return f"{title}: {run.folder.name}" if len(runs) > 1 else title


def missing_sets(runs: Sequence[Run]) -> dict[str, str]:
    """Return the reason for each data set that was wanted and that none of the runs has."""
    present = {info["name"] for run in runs for info in run.manifest["datasets"]}
    missing = [one for run in runs for one in run.manifest["missing_datasets"]]
    return {one["name"]: one["reason"] for one in missing if one["name"] not in present}


def missing_methods(runs: Sequence[Run]) -> dict[str, str]:
    """Return the reason for each method that a run left out, as its library was not installed."""
    lacking = [run for run in runs if "missing_methods" in run.manifest]
    for run in lacking:
        run.check_entries("missing_methods", {"name": str, "reason": str})
    missing = [one for run in lacking for one in run.manifest["missing_methods"]]
    return {one["name"]: one["reason"] for one in missing}


def missing_method_warnings(runs: Sequence[Run]) -> list[str]:
    """Return a warning that names the methods that were left out, if any were."""
    if not (missing := missing_methods(runs)):
        return []
    return [f"Not installed, so left out: {prose_list(missing)}. The report says what to install."]


def _shipped_entries(runs: Sequence[Run]) -> list[dict[str, Any]]:
    """Return what each run says of the results that came with the package."""
    entries = (run.manifest.get("shipped") for run in runs)
    return [entry for entry in entries if isinstance(entry, dict) and entry.get("keys")]


def shipped_keys(runs: Sequence[Run]) -> set[str]:
    """Return the keys of the cells whose results came with the package."""
    return {key for entry in _shipped_entries(runs) for key in entry["keys"]}


def pairs(settings: dict[str, Any]) -> str:
    """Return settings on one line.

    >>> pairs({"rounds": 8, "top": 20})
    'rounds=8, top=20'
    """
    return ", ".join(f"{key}={value}" for key, value in settings.items())
