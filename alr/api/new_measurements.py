"""A new file's own values of the targets that others borrow from, such as a cheap test's."""

import numpy as np

from alr.errors import InputError
from alr.tables.bad_cells import first_cell
from alr.tables.censoring import read_censored
from alr.tables.marks import settle_marks
from alr.tables.problem import Problem
from alr.tables.targets import Target
from alr.tables.wording import counted, quoted, row_list


def own_measurements(new: Problem, measured: Problem, believed: Target) -> tuple[Target, list[str]]:
    """Read a target's exact values in the `new` file, and say which of them are used.

    No model checks them, so one that lies beyond the `believed` labels by their span is not used.
    """
    name, table = str(believed.name), new.table
    own = Target.unmeasured(believed.name, len(new.rows))
    if not table.has(name):
        return own, []
    column = table.column(name)
    numbers, sides = read_censored(column)
    units = read_censored(measured.column_of(believed))[0].notation.units
    if numbers.counts()[0] and not set(numbers.notation.units) <= set(units):
        raise InputError(
            f"Column {quoted(column.name)} of {table.path.name} has "
            f"{first_cell(table, column, ~np.isnan(numbers.values))}, which is not like the "
            f"measured file's values ({units[0] or 'numbers without a unit'}). Write them alike."
        )
    settle_marks(table, {column: numbers}, None if numbers.marks else new.decimal)
    values, low, high = numbers.values[new.rows], np.nanmin(believed.y), np.nanmax(believed.y)
    used = (sides[new.rows] == 0) & (2 * low - high <= values) & (values <= 2 * high - low)
    lines = [f"Uses the new file's own {name} on {counted(used.sum(), 'row')}."] * bool(used.any())
    if (unused := ~used & (~np.isnan(values) | numbers.bad[new.rows])).any():
        lines.append(
            f"Not used: {name} in {row_list(new.row_numbers[unused])} of the new file (no exact "
            f"number, or far from the measured {low:g} to {high:g})."
        )
    return own._replace(y=np.where(used, values, np.nan)), lines
