"""Rows that cannot be used, as their features show once they are read."""

from collections.abc import Collection
from dataclasses import replace
from itertools import compress

import numpy as np

from alr.errors import InputError
from alr.numerics.arrays import Flags, Floats
from alr.tables.blocks import for_each
from alr.tables.encoding import Feature, Kind
from alr.tables.table import Table

_SHORTEST_CHECKED_SUM = 4
_LEAST_TOTAL = 2.5  # times the largest row; a twofold series ends in the sum of the rest too


def usable_rows(
    table: Table, features: Collection[Feature], bad: Flags, measured: Flags, why_blank: str
) -> Flags:
    """Mark the rows that are neither `bad`, blank nor totals, with notes on the last two."""
    blank = ~bad & without_features(features, measured)
    table.note_rows("set aside", blank, why_blank)
    usable = ~(bad | blank)
    if usable[-1] and _ends_in_totals(features):
        usable[-1] = False
        table.notes.append(f"set aside: row {table.row_numbers[-1]} (totals)")
    if not usable.any():
        raise InputError(f"No row of {table.path.name} can be used: {'; '.join(table.notes)}.")
    return usable


def without_features(features: Collection[Feature], measured: Flags) -> Flags:
    """The rows that say nothing. Filled with means, they would seem the most typical.

    Among rows with numbers, a word that no other row has is a remark, unless its row is measured.
    """
    blank = np.ones(len(measured), bool)
    has_numbers = any(not feature.levels for feature in features)
    for feature in features:
        rows = np.flatnonzero(blank & ~np.isnan(feature.values))
        if feature.levels and has_numbers:
            uses = np.bincount(feature.values[~np.isnan(feature.values)].astype(np.int64))
            rows = rows[(uses[feature.values[rows].astype(np.int64)] > 1) | measured[rows]]
        blank[rows] = False
        if not blank.any():
            break
    return blank


def _ends_in_totals(features: Collection[Feature]) -> bool:
    """Whether the last row is the sum of the others, in most columns that could tell."""
    columns = [feature.values for feature in features if not feature.levels]
    telling = list(compress(columns, for_each(_could_tell, columns)))
    if len(telling) < 2 or len(telling[0]) <= _SHORTEST_CHECKED_SUM:
        return False
    large = compress(telling, for_each(_ends_large, telling))
    return 2 * sum(for_each(_ends_in_its_sum, large)) > len(telling)


def _could_tell(columns: Floats) -> Flags:
    return (np.abs(columns[:, -1]) > 0) & (np.count_nonzero(columns[:, :1000], axis=1) > 2)


def _ends_large(columns: Floats) -> Flags:
    return np.abs(columns[:, -1]) > _LEAST_TOTAL * np.fmax.reduce(np.abs(columns[:, :-1]), axis=1)


def _ends_in_its_sum(columns: Floats) -> Flags:
    return np.isclose(columns[:, -1], np.nansum(columns[:, :-1], axis=1), rtol=1e-3, atol=0)


def in_rows(feature: Feature, rows: Flags) -> Feature:
    """A feature in some of the rows, without the categories that only the others have."""
    values = feature.values[rows]
    if feature.kind is not Kind.CATEGORY:
        return replace(feature, values=values)
    known = ~np.isnan(values)
    used, values[known] = np.unique(values[known].astype(np.int64), return_inverse=True)
    return replace(feature, values=values, levels=tuple(feature.levels[code] for code in used))
