"""Relevance feedback, one class at a time: its settings, and which grids it accepts."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from alr.data.seeds import Seeds
from alr.data.validation import check_count
from alr.engine.plan import Cell
from alr.errors import InputError
from alr.multiview.labels import MAX_CLASSES, MAX_LABELLED
from alr.multiview.learner import MAX_BATCH, check_method
from alr.multiview.methods import Method
from alr.multiview.study.dataset import MultiViewData
from alr.multiview.study.trial import Trial
from alr.numerics.compiled import Ints
from alr.parameters import (
    Checked,
    as_list,
    check_training_share,
    checked,
    integer,
)


@dataclass(eq=False)
class RelevanceFeedback(Checked):
    """The paper's three experiments, by default. docs/multiview-study.md explains each setting."""

    axes = ("method",)

    label_size: int = integer(50, least=2)
    batch_size: int = integer(50)
    label_sizes: Sequence[int] = (10, 20, 30, 40, 50)
    batch_sizes: Sequence[int] = (10, 20, 30, 40, 50)
    rounds: int = integer(8)
    top: int = integer(20)
    returned: Sequence[int] = (10, 20, 30, 40, 50, 60, 70, 80, 90, 100)
    train_share: float = checked(0.7, check_training_share)

    def __post_init__(self) -> None:
        self.check_parameters()
        self.label_sizes = _counts("label_sizes", self.label_sizes, least=2)
        self.batch_sizes = _counts("batch_sizes", self.batch_sizes)
        self.returned = sorted({self.top, *_counts("returned", self.returned)})
        for start, batch in self._sizes():
            if batch > MAX_BATCH or start + self.rounds * batch > MAX_LABELLED:
                raise InputError(
                    f"{start} labels and {self.rounds} rounds of {batch} are past the limits of "
                    f"{MAX_BATCH:,} items in a batch and {MAX_LABELLED:,} in all."
                )

    def settings(self) -> dict[str, Any]:
        return dict(vars(self))

    def describe(self, dataset: MultiViewData) -> dict[str, Any]:
        if not isinstance(dataset, MultiViewData):
            raise InputError(f"{dataset.name} is not a data set with views.")
        name, counts = dataset.name, np.bincount(dataset.codes)
        if not 2 <= len(counts) <= MAX_CLASSES:
            raise InputError(
                f"{name} needs from 2 to {MAX_CLASSES:,} classes, not {len(counts):,}."
            )
        if counts.min() < 2:
            raise InputError(
                f"The class {dataset.classes[counts.argmin()]} of {name} has one item. Each class "
                "needs one to train on and one to test on."
            )
        test_counts = counts - self._training_counts(counts)
        test = int(test_counts.sum())
        train = len(dataset.codes) - test
        if train <= (start := max(start for start, _ in self._sizes())):
            raise InputError(
                f"{name} has {train} training items, so {start} first labels leave none to ask "
                "for. Lower label_size and label_sizes."
            )
        if test < self.top:
            raise InputError(f"{name} has {test} test items, too few for top={self.top}.")
        return {
            "name": name,
            "rows": len(dataset.codes),
            "training": train,
            "views": [view.shape[1] for view in dataset.views],
            "classes": len(counts),
            "returned": [count for count in self.returned if count <= test],
            "highest_precision": float(np.minimum(test_counts / self.top, 1).mean()),
            "fingerprint": dataset.key,
            "credit": dataset.credit,
            "licence": dataset.licence,
        }

    def prepare(self, axis: str, configured: Any) -> Method:
        return check_method(configured)

    def objection(self, cell: Cell) -> str | None:
        dataset: Any = cell.dataset
        if len(dataset.views) < 2 and not cell.components["method"].value.joined:
            return "needs at least two views"
        return None

    @contextmanager
    def trial(self, dataset: MultiViewData, seed: int, repeat: int) -> Iterator[Trial]:
        seeds = Seeds((seed, repeat, len(dataset.codes)))
        train, test = self.split(dataset.codes, seeds)
        returned = self.describe(dataset)["returned"]
        yield Trial(dataset, train, test, seeds, self._sizes(), self.rounds, self.top, returned)

    def split(self, codes: Ints, seeds: Seeds) -> tuple[Ints, Ints]:
        """Split with stratification.

        Both sides are shuffled, so that a file's order breaks no tie.
        """
        rng = seeds.stream("split")
        counts = self._training_counts(np.bincount(codes))
        is_training = np.zeros(len(codes), bool)
        for code, count in enumerate(counts):
            is_training[rng.choice(np.flatnonzero(codes == code), count, replace=False)] = True
        order = rng.permutation(len(codes))
        return order[is_training[order]], order[~is_training[order]]

    def _training_counts(self, counts: Ints) -> Ints:
        return np.clip(np.rint(self.train_share * counts).astype(np.int64), 1, counts - 1)

    def _sizes(self) -> list[tuple[int, int]]:
        """Return each label size with its batch size.

        The experiments share the run at both defaults.
        """
        starts = [(start, self.batch_size) for start in (self.label_size, *self.label_sizes)]
        return sorted({*starts, *((self.label_size, batch) for batch in self.batch_sizes)})


def _counts(name: str, values: Any, least: int = 1) -> list[int]:
    return sorted({check_count(name, value, least) for value in as_list(values)})
