"""Our samplers as query strategies of scikit-activeml, which must be installed."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from skactiveml.base import SingleAnnotatorPoolQueryStrategy
from skactiveml.utils import is_labeled

from alr.api import defaults
from alr.api.selection import select


class QueryStrategy(SingleAnnotatorPoolQueryStrategy):
    """`alr.select` with scikit-activeml's `query`. `sampler` is a name or an object.

    >>> from alr.api.skactiveml import QueryStrategy
    >>> X = [[0.0], [0.1], [0.2], [5.0], [5.1], [5.2]]
    >>> sorted(QueryStrategy("rd").query(X, np.full(6, np.nan), batch_size=2).tolist())
    [1, 4]
    """

    def __init__(
        self, sampler: Any = defaults.SAMPLER, missing_label: Any = np.nan, random_state: Any = 0
    ) -> None:
        super().__init__(missing_label=missing_label, random_state=random_state)
        self.sampler = sampler

    def query(
        self,
        X: ArrayLike,
        y: ArrayLike,
        candidates: ArrayLike | None = None,
        batch_size: int = 1,
        return_utilities: bool = False,
    ) -> NDArray[np.int64] | tuple[NDArray[np.int64], NDArray[np.float64]]:
        """The rows to label next: positions in `X`, or in `candidates` if that holds features.

        Our samplers choose sets and give no scores, so a utility is 1 for the row of that step,
        0 for the other candidates, and NaN for rows that are no longer candidates.
        """
        rows, known, candidates, batch_size, return_utilities = self._validate_data(
            X, y, candidates, batch_size, return_utilities
        )
        offered, positions = self._transform_candidates(
            candidates, rows, known, allow_only_unlabeled=True
        )
        labelled = is_labeled(known, self.missing_label_)
        values = np.where(labelled, known, np.nan).astype(np.float64)
        if positions is None:
            pool = np.concatenate([offered, rows[labelled]])
            values = np.r_[np.full(len(offered), np.nan), values[labelled]]
            names, positions, width = np.arange(len(pool)), np.arange(len(offered)), len(offered)
        else:
            names, width = np.union1d(positions, np.flatnonzero(labelled)), len(rows)
            pool, values = rows[names], values[names]
        chosen = names[:0]
        if batch_size:
            chosen = names[select(pool, batch_size, self.sampler, values, self.random_state)]
        return (chosen, _utilities(chosen, positions, width)) if return_utilities else chosen


def _utilities(
    chosen: NDArray[np.int64], offered: NDArray[np.int64], width: int
) -> NDArray[np.float64]:
    utilities = np.full((len(chosen), width), np.nan)
    utilities[:, offered] = 0.0
    for step, row in enumerate(chosen):
        utilities[step, row] = 1.0
        utilities[step + 1 :, row] = np.nan
    return utilities
