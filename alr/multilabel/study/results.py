"""A stored run and the published tables, as means by data set and method."""

import re

import pandas as pd

from alr.engine.results import in_grid_order, read_results
from alr.engine.stored import Run
from alr.report.layers import LEAST_REPEATS
from alr.report.published import published_tables
from alr.report.wording import counted, prose_list

PROPOSED, DEFAULT = "Proposed", "Default"
RIVALS = ("DNN", "VIME", "SDAT", "CutMix", "SCARF", "HiddenMix")
BASELINES = ("Prior", "Ridge(alpha=10)", "Ridge(alpha=100)", "Logistic", "Kernel ridge")
PRECISION = "average_precision"
TITLES = {
    PRECISION: "Average precision",
    "macro_auc": "Macro AUC",
    "hamming_loss": "Hamming loss",
    "one_error": "One-error",
    "coverage": "Coverage",
    "ranking_loss": "Ranking loss",
}
#: The sweeps, each with its symbol and the value that Proposed itself has.
SWEEPS = {"beta": ("β", 1.0), "neighbours": ("K", 10.0)}

_PAPERS_PROTOCOL = {"test_share": 0.2, "labelled_share": 0.05, "avoid_test_rows": 0}


def sign(metric: str) -> int:
    """Return 1 if higher is better, and else -1."""
    return 1 if metric in (PRECISION, "macro_auc") else -1


class MultiLabelResults:
    """The cells that have a result on at least one repeat, in the order of the grid."""

    def __init__(self, run: Run) -> None:
        self.run, self.manifest = run, run.manifest
        results = read_results(run, list(TITLES))
        self.frame = results.astype({"dataset": str, "method": str})
        done = set(self.frame["dataset"])
        self.methods = in_grid_order(run, self.frame)
        self.infos = {i["name"]: i for i in self.manifest["datasets"] if i["name"] in done}
        self.sets = list(self.infos)
        self.variants = [method for method in self.methods if method.startswith(f"{PROPOSED} ")]
        self.main = [method for method in self.methods if method not in self.variants]
        self.linear = [m for m in self.methods if m.startswith(("Ridge", "Logistic"))]
        comparable = self.manifest["protocol"] == _PAPERS_PROTOCOL
        self.paper_names = {  # also of sets without a result, which the check must not pass over
            i["name"]: i["paper"] for i in self.manifest["datasets"] if i["paper"] and comparable
        }

    @property
    def about(self) -> str:
        """What was run, in a sentence."""
        splits, share = self.manifest["repeats"], self.manifest["protocol"]["labelled_share"]
        return (
            f"{prose_list(self.sets)}: {counted(splits, 'split')} with seed "
            f"{self.manifest['seed']}, and {100 * share:g}% of the rows labelled."
        )

    def planned(self, dataset: str) -> list[str]:
        """Return the methods that were to run on a set, even if they have no result."""
        return [cell["method"] for cell in self.manifest["cells"] if cell["dataset"] == dataset]

    def scores(self, dataset: str, method: str) -> pd.DataFrame:
        """Return a cell's results, with a row for each repeat."""
        return self.frame[(self.frame["dataset"] == dataset) & (self.frame["method"] == method)]

    def table(self, metric: str, statistic: str = "mean") -> pd.DataFrame:
        """Return a statistic over the repeats, with methods in rows and sets in columns."""
        values = self.frame.groupby(["method", "dataset"])[metric].agg(statistic)
        return values.unstack().reindex(index=self.methods, columns=self.sets)

    def paper(self, metric: str, ablations: bool = False) -> pd.DataFrame:
        """Return the published means in the same layout, with NaN where none is comparable."""
        rows = published_tables("multilabel")
        rows = rows[(rows["metric"] == metric) & ((rows["table"] == 4) == ablations)]
        values = rows.pivot(index="method", columns="dataset", values="mean")
        names = [self.paper_names.get(name, "") for name in self.sets]
        return values.reindex(index=self.methods, columns=names).set_axis(self.sets, axis=1)

    def lead(self, method: str, others: list[str], metric: str = PRECISION) -> pd.Series:
        """Return by set how far `method` leads the best of `others`, as `paired` has them."""
        means = sign(metric) * self.paired([method, *others], metric)
        return means[method] - means[others].max(axis=1)

    def paired(self, methods: list[str], metric: str = PRECISION) -> pd.DataFrame:
        """Return the means on shared repeats, for each set that has enough to support a verdict."""
        scores = self.frame.pivot(index=["dataset", "repeat"], columns="method", values=metric)
        shared = scores.reindex(columns=methods).dropna().groupby("dataset")
        return shared.mean()[shared.size() >= LEAST_REPEATS].reindex(self.sets).dropna()

    def sweep(self, parameter: str) -> dict[float, str]:
        """Return the methods of a sweep by their value, in order.

        There are none without the sweep.
        """
        pattern = rf"{PROPOSED}(?: sweep)?\({parameter}=([\d.e+-]+)\)"
        found = {float(m[1]): name for name in self.methods if (m := re.fullmatch(pattern, name))}
        if found and PROPOSED in self.methods:
            found.setdefault(SWEEPS[parameter][1], PROPOSED)
        return dict(sorted(found.items()))
