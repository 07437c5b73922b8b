"""Rows with equal features, which are measurements of one condition."""

import numpy as np

from alr.data.seeds import Seeds
from alr.numerics.arrays import Floats, Ints

#: In standard deviations. 0.1 + 0.2 and 0.3 are one condition, and so is any closer pair.
TOLERANCE = 1e-11


def conditions(Z: Floats) -> Ints:
    """A number for each standardised row, which rows that are equal but for rounding share.

    The numbers count up from 0 in the order of first appearance.

    >>> conditions(np.array([[0.3, 1.0], [0.3, 2.0], [0.1 + 0.2, 1.0]]))
    array([0, 1, 0])
    """
    # Sorting along an arbitrary direction makes neighbours of equal rows.
    direction = np.random.default_rng(0).uniform(0.5, 1.0, Z.shape[1]) / Z.shape[1]
    heights = Z @ direction
    order = np.argsort(heights)
    near = np.flatnonzero(np.diff(heights[order]) <= TOLERANCE)
    starts = np.ones(len(Z), bool)
    for block in np.array_split(near, 1 + len(near) * Z.shape[1] // 2**16):
        differences = np.abs(Z[order[block + 1]] - Z[order[block]])
        starts[block + 1] = (differences > TOLERANCE).any(axis=1)
    first_rows = np.minimum.reduceat(order, np.flatnonzero(starts))
    numbers = np.empty(len(Z), np.int64)
    numbers[order] = first_rows.argsort().argsort()[np.cumsum(starts) - 1]
    return numbers


def assign_folds(n_conditions: int, folds: int, seeds: Seeds) -> Ints:
    """Give each condition a fold. In turn, five folds would hide each of five catalysts whole."""
    return seeds.stream("folds").permutation(n_conditions) % folds
