"""The fits of `alr select`, which its forecast and the default sampler share."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from alr.api.model import Model
from alr.api.models.fitting import TableFit
from alr.data.censoring import Range
from alr.data.pool import Pool
from alr.samplers.posterior_ivr import shared_posterior
from alr.tables.problem import Problem
from alr.tables.targets import Target


def fit_targets(
    problem: Problem, targets: Sequence[Target], ranges: dict[str, Range]
) -> list[TableFit]:
    """Fit `gp` to some of the targets. The problem's matrix is standardised in place."""
    model = Model(target_range={target.name: ranges.get(str(target.name)) for target in targets})
    return model.fit_encoded(replace(problem, targets=tuple(targets)))


def leave_for_sampler(fits: list[TableFit], pool: Pool) -> None:
    """Leave on the pool those fits that the default sampler would otherwise make again."""
    for fit in fits:
        if fit.pool.seeds == pool.seeds and not fit.model.borrows_from:
            rows, model = np.flatnonzero(fit.target.measured), fit.model
            y, sides = fit.target.y[rows], fit.target.sides[rows]
            shared_posterior(pool, rows, y, sides, model.stated_range, model.regressor.posterior_)
