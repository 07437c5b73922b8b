"""Classical optimal designs for a linear model with an intercept."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from alr.data.pool import Labels, Pool
from alr.gp.kernels import Constant, Linear
from alr.gp.transforms import Whitening, sample_rows
from alr.numerics.compiled import Floats, Ints
from alr.parameters import positive
from alr.samplers.base import Sampler
from alr.samplers.designs.design import Design
from alr.samplers.designs.shortlist import scaling_of


@dataclass(kw_only=True)
class _LinearDesign(Sampler):
    """With F = [1, X] on the chosen rows, X standardised, the information is F'F + penalty I."""

    penalty: float = positive(0.1)

    honours_eligible = True
    integrated: ClassVar[bool]

    def choose(self, pool: Pool, n: int, labels: Labels) -> Ints:
        scaling, kernel = scaling_of(pool), Linear(pool.X.shape[1]) + Constant(1.0)

        def covariance(these: Ints, those: Ints) -> Floats:
            A, B = scaling.apply(pool.X[these]), scaling.apply(pool.X[those])
            return kernel({"transformed": A}, {"transformed": B})

        def by_leverage() -> Ints:
            whitening = Whitening.of(scaling.apply(sample_rows(pool)), 0.5)
            blocks = np.array_split(pool.X, 1 + pool.X.size // 100_000)
            leverages = [np.sum(whitening.apply(scaling.apply(X)) ** 2, axis=1) for X in blocks]
            return np.argsort(-np.concatenate(leverages), kind="stable")

        design = Design(covariance, self.penalty, self.integrated, by_leverage, key="linear")
        return design.choose(pool, n, labels)


class DOptimal(_LinearDesign):
    """Maximise the determinant of a linear model's information, by exchanging rows.

    Parameters
    ----------
    random_state : int, Generator or None, default=0
        It seeds the search's random starts, and the shortlist of a large pool.
    penalty : float, default=0.1
        What is added to the diagonal of the information matrix.

    References
    ----------
    .. [1] Fedorov, "Theory of optimal experiments", 1972.

    Examples
    --------
    >>> sorted(DOptimal().select([[0.0], [4.0], [5.0], [6.0], [9.0]], 2).tolist())
    [0, 4]
    """

    integrated = False


class IOptimal(_LinearDesign):
    """Minimise the mean over the pool of a linear model's variance, by exchanging rows.

    Parameters
    ----------
    random_state : int, Generator or None, default=0
        It seeds the search's random starts, and the shortlist of a large pool.
    penalty : float, default=0.1
        What is added to the diagonal of the information matrix.

    References
    ----------
    .. [1] Fedorov, "Theory of optimal experiments", 1972.

    Examples
    --------
    >>> sorted(IOptimal().select([[0.0], [4.0], [5.0], [6.0], [9.0]], 2).tolist())
    [0, 4]
    """

    integrated = True
