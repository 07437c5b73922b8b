"""The error that a model fitted to some rows is expected to make on a pool."""

from typing import NamedTuple

import numpy as np

from alr.data.scaling import Scaling
from alr.numerics.compiled import Floats, Ints

PENALTY = 0.1  # that of `Ridge` by default


class ExpectedError(NamedTuple):
    """Rows that may be labelled and a weighted sample of the pool, if a Gaussian process is true.

    Both models estimate the sample as H'y, where the smoother H does not depend on the labels y.
    """

    X: Floats
    within: Floats  # the covariance of the rows' labels, with their noise
    across: Floats  # and that between the rows and the sample
    sample_X: Floats
    weights: Floats
    variance: float  # the mean over the sample, before any label

    def of_process(self, rows: Ints) -> float:
        """Return the mean squared error of the process itself, once `rows` are labelled."""
        return self._error(rows, np.linalg.inv(self.within[np.ix_(rows, rows)]) @ self.across[rows])

    def of_ridge(self, rows: Ints) -> float:
        """Return that of `Ridge`, which suffers where the rows spread too little."""
        scaling = Scaling.of(self.X[rows])
        Z = scaling.apply(self.X[rows])
        slopes = np.linalg.solve(Z @ Z.T + PENALTY * np.eye(len(rows)), Z) * scaling.factor
        return self._error(rows, slopes @ (self.sample_X - scaling.mean).T + 1 / len(rows))

    def _error(self, rows: Ints, smoother: Floats) -> float:
        excess = self.within[np.ix_(rows, rows)] @ smoother - 2 * self.across[rows]
        return self.variance + float(np.einsum("ij,ij->j", smoother, excess) @ self.weights)
