"""`alr run` from Python, and a finished run or sweep as data frames."""

import os
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from alr.api.frames import joined, report_frames
from alr.api.reports import report_is_current, report_parts, trusted_reports
from alr.api.runs import run_grid, table_entry
from alr.engine.stored import open_runs
from alr.errors import InputError
from alr.report.ledger import PAGE
from alr.report.pins.numbers import cell_axes
from alr.report.provenance import missing_method_warnings, missing_sets
from alr.report.wording import counted, prose_list, spans
from alr.tables.options import TableOptions
from alr.tables.wording import warn

Location = str | os.PathLike[str]


class StoredRun:
    """A finished run or sweep of any study, as `alr.run` and `alr.open_run` return it.

    Each table is read when it is first used. Those of a sweep hold all its runs, and start with
    the columns `run` and `seed`, and one for each setting of the protocol that was swept.

    Parameters
    ----------
    folder : str or path
        The folder of the run or sweep.
    config_dir : str or path, optional
        Your own configs, by default `./conf`. A report of your own is loaded only if they name it.

    Attributes
    ----------
    results, selections, timings : DataFrame
        The stored tables.
    failures : DataFrame
        A row for each cell that failed, with its `repeats`, `error` and `traceback`.
    tables : dict of str to DataFrame
        The report's statistics.
    manifests : list of dict
        The content of each run's `run.json`.
    missing_datasets : dict of str to str
        For each data set that was wanted and not found, the reason.
    page : Path or None
        The report's page, if there is one of these results.

    Examples
    --------
    >>> import alr
    >>> alr.StoredRun("reports/thesis").results  # doctest: +SKIP
    """

    def __init__(self, folder: Location, config_dir: Location | None = None) -> None:
        self.folder = Path(folder).expanduser().absolute()
        self._config_dir = _path(config_dir)
        self._runs = open_runs(self.folder)
        for one in self._runs:
            one.verify()
        self.manifests = [one.manifest for one in self._runs]
        self.missing_datasets = missing_sets(self._runs)

    @cached_property
    def results(self) -> pd.DataFrame:
        """Every score."""
        return self._stored("results")

    @cached_property
    def selections(self) -> pd.DataFrame:
        """Every chosen row."""
        return self._stored("selections")

    @cached_property
    def timings(self) -> pd.DataFrame:
        """The seconds of each cell and repeat."""
        return self._stored("timings")

    @cached_property
    def failures(self) -> pd.DataFrame:
        """The cells that failed, which have no rows in the other tables for those repeats."""
        frames = []
        for one in self._runs:
            columns = [*cell_axes(one), "repeats", "error", "traceback"]
            frame = pd.DataFrame(one.manifest["failures"], columns=columns)
            frames.append(frame.assign(traceback=[one.folder / path for path in frame.traceback]))
        return self._joined(frames)

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The report's tables, by the names of their files, computed from the results."""
        self._check_unchanged()
        return report_frames(report_parts(self.folder, self._trusted()))

    @property
    def page(self) -> Path | None:
        """The report's page, unless it is missing or out of date."""
        self._check_unchanged()
        return self.folder / PAGE if report_is_current(self.folder, self._trusted()) else None

    def __repr__(self) -> str:
        cells = [cell for manifest in self.manifests for cell in manifest["cells"]]
        axes = dict.fromkeys(axis for one in self._runs for axis in cell_axes(one))
        sizes = [
            counted(
                len({cell[axis] for cell in cells if axis in cell}),
                "data set" if axis == "dataset" else axis,
            )
            for axis in axes
        ]
        studies, repeats, seeds = (
            sorted({manifest[key] for manifest in self.manifests})
            for key in ("study", "repeats", "seed")
        )
        sweep = f", a sweep of {counted(len(self._runs), 'run')}" * self._is_sweep
        lines = [
            f"StoredRun of the {prose_list(studies)} study in {self.folder}{sweep}",
            f"{prose_list(sizes)}; repeats: {spans(repeats)}; seeds: {spans(seeds)}",
            *self._gaps(),
            "Data frames: .results, .selections, .timings, .failures and .tables[NAME]",
        ]
        return "\n  ".join(lines)

    @property
    def _is_sweep(self) -> bool:
        return self._runs[0].folder != self.folder

    def _stored(self, name: str) -> pd.DataFrame:
        self._check_unchanged()
        return self._joined([one.table(name) for one in self._runs])

    def _joined(self, frames: list[pd.DataFrame]) -> pd.DataFrame:
        return joined(self._runs, frames) if self._is_sweep else frames[0]

    def _trusted(self) -> set[str]:
        return trusted_reports(self.folder, self._config_dir)

    def _check_unchanged(self) -> None:
        """Refuse to mix this run's tables with those of a later one in the same folder."""
        now = [one.manifest["id"] for one in open_runs(self.folder)]
        if now != [manifest["id"] for manifest in self.manifests]:
            raise InputError(
                f"Another run has since replaced this one in {self.folder}. Open that one with "
                "alr.open_run. To hold several runs at once, give each its own folder with out=."
            )

    def _gaps(self) -> list[str]:
        gaps = []
        if failed := [(one, cell) for one in self._runs for cell in one.manifest["failures"]]:
            one, cell = failed[0]
            first = ", ".join(cell[axis] for axis in cell_axes(one))
            count = counted(len(failed), "cell")
            gaps.append(f"{count} failed: see .failures. The first is {first}: {cell['error']}")
        if self.missing_datasets:
            names = prose_list(self.missing_datasets)
            gaps.append(f"Not found, so left out: {names}. See .missing_datasets.")
        return [*gaps, *missing_method_warnings(self._runs)]


def run(
    *overrides: str,
    out: Location | None = None,
    multirun: bool = False,
    config_dir: Location | None = None,
    data: Location | None = None,
    target: str | None = None,
    table_options: TableOptions | None = None,
) -> StoredRun:
    """Run a grid and write its report, as `alr run` does. Finished work is not done again.

    A cell that fails does not stop the others. It gives a warning, and is listed in `failures`.

    Parameters
    ----------
    *overrides : str
        Hydra overrides, one in each string, such as "dataset=yacht" and "sampler=[rs,ird]".
    out : str or path, optional
        The run's folder, by default `reports/STUDY`.
    multirun : bool, default=False
        Whether to sweep values such as "seed=0,1".
    config_dir : str or path, optional
        Your own configs, by default `./conf`.
    data : str or path, optional
        A file with your own table, to run on in place of the study's data sets.
    target : str, optional
        The column of `data` to predict.
    table_options : alr.tables.options.TableOptions, optional
        How to read `data`.

    Returns
    -------
    StoredRun
        The results and the report's statistics, as data frames.

    Examples
    --------
    >>> import alr
    >>> run = alr.run("dataset=yacht", "repeats=10", out="yacht")  # doctest: +SKIP
    >>> run.results.groupby("sampler").rmse.mean()  # doctest: +SKIP
    """
    for override in overrides:
        if not isinstance(override, str):
            raise InputError(
                'Each override is a string of its own, as in alr.run("dataset=yacht", '
                f'"repeats=10"), not a {type(override).__name__}.'
            )
    file, configs = _path(data), _path(config_dir)
    table = table_entry(file, target, table_options or TableOptions())
    options = {"--out": out, "--config-dir": config_dir, "--data": data, "--target": target}
    command = ["run", *["-m"] * multirun, *overrides, *_flags(options | _given(table_options))]
    done = run_grid(
        overrides, _path(out), config_dir=configs, multirun=multirun, table=table, command=command
    )
    return open_run(done.folder, configs)


def open_run(folder: Location, config_dir: Location | None = None) -> StoredRun:
    """Open a finished run or sweep, and warn if it lacks cells, data sets or methods.

    Parameters
    ----------
    folder : str or path
        The folder that `alr run` or `alr.run` wrote.
    config_dir : str or path, optional
        Your own configs, by default `./conf`. A report of your own is loaded only if they name it.

    Returns
    -------
    StoredRun
        The results and the report's statistics, as data frames.

    Examples
    --------
    >>> import alr
    >>> alr.open_run("reports/thesis").tables["table-4-2"]  # doctest: +SKIP
    """
    stored = StoredRun(folder, config_dir)
    for gap in stored._gaps():
        warn(gap)
    return stored


def _path(location: Location | None) -> Path | None:
    if location is not None and not isinstance(location, str | os.PathLike):
        raise InputError(f"A path is needed, not a {type(location).__name__}.")
    return None if location is None else Path(location).expanduser().absolute()


def _given(options: TableOptions | None) -> dict[str, Any]:
    """Return table options by their flags, so that the stored command repeats the run."""
    given = {f"--{name}": value for name, value in vars(options or TableOptions()).items()}
    orders = {
        name: pd.DataFrame([levels]).to_csv(header=False, index=False).strip()
        for name, levels in given["--order"].items()
    }
    return given | {"--order": [f"{name}={levels}" for name, levels in orders.items()]}


def _flags(options: dict[str, Any]) -> list[str]:
    return [
        word
        for flag, given in options.items()
        for value in (given if isinstance(given, tuple | list) else [given])
        if value is not None
        for word in (flag, str(value))
    ]
