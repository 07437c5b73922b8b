"""Reads the results of a study with one `method` axis."""

from collections.abc import Sequence

import pandas as pd

from alr.engine.stored import MANIFEST, Run
from alr.errors import InputError


def read_results(run: Run, columns: Sequence[str], settings: Sequence[str] = ()) -> pd.DataFrame:
    """Read the results of a run with one `method` in each cell, checked against its manifest.

    Parameters
    ----------
    run
        It is called damaged only for what is found wrong here, never for an error of the caller.
    columns
        Those that the results must have, besides `dataset`, `method` and `repeat`.
    settings
        The keys that the manifest's protocol must have.
    """
    results, manifest = run.table("results"), run.manifest
    if results.empty:
        raise InputError(f"The run in {run.folder} has no results: every cell failed.")
    for column in ("dataset", "method", "repeat", *columns):
        if column not in results:
            raise run.damaged("results.parquet", f"the column '{column}' is missing")
    for setting in settings:
        if setting not in manifest["protocol"]:
            raise run.damaged(MANIFEST, f"the protocol has no '{setting}'")
    run.check_entries("datasets", {"name": str})
    run.check_entries("cells", {"dataset": str, "method": str})
    names = {info["name"] for info in manifest["datasets"]}
    described = (cell for cell in manifest["cells"] if cell["dataset"] in names)
    cells = {(one["dataset"], one["method"]) for one in described}
    if not cells.issuperset(zip(results["dataset"], results["method"], strict=True)):
        raise run.damaged("results.parquet", f"it has rows that {MANIFEST} does not describe")
    return results


def in_grid_order(run: Run, rows: pd.DataFrame, axis: str = "method") -> list[str]:
    """Return the names that a column of the run's rows holds."""
    planned, present = (cell[axis] for cell in run.manifest["cells"]), set(rows[axis])
    return [name for name in dict.fromkeys(planned) if name in present]


def median_times(run: Run, column: str) -> pd.DataFrame:
    """Return the medians of a column of the timings, by method and data set in the grid's order."""
    timings = run.table("timings").astype({"dataset": str, "method": str})
    medians = timings.pivot_table(column, "method", "dataset", "median").rename_axis("Method")
    return medians.loc[in_grid_order(run, timings), in_grid_order(run, timings, "dataset")]
