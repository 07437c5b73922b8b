"""The steps from a user's arguments to what samplers and regressors take."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from alr.data.scaling import Scaling
from alr.presets import build_preset


def standardised(X: NDArray[np.float64]) -> NDArray[np.float64]:
    """Scale `X` in place, as the benchmark scales a pool, and fill its empty cells."""
    return Scaling.of(X).apply(X, in_place=True)


def method(group: str, given: Any) -> Any:
    """The built-in sampler or regressor of that name, or else the user's object."""
    return build_preset(group, given) if isinstance(given, str) else given
