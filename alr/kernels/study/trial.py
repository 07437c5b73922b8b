"""One repeat on one data set: tune, fit and score each method."""

import json
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from sklearn.base import clone

from alr.data.memo import Memo
from alr.data.seeds import Seeds
from alr.engine.plan import Component, Record
from alr.kernels.gaussian import kernels_by_width
from alr.kernels.study import tuning
from alr.kernels.study.dataset import LabelledSet
from alr.kernels.study.method import TunedMethod
from alr.kernels.study.split import PARTS, Split, TrainingRows, draw_split

_ON_A_GRAPH = "EF"
_SIZES, _LEAST_SIZE = 5, 100
_COLUMNS = {
    "results": {
        "part": pa.string(),
        "rows": pa.int64(),
        "error": pa.float64(),
        "constant_error": pa.float64(),
        "iterations": pa.int64(),
        "converged": pa.bool_(),
        "chosen": pa.string(),
    },
    "timings": {"rows": pa.int64(), "fit_seconds": pa.float64(), "tuning_seconds": pa.float64()},
}


class Effort(NamedTuple):
    """How much of the published protocol to follow. docs/kernels-study.md explains each setting."""

    folds: dict[str, int]
    tuning_rows: dict[str, int]
    most_candidates: int | None
    most_repeats: dict[str, int]


def sizes(method: TunedMethod, rows: int) -> list[int]:
    """Return the numbers of labelled rows that a method is fitted on, in a set of `rows` rows."""
    shares, most = PARTS[method.part], method.most_rows or rows
    labelled = shares.labelled_rows(rows)
    if method.part != "D":
        return [labelled] if shares.training_rows(rows) <= most else []
    halved = [labelled >> k for k in range(_SIZES) if k == 0 or labelled >> k >= _LEAST_SIZE]
    return [size for size in reversed(halved) if size <= most]


class Trial:
    """Methods share their part's split, its graph, and any search that is the same."""

    def __init__(self, dataset: LabelledSet, seed: int, repeat: int, effort: Effort) -> None:
        self._dataset, self._repeat, self._effort = dataset, repeat, effort
        self._seeds = Seeds((seed, repeat, *dataset.X.shape))
        self._part, self._memo = "", Memo()
        # This loads compiled code, whose cost would else be in the time of a worker's first method.
        list(kernels_by_width(np.eye(2), np.eye(2), np.array([2.0, 1.0])))

    def __call__(self, component: Component) -> Record:
        method: TunedMethod = component.value
        if method.part != self._part:
            self.close()
            self._part, self._memo = method.part, Memo()
        wanted = self._repeat < self._effort.most_repeats.get(method.part, np.inf)
        draw = partial(draw_split, self._dataset, self._part, self._seeds)
        split = self._memo.shared("split", draw)
        counts = sizes(method, len(self._dataset.y)) if wanted else []
        found = [self._score(method, split, count) for count in counts]
        return {
            table: {
                name: pa.array([one[name] for one in found], kind) for name, kind in own.items()
            }
            for table, own in _COLUMNS.items()
        }

    def close(self) -> None:
        self._memo.clear()

    def _score(self, method: TunedMethod, split: Split, size: int) -> dict[str, Any]:
        model = method.model(self._dataset.classes, self._seeds.integer("model"))
        chosen, tuning_seconds = self._memo.timed(lambda: self._tune(method, model, split, size))
        # D's rows differ between fits, and B's kernels are too large to keep of two kinds.
        rows, memo = self._rows(method, split, size), Memo() if self._part in "BD" else self._memo
        model.set_params(**chosen)
        fit = partial(tuning.fit_model, model, rows.X, rows.padded_labels(), memo)
        converged, fit_seconds = memo.timed(fit)
        own_choice = {"tau": model.tau_} if hasattr(model, "tau_") else {}
        return {
            "part": method.part,
            "rows": size,
            "error": rows.error(model.predict(split.test_X), split.test_y),
            "constant_error": rows.error(rows.constant(), split.test_y),
            "iterations": int(np.max(getattr(model, "n_iter_", 0))),
            "converged": converged,
            "chosen": json.dumps(chosen | own_choice),
            "fit_seconds": fit_seconds,
            "tuning_seconds": tuning_seconds,
        }

    def _rows(self, method: TunedMethod, split: Split, size: int) -> TrainingRows:
        if self._part in _ON_A_GRAPH:
            return split.training
        return split.training.first(size, size if method.unlabelled else 0)

    def _tune(self, method: TunedMethod, model: Any, split: Split, size: int) -> dict[str, Any]:
        if not method.grid:
            return {}
        effort, stand_in = self._effort, clone(model).set_params(**method.tuned_as)
        size = min(size, effort.tuning_rows.get(self._part, size))

        def search() -> dict[str, Any]:
            rng = self._seeds.stream("candidates")
            options = tuning.candidates(method.grid, effort.most_candidates, rng)
            rows, folds = self._rows(method, split, size), effort.folds.get(self._part, 5)
            graph = self._memo if self._part in _ON_A_GRAPH else None
            return tuning.choose(stand_in, options, rows, folds, graph)

        same = type(model), stand_in.get_params(), method.grid, method.unlabelled, size
        return self._memo.shared(repr(same), search)
