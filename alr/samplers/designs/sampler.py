"""Samplers that say what a set of rows is worth, and so can weigh it against its cost."""

from abc import abstractmethod
from typing import ClassVar

from alr.data.pool import Labels, Pool
from alr.numerics.arrays import Ints
from alr.samplers.base import Sampler
from alr.samplers.designs.design import Design


class DesignSampler(Sampler):
    """A sampler that solves a `Design`. Several targets and a budget then come with it."""

    honours_eligible = True
    #: Whether `choose` itself takes no condition twice while others remain.
    avoids_repeats: ClassVar[bool] = False

    @abstractmethod
    def design(self, pool: Pool, labels: Labels) -> Design:
        """State the process, and what the chosen rows are to achieve for it.

        Parameters
        ----------
        pool : Pool
            All rows.
        labels : Labels
            Those of one target.

        Returns
        -------
        Design
            The problem that `choose` solves.
        """

    def choose(self, pool: Pool, n: int, labels: Labels) -> Ints:
        return self.design(pool, labels).choose(pool, n, labels)
