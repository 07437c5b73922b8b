"""What `gp` expects of its settings before it has seen a label.

A state is a vector of standard normal numbers, and each setting is a function of one of them.
"""

from typing import NamedTuple

import numpy as np

from alr.data.pool import Pool
from alr.data.scaling import Scaling
from alr.numerics.compiled import Flags, Floats, compiled
from alr.regressors.views import Ranked, Unskewed, View, sample_rows

# Positions in a state. Each column's relevance follows them.
WHITENED, PLAIN, SMOOTH, NOISE, LENGTH, SPARSITY, INDICATORS, VIEW, ROUGH, COLUMNS = range(10)
#: The first five are logarithms. `SPARSITY` is the spread of the columns' log relevances, and
#: `INDICATORS` is added to those of two-valued columns, of which one category makes many.
MEANS = np.array([-1.7, -0.7, -1.2, -2.7, 0.2, 1.1, -0.8])
SPREADS = np.array([2.4, 1.9, 1.3, 1.5, 0.45, 0.75, 0.6])
#: Many columns that repeat each other speak for a plane with little noise. The means move so
#: for each unit of the width's logarithm, and of the redundancy.
BY_WIDTH = np.array([0.3, 0.6, -0.2, 0, 0, 0, 0])
BY_REDUNDANCY = np.array([1.5, 1.7, 0, -0.7, 0, 0, 0])

VIEWS = (View, Ranked, Unskewed)
#: For each view, the log odds of each of `Targets`' scales.
LOG_ODDS = np.array(
    [[0, -2.4, -1.5, -1.8, -8], [-2.5, -4.1, -3.8, -2.3, -8], [-1.2, -3.0, -3.1, -2.2, -8]]
)
#: The smooth kernel has a cusp, which can follow a step, if its state is above this: one in ten.
ROUGH_ABOVE = 1.2816
_THIRD = 0.4307273  # a standard normal number is below minus this a third of the time


class Prior(NamedTuple):
    """All that `gp` learns from a pool's features."""

    views: list[View]
    means: Floats
    indicators: Flags

    @classmethod
    def of(cls, pool: Pool) -> "Prior":
        """The pool's prior, computed once."""

        def compute() -> Prior:
            plain, ranked, _ = views = [kind.of(pool) for kind in VIEWS]
            width = np.log(np.clip(len(plain.indicators), 3, 120) / 10)
            redundancy = _redundancy(ranked.apply(sample_rows(pool)), plain.indicators) - 0.55
            means = MEANS + BY_WIDTH * width + BY_REDUNDANCY * redundancy
            return cls(views, means, plain.indicators)

        return pool.shared("gp prior", compute)

    def features(self, X: Floats, view: int) -> tuple[Floats, Floats]:
        """The rows in one view, and the same whitened."""
        Z = self.views[view].apply(X)
        return Z, self.views[view].whitening.apply(Z)


def _redundancy(Z: Floats, indicators: Flags) -> float:
    """A column's strongest correlation with another, averaged over up to 100 columns."""
    Z = Scaling.of(Z).apply(Z)
    some = np.arange(0, Z.shape[1], 1 + Z.shape[1] // 101)
    correlations = np.abs(Z[:, some].T @ Z) / max(len(Z) - 1, 1)
    correlations[np.arange(len(some)), some] = 0
    correlations[np.ix_(indicators[some], indicators)] = 0  # as between one category's values
    return float(correlations.max(axis=1).mean())


@compiled
def settings(state: Floats, means: Floats, indicators: Flags) -> tuple[Floats, Floats, int]:
    """The variances and the length, the columns' relevances, which sum to 1, and the view."""
    sizes, relevances, total = np.empty(SPARSITY), np.empty(len(indicators)), 0.0
    for i in range(SPARSITY):
        sizes[i] = np.exp(means[i] + SPREADS[i] * state[i])
    sparsity = abs(means[SPARSITY] + SPREADS[SPARSITY] * state[SPARSITY])
    shift = means[INDICATORS] + SPREADS[INDICATORS] * state[INDICATORS]
    for j in range(len(relevances)):
        relevances[j] = np.exp(sparsity * state[COLUMNS + j] + shift * indicators[j])
        total += relevances[j]
    for j in range(len(relevances)):
        relevances[j] /= total
    return sizes, relevances, int(state[VIEW] > -_THIRD) + int(state[VIEW] > _THIRD)
