"""A second file, read by the columns of the measured one, so that its rows can be estimated."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from alr.errors import InputError
from alr.numerics.arrays import Flags, Floats, Ints
from alr.tables.bad_cells import first_cell, is_mixed, note_bad_cells
from alr.tables.dates import read_dates
from alr.tables.embeddings import spread_out
from alr.tables.encoding import Feature, side_by_side
from alr.tables.gaps import codes_outside
from alr.tables.kinds import read_like
from alr.tables.limits import check_size
from alr.tables.marks import settle_marks
from alr.tables.numbers import Numbers, read_numbers
from alr.tables.options import TableOptions
from alr.tables.problem import Problem
from alr.tables.reader import read_table
from alr.tables.table import Column, Table, matching
from alr.tables.targets import Target
from alr.tables.usable import usable_rows
from alr.tables.wording import counted, listed, quoted

_FEWEST_APART = 3  # one or two rows outside the range say nothing of the unit


class MissingFeaturesError(InputError):
    """A new file lacks the measured one's columns of these `names`."""

    def __init__(self, message: str, names: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.names = names


@dataclass(frozen=True, eq=False)
class NewRows(Problem):
    """Rows that are encoded as the measured ones were. They have no labels."""

    unseen: Flags  # of a new category, or with another value in a column that was constant
    apart: dict[str, Flags]  # the columns that lie wholly outside the measured file, and their rows


def read_new_rows(
    path: Path, measured: Problem, options: TableOptions, sheet: str | None = None
) -> NewRows:
    """Read a file that has the `measured` one's features, which was read with these `options`."""
    encoder = measured.encoder
    table = _read_table(path, measured, options, sheet)
    check_size(len(table), len(encoder.low))
    columns = _matched(table, measured)
    numbers = {
        column: _read_numbers(table, column, feature)
        for feature, column in zip(encoder.features, columns, strict=True)
        if not feature.levels
    }
    decimal = settle_marks(table, numbers, options.decimal or _mark(table, numbers, measured))
    starts = np.cumsum([0, *(feature.width for feature in encoder.features[:-1])])
    ends = list(zip(encoder.features, encoder.low[starts], encoder.high[starts], strict=True))
    features, gaps = [], {}
    unseen, bad = np.zeros((2, len(table)), bool)
    for (feature, low, high), column in zip(ends, columns, strict=True):
        if feature.levels:
            values, unknown = read_like(feature, column, table.row_numbers)
            _note_unseen(table, column, unknown, "is a new category")
            unseen |= unknown
            gaps[feature.name] = np.isnan(values) & ~unknown
        else:
            values, own = numbers[column].values, numbers[column].bad
            note_bad_cells(table, "set aside", column, own & ~bad)
            bad |= own
            codes = codes_outside(values, low, high) & feature.has_codes
            table.note_rows("read as no value", codes, f"a code such as -999 in {column.name}")
            values = np.where(codes, np.nan, values)
            gaps[feature.name] = np.isnan(values)
        features.append(replace(feature, values=values))
    kept = [replace(f, values=low) for f, low, high in ends if low == high and not f.levels]
    unseen |= _leaves_a_constant(table, [*measured.constants, *kept])
    why_blank, every_row = "no features that the measured file has", np.ones(len(table), bool)
    rows = np.flatnonzero(usable_rows(table, features, bad, every_row, why_blank))
    X = side_by_side([replace(feature, values=feature.values[rows]) for feature in features])
    targets = tuple(Target.unmeasured(target.name, len(rows)) for target in measured.targets)
    apart = {}
    for feature, (_, low, high) in zip(features, ends, strict=True):
        if _lies_apart(feature, values := feature.values[rows], low, high):
            apart[feature.name] = ~np.isnan(values)
            table.notes.append(
                f"{feature.name} is {np.nanmin(values):g} to {np.nanmax(values):g} here, but "
                f"{low:g} to {high:g} in {measured.table.path.name}. Is it in another unit?"
            )
    notes = [f"{path.name}: {counted(len(rows), 'row')} to estimate"]
    notes += [f"  {note}" for note in _describe(table, gaps, rows, targets) + table.notes]
    return NewRows(
        encoder,
        X,
        targets,
        table,
        rows,
        every_row[rows],
        [],
        decimal,
        notes,
        [],
        unseen[rows],
        apart,
    )


def _lies_apart(feature: Feature, values: Floats, low: float, high: float) -> bool:
    """Whether all values are on one side of a range, by a tenth of it or a factor of 2."""
    if feature.levels or feature.origin.width or feature.notation.time_format or not low < high:
        return False
    if len(known := values[~np.isnan(values)]) < _FEWEST_APART:
        return False
    gap = max(low - known.max(), known.min() - high)
    return bool(gap > (high - low) / 10 or 0 < known.max() < low / 2)


def _read_table(path: Path, measured: Problem, options: TableOptions, sheet: str | None) -> Table:
    # The encoder knows the orders. Here they only mark names, which the output leaves as typed.
    options = replace(options, sheet=sheet, order={}, category=(*options.category, *options.order))
    try:
        return read_table(path, options, list(dict.fromkeys(measured.encoder.sources)))
    except InputError as error:
        raise InputError(str(error).replace(" --sheet ", " --for-sheet ")) from None


def _matched(table: Table, measured: Problem) -> list[Column]:
    """Return the column of each feature."""
    origins = [feature.origin for feature in measured.encoder.features]
    widths = {origin.column: origin.width for origin in origins}
    if missing := [name for name in widths if not table.has(name)]:
        raise MissingFeaturesError(
            f"{table.path.name} lacks features of {measured.table.path.name}: "
            f"{listed([*map(quoted, missing)])}. "
            f"Its columns are: {listed([column.name for column in table.columns], most=40)}. "
            "To estimate without a feature, give it to --ignore.",
            missing,
        )
    found = {name: table.column(name) for name in widths}
    column, uses = Counter(found.values()).most_common(1)[0]
    if uses > 1:
        raise InputError(
            f"Column {quoted(column.name)} of {table.path.name} could be either of two features. "
            "Spell the names alike in both files."
        )
    parts = {name: spread_out(found[name], width) for name, width in widths.items() if width}
    return [parts[name][position] if width else found[name] for name, position, width in origins]


def _read_numbers(table: Table, column: Column, feature: Feature) -> Numbers:
    """Read a column in the feature's unit. Its own cells may prove another spelling."""
    notation = feature.notation
    if pa.types.is_boolean(column.cells.type):
        column = replace(column, cells=column.cells.cast(pa.int8()))
    dates = _read_dates(column, notation.time_format) if notation.time_format else None
    numbers = dates or read_numbers(column)
    if not set(numbers.notation.units) <= set(notation.units):
        numbers = read_numbers(column, notation._replace(decimal="point"))  # until it is settled
    if is_mixed(numbers):
        raise InputError(
            f"Column {quoted(column.name)} of {table.path.name} has "
            f"{first_cell(table, column, numbers.bad)}, which is not like the measured file's "
            f"values ({notation.unit or 'numbers without a unit'}). Write them alike in both."
        )
    return numbers


def _read_dates(column: Column, form: str) -> Numbers | None:
    """Read dates in the order that their own cells show, or else in the measured file's."""
    if not form.startswith("H:"):
        with suppress(InputError):
            own = read_dates(column)
            if own and own.notation.time_format.endswith("first"):
                return own
    return read_dates(column, form)


def _mark(table: Table, numbers: dict[Column, Numbers], measured: Problem) -> str | None:
    """Return the measured file's decimal mark, for a file of its kind that proves none itself."""
    marks = {feature.notation.decimal for feature in measured.encoder.features} - {""}
    is_alike = table.delimiter == measured.table.delimiter and len(marks) == 1
    return marks.pop() if is_alike and not any(one.marks for one in numbers.values()) else None


def _leaves_a_constant(table: Table, constants: Sequence[Feature]) -> Flags:
    """Mark the rows that differ in a column which the measured file never varies."""
    unseen = np.zeros(len(table), bool)
    for constant in constants:
        if constant.origin.width or not table.has(constant.name):
            continue
        column = table.column(constant.name)
        try:
            values, differs = read_like(constant, column, table.row_numbers)
            differs = differs | (np.abs(values - constant.values) > 1e-9 * np.abs(values))
        except InputError:  # the estimates do not use it, so nothing in it is an error
            differs = matching(column.text, r"\S")
        _note_unseen(table, column, differs, "differs from the measured file's only value")
        unseen |= differs
    return unseen


def _note_unseen(table: Table, column: Column, rows: Flags, reason: str) -> None:
    if rows.any():
        example = f"{quoted(column.cell(int(rows.argmax())))} in {column.name}"
        table.note_rows("only guessed, with a wide interval", rows, f"{example} {reason}")


def _describe(
    table: Table, gaps: dict[str, Flags], rows: Ints, targets: Sequence[Target]
) -> list[str]:
    counts = {name: cells[rows].sum() for name, cells in gaps.items()}
    names = [str(target.name) for target in targets]
    lines = {
        "empty cells, filled with the measured file's mean": [
            f"{count:,} in {name}" for name, count in counts.items() if count
        ],
        f"kept, but not {'used' if len(names) == 1 else 'learnt from'}": [
            f"its own values of {name}"
            for name in names
            if table.has(name) and matching(table.column(name).text, r"\d").any()
        ],
    }
    return [f"{title}: {listed(items)}" for title, items in lines.items() if items]
