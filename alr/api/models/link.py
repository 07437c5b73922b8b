"""A Gaussian process that takes other targets as inputs, whether measured or estimated.

This is the nonlinear autoregressive model of Perdikaris, Raissi, Damianou, Lawrence and
Karniadakis (2017). Prepared rows may come with a further column for each source, which holds its
measurement or NaN.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from alr.api.models.detection_limits import widen
from alr.data.censoring import ANY_VALUE, Range
from alr.gp.posterior import Posterior
from alr.numerics.arrays import Floats
from alr.regressors.gp import GP

_NEAR_ZERO = 0.05  # of the greatest label


def log_offset(y: Floats) -> float | None:
    """Return what to add to labels so that they have logarithms, or None if they are signed.

    Zeros, and readings that scatter just below them, are put half the least positive label above 0.

    >>> [log_offset(np.array(y)) for y in ([2.0, 50], [0, 2.0, 50], [-1, 2.0, 50], [-9, 2.0, 50])]
    [0.0, 1.0, 2.0, None]
    """
    if y.min() > 0:
        return 0.0
    return float(y[y > 0].min() / 2 - y.min()) if -y.min() < _NEAR_ZERO * y.max() else None


class Source(NamedTuple):
    """Another target, as its own labels alone describe it."""

    name: Hashable
    column: int  # of its measurements, which follow the `width` features
    width: int
    posterior: Posterior
    offset: float | None  # as `log_offset` gives it
    least: float  # of its labels

    def values(self, X: Floats) -> Floats:
        """Return two columns: the measurement or else the estimate, and the estimate.

        Noise that the targets share shows in the first, and the second is free of any other.
        """
        estimates, measured = self.posterior.mean(X[:, : self.width]), self._measured(X)
        return np.c_[np.where(np.isnan(measured), estimates, measured), estimates]

    def deviations(self, X: Floats) -> Floats:
        """Return the standard deviations of those columns, or 0 where there is a measurement."""
        variances = [self.posterior.variance(X[:, : self.width], noise) for noise in (True, False)]
        return np.sqrt(variances * np.isnan(self._measured(X))).T

    def log(self, values: Floats) -> Floats:
        """Take logarithms, also of an estimate that is far below every label."""
        offset = self.offset or 0
        return np.log((values + offset).clip((self.least + offset) / 2))

    def _measured(self, X: Floats) -> Floats:
        return X[:, self.column] if X.shape[1] > self.width else np.full(len(X), np.nan)


@dataclass(frozen=True, eq=False)
class Link:
    """A fitted `gp` on the features and the sources' values. Without sources, it is `gp` itself.

    With an `offset`, it takes the logarithms of the sources to that of the target plus the offset,
    so that a product or a ratio is a plane.
    """

    gp: GP
    width: int
    sources: tuple[Source, ...]
    offset: float | None
    target_range_: Range

    def predict(self, X: Floats, return_std: bool = False) -> Any:
        """Estimate the target, and if asked give the deviation of a new measurement."""
        values = self._values(X)
        estimates = self._mean(X, values)
        if not return_std:
            return estimates
        own = self.gp.posterior_.variance(self._inputs(X, values), noise=True)
        return estimates, np.sqrt(own * self._slopes(estimates) ** 2 + self._doubt(X, values))

    def predict_with_interval(self, X: Floats, level: float) -> Floats:
        """Return the estimates and the intervals' ends."""
        return self.intervals(X, [level])[:, 0]

    def intervals(
        self, X: Floats, levels: Sequence[float], cut: bool = True, doubt_shape: bool = True
    ) -> Floats:
        """Do as `Posterior.intervals`. The results keep to the range if `cut`."""
        values, posterior = self._values(X), self.gp.posterior_
        posterior = posterior if cut else posterior.within(ANY_VALUE)
        outputs = posterior.intervals(self._inputs(X, values), levels, doubt_shape)
        found, doubt = self.in_label_units(outputs), self._doubt(X, values)
        for level, (estimates, low, high) in zip(levels, found.swapaxes(0, 1), strict=True):
            widen(estimates, low, -1, doubt, level)
            widen(estimates, high, 1, doubt, level)
        return found.clip(*self.target_range_) if cut else found

    def uncertainty(self, X: Floats) -> tuple[Floats, Floats]:
        """Return the covariance at these rows, and each one's noise.

        Doubt of the sources is on the diagonal, since labels of the target do little about it.
        """
        values, posterior = self._values(X), self.gp.posterior_
        inputs, slopes = self._inputs(X, values), self._slopes(self._mean(X, values))
        covariance = posterior.covariance(inputs, inputs) * np.outer(slopes, slopes)
        noise = posterior.variance(inputs, noise=True) * slopes**2 - covariance.diagonal()
        return covariance + np.diag(self._doubt(X, values)), noise

    def inputs(self, X: Floats) -> Floats:
        """Return the rows as the process takes them."""
        return self._inputs(X, self._values(X))

    def in_label_units(self, outputs: Floats) -> Floats:
        """Undo the logarithm, if there is one."""
        if self.offset is None:
            return outputs
        return np.exp(outputs.clip(max=300)) - self.offset  # squares stay finite

    def _values(self, X: Floats) -> list[Floats]:
        return [source.values(X) for source in self.sources]

    def _inputs(self, X: Floats, values: list[Floats]) -> Floats:
        if self.offset is not None:
            values = [source.log(own) for own, source in zip(values, self.sources, strict=True)]
        return np.hstack([X[:, : self.width], *values])

    def _mean(self, X: Floats, values: list[Floats]) -> Floats:
        outputs = self.gp.posterior_.mean(self._inputs(X, values))
        return self.in_label_units(outputs).clip(*self.target_range_)

    def _slopes(self, estimates: Floats) -> Floats:
        return np.ones(len(estimates)) if self.offset is None else estimates + self.offset

    def _doubt(self, X: Floats, values: list[Floats]) -> Floats:
        """Return the estimates' variance, as each unmeasured source moves by its deviation."""
        usual, total = self._mean(X, values), np.zeros(len(X))
        for at, source in enumerate(self.sources):
            deviations = source.deviations(X)
            for moved in (values[at] - deviations, values[at] + deviations):
                total += (self._mean(X, [*values[:at], moved, *values[at + 1 :]]) - usual) ** 2 / 2
        return total
