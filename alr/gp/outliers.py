"""The labels that stand so far apart from all others that `gp` may take them for mistakes."""

import numpy as np

from alr.data.scaling import ROUNDING
from alr.numerics.compiled import Flags, Floats

#: A label is far out beyond this many typical deviations from the median.
FAR = 5.0
#: Two labels agree if their deviations from the median are within this factor of each other, or
#: a larger one where the labels span orders of magnitude.
AGREEMENT = 3.0
#: A lone label this many times as large as any that is not lone is a mistake wherever its row lies.
ABSURD = 100.0
#: Any other is one if the rest give so extreme a value less chance than this times its excess,
#: which is its deviation over the next smaller one.
#: Real labels are far more often lone than wrong, and leaving out a real one costs accuracy.
LEAST_CHANCE = 1e-5


def lone_labels(y: Floats) -> tuple[Flags, Floats]:
    """Return which labels are far out with no other that agrees, and every label's excess.

    >>> lone_labels(np.array([1.0, 2.0, 3.0, 2.5, 70.0, 90.0, 2.2, -300.0]))[0].nonzero()
    (array([7]),)
    """
    median = np.median(y)
    deviations = y - median
    distances = np.abs(deviations)
    differing = distances[distances > ROUNDING * abs(median)]
    # If only one label differs, the others' size is the only scale, and zeros have none.
    typical = (
        np.quantile(differing, 0.5, method="lower") if len(differing) > 1 else abs(median) or np.inf
    )
    lone, reach = distances > FAR * typical, AGREEMENT * _usual_step(y) ** 2
    ratios = deviations / deviations[lone, None]
    lone[lone] = np.sum((ratios >= 1 / reach) & (ratios <= reach), axis=1) == 1
    ordered = np.sort(distances)
    lone &= distances >= ordered[-max(1, len(y) // 5)]  # or a few that coincide would judge all
    next_smaller = ordered[(ordered.searchsorted(distances) - 1).clip(0)]
    return lone, distances / next_smaller.clip(typical)


def in_new_category(indicators: Floats, others: Flags) -> Flags:
    """Tell which rows have a value of some indicator column that none of the `others` has."""
    nearest = indicators.clip(indicators[others].min(axis=0), indicators[others].max(axis=0))
    return ~np.isclose(indicators, nearest).all(axis=1)


def _usual_step(y: Floats) -> float:
    """Return the typical factor between neighbouring magnitudes: 10 in a tenfold series."""
    sizes = np.sort(np.abs(y[y != 0]))
    return np.quantile(sizes[1:] / sizes[:-1], 0.5, method="lower") if len(sizes) > 2 else 1.0
