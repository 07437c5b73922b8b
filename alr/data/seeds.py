"""Random streams, named by their purpose so that no result depends on what else ran."""

import random
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from alr.errors import InputError

RandomState = int | np.random.Generator | np.random.RandomState | None


@dataclass(frozen=True)
class Seeds:
    """The root of all the random streams of one split or one call.

    Parameters
    ----------
    entropy : tuple of int
        The numbers that decide every draw, such as the run's seed and the repeat.

    Examples
    --------
    >>> seeds = Seeds.of(0)
    >>> seeds.integer("split") == seeds.integer("split") != seeds.integer("noise")
    True
    """

    entropy: tuple[int, ...]

    @classmethod
    def of(cls, random_state: RandomState) -> "Seeds":
        """Start from a user's `random_state`.

        Parameters
        ----------
        random_state : int, Generator, RandomState or None
            None takes fresh entropy, never NumPy's global state.

        Returns
        -------
        Seeds
            The root of the call's streams.
        """
        if random_state is None:
            random_state = np.random.default_rng()
        if isinstance(random_state, np.random.Generator | np.random.RandomState):
            return cls((int.from_bytes(random_state.bytes(16)),))
        if not isinstance(random_state, Integral) or random_state < 0:
            raise InputError(f"The seed must be a whole number from 0 up, not {random_state!r}.")
        return cls((int(random_state),))

    def stream(self, purpose: str, *numbers: int) -> np.random.Generator:
        """Return the generator for one purpose.

        Parameters
        ----------
        purpose : str
            The name of the draws, such as "split".
        *numbers : int
            They tell apart draws of one purpose, such as k-means for each k.

        Returns
        -------
        Generator
            A fresh generator. The same arguments give the same draws.
        """
        key = (zlib.crc32(purpose.encode()), *numbers)
        return np.random.default_rng(np.random.SeedSequence(self.entropy, spawn_key=key))

    def integer(self, purpose: str, *numbers: int) -> int:
        """Return a `random_state` for code that takes a plain number.

        Parameters
        ----------
        purpose : str
            The name of the draws, such as "split".
        *numbers : int
            They tell apart draws of one purpose, such as k-means for each k.

        Returns
        -------
        int
            A number from 0 up to, but not including, 2**31.
        """
        return int(self.stream(purpose, *numbers).integers(2**31))

    @contextmanager
    def as_global_state(self, purpose: str, *numbers: int) -> Iterator[None]:
        """Seed `numpy.random` and `random` for a call to a user's code, and restore them after.

        Parameters
        ----------
        purpose : str
            The name of the draws, such as "split".
        *numbers : int
            They tell apart draws of one purpose, such as k-means for each k.

        Yields
        ------
        None
            The global generators are seeded inside the block.

        Examples
        --------
        >>> def draw():
        ...     with Seeds.of(0).as_global_state("example"):
        ...         return np.random.rand(), random.random()
        >>> draw() == draw()
        True
        """
        numpy_state, python_state = np.random.get_state(legacy=False), random.getstate()  # noqa: NPY002
        try:
            seed_global_state(self.integer(f"global state for {purpose}", *numbers))
            yield
        finally:
            np.random.set_state(numpy_state)  # noqa: NPY002
            random.setstate(python_state)


def seed_global_state(seed: int) -> None:
    """Seed the generators behind `numpy.random.rand` and `random.random`."""
    np.random.seed(seed)  # noqa: NPY002
    random.seed(seed)
