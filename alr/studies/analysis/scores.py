"""The scores of one protocol as dense arrays, in which NaN is a gap."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from alr.engine.stored import Run
from alr.numerics.arrays import Flags, Floats
from alr.report.wording import counted, prose_list, spans
from alr.stats.curves import finished

#: The budgets of an AUC, wherever a run has them all and sets no window of its own.
AUC_BUDGETS = tuple(range(5, 21))
MAIN_METRICS = ("rmse", "cc")
TITLES = {"rmse": "RMSE", "cc": "CC", "mae": "MAE", "r2": "R²"}
TITLES |= {"coverage": "Coverage", "nlpd": "NLPD"}
#: These judge a regressor's uncertainty. They are NaN if it has none, and have no ratios.
UNCERTAINTY_METRICS = ("coverage", "nlpd")
#: The RMSE of predicting the mean of random labels, and of a model with the whole pool labelled.
REFERENCES = ("rmse_of_mean", "rmse_of_whole_pool")
#: These have no unit and 1 as their best value. The others are errors in the target's unit.
HIGHER_IS_BETTER = ("cc", "r2")

# Beside the RMSE of predicting the mean, an RMSE of this share is rounding.
_ROUNDING = 1e-6


class Pairing(NamedTuple):
    """A sampler with a regressor, by their printed names."""

    sampler: str
    regressor: str

    def __str__(self) -> str:
        return f"{self.sampler} with {self.regressor}"


#: The cells that an exhibit compares, by the names that it shows them under.
Lineup = dict[str, Pairing]


@dataclass(frozen=True, eq=False)
class SetScores:
    """One data set's scores by (cell, repeat, budget).

    `planned`, `seconds` and `fit_seconds` are by (cell, repeat): whether a run set out to compute
    it, and the times that choosing its rows and fitting took. `references` are by (repeat, budget),
    and are the shipped cells' wherever those have any; `computed_references` are the other cells'.
    `auc_range` is the first and the last budget of the AUCs, if the run sets them.
    """

    info: dict[str, Any]
    cells: dict[Pairing, int]
    values: dict[str, Floats]
    planned: Flags
    seconds: Floats
    fit_seconds: Floats
    references: dict[str, Floats]
    auc_range: tuple[int, int] | None = None
    computed_references: dict[str, Floats] = field(default_factory=dict)
    memo: dict[Any, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.info["name"]

    @cached_property
    def budgets(self) -> tuple[int, ...]:
        return tuple(sorted(self.info["budgets"]))

    @cached_property
    def window(self) -> tuple[int, ...]:
        """The budgets that its AUCs are taken over. A set that has none is in no analysis."""
        if self.auc_range:
            first, last = self.auc_range
            return tuple(budget for budget in self.budgets if first <= budget <= last)
        return AUC_BUDGETS if set(AUC_BUDGETS) <= set(self.budgets) else self.budgets

    def of(self, cell: Pairing, metric: str, budgets: Sequence[int] | None = None) -> Floats:
        """Return one cell's scores by (repeat, budget), by default in the `window`."""
        budgets = budgets or self.window
        if cell not in self.cells or metric not in self.values:
            return np.full((self.planned.shape[1], len(budgets)), np.nan)
        return self.values[metric][self.cells[cell]][:, np.searchsorted(self.budgets, budgets)]

    def reference(self, name: str, budgets: Sequence[int] | None = None) -> Floats:
        """Return one of `REFERENCES` as `of` returns a cell. It is NaN if the run lacks it."""
        return self.references[name][:, np.searchsorted(self.budgets, budgets or self.window)]

    def paired(
        self, cell: Pairing, other: Pairing, metric: str, budgets: Sequence[int] | None = None
    ) -> Floats:
        """Return two cells' scores by (cell, repeat, budget), on the repeats that both finished.

        Exact fits get the same RMSE, so that rounding decides nothing.
        """
        both = np.array([self.of(one, metric, budgets) for one in (cell, other)])
        if metric == "rmse":
            least = _ROUNDING * np.nan_to_num(self.reference("rmse_of_mean", budgets))
            both = np.maximum(both, least)
        return both[:, finished(both).all(axis=0)]

    def done(self, cell: Pairing) -> Flags:
        """Return the repeats on which a cell has results."""
        return finished(self.of(cell, "rmse", self.budgets))


@dataclass(frozen=True, eq=False)
class Scores:
    """Runs that may be pooled. `repeats` holds the seed and the number of each repeat.

    `outside_window` names the data sets that are left out, as `auc` holds none of their budgets.
    """

    runs: Sequence[Run]
    sets: Sequence[SetScores]
    repeats: Sequence[tuple[int, int]]
    outside_window: Sequence[str] = ()

    @property
    def protocol(self) -> dict[str, Any]:
        return self.runs[0].manifest["protocol"]

    @property
    def set_names(self) -> list[str]:
        return [one.name for one in self.sets]

    @cached_property
    def cells(self) -> list[Pairing]:
        """In the order of the grid."""
        return list(dict.fromkeys(cell for one in self.sets for cell in one.cells))

    @property
    def regressors(self) -> list[str]:
        return list(dict.fromkeys(cell.regressor for cell in self.cells))

    @property
    def further_metrics(self) -> list[str]:
        """The stored metrics of accuracy beyond RMSE and CC."""
        apart = (*MAIN_METRICS, *UNCERTAINTY_METRICS)
        return [metric for metric in self.metrics if metric not in apart]

    @property
    def metrics(self) -> list[str]:
        return [metric for metric in TITLES if any(metric in one.values for one in self.sets)]

    def samplers(self, regressor: str | None = None) -> list[str]:
        """Return the samplers that ran with one regressor, or with any."""
        cells = [cell for cell in self.cells if regressor in (None, cell.regressor)]
        return list(dict.fromkeys(cell.sampler for cell in cells))

    def lineup(self, regressor: str, samplers: Iterable[str] | None = None) -> Lineup:
        """Return those of some samplers, by default all, that ran with a regressor."""
        ran = self.samplers(regressor)
        wanted = ran if samplers is None else samplers
        return {name: Pairing(name, regressor) for name in wanted if name in ran}

    def about(self) -> str:
        """Return the size of the analysis, and the budgets of its AUCs."""
        counts = {"data set": self.sets, "sampler": self.samplers(), "regressor": self.regressors}
        return (
            f"{prose_list(counted(len(items), noun) for noun, items in counts.items())}; "
            f"{self.repeats_phrase()}. {self.window_note()}"
        )

    def repeats_phrase(self) -> str:
        """Return words such as "20 repeats from seeds 0 and 1"."""
        seeds = {seed for seed, _ in self.repeats}
        repeats = counted(len(self.repeats), "repeat")
        return f"{repeats} from seed{'s' * (len(seeds) > 1)} {spans(seeds)}"

    def window_note(self) -> str:
        """Return a sentence on the budgets that AUCs are taken over."""
        windows: dict[tuple[int, ...], list[str]] = {}
        for one in self.sets:
            windows.setdefault(one.window, []).append(one.name)
        if len(windows) > 1:
            own = [
                f"{spans(window)} labels for {prose_list(sets)}" for window, sets in windows.items()
            ]
            return f"The budgets of the AUCs differ: {'; '.join(own)}."
        (window,) = windows
        if len(window) == 1:
            return f"There is one budget, so an AUC is the score at {counted(window[0], 'label')}."
        return f"AUCs are over {spans(window)} labels."


def sets_note(names: Sequence[str], verb: str = "Averaged over") -> str:
    """Return a sentence that names the data sets behind a figure.

    >>> sets_note(["yacht", "cps"])
    'Averaged over 2 data sets: yacht and cps.'
    """
    if len(names) == 1:
        return f"One data set: {names[0]}."
    return f"{verb} {len(names)} data sets: {prose_list(names)}."
