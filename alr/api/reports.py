"""The report and the check of a stored run or sweep, whichever study made it.

A run may come from anybody, so it never decides what is imported. A report from outside alr is
loaded only if its dotted path is among those that the caller passes as `trusted`. Plotting
libraries are imported only when a report is written, so that a finished rerun stays quick.
"""

from collections.abc import Collection
from pathlib import Path
from types import ModuleType

from alr.config.reports import built_in_reports, configured_reports, import_report
from alr.engine.code import code_of
from alr.engine.ownership import check_reportable
from alr.engine.plan import digest
from alr.engine.stored import Run, open_runs
from alr.errors import InputError, unknown_name
from alr.files import PACKAGE, PUBLISHED
from alr.progress import stage
from alr.report.document import Part
from alr.report.ledger import PAGE, Ledger, replace_report
from alr.report.verdict import Verdict
from alr.sources import digest_of_files


def trusted_reports(folder: Path, config_dir: Path | None = None) -> set[str]:
    """Return the reports from outside alr that both the runs and the user's own configs name."""
    outside = {run.manifest["report"] for run in open_runs(folder)} - set(built_in_reports())
    return outside and outside.intersection(configured_reports(folder, config_dir))


@stage("Writing the report")
def write_report(folder: Path, jobs: int = -1, trusted: Collection[str] = ()) -> Path:
    """Write `tables/`, `figures/` and `report.html` on `jobs` cores, and return the page's path."""
    from alr.report.writer import headline_text, report_files

    if jobs == 0:
        raise InputError("--jobs must be a number of cores, or -1 for all.")
    reports = _reports(folder, trusted)
    if not Ledger.read(folder).files:  # or else alr has written a report here before
        check_reportable(folder)
    parts, stamp = _parts(reports), _stamp(folder, trusted)
    replace_report(folder, report_files(parts, jobs), stamp, headline_text(parts))
    return folder / PAGE


def report_is_current(folder: Path, trusted: Collection[str] = ()) -> bool:
    """Say whether the report on disk is whole, and was built from these runs by this code."""
    ledger = Ledger.read(folder)
    return ledger.stamp == _stamp(folder, trusted) and ledger.is_whole(folder)


def headline_tables(folder: Path, trusted: Collection[str] = ()) -> str:
    """Return the headline tables as text, from a current report or else computed afresh."""
    ledger = Ledger.read(folder)
    if ledger.stamp == _stamp(folder, trusted):
        return ledger.summary
    from alr.report.writer import headline_text

    return headline_text(report_parts(folder, trusted))


def report_parts(folder: Path, trusted: Collection[str] = ()) -> list[Part]:
    """Compute the folder's report, without drawing or writing any of it."""
    return _parts(_reports(folder, trusted))


@stage("Checking")
def check_run(folder: Path, trusted: Collection[str] = ()) -> list[Verdict]:
    """Return the verdict on each analysis of the folder, always computed from its results."""
    found: list[Verdict] = []
    for module, runs in _reports(folder, trusted).items():
        unchecked = (
            f"The {runs[0].manifest['report']} study has no published or pinned numbers. "
            "To check your own, add --pins FILE."
        )
        found += module.verdicts(runs) if hasattr(module, "verdicts") else [Verdict(unchecked, [])]
    return found


def _reports(folder: Path, trusted: Collection[str]) -> dict[ModuleType, list[Run]]:
    """Return the folder's verified runs by the module that reports on them."""
    reports: dict[ModuleType, list[Run]] = {}
    for run in open_runs(folder):
        run.verify()
        if (name := run.manifest["report"]) not in (*built_in_reports(), *trusted):
            raise InputError(
                f"{unknown_name('report', name, built_in_reports())} A report of your own is "
                "loaded only if a study in ./conf or --config-dir names it."
            )
        reports.setdefault(import_report(name), []).append(run)
    return reports


def _parts(reports: dict[ModuleType, list[Run]]) -> list[Part]:
    return [part for module, runs in reports.items() for part in module.build(runs)]


def _stamp(folder: Path, trusted: Collection[str]) -> str:
    """Return a digest of the runs, the code that writes reports and the numbers that it cites."""
    keys = ("id", "report", "repeats", "cells", "failures", "datasets", "missing_datasets")
    described = [
        [*(manifest[key] for key in keys), manifest["config"].get("auc"), manifest.get("shipped")]
        for manifest in (run.manifest for run in open_runs(folder))
    ]
    files = [*PACKAGE.rglob("*.py"), *PACKAGE.glob("report/templates/*")]
    files += [*PUBLISHED.glob("*.csv"), *PUBLISHED.glob("*.yaml")]
    return digest([described, digest_of_files(files), code_of([], trusted) if trusted else {}])
