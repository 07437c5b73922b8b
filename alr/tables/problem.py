"""From a table to features and labels, with notes on all that was concluded along the way."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pyarrow as pa

from alr.data.censoring import Range
from alr.errors import InputError
from alr.numerics.arrays import Flags, Ints
from alr.tables.costs import Costs
from alr.tables.encoder import EncodedRows, fit_encoder
from alr.tables.encoding import Feature, side_by_side
from alr.tables.features import FeatureReader
from alr.tables.options import TableOptions
from alr.tables.output import number_column
from alr.tables.reader import read_table
from alr.tables.table import Column, Table, distinct
from alr.tables.targets import Target, check_target_count
from alr.tables.wording import counted, folded, quoted, row_list

_TARGET_ADVICE = "If nothing is measured yet, an empty column with that name will do."
_COST_ADVICE = "Add a column that says what each row costs to measure."
#: One column's name, or the values of an option, of which each may be a list with commas.
TargetNames = str | Sequence[str] | None


@dataclass(frozen=True, eq=False)
class Problem(EncodedRows):
    """A table's usable rows as numbers. `X` and the labels have one row for each entry of `rows`.

    >>> path = getfixture("tmp_path") / "mixes.csv"
    >>> _ = path.write_text("water,strength\\n0.4,31.5\\n0.7,\\n0.5,\\n")
    >>> problem = read_problem(path, "strength", TableOptions())
    >>> problem.names, problem.rows.tolist()
    (['water'], [0, 1, 2])
    """

    table: Table
    rows: Ints  # positions in `table`; the others were set aside or excluded
    available: Flags  # false if excluded, or if a target's cell says "failed"
    target_columns: list[Column]  # in the order of `targets`, or none
    decimal: str  # "point" or "comma"
    notes: list[str]
    constants: list[Feature]  # left out for having only one value, which each of them holds
    costs: Costs | None = field(default=None, kw_only=True)

    @property
    def row_numbers(self) -> Ints:
        """The usable rows' numbers, as a spreadsheet shows them."""
        return self.table.row_numbers[self.rows]

    def column_of(self, target: Target) -> Column:
        """Return a target's cells, in all the table's rows."""
        return next(column for column in self.target_columns if column.name == target.name)


def read_problem(
    path: Path,
    target: TargetNames,
    options: TableOptions,
    exclude: Sequence[str] = (),
    cost: str | None = None,
    guesses_cost: bool = False,
) -> Problem:
    """Read a file. `exclude` holds values of the id column or, without one, row numbers.

    If it `guesses_cost`, a column with such a name is left out when the features determine it.

    >>> path = getfixture("tmp_path") / "mixes.csv"
    >>> _ = path.write_text("water;binder;strength\\n0,4;slag;31,5\\n0,5;ash;\\n0,6;Slag;\\n")
    >>> problem = read_problem(path, "strength", TableOptions())
    >>> problem.X.tolist(), problem.y.tolist()
    ([[0.4, 1.0], [0.5, 0.0], [0.6, 1.0]], [31.5, nan, nan])
    """
    names = [target] if isinstance(target, str) else [*(target or ())]
    names += [part for name in names if "," in name for part in name.split(",")]
    table = read_table(path, options, [name for name in (*names, options.id, cost) if name])
    problem = interpret(table, target, options, exclude, cost, guesses_cost)
    pa.default_memory_pool().release_unused()  # NumPy cannot reuse what Arrow has freed
    return problem


def interpret(
    table: Table,
    target: TargetNames,
    options: TableOptions,
    exclude: Sequence[str] = (),
    cost: str | None = None,
    guesses_cost: bool = False,
) -> Problem:
    """Decide what each column is, and encode the rows that can be used."""
    if isinstance(target, str):
        columns = [table.column(target, _TARGET_ADVICE)]
    else:
        columns = list(dict.fromkeys(table.named(target or (), _TARGET_ADVICE)))
    check_target_count(len(columns))
    id_column = None if options.id is None else table.column(options.id)
    cost_column = None if cost is None else table.column(cost, _COST_ADVICE)
    reader = FeatureReader(table, columns, id_column, options, cost_column, guesses_cost)
    features, labels, usable, available = reader.read()
    wanted = ~_excluded(table, id_column, exclude)
    available &= wanted
    rows = np.flatnonzero(usable)
    targets = [
        Target(name, np.where(wanted, y, np.nan)[rows], (sides * wanted)[rows])
        for name, y, sides in labels
    ]
    summary = f"{table.path.name}: {counted(len(rows), 'row')}"
    summary += "".join(f", {one.measured.sum():,} with {one.name}" for one in targets)
    if exclude:
        summary += f", {np.count_nonzero(~available[rows]):,} ruled out"
    X = side_by_side(features)
    return Problem(
        fit_encoder(features, X, [column.name for column in table.columns]),
        X,
        tuple(targets or [Target.unmeasured("y", len(rows))]),
        table,
        rows,
        available[rows],
        columns,
        reader.decimal,
        [summary, *(f"  {note}" for note in reader.column_notes + table.notes)],
        reader.constants,
        costs=reader.costs,
    )


def check_range(problem: Problem, target: Target, target_range: Range) -> None:
    """Refuse a measurement outside the stated range, in the file's terms."""
    if len(outside := problem.rows[target_range.excludes(target.y)]):
        cell = problem.column_of(target).cell(int(outside[0]))
        raise InputError(
            f"{target.name} is outside its --range, {target_range}, in "
            f"{row_list(problem.table.row_numbers[outside])}, such as {quoted(cell)}. "
            "Correct that, or widen the range."
        )


def _excluded(table: Table, ids: Column | None, wanted: Sequence[str]) -> Flags:
    excluded = np.zeros(len(table), bool)
    if not wanted:
        return excluded
    cells, codes = distinct((ids or number_column("row", table.row_numbers)).text)
    names = cells.to_numpy(zero_copy_only=False)
    place = "the number of a row with data. To exclude by name, give --id"
    if ids is not None:
        place = f"in column {quoted(ids.name)}, whose values are like {quoted(names[0])}"

    def holding(name: str) -> Flags:
        exact = names == name.strip()
        if exact.any():
            return exact
        alike = np.array([folded(n) for n in names]) == folded(name)
        return alike & (len(set(names[alike])) == 1)  # co is neither Co nor CO

    for entry in wanted:
        for name in [entry] if "," not in entry or holding(entry).any() else entry.split(","):
            found = holding(name)
            if not found.any():
                raise InputError(f"--exclude {quoted(name)} is not {place}.")
            excluded |= found[codes]
    return excluded
