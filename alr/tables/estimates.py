"""The columns that `alr predict` adds: their names, and how to know them in a later run."""

import re

import numpy as np

from alr.tables.numbers import read_numbers
from alr.tables.table import Column, Table
from alr.tables.wording import folded

#: `alr predict` adds columns with the target's name and these endings.
ESTIMATE_ENDINGS = ("_estimate", "_low", "_high")
_ESTIMATE = re.compile(r"(?P<stem>(?P<prefix>(?:alr_)*)(?P<target>.+))_estimate")


def named_like_estimates(table: Table) -> list[Column]:
    """The columns that may hold the estimates of another column, or their interval."""
    return [column for _, _, columns in _groups(table) for column in columns]


def outdated_estimates(table: Table, target: Column) -> list[Column]:
    """The estimates of the target that alr itself wrote, and not a user's of the same name."""
    return [
        column
        for name, prefixed, columns in _groups(table)
        if name == folded(target.name) and (prefixed or _as_alr_writes_them(table, columns))
        for column in columns
    ]


def _groups(table: Table) -> list[tuple[str, bool, list[Column]]]:
    """For each column of estimates: its target, whether it has alr's prefix, and its columns."""
    by_name = {folded(column.name): column for column in table.columns}
    groups = []
    for found in filter(None, map(_ESTIMATE.fullmatch, by_name)):
        names = (found["stem"] + ending for ending in ESTIMATE_ENDINGS)
        columns = [by_name[name] for name in names if name in by_name]
        if found["target"] in by_name or len(columns) == len(ESTIMATE_ENDINGS):
            groups.append((found["target"], bool(found["prefix"]), columns))
    return groups


def _as_alr_writes_them(table: Table, columns: list[Column]) -> bool:
    """Side by side in alr's order, each estimate inside an interval with a width of its own."""
    start = table.columns.index(columns[0])
    if len(columns) < len(ESTIMATE_ENDINGS) or table.columns[start : start + 3] != columns:
        return False
    readings = [read_numbers(column) for column in columns]
    cells = np.array([numbers.values for numbers in readings])
    values, low, high = cells[:, ~np.isnan(cells).all(axis=0)]
    return (
        not any(numbers.bad.any() for numbers in readings)
        and bool(((low <= values) & (values <= high)).all())
        and not np.allclose(high - low, (high - low)[:1], rtol=1e-9, atol=0)
    )
