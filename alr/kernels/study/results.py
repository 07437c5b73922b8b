"""A stored run by part, and the published figures that go with it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from alr.engine.results import in_grid_order, read_results
from alr.engine.stored import Run
from alr.numerics.compiled import Floats
from alr.report.published import published_tables
from alr.report.wording import counted, prose_list
from alr.stats.curves import without_gaps
from alr.stats.paired import Mean, mean_of

_LEVEL = 0.05  # one-sided, which is t > 1.68 at 50 splits


class Source(NamedTuple):
    """A part's published table."""

    table: str = ""  # its name in reports/published
    splits: int = 0
    accuracy: bool = False  # whether it gives the accuracy on classes, and not the error


SOURCES = {
    "A": Source("5", 50),
    "B": Source("7", 50, accuracy=True),
    "C": Source("9", 30, accuracy=True),
    "F": Source("PS3VT", 30),
}


@dataclass(frozen=True)
class PartResults:
    """The results and timings of one part, with its sets and methods in the run's order."""

    frame: pd.DataFrame
    sets: list[dict[str, Any]]  # as the manifest describes them
    methods: list[str]

    @property
    def names(self) -> list[str]:
        return [info["name"] for info in self.sets]

    def of(self, dataset: str) -> pd.DataFrame:
        """Return the rows of one data set."""
        return self.frame[self.frame["dataset"] == dataset]

    def samples(self, dataset: str, column: str = "error") -> Floats:
        """Return a column by method and repeat, at the most labelled rows used. A gap is NaN."""
        rows = self.of(dataset)
        largest = rows[rows["rows"] == rows["rows"].max()]
        table = largest.pivot(index="method", columns="repeat", values=column)
        return table.reindex(self.methods).to_numpy(float)

    def paired(self, dataset: str, method: str, rival: str, column: str) -> Floats:
        """Return a row for each of two methods, by repeat, at the most rows that both reach."""
        table = self.of(dataset).pivot(index=["rows", "repeat"], columns="method", values=column)
        both = table.reindex(columns=[method, rival]).dropna()
        sizes = both.index.get_level_values("rows")
        return both[sizes == sizes.max()].to_numpy(float).T

    def summary(self, column: str, statistic: Callable[..., Any] = np.ma.median) -> Floats:
        """Return a statistic of a column over the repeats, by data set and method."""
        return np.array([without_gaps(statistic, self.samples(one, column)) for one in self.names])


def load_parts(run: Run) -> dict[str, PartResults]:
    """Return the parts that have results, by letter."""
    results = read_results(run, ["part", "rows", "error"])
    frame = results.merge(run.table("timings"))
    frame = frame.astype(dict.fromkeys(["dataset", "method", "part"], str))
    infos = {info["name"]: info for info in run.manifest["datasets"]}
    parts = {}
    for letter, own in frame.groupby("part"):
        sets = [infos[name] for name in in_grid_order(run, own, "dataset")]
        parts[str(letter)] = PartResults(own, sets, in_grid_order(run, own))
    return parts


def run_summary(run: Run, parts: dict[str, PartResults]) -> str:
    """Say in a sentence what was run."""
    sets, manifest = {name for own in parts.values() for name in own.names}, run.manifest
    return (
        f"{'Parts' if len(parts) > 1 else 'Part'} {prose_list(parts)} on "
        f"{counted(len(sets), 'data set')}, with up to {counted(manifest['repeats'], 'split')} "
        f"each, seed {manifest['seed']}."
    )


def lead_of(errors: Floats, others: Floats) -> Mean:
    """Return how much lower `errors` are. Differences from a solver's tolerance count as none."""
    return mean_of(np.where(np.isclose(errors, others, rtol=1e-4, atol=0), 0.0, others - errors))


def is_clear(lead: Mean) -> bool:
    """Say whether a lead, of either sign, passes the one-sided paired t test."""
    return bool(lead.p / 2 < _LEVEL)


@cache
def published(table: str) -> dict[str, dict[str, tuple[float, float]]]:
    """Return a published table's means and standard deviations, by data set and method."""
    rows = published_tables("kernels")
    cells: dict[str, dict[str, tuple[float, float]]] = {}
    for _, dataset, method, mean, sd in rows[rows["table"] == table].to_numpy():
        cells.setdefault(dataset, {})[method] = mean, sd
    return cells


def published_row(table: str, info: dict[str, Any]) -> dict[str, tuple[float, float]]:
    """Return a data set's published cells. A user's file has none, whatever its name."""
    cells = published(table) if info["published"] else {}
    return cells.get(info["name"]) or cells.get(info["published"], {})
