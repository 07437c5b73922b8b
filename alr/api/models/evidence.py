"""The few rows that a model keeps, so that it can later say what its estimates depend on."""

from typing import NamedTuple

import numpy as np

from alr.api.models.detection_limits import met_limits
from alr.data.pool import Labels, Pool
from alr.data.replicates import conditions
from alr.data.scaling import Scaling
from alr.numerics.arrays import Flags, Floats, Ints
from alr.tables.targets import Target

TYPICAL_ROWS = 200
MOST_LABELS = 500


class Evidence(NamedTuple):
    """Prepared rows in random order: some with their labels, and some from all of the table."""

    X: Floats
    y: Floats
    sides: Ints
    typical: Floats
    rows: Ints  # where those with labels were in the table

    @classmethod
    def of(cls, pool: Pool, target: Target, discounted: Ints) -> "Evidence":
        """Draw the rows, without the labels that the model has left out."""
        random = pool.seeds.stream("evidence")
        rows = np.setdiff1d(np.flatnonzero(target.measured), discounted)
        rows = random.permutation(rows)[:MOST_LABELS]
        count = min(len(pool), TYPICAL_ROWS)  # a small table is drawn several times over
        some = [random.choice(len(pool), count, False) for _ in range(TYPICAL_ROWS // count)]
        typical = pool.X[np.concatenate(some)]
        return cls(pool.X[rows], target.y[rows], target.sides[rows], typical, rows)

    def conditions(self) -> Ints:
        """Number the labelled rows, so that those with equal features share a number."""
        return conditions(Scaling.of(self.typical).apply(self.X))

    def n_conditions(self) -> int:
        """Count the different conditions."""
        return int(self.conditions().max()) + 1

    def labels(self, which: Flags) -> Labels:
        """Return some of the labels, as those of a pool that starts with `X`."""
        return Labels.of(np.where(which, self.y, np.nan))

    def squared_error(self, estimates: Floats, which: Flags) -> float:
        """Sum the squared misses of some labels. An estimate beyond its limit misses nothing."""
        y, sides = self.y[which], self.sides[which]
        return float(np.sum((estimates - y) ** 2, where=~met_limits(estimates, y, sides)))
