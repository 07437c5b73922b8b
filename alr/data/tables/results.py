"""The user's own cells, with our results beside them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from alr.data.tables.features import ESTIMATE_ENDINGS
from alr.data.tables.output import number_column
from alr.data.tables.problem import Problem
from alr.data.tables.table import Column, Table

_DIGITS = 3


def chosen_rows(problem: Problem, chosen: NDArray[np.int64]) -> list[Column]:
    """The rows in the order of their choice, each after its row number in the file."""
    table, positions = problem.table, problem.rows[chosen]
    numbers = number_column(_unused("row", table), table.row_numbers[positions])
    return [numbers, *(column.take(positions) for column in table.columns)]


def with_estimates(problem: Problem, results: Sequence[NDArray[np.float64] | None]) -> list[Column]:
    """The table with estimates and their interval, which replace those of an earlier run."""
    assert problem.target is not None
    columns = [column for column in problem.table.columns if column not in problem.estimates]
    rest = Table(problem.table.path, columns.copy(), problem.table.row_numbers)
    for ending, values in zip(ESTIMATE_ENDINGS, results, strict=True):
        if values is not None:
            cells = np.full(len(problem.table), np.nan)
            cells[problem.rows] = _rounded(values, problem.y[~np.isnan(problem.y)])
            columns.append(number_column(_unused(problem.target.name + ending, rest), cells))
    return columns


def _unused(name: str, table: Table) -> str:
    while table.has(name):
        name = f"alr_{name}"
    return name


def _rounded(values: NDArray[np.float64], labels: NDArray[np.float64]) -> NDArray[np.float64]:
    """Keep three digits of the smallest label, or of the labels' spread if that is smaller."""
    sizes = np.r_[np.abs(labels), np.abs(labels - np.median(labels)).mean()]
    smallest = sizes[sizes > 0].min(initial=np.inf)
    if not 1e-15 < smallest < np.inf:
        return values
    return np.round(values, max(_DIGITS - 1 - int(np.floor(np.log10(smallest))), 0)) + 0.0
