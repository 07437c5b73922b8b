"""Whether a classical design has enough rows to fit its model."""

import numpy as np

from alr.data.pool import Labels, Pool
from alr.data.sampling import at_most
from alr.numerics.arrays import Ints
from alr.samplers.base import Sampler
from alr.samplers.optimal_design import DOptimal, IOptimal
from alr.tables.wording import counted

_MOST_ROWS = 500  # of the table and of the design, since a rank's cost is cubic in them


def too_few_rows(sampler: Sampler, pool: Pool, labelled: Ints, chosen: Ints) -> list[str]:
    """Say how many rows the model needs, if that is more than were chosen.

    Its terms are counted by their rank, since those of mixtures and categories are collinear.
    """
    if not isinstance(sampler, DOptimal | IOptimal) or len(labelled) + len(chosen) > _MOST_ROWS:
        return []
    covariance = sampler.design(pool, Labels.of(np.full(len(pool), np.nan))).covariance

    def rank(rows: Ints) -> int:
        return int(np.linalg.matrix_rank(covariance(rows, rows), hermitian=True))

    some = at_most(_MOST_ROWS, np.arange(len(pool)))
    terms = rank(np.unique(np.r_[some, labelled, chosen]))
    needed = terms - (rank(labelled) if len(labelled) else 0)
    if len(chosen) >= needed:
        return []
    return [
        f"{counted(len(chosen), 'row')} cannot fit the {sampler.model} model: it needs at least "
        f"{needed:,}{' beside the measured ones' if len(labelled) else ''}."
    ]
