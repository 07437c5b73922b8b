"""Combines the parts of a region into its whole grid, or a space-filling sample with corners."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import numpy as np
import pandas as pd
from scipy.stats import qmc

from alr.data.seeds import Seeds
from alr.numerics.arrays import Floats, Ints
from alr.progress import stage
from alr.regions.limits import MOST_CELLS, MOST_ROWS, USUAL_ROWS, check_limit
from alr.regions.linked import Linked
from alr.regions.region import Region
from alr.regions.settings import Settings, free_settings
from alr.regions.steps import FINENESS


@dataclass(frozen=True)
class Candidates:
    """Different rows of a region, sorted. A category's value is the position of its label."""

    region: Region
    values: dict[str, Floats]  # by factor
    steps: dict[str, Fraction]
    is_whole: bool
    corners: int  # that were put in on purpose
    all_corners: int | None  # None if they are too many to list

    def __len__(self) -> int:
        return len(self.values[self.region.names[0]])


@stage("Finding candidates")
def find_candidates(region: Region, n: int | None, seeds: Seeds, targets: int = 0) -> Candidates:
    """Return the grid if it has at most `n` rows, and else a sample of `n`."""
    check_limit(n or 0, MOST_ROWS, "rows")
    check_limit((n or USUAL_ROWS) * (len(region.factors) + targets), MOST_CELLS, "cells")
    parts = _settings(region, n, seeds)
    sizes, corner_sizes = [len(p.rows) for p in parts], [len(p.corners) for p in parts]
    all_corners, are_listed = math.prod(corner_sizes), all(p.has_all_corners for p in parts)
    all_fit = are_listed and all_corners <= (n or USUAL_ROWS)
    n = n or max(USUAL_ROWS, 2 * all_corners * all_fit)
    no_rows = np.empty((0, len(parts)), np.int64)
    picks = _spread(
        corner_sizes, all_corners if all_fit else n // 2, no_rows, seeds.stream("corners")
    )
    corners = np.column_stack([part.corners[at] for part, at in zip(parts, picks.T, strict=True)])
    picks = _spread(sizes, n, corners, seeds.stream("sample"))
    values = {
        name: column
        for part, at in zip(parts, picks.T, strict=True)
        for name, column in zip(part.names, part.rows[at].T, strict=True)
    }
    order = np.lexsort([values[name] for name in reversed(region.names)])
    return Candidates(
        region,
        {name: values[name][order] for name in region.names},
        {name: step for part in parts for name, step in part.steps.items()},
        math.prod(sizes) <= n and all(part.is_whole for part in parts),
        len(corners),
        all_corners if are_listed else None,
    )


def _settings(region: Region, n: int | None, seeds: Seeds) -> list[Settings]:
    """List each part's settings, with steps fine enough to give `n` rows if that can be done."""
    makers: list[Callable[[int], Settings]] = [
        Linked(part, n or USUAL_ROWS, seeds).settings
        if part.constraints
        else partial(free_settings, part.factors[0])
        for part in region.parts()
    ]
    parts = [make(FINENESS[0]) for make in makers]
    adjustable = {factor.name for factor in region.factors if factor.needs_step}
    for fineness in FINENESS[1:]:
        if math.prod(len(part.rows) for part in parts) >= (n or 0):
            break
        for index, part in enumerate(parts):
            if adjustable.intersection(part.names):
                parts[index] = max(part, makers[index](fineness), key=lambda one: len(one.rows))
    return parts


def _spread(sizes: Sequence[int], n: int, first: Ints, random: np.random.Generator) -> Ints:
    """Add rows of a grid to the `first` by a Sobol' sequence, until there are `n` or all.

    Each part has one coordinate, which runs through its settings as a space-filling curve would.
    """
    if (total := math.prod(sizes)) <= n:
        return np.column_stack(_unravelled(np.arange(total), sizes))
    sobol, rows = qmc.Sobol(len(sizes), seed=random), pd.DataFrame(first)
    for power in n.bit_length() + np.array([0, 0, 1]):
        if len(rows) < n:
            drawn = pd.DataFrame((sobol.random_base2(int(power)) * sizes).astype(np.int64))
            rows = pd.concat([rows, drawn]).drop_duplicates()
    if len(rows) < n:  # nearly all of the grid is wanted
        rest = pd.DataFrame(np.column_stack(_unravelled(random.permutation(total), sizes)))
        rows = pd.concat([rows, rest]).drop_duplicates()
    return rows.to_numpy()[:n]


def _unravelled(numbers: Ints, sizes: Sequence[int]) -> list[Ints]:
    """NumPy's own function takes at most 64 dimensions."""
    return [numbers // math.prod(sizes[:index]) % size for index, size in enumerate(sizes)]
