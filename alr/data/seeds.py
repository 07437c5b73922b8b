"""Random streams, named by their purpose so that no result depends on what else ran."""

import zlib
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from alr.errors import InputError

RandomState = int | np.random.Generator | np.random.RandomState | None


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
