"""The user's own cells, with our results beside them."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from alr.numerics.arrays import Floats, Ints
from alr.tables.bookkeeping import ESTIMATE_ENDINGS
from alr.tables.output import number_column
from alr.tables.problem import Problem
from alr.tables.table import Column
from alr.tables.wording import folded

_DIGITS = 3


def chosen_rows(problem: Problem, chosen: Ints) -> list[Column]:
    """The rows in the order of their choice, each after its row number in the file."""
    table, positions = problem.table, problem.rows[chosen]
    name = "row"
    while table.has(name):
        name = f"alr_{name}"
    rows, order = np.isin(np.arange(len(table)), positions), positions.argsort().argsort()
    columns = (column.rows(rows).rows(order) for column in table.columns)  # Arrow's take copies all
    return [number_column(name, table.row_numbers[positions]), *columns]


def with_estimates(
    problem: Problem, results: Sequence[Floats | None]
) -> tuple[list[Column], list[str]]:
    """Return every row and column of the table with the estimates, and notes on renamed columns.

    Columns that have the estimates' names, be they the user's or those of an earlier run, stay
    with a number added. So no cell is lost, and `A_estimate` is never out of date.
    """
    assert problem.target is not None
    table, whole = problem.table, problem.table.whole or problem.table
    names = [problem.target.name + ending for ending in ESTIMATE_ENDINGS]
    free = next(n for n in itertools.count(1) if not any(table.has(f"{a}_{n}") for a in names))
    columns, notes = [], []
    for column, read in zip(whole.columns, table.columns, strict=True):
        columns.append(replace(column, is_name=read.is_name))
        if folded(column.header) in map(folded, names):
            name = f"{column.header.strip()}_{free}"
            columns[-1] = replace(columns[-1], header=name, name=f"{column.name}_{free}")
            notes.append(f"The table's own {column.name} is kept as {name}.")
    positions = np.searchsorted(whole.row_numbers, table.row_numbers[problem.rows])
    for name, values in zip(names, results, strict=True):
        if values is not None:
            cells = np.full(len(whole), np.nan)
            cells[positions] = _rounded(values, problem.y[~np.isnan(problem.y)])
            columns.append(number_column(name, cells))
    return columns, notes


def _rounded(values: Floats, labels: Floats) -> Floats:
    """Keep three digits of the smallest label, or of the labels' spread if that is smaller."""
    sizes = np.r_[np.abs(labels), np.abs(labels - np.median(labels)).mean()]
    smallest = sizes[sizes > 0].min(initial=np.inf)
    if not 1e-15 < smallest < np.inf:
        return values
    return np.round(values, max(_DIGITS - 1 - int(np.floor(np.log10(smallest))), 0)) + 0.0
