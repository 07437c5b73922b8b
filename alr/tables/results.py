"""The user's own cells, with our results beside them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from alr.tables.estimates import ESTIMATE_ENDINGS
from alr.tables.output import number_column
from alr.tables.problem import Problem
from alr.tables.table import Column, Table

_DIGITS = 3


def chosen_rows(problem: Problem, chosen: NDArray[np.int64]) -> list[Column]:
    """The rows in the order of their choice, each after its row number in the file."""
    table, positions = problem.table, problem.rows[chosen]
    numbers = number_column(_prefix(["row"], table) + "row", table.row_numbers[positions])
    return [numbers, *(column.take(positions) for column in table.columns)]


def with_estimates(problem: Problem, results: Sequence[NDArray[np.float64] | None]) -> list[Column]:
    """Every row of the table, with estimates and their interval in place of alr's earlier ones."""
    assert problem.target is not None
    table, whole = problem.table, problem.table.whole or problem.table
    columns = [
        replace(column, is_name=read.is_name)
        for column, read in zip(whole.columns, table.columns, strict=True)
        if read not in problem.estimates
    ]
    names = [problem.target.name + ending for ending in ESTIMATE_ENDINGS]
    prefix = _prefix(names, Table(table.path, columns, whole.row_numbers))
    positions = np.searchsorted(whole.row_numbers, table.row_numbers[problem.rows])
    for name, values in zip(names, results, strict=True):
        if values is not None:
            cells = np.full(len(whole), np.nan)
            cells[positions] = _rounded(values, problem.y[~np.isnan(problem.y)])
            columns.append(number_column(prefix + name, cells))
    return columns


def _prefix(names: list[str], table: Table) -> str:
    """What to put before our columns' names so that they differ from the user's."""
    prefix = ""
    while any(table.has(prefix + name) for name in names):
        prefix += "alr_"
    return prefix


def _rounded(values: NDArray[np.float64], labels: NDArray[np.float64]) -> NDArray[np.float64]:
    """Keep three digits of the smallest label, or of the labels' spread if that is smaller."""
    sizes = np.r_[np.abs(labels), np.abs(labels - np.median(labels)).mean()]
    smallest = sizes[sizes > 0].min(initial=np.inf)
    if not 1e-15 < smallest < np.inf:
        return values
    return np.round(values, max(_DIGITS - 1 - int(np.floor(np.log10(smallest))), 0)) + 0.0
