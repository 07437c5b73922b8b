"""A stored run as samples over its repeats. All figures are in percent, averaged over classes."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from alr.engine.results import in_grid_order, read_results
from alr.engine.stored import Run
from alr.numerics.arrays import Floats
from alr.report.layers import too_few_repeats
from alr.report.published import published_tables
from alr.report.wording import counted, prose_list
from alr.stats.paired import Mean, mean_of

#: The seven methods, the default and the two variants, in a few words.
MEANINGS = {
    "A1": "random",
    "A2": "nearest to the boundary",
    "A3": "distance and angle",
    "A4": "batch programme",
    "A5": "boosting and clusters, one view",
    "A6": "several views and clusters",
    "A7": "several views, clusters and boosting",
    "Default": "AlignedSVM, which alr's learner uses unless it is given another",
    "A4-scaled": "A4 with mu = 1/m",
    "A7-agreed": "A7 with the items that all views want",
}
LAST, QUERIED = slice(-1, None), slice(1, None)  # of the rounds; round 0 precedes any query

_KEYS = ["method", "label_size", "batch_size", "repeat", "round"]
_SETTINGS = ["label_size", "batch_size", "label_sizes", "batch_sizes", "rounds", "top"]


class Experiment(NamedTuple):
    """The pairs of a label size and a batch size over which a figure is averaged."""

    title: str
    sizes: list[tuple[int, int]]
    table: int = 0  # its number in the paper


@dataclass(frozen=True)
class SetResults:
    """One data set. Arrays are by repeat and round, and NaN for a repeat that failed."""

    info: dict[str, Any]
    methods: list[str]
    measures: dict[tuple[str, int, int], Floats]  # precision, average precision, then the curve

    @property
    def name(self) -> str:
        return self.info["name"]

    def by_round(self, method: str, sizes: list[tuple[int, int]]) -> Floats:
        """Return the means over some sizes, by repeat, round and measure."""
        return np.mean([self.measures[method, *pair] for pair in sizes], axis=0)

    def sample(
        self, method: str, experiment: Experiment, rounds: slice = QUERIED, measure: int = 0
    ) -> Floats:
        """Return one figure for each repeat."""
        return self.by_round(method, experiment.sizes)[:, rounds, measure].mean(axis=1)

    def lead(self, first: str, second: str, experiment: Experiment, **which: Any) -> Mean:
        """Return the paired difference of two methods' samples, or none without a rival.

        From too few repeats it has no interval or p: precision is discrete, so a few differences
        are often equal, which a t test takes for certainty.
        """
        if first == second or second not in self.methods:
            return mean_of([])
        ours, theirs = (self.sample(method, experiment, **which) for method in (first, second))
        lead = mean_of((ours - theirs).round(9))  # equal precisions, summed in another order
        if too_few_repeats(lead.repeats):
            return lead._replace(low=np.nan, high=np.nan, p=np.nan)
        return lead

    def published(self, experiment: Experiment) -> dict[str, float]:
        """Return the paper's means by method. A user's file has no credit, whatever its name."""
        rows = published_tables("multiview")
        rows = rows[(rows["table"] == experiment.table) & (rows["dataset"] == self.name)]
        return dict(zip(rows["method"], rows["mean"], strict=True)) if self.info["credit"] else {}


class RetrievalResults:
    """The data sets and experiments of one run."""

    def __init__(self, run: Run) -> None:
        self.run, self.protocol = run, run.manifest["protocol"]
        results = read_results(run, [*_KEYS, "precision", "average_precision", "curve"], _SETTINGS)
        start, batch = self.protocol["label_size"], self.protocol["batch_size"]
        self.rounds, self.top = self.protocol["rounds"], self.protocol["top"]
        self.single = Experiment(f"{start} first labels, batches of {batch}", [(start, batch)])
        starts, batches = self.protocol["label_sizes"], self.protocol["batch_sizes"]
        self.by_label_size = Experiment("label sizes", [(size, batch) for size in starts], 1)
        self.by_batch_size = Experiment("batch sizes", [(start, size) for size in batches], 2)
        frames = dict(iter(results.groupby("dataset", observed=True)))
        infos = [info for info in run.manifest["datasets"] if info["name"] in frames]
        self.sets = [self._set(info, frames[info["name"]]) for info in infos]

    @property
    def about(self) -> str:
        """What was run."""
        manifest, sets = self.run.manifest, prose_list(own.name for own in self.sets)
        return (
            f"{sets}: {counted(manifest['repeats'], 'repeat')} "
            f"of {counted(self.rounds, 'round')}, seed {manifest['seed']}. Each class is a "
            f"retrieval task, scored by the share of its items among the top {self.top} test items."
        )

    @property
    def sweeps(self) -> list[Experiment]:
        """Those of the paper's two tables that were run."""
        return [one for one in (self.by_label_size, self.by_batch_size) if one.sizes]

    @property
    def queried(self) -> str:
        return f"rounds 1 to {self.rounds}" if self.rounds > 1 else "round 1"

    def rows(self) -> list[tuple[SetResults, str]]:
        """Return each data set with each of its methods."""
        return [(own, method) for own in self.sets for method in own.methods]

    def _set(self, info: dict[str, Any], frame: pd.DataFrame) -> SetResults:
        values = np.column_stack(
            [frame["precision"], frame["average_precision"], np.stack(frame["curve"].to_numpy())]
        )
        keys = [frame[key] for key in _KEYS]
        means = pd.DataFrame(100 * values, frame.index).groupby(keys, observed=True).mean()
        shape = (self.run.manifest["repeats"], self.rounds + 1, values.shape[1])
        measures = {}
        for key, part in means.groupby(level=_KEYS[:3], observed=True):
            measures[key] = np.full(shape, np.nan)
            measures[key][tuple(map(part.index.get_level_values, _KEYS[3:]))] = part
        return SetResults(info, in_grid_order(self.run, frame), measures)
