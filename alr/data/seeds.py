"""Random streams, named by their purpose so that no result depends on what else ran."""

import random
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from alr.errors import InputError

RandomState = int | np.random.Generator | np.random.RandomState | None

#: The objects behind `numpy.random.rand` and `random.random`. A user's object may hold one, as
#: from `sklearn.utils.check_random_state(None)`, and a copy of it would escape the seeding.
GLOBAL_GENERATORS = tuple(draw.__self__ for draw in (np.random.rand, random.random))  # type: ignore[attr-defined]


@dataclass(frozen=True)
class Seeds:
    """The root of all the random streams of one split or one call.

    >>> seeds = Seeds.of(0)
    >>> seeds.integer("split") == seeds.integer("split") != seeds.integer("noise")
    True
    """

    entropy: tuple[int, ...]

    @classmethod
    def of(cls, random_state: RandomState) -> "Seeds":
        """From a user's `random_state`. None takes fresh entropy, never NumPy's global state."""
        if random_state is None:
            random_state = np.random.default_rng()
        if isinstance(random_state, np.random.Generator | np.random.RandomState):
            return cls((int.from_bytes(random_state.bytes(16)),))
        if not isinstance(random_state, Integral) or random_state < 0:
            raise InputError(f"The seed must be a whole number from 0 up, not {random_state!r}.")
        return cls((int(random_state),))

    def stream(self, purpose: str, *numbers: int) -> np.random.Generator:
        """The generator for one purpose; the same arguments give the same draws."""
        key = (zlib.crc32(purpose.encode()), *numbers)
        return np.random.default_rng(np.random.SeedSequence(self.entropy, spawn_key=key))

    def integer(self, purpose: str, *numbers: int) -> int:
        """A `random_state` for code that takes a plain number."""
        return int(self.stream(purpose, *numbers).integers(2**31))

    @contextmanager
    def as_global_state(self, purpose: str, *numbers: int) -> Iterator[None]:
        """Seed `numpy.random` and `random` for a call to a user's code, and restore them after.

        Parameters
        ----------
        purpose, *numbers
            They name the draws, as in `stream`.

        Examples
        --------
        >>> def draw():
        ...     with Seeds.of(0).as_global_state("example"):
        ...         return np.random.rand(), random.random()
        >>> draw() == draw()
        True
        """
        numpy_state, python_state = np.random.get_state(legacy=False), random.getstate()  # noqa: NPY002
        seed = self.integer(f"global state for {purpose}", *numbers)
        try:
            np.random.seed(seed)  # noqa: NPY002
            random.seed(seed)
            yield
        finally:
            np.random.set_state(numpy_state)  # noqa: NPY002
            random.setstate(python_state)


def fixed_global_state() -> AbstractContextManager[None]:
    """`as_global_state` for what all seeds have in common: importing a module, and loading data."""
    return Seeds.of(0).as_global_state("loading")
