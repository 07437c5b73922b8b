"""Objects that stand for many draws at once, since a Python loop over draws would be slow."""

from dataclasses import replace
from typing import Any, Self, cast

import numpy as np


class Batch:
    """A dataclass whose arrays all have a first axis with an entry for each draw."""

    def __getitem__(self, draws: Any) -> Self:
        """Keep some of the draws."""
        batched, whole = np.ndarray | Batch, cast(Any, self)
        return replace(
            whole, **{k: v[draws] for k, v in vars(self).items() if isinstance(v, batched)}
        )
