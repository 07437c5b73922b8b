"""The column that says what each row costs to measure."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from alr.data.sampling import at_most
from alr.data.scaling import Scaling
from alr.errors import InputError
from alr.numerics.arrays import Flags, Floats, Ints
from alr.tables.encoding import Feature, side_by_side
from alr.tables.numbers import Numbers
from alr.tables.table import Column, Table
from alr.tables.wording import folded, quoted, row_list

_UNEXPLAINED = 0.01  # of a cost's variance, as from rounding
_MOST_LEVELS = 10  # among more, such as products, a price tells which are alike
_MOST_ROWS = 2_000
_MOST_TERMS = 300


class Costs(NamedTuple):
    """A column, as it was read in all of a table's rows."""

    column: Column
    numbers: Numbers

    def checked(self, table: Table, rows: Ints, needed: Flags) -> Floats:
        """Return the costs of some rows, of which those that are `needed` must have one."""
        values, bad = self.numbers.values[rows], self.numbers.bad[rows]
        faults = {
            "is not a number like the others": bad,
            "is negative": values < 0,
            "is empty": np.isnan(values),
        }
        for fault, cells in faults.items():
            if len(found := rows[cells & needed]):
                cell = self.column.cell(int(found[0])).strip()
                raise InputError(
                    f"The cost {quoted(self.column.name)} {fault} in "
                    f"{row_list(table.row_numbers[found])}{f' ({quoted(cell)})' if cell else ''}. "
                    "Each row that may be chosen needs a cost from 0 up. Type one, or give the row "
                    "to --exclude."
                )
        return values


def is_named_like_a_cost(name: str) -> bool:
    """Tell whether a name has the word price or cost.

    >>> is_named_like_a_cost("unit_cost (€)"), is_named_like_a_cost("costume")
    (True, False)
    """
    return re.search(r"(?<![a-z])(price|cost)s?(?![a-z])", folded(name)) is not None


def follows_from(values: Floats, features: Sequence[Feature]) -> bool:
    """Tell whether a quadratic in the features gives the values or, with too few rows, a plane."""
    rows = np.flatnonzero(~np.isnan(values))
    rows = at_most(_MOST_ROWS, rows)
    features = [replace(f, values=f.values[rows]) for f in features if f.width <= _MOST_LEVELS]
    most_terms = min(len(rows) / 2, _MOST_TERMS)
    if not 0 < sum(feature.width for feature in features) < most_terms:
        return False
    X, y = side_by_side(features), values[rows]
    terms = np.c_[np.ones(len(X)), Scaling.of(X).apply(X)]
    if math.comb(terms.shape[1] + 1, 2) <= most_terms:
        left, right = np.triu_indices(terms.shape[1])
        terms = terms[:, left] * terms[:, right]
    weights, _, rank, _ = np.linalg.lstsq(terms, y, rcond=None)
    return bool(np.sum((y - terms @ weights) ** 2) / (len(y) - rank) < _UNEXPLAINED * y.var())
