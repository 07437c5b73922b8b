"""Random Fourier features."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from alr.numerics.compiled import Floats, Singles, compiled

_CACHED_ANGLES = 2**16  # so many fit in the processor's cache
# Taylor coefficients in x², highest first, of sin(x)/x and cos(x).
_SINE = tuple(np.float32(1 / c) for c in (-39916800, 362880, -5040, 120, -6, 1))
_COSINE = tuple(np.float32(1 / c) for c in (479001600, -3628800, 40320, -720, 24, -2, 1))


class FourierMap(NamedTuple):
    """The features φ(x) = √(2/M) cos(Ωᵀx + b), whose inner products approach a Gaussian kernel."""

    frequencies: Floats
    phases: Floats

    @classmethod
    def draw(cls, rng: np.random.Generator, inputs: int, count: int, sigma: float) -> "FourierMap":
        return cls(rng.normal(size=(inputs, count)) / sigma, rng.uniform(0, 2 * np.pi, count))

    def __call__(self, X: Floats, dtype: DTypeLike = np.float32) -> NDArray[Any]:
        count = len(self.phases)
        features, no_sines = np.zeros((len(X), count), dtype), np.empty((1, count), np.float32)
        step = max(32, _CACHED_ANGLES // count)
        for start in range(0, len(X), step):
            angles = X[start : start + step] @ self.frequencies
            part = features[start : start + step]
            add_cosines(angles, self.phases, np.sqrt(2 / count), part, no_sines)
        return features


@compiled
def add_cosines(
    angles: np.ndarray, phases: np.ndarray, amplitude: float, cosines: np.ndarray, sines: Singles
) -> None:
    """Add `amplitude cos(angles + phases)` to `cosines`, and write the sines to `sines`.

    A caller that needs no sines passes a single row for them, which is overwritten.

    One polynomial pass for both is several times faster than NumPy's, and as good to 1e-6.
    """
    once, twice = np.float32(amplitude), np.float32(2 * amplitude)
    for i in range(len(angles)):
        angle, cosine, sine = angles[i], cosines[i], sines[i % len(sines)]
        for j in range(len(phases)):
            turns = (angle[j] + phases[j]) * np.float32(0.5 / np.pi)
            half = np.float32(turns - np.rint(turns)) * np.float32(np.pi)
            x = half * half
            s = ((((_SINE[0] * x + _SINE[1]) * x + _SINE[2]) * x + _SINE[3]) * x + _SINE[4]) * x
            s = (s + _SINE[5]) * half
            c = (((_COSINE[0] * x + _COSINE[1]) * x + _COSINE[2]) * x + _COSINE[3]) * x
            c = ((c + _COSINE[4]) * x + _COSINE[5]) * x + _COSINE[6]
            cosine[j] += once - twice * s * s
            sine[j] = twice * s * c
