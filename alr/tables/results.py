"""The user's own cells, with our results beside them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from alr.data.censoring import ANY_VALUE, Range
from alr.numerics.arrays import Floats, Ints
from alr.tables.blocks import blocks
from alr.tables.bookkeeping import CHANCE, ESTIMATE_ENDINGS
from alr.tables.numbers import read_numbers
from alr.tables.output import number_column
from alr.tables.problem import Problem
from alr.tables.table import Column, Table
from alr.tables.targets import Target
from alr.tables.wording import listed

_DIGITS = 3


def chosen_rows(problem: Problem, chosen: Ints) -> list[Column]:
    """The rows in the order of their choice, each after its row number in the file."""
    table, positions = problem.table, problem.rows[chosen]
    name = "row"
    while table.has(name):
        name = f"alr_{name}"
    rows, order = np.isin(np.arange(len(table)), positions), positions.argsort().argsort()
    picked: dict[Column, Column] = {}
    for block in blocks(table.columns):
        count = len(block.columns)
        joined = block.joined.rows(np.tile(rows, count))  # first, as Arrow's take copies all
        joined = joined.rows(np.add.outer(np.arange(count) * len(order), order).ravel())
        picked.update(zip(block.columns, block.split(joined), strict=True))
    columns = (picked[column] for column in table.columns)
    return [number_column(name, table.row_numbers[positions]), *columns]


class TargetResults(NamedTuple):
    """What is to be written of one target, for each usable row."""

    target: Target  # those rows' own labels
    estimates: Sequence[Floats | None]  # the values, and the ends of their intervals
    labels: Floats  # that the model was fitted on, whose size decides the rounding
    target_range: Range = ANY_VALUE


def with_estimates(
    problem: Problem, results: Sequence[TargetResults], chances: Floats | None = None
) -> tuple[list[Column], list[list[str]], list[str]]:
    """Return the table with the estimates, their names by target, and a note on those replaced.

    Only alr's own earlier estimates are replaced. Beside a user's, the new ones get a prefix.
    """
    table, whole = problem.table, problem.table.whole or problem.table
    added, outdated, names = [], [], []
    for (name, y, sides), estimates, labels, target_range in results:
        own, earlier = _names_for(table, str(name))
        outdated += earlier
        names.append(own)
        # Rounding must carry no value past the range, or past its row's limit.
        least = np.where(sides > 0, y, target_range.low)
        most = np.where(sides < 0, y, target_range.high)
        added += [
            _beside(problem, header, _rounded(values, labels).clip(least, most))
            for header, values in zip(own, estimates, strict=True)
            if values is not None
        ]
    header, earlier = _name_for_chances(table, outdated)
    if chances is not None:
        outdated += earlier
        added.append(_beside(problem, header, chances.round(_DIGITS)))
    pairs = zip(whole.columns, table.columns, strict=True)
    kept = {
        read: replace(own, is_name=True) if read.is_name else own
        for own, read in pairs
        if read not in outdated
    }
    notes = [f"The earlier {listed([c.name for c in outdated])} were replaced."] if outdated else []
    if earlier and chances is None:
        notes.append(f"{header} is from an earlier run. Give --spec to renew it.")
        added.append(kept.pop(earlier[0]))  # to the place by which it is known
    return [*kept.values(), *added], names, notes


def _names_for(table: Table, target: str) -> tuple[list[str], list[Column]]:
    """Return the names for a target's estimates, and alr's earlier columns of those names."""
    names = [target + ending for ending in ESTIMATE_ENDINGS]
    while taken := [table.column(name) for name in names if table.has(name)]:
        if names[0].startswith(f"alr_{target}") or _are_as_written(table, taken):
            break
        names = [f"alr_{name}" for name in names]
    return names, taken


def _name_for_chances(table: Table, outdated: list[Column]) -> tuple[str, list[Column]]:
    """Do that for the chances, in a table that has alr's `outdated` estimates."""
    name = CHANCE
    while table.has(name):
        is_ours = outdated and _are_our_chances(table, table.column(name), outdated)
        if is_ours and not table.has(f"alr_{name}"):
            return name, [table.column(name)]
        name = f"alr_{name}"
    return name, []


def _are_our_chances(table: Table, column: Column, outdated: list[Column]) -> bool:
    """Tell whether a column has numbers from 0 to 1, right after alr's estimates of any target."""
    before, cells = table.columns[: table.columns.index(column)][-3:], read_numbers(column)
    if not before or (cells.bad | (abs(cells.values - 0.5) > 0.5)).any():
        return False
    stem = before[0].name.removesuffix(ESTIMATE_ENDINGS[0])
    are_named = [one.name for one in before] == [stem + ending for ending in ESTIMATE_ENDINGS]
    return before[-1] in outdated or (are_named and _are_as_written(table, before))


def _beside(problem: Problem, header: str, values: Floats) -> Column:
    """Make a column that is empty in the rows which were set aside."""
    whole = problem.table.whole or problem.table
    cells = np.full(len(whole), np.nan)
    cells[np.searchsorted(whole.row_numbers, problem.row_numbers)] = values
    return number_column(header, cells)


def _are_as_written(table: Table, columns: list[Column]) -> bool:
    """Tell whether these are side by side in alr's order, with intervals around the estimates."""
    start = table.columns.index(columns[0])
    if len(columns) < 3 or table.columns[start : start + 3] != columns:
        return False
    cells = np.array([read_numbers(column).values for column in columns])
    values, low, high = cells[:, ~np.isnan(cells).all(axis=0)]
    return bool(((low <= values) & (values <= high)).all() and len(np.unique(high - low)) > 1)


def _rounded(values: Floats, labels: Floats) -> Floats:
    """Keep three digits of the smallest label, or of the labels' spread if that is smaller."""
    sizes = np.r_[np.abs(labels), np.abs(labels - np.median(labels)).mean()]
    smallest = sizes[sizes > 0].min(initial=np.inf)
    if not 1e-15 < smallest < np.inf:
        return values
    return np.round(values, max(_DIGITS - 1 - int(np.floor(np.log10(smallest))), 0)) + 0.0
