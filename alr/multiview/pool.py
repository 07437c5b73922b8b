"""What a method sees when it chooses: the unlabelled items, and one class's latest SVMs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from alr.multiview.boosting import Booster
from alr.multiview.kernel import ChiSquareKernel
from alr.multiview.solver import solve_programme
from alr.multiview.views import Views
from alr.numerics.arrays import Floats, Ints


@dataclass(frozen=True)
class QueryPool:
    """The state from which one class chooses its batch. Items go by their rows in `views`."""

    views: Views
    booster: Booster
    labelled: Ints
    unlabelled: Ints
    rng: np.random.Generator

    @cached_property
    def kernels(self) -> list[ChiSquareKernel]:
        return self.booster.model.kernels(self.views)

    @cached_property
    def decisions(self) -> Floats:
        """The latest SVMs' decision values, by view and item."""
        return self.booster.decisions(self.kernels, self.labelled)

    def contention(self) -> Ints:
        """Return the contention set: the unlabelled items on which the views disagree."""
        votes = self.decisions >= 0
        return self.unlabelled[(votes != votes[0]).any(axis=0)[self.unlabelled]]

    def least_certain(self, count: int, besides: Ints | None = None) -> Ints:
        """Return the unlabelled items whose merged hypothesis is nearest to ½, nearest first."""
        rows = self.unlabelled
        if besides is not None:
            rows = rows[~np.isin(rows, besides, kind="table")]
        decisions = self.decisions.take(rows, axis=1)
        if len(decisions) == 1:  # the same order, without the logistic function's saturation
            return rows[smallest(np.abs(decisions[0]), count)]
        merged = self.booster.hypotheses[-1].view_weights @ self.booster.model.confidence(decisions)
        return rows[smallest(np.abs(merged - 0.5), count)]

    def programme(self, rows: Ints, m: int, mu: float) -> Floats:
        """Return each view's solution of the batch programme on these candidates."""
        views = zip(self.kernels, np.abs(self.decisions[:, rows]), strict=True)
        return np.array([solve_programme(one.gram(rows), margins, m, mu) for one, margins in views])


def smallest(values: Floats, count: int) -> Ints:
    """Return the positions of the `count` smallest values, in order. The earlier wins a tie."""
    count = min(count, len(values))
    near = np.flatnonzero(values <= np.partition(values, count - 1)[count - 1])
    return near[np.argsort(values[near], kind="stable")[:count]]
