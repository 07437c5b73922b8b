"""Rows that cannot be used, as their features show once they are read."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from alr.errors import InputError
from alr.numerics.arrays import Flags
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
    columns = (feature.values for feature in features if not feature.levels)
    telling = [v for v in columns if np.nan_to_num(v[-1]) and np.count_nonzero(v[:1000]) > 2]
    sums = sum(
        np.isclose(v[-1], np.sum(v[:-1], where=~np.isnan(v[:-1])), rtol=1e-3, atol=0)
        and abs(v[-1]) > _LEAST_TOTAL * np.nanmax(np.abs(v[:-1]))
        for v in telling
    )
    return len(telling) > 1 and len(telling[0]) > _SHORTEST_CHECKED_SUM and 2 * sums > len(telling)


def in_rows(feature: Feature, rows: Flags) -> Feature:
    """A feature in some of the rows, without the categories that only the others have."""
    if rows.all():
        return feature
    values = feature.values[rows]
    if feature.kind is not Kind.CATEGORY:
        return replace(feature, values=values)
    known = ~np.isnan(values)
    used, values[known] = np.unique(values[known].astype(np.int64), return_inverse=True)
    return replace(feature, values=values, levels=tuple(feature.levels[code] for code in used))
