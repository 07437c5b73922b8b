"""Scoring methods on one split."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from alr.data.seeds import Seeds
from alr.engine.plan import Component, Record
from alr.multiview.learner import Learner
from alr.multiview.study.dataset import MultiViewData
from alr.multiview.views import Views
from alr.numerics.compiled import Flags, Floats, Ints


@dataclass(eq=False)
class Trial:
    """Call it with a method. All methods share the kernels and the first labels."""

    dataset: MultiViewData
    train: Ints
    test: Ints
    seeds: Seeds
    sizes: Sequence[tuple[int, int]]
    rounds: int
    top: int
    returned: Sequence[int]

    def __post_init__(self) -> None:
        self._views = Views([view[self.train] for view in self.dataset.views])
        self._test_views = Views([view[self.test] for view in self.dataset.views], self._views)

    def __call__(self, method: Component) -> Record:
        for views in (self._views, self._test_views):  # off the clock, as all methods share them
            for kernel in method.value.kernels(views):
                kernel.precompute()
        clock, dataset = perf_counter(), self.dataset
        keys, batches, labelled, curves, areas = [], [], [], [], []
        for code, name in enumerate(dataset.classes):
            relevant = dataset.codes[self.train] == code
            order = first_labels(relevant, self.seeds.stream("first labels", code))
            for start, k in self.sizes:
                seed = self.seeds.integer("learner", code, start, k)
                learner = Learner(self._views, method.value, seed)
                asked = give_feedback(learner, relevant, order[:start], k, self.rounds)
                scores = learner.staged_scores(self._test_views)[:, :, 1]
                # Once the pool is used up, the last hypothesis stands.
                scores = scores[np.minimum(np.arange(len(asked)), len(scores) - 1)]
                curve, area = precisions(scores, dataset.codes[self.test] == code)
                keys += [(start, k, name, number) for number in range(len(asked))]
                batches += asked
                labelled.append(np.cumsum([len(batch) for batch in asked]))
                curves.append(curve[:, np.array(self.returned) - 1])
                areas.append(area)
        names = ("label_size", "batch_size", "relevant", "round")
        key = dict(zip(names, map(np.array, zip(*keys, strict=True)), strict=True))
        curve = np.concatenate(curves)
        measures = {
            "labelled": np.concatenate(labelled),
            "precision": curve[:, self.returned.index(self.top)],
            "average_precision": np.concatenate(areas),
            "curve": _lists(curve.ravel(), [curve.shape[1]] * len(curve)),
        }
        numbers = dataset.row_numbers[self.train[np.concatenate(batches)]].astype(np.int32)
        return {
            "results": key | measures,
            "selections": key | {"rows": _lists(numbers, list(map(len, batches)))},
            "timings": {"seconds": [perf_counter() - clock]},
        }


def first_labels(relevant: Flags, rng: np.random.Generator) -> Ints:
    """Return all items in random order, but with a relevant and an irrelevant one first."""
    pair = [rng.choice(np.flatnonzero(side)) for side in (relevant, ~relevant)]
    return np.concatenate([pair, rng.permutation(np.delete(np.arange(len(relevant)), pair))])


def give_feedback(
    learner: Learner, relevant: Flags, first: Ints, k: int, rounds: int
) -> list[Ints]:
    """Play the user, and return what each round labelled, starting with the first labels."""
    y, asked = np.full(len(relevant), np.nan), [first]
    while True:
        y[asked[-1]] = relevant[asked[-1]]
        learner.teach(y)
        if len(asked) > rounds:
            return asked
        asked.append(learner.query(k))


def precisions(scores: Floats, relevant: Flags) -> tuple[Floats, Floats]:
    """Return each row's precision at every rank, and its mean at the relevant items."""
    hits = relevant[np.argsort(-scores, axis=1, kind="stable")]
    curve = np.cumsum(hits, axis=1) / np.arange(1, len(relevant) + 1)
    return curve, (curve * hits).sum(axis=1) / relevant.sum()


def _lists(values: NDArray[Any], lengths: list[int]) -> pa.Array:
    return pa.ListArray.from_arrays(pa.array(np.cumsum([0, *lengths]), pa.int32()), values)
