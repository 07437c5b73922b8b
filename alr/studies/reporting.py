"""The report and the check of a stored run or sweep, whichever study made it.

A study takes part with modules in its own package: `report.py`, whose `build(runs)` returns the
parts of the report, and optionally `check.py`, with `verdicts(runs)` and `repin(runs)`.
Plotting libraries are imported only when a report is written, so a finished rerun stays quick.
"""

import hashlib
import importlib
import json
from pathlib import Path
from types import ModuleType

from alr.engine.ownership import check_reportable
from alr.engine.stored import Run, open_runs
from alr.errors import InputError, unknown_name
from alr.files import ROOT
from alr.report.document import Part
from alr.report.ledger import PAGE, Ledger, publish
from alr.report.verdict import Verdict

_STUDIES = Path(__file__).parent


def write_report(folder: Path, jobs: int = -1) -> Path:
    """Write `tables/`, `figures/` and `report.html` on `jobs` cores, and return the page's path."""
    from alr.report.writer import headline_text, report_files

    runs = _verified_runs(folder)
    if not Ledger.read(folder).files:  # or else alr has written a report here before
        check_reportable(folder)
    parts = _parts(runs)
    publish(folder, report_files(parts, jobs), _stamp(runs), headline_text(parts))
    return folder / PAGE


def report_is_current(folder: Path) -> bool:
    """Whether the report on disk is whole, and was built from these runs by this code."""
    ledger = Ledger.read(folder)
    return ledger.stamp == _stamp(open_runs(folder)) and ledger.is_whole(folder)


def summary(folder: Path) -> str:
    """The headline tables as text: those of a current report, or else computed afresh."""
    ledger, runs = Ledger.read(folder), open_runs(folder)
    if ledger.stamp == _stamp(runs):
        return ledger.summary
    from alr.report.writer import headline_text

    return headline_text(_parts(runs))


def verdicts(folder: Path) -> list[Verdict]:
    """The verdict on each analysis of the folder, always computed from its results."""
    found = []
    for name, runs in _by_study(_verified_runs(folder)).items():
        if name in _studies_with("check"):
            found += _module(name, "check").verdicts(runs)
        else:
            found.append(Verdict(f"The {name} study has no published or pinned numbers.", []))
    return found


def repin(folder: Path) -> str:
    """Make the folder's numbers the pinned ones, and say what was written."""
    (name, runs), *others = _by_study(_verified_runs(folder)).items()
    if others or name not in _studies_with("check"):
        choices = ", ".join(_studies_with("check"))
        raise InputError(f"Only a run of one study with a check can be pinned: {choices}.")
    return _module(name, "check").repin(runs)


def check_report_name(name: str) -> str:
    """`name`, if a study of that name has a report."""
    if name not in _studies_with("report"):
        raise unknown_name("report", str(name), _studies_with("report"))
    return name


def _parts(runs: list[Run]) -> list[Part]:
    studies = _by_study(runs).items()
    return [part for name, own in studies for part in _module(name, "report").build(own)]


def _verified_runs(folder: Path) -> list[Run]:
    runs = open_runs(folder)
    for run in runs:
        run.verify()
    return runs


def _studies_with(module: str) -> list[str]:
    own = [path.parent for path in _STUDIES.glob(f"*/{module}.py")]
    companions = [path.parents[1] for path in _STUDIES.parent.glob(f"*/study/{module}.py")]
    return sorted(folder.name for folder in own + companions)


def _by_study(runs: list[Run]) -> dict[str, list[Run]]:
    """The runs by the name of their report, which is checked before anything imports it."""
    studies: dict[str, list[Run]] = {}
    for run in runs:
        studies.setdefault(check_report_name(run.manifest["report"]), []).append(run)
    return studies


def _module(study: str, name: str) -> ModuleType:
    package = f"studies.{study}" if (_STUDIES / study / "report.py").exists() else f"{study}.study"
    return importlib.import_module(f"alr.{package}.{name}")


def _stamp(runs: list[Run]) -> str:
    """A digest of the runs, of the code that writes reports and of the numbers that it cites."""
    keys = ("id", "report", "repeats", "cells", "failures", "datasets", "missing_datasets")
    described = json.dumps([[run.manifest[key] for key in keys] for run in runs], sort_keys=True)
    digest = hashlib.sha256(described.encode())
    sources = _STUDIES, _STUDIES.with_name("stats"), _STUDIES.with_name("report")
    for folder in (*sources, *sorted(_STUDIES.parent.glob("*/study")), ROOT / "reports" / "published"):
        for path in sorted(folder.rglob("*.*")):
            if path.suffix in (".py", ".html", ".css", ".csv"):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
