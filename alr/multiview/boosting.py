"""One class against the rest: each round's SVMs, their merged hypothesis, and the boosted blend."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from alr.errors import InputError
from alr.multiview.kernel import ChiSquareKernel
from alr.multiview.solver import fit_svm
from alr.multiview.views import Views
from alr.numerics.arrays import Flags, Floats, Ints
from alr.parameters import Checked, non_negative, positive

_MIN_WEIGHT = 1e-200  # so that no run is long enough for a whole class to underflow


@dataclass(kw_only=True)
class HypothesisModel(Checked):
    """How a method fits its hypotheses. `Method` describes the parameters."""

    C: float = positive(10.0)
    sharpness: float = positive(2.0)
    least_error: float = positive(1e-6)
    most_error: float = positive(0.499)
    recency: float = non_negative(0.01)  # the paper's λ

    #: Whether it has one SVM on all views side by side, or one for each view.
    joined: ClassVar[bool] = True
    boosted: ClassVar[bool] = False

    def check_parameters(self) -> None:
        """Raise `InputError` for a parameter that cannot be used."""
        super().check_parameters()
        if not self.least_error <= self.most_error < 0.5:
            raise InputError("most_error must be at least least_error, and below 0.5.")

    def kernels(self, views: Views) -> list[ChiSquareKernel]:
        """Return the kernels on which the hypotheses are fitted.

        Parameters
        ----------
        views : Views
            The training items, or new ones.

        Returns
        -------
        list of ChiSquareKernel
            The kernels between the training items and these.
        """
        return views.kernels(self.joined)

    def new_booster(self) -> "Booster":
        """Start the rounds of one class against the rest.

        Returns
        -------
        Booster
            The object that fits and keeps the class's hypotheses.
        """
        return Booster(self)

    def log_odds(self, error: float) -> float:
        """Turn an error rate into a weight, as AdaBoost does.

        Parameters
        ----------
        error : float
            The rate, which is first clipped to the range from `least_error` to `most_error`.

        Returns
        -------
        float
            The log-odds of being right, ln((1 - error) / error).
        """
        error = min(max(error, self.least_error), self.most_error)
        return math.log((1 - error) / error)

    def confidence(self, decisions: Floats) -> Floats:
        """Map an SVM's decision values to [0, 1] by the logistic function.

        Parameters
        ----------
        decisions : ndarray
            The decision values f.

        Returns
        -------
        ndarray
            For each of them, 1 / (1 + exp(-`sharpness` f)).
        """
        return 1 / (1 + np.exp(np.minimum(-self.sharpness * decisions, 700)))


class Hypothesis(NamedTuple):
    """The SVMs of one round. Each array has a row for each view."""

    coefficients: Floats  # of the items labelled by then, in the order of labelling
    intercepts: Floats
    view_weights: Floats
    weight: float  # of the round in the blend, before normalising


class Booster:
    """The rounds of one class. `rows` are always the labelled items, in the order of labelling."""

    def __init__(self, model: HypothesisModel) -> None:
        self.model = model
        self.hypotheses: tuple[Hypothesis, ...] = ()  # never changed in place, so copies are safe
        self._weights = np.empty(0)  # with a mean of 1, at which new items enter

    def add_round(self, matrices: Sequence[Floats], positive: Flags) -> None:
        """Fit a round's SVMs, one on each view's kernel matrix of the labelled items."""
        model = self.model
        weights = np.concatenate([self._weights, np.ones(len(positive) - len(self._weights))])
        fits = [fit_svm(K, positive, model.C * weights) for K in matrices]
        coefficients, intercepts, decisions = map(np.array, zip(*fits, strict=True))
        agreement = np.where(positive, decisions, -decisions).sum(axis=1)
        odds = np.array([model.log_odds(1 / max(total, 1.0)) for total in agreement])
        view_weights, round_weight = odds / odds.sum(), 1.0
        if model.boosted:
            merged = view_weights @ model.confidence(decisions)
            log_odds = model.log_odds(float(weights @ np.abs(merged - positive)) / len(weights))
            round_weight = log_odds + model.recency * len(weights)
            weights[(merged >= 0.5) == positive] *= math.exp(-log_odds)
            self._weights = np.maximum(weights / weights.mean(), _MIN_WEIGHT)
        self.hypotheses += (Hypothesis(coefficients, intercepts, view_weights, round_weight),)

    def decisions(self, kernels: Sequence[ChiSquareKernel], rows: Ints) -> Floats:
        """Return the latest SVMs' decision values, by view and item."""
        latest = self.hypotheses[-1:]
        return np.concatenate([view_decisions(latest, v, K, rows) for v, K in enumerate(kernels)])

    def scores(self, kernels: Sequence[ChiSquareKernel], rows: Ints, staged: bool) -> Floats:
        """Return scores by round and item: after each round if `staged`, else after the last."""
        used = self.hypotheses if staged or self.model.boosted else self.hypotheses[-1:]
        shares = np.array([hypothesis.view_weights for hypothesis in used])
        merged = np.zeros((1, 1))
        for view, kernel in enumerate(kernels):
            confidence = self.model.confidence(view_decisions(used, view, kernel, rows))
            merged = merged + shares[:, view, None] * confidence
        if self.model.boosted:
            round_weights = np.array([[hypothesis.weight] for hypothesis in used])
            merged = np.cumsum(round_weights * merged, axis=0) / np.cumsum(round_weights, axis=0)
        return merged if staged else merged[-1:].copy()


def view_decisions(
    hypotheses: Sequence[Hypothesis], view: int, kernel: ChiSquareKernel, rows: Ints
) -> Floats:
    """Return one view's decision values, by hypothesis and item."""
    coefficients = np.zeros((len(hypotheses), len(rows)))
    for padded, hypothesis in zip(coefficients, hypotheses, strict=True):
        padded[: hypothesis.coefficients.shape[1]] = hypothesis.coefficients[view]
    intercepts = np.array([[hypothesis.intercepts[view]] for hypothesis in hypotheses])
    return kernel.expand(rows, coefficients) + intercepts
