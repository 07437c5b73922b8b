"""Which columns of a table are features, and which rows can be used."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import compress
from typing import Any

import numpy as np

from alr.errors import InputError
from alr.numerics.arrays import Flags, Floats, Ints
from alr.tables.bad_cells import first_cell, is_mixed, note_bad_cells
from alr.tables.blocks import for_each
from alr.tables.bookkeeping import estimates_and_replicates, like_counters, numbers_the_rows
from alr.tables.censoring import note_limits, read_censored
from alr.tables.costs import Costs, follows_from, is_named_like_a_cost
from alr.tables.encoding import Feature, Kind
from alr.tables.gaps import is_second_response, may_hold_codes, missing_value_codes, mostly_blank
from alr.tables.kinds import read_columns, read_feature
from alr.tables.limits import check_size
from alr.tables.marks import settle_marks
from alr.tables.numbers import DASH, Numbers, read_numbers
from alr.tables.options import TableOptions
from alr.tables.spellings import likely_typos
from alr.tables.table import Column, Table, distinct, matching
from alr.tables.targets import Target
from alr.tables.usable import in_rows, usable_rows, without_features
from alr.tables.wording import counted, listed, quoted

_MOST_LEFT_OUT = 100  # that a note names: each is a decision that the user may want to undo


@dataclass
class FeatureReader:
    """Reads every column, leaves out those that are no features, then finds the usable rows."""

    table: Table
    targets: list[Column]
    id: Column | None
    options: TableOptions
    cost: Column | None = None
    guesses_cost: bool = False
    costs: Costs | None = None
    decimal: str = "point"
    constants: list[Feature] = field(default_factory=list)  # left out for having one value
    column_notes: list[str] = field(default_factory=list)
    _forced: set[Column] = field(default_factory=set)
    _features: dict[Column, Feature] = field(default_factory=dict)
    _numbers: dict[Column, Numbers] = field(default_factory=dict)
    _left_out: dict[Column, str] = field(default_factory=dict)

    def read(self) -> tuple[list[Feature], list[Target], Flags, Flags]:
        """The usable rows' features and, for all rows: labels, usable, and free to be chosen."""
        declared = self._overruled()
        readings = read_columns(self._candidates(), declared)
        self._numbers = {column: numbers for column, numbers in readings.items() if numbers}
        sides = {column: self._read_labels(column) for column in self.targets}
        costs = {self.cost: read_numbers(self.cost)} if self.cost else {}
        marked = costs | self._numbers  # a cost that is a feature too is read once
        self.decimal = settle_marks(self.table, marked, self.options.decimal)
        self.costs = Costs(self.cost, replace(marked[self.cost])) if self.cost else None
        marked.clear()
        suspects = for_each(may_hold_codes, (numbers.values for numbers in self._numbers.values()))
        for column, numbers in compress(self._numbers.items(), suspects):
            self._empty_the_codes(column, numbers, sides.get(column))
        for column in readings:
            self._read_feature(column)
        readings.clear()
        targets = [Target(c.name, self._numbers[c].values, sides[c]) for c in self.targets]
        measured, failed = np.zeros((2, len(self.table)), bool)
        for labels in map(self._numbers.__getitem__, self.targets):
            measured |= ~np.isnan(labels.values)
            failed |= labels.bad
        self._leave_out_sparse(measured)
        usable = self._usable_rows(measured)
        if not usable.all():
            self._keep_rows(usable)
        self._leave_out_constants()
        if self.guesses_cost and not self.cost:
            self._leave_out_costs()
        self._describe(usable)
        self._numbers.clear()
        features = list(self._features.values())
        check_size(int(usable.sum()), sum(feature.width for feature in features))
        return features, targets, usable, ~failed

    def _overruled(self) -> set[Column]:
        """Takes in the user's options, and returns the columns declared to be categories."""
        declared = set(self.table.named([*self.options.category, *self.options.order]))
        self._forced = declared | set(self.table.named(self.options.keep))
        self._left_out = dict.fromkeys(self.table.named(self.options.ignore), "--ignore")
        for column in filter(self._forced.__contains__, self.table.columns):
            is_declared_target = column in self.targets and column in declared
            if column in self._left_out or column is self.id or is_declared_target:
                raise InputError(
                    f"Column {quoted(column.name)} cannot be a feature and also be given to "
                    "--ignore, --id or --target."
                )
        if self.id in self.targets:
            raise InputError("--id and --target must be different columns.")
        if self.cost and self.cost in (*self.targets, self.id):
            raise InputError("--cost must be another column than --id and --target.")
        return declared

    def _candidates(self) -> list[Column]:
        reasons = {c.name: "the index of a pandas frame" for c in self.table.columns if c.is_index}
        reasons |= estimates_and_replicates(self.table)
        reasons |= {self.cost.name: "the cost"} if self.cost else {}
        candidates = [c for c in self.table.columns if c not in (*self.targets, self.id)]
        for column in candidates:
            if column.name in reasons and column not in self._forced:
                self._left_out.setdefault(column, reasons[column.name])
        return [column for column in candidates if column not in self._left_out]

    def _read_labels(self, target: Column) -> Ints:
        """Read a target's numbers, and return their sides."""
        labels, sides = read_censored(target)
        self._numbers[target] = labels
        labels.bad = _failures(target, labels)
        good, bad = labels.counts()
        if bad > max(good, len(self.table) / 2):
            raise InputError(
                f"The target {quoted(target.name)} must hold numbers, but it has "
                f"{first_cell(self.table, target, labels.bad)}. Leave the cells of rows that are "
                "still to be measured empty, and type a limit with its number, as in <0.05."
            )
        note_bad_cells(self.table, "neither measured nor to be chosen", target, labels.bad)
        note_limits(self.table, target, labels, sides)
        return sides

    def _empty_the_codes(self, column: Column, numbers: Numbers, sides: Ints | None) -> None:
        codes = missing_value_codes(numbers.values)
        if sides is not None:
            codes &= sides == 0  # >999 is a limit
        if not codes.any():
            return
        found = listed([f"{code:.7g}" for code in np.unique(numbers.values[codes])])
        verdict = "a number" if column in self._forced else "no value, unless you give --keep"
        self.table.note_rows(f"read as {verdict}", codes, f"{found} in {column.name}")
        if column not in self._forced:
            if column in self.targets and (np.isnan(numbers.values) & ~numbers.bad).any():
                numbers.bad |= codes & (numbers.values > 0)  # empty cells mark the rows to measure
            numbers.values = np.where(codes, np.nan, numbers.values)

    def _read_feature(self, column: Column) -> None:
        forced, numbers = column in self._forced, self._numbers.get(column)
        table = self.table
        feature = read_feature(column, numbers, forced, table.row_numbers, table.notes)
        if isinstance(feature, str):
            self._leave_out(column, feature)
        elif numbers and numbers.counts() == (0, 0):
            hint = "" if self.targets else "; give it to --target if it is to be measured"
            self._leave_out(column, "empty" + hint)
        elif numbers and not forced and numbers_the_rows(table, column, numbers.values):
            self._leave_out(column, "a row counter")
        else:
            self._features[column] = feature

    def _leave_out(self, column: Column, reason: str) -> None:
        self._left_out[column] = reason
        self._features.pop(column, None)
        self._numbers.pop(column, None)

    def _for_each_feature(self, summary: Callable[[Floats], Any]) -> dict[Column, Any]:
        results = for_each(summary, (feature.values for feature in self._features.values()))
        return dict(zip(self._features, results, strict=True))

    def _leave_out_sparse(self, measured: Flags) -> None:
        """Rows that say nothing, such as the numbered lines of a form, do not count."""
        rows = np.ones(len(self.table), bool)
        if len(self._features) > 1:
            rows = ~without_features(self._features.values(), measured)
        row_sets = [rows, *(_measured_and_open(self._numbers[t], rows)[1] for t in self.targets)]
        suspects = self._for_each_feature(partial(mostly_blank, row_sets=row_sets))
        for column, feature in list(self._features.items()):
            if column in self._forced or not (feature.levels or suspects[column]):
                continue
            known, numbers = np.count_nonzero(~np.isnan(feature.values)), self._numbers.get(column)
            good, bad = numbers.counts() if numbers else (known, 0)
            telling = rows & ~_failures(column, numbers) if numbers else rows
            splits = [_measured_and_open(self._numbers[t], telling) for t in self.targets]
            if is_second_response(feature.values, splits, feature.levels):
                self._leave_out(column, "another response: known only where the target is")
            elif 2 * (good + bad) < rows.sum():
                if not self.targets and numbers and column.header.strip() and good > bad:
                    raise InputError(
                        f"Column {quoted(column.name)} is mostly empty: it has a value in "
                        f"{good:,} of {rows.sum():,} rows. If those are your measurements, give "
                        "it to --target. If not, give it to --ignore or --keep."
                    )
                self._leave_out(column, "mostly empty")

    def _usable_rows(self, measured: Flags) -> Flags:
        bad = np.zeros(len(self.table), bool)
        flawed = for_each(partial(np.any, axis=1), (one.bad for one in self._numbers.values()))
        for column, numbers in compress(self._numbers.items(), flawed):
            if column not in self.targets:
                self._refuse_mixed(column, numbers)
                note_bad_cells(self.table, "set aside", column, numbers.bad & ~bad)
                bad |= numbers.bad
        if not self._features:
            return ~bad
        usable = usable_rows(self.table, self._features.values(), bad, measured, "no features")
        self.table.note_rows("measured, but not used", measured & ~usable, "set aside")
        return usable

    def _refuse_mixed(self, column: Column, numbers: Numbers) -> None:
        if is_mixed(numbers):
            cells = counted(numbers.counts()[1], "other cell")
            raise InputError(
                f"Column {quoted(column.name)} mixes numbers with {cells}, such as "
                f"{first_cell(self.table, column, numbers.bad)}. Correct those, or give the column "
                "to --category, --ignore or --id."
            )

    def _keep_rows(self, usable: Flags) -> None:
        for column in list(self._features):
            feature = self._features[column] = in_rows(self._features[column], usable)
            if column in self._numbers:  # so that a large table is never held twice
                self._numbers[column].values = feature.values

    def _leave_out_constants(self) -> None:
        varies = self._for_each_feature(lambda v: np.fmin.reduce(v, 1) < np.fmax.reduce(v, 1))
        for column, feature in list(self._features.items()):
            if not varies[column] and column not in self._forced:
                merged = feature.levels and len({*distinct(column.text)[0].to_pylist()} - {""}) > 1
                self._leave_out(column, "constant without --category" if merged else "constant")
                value = np.fmin.reduce(feature.values, keepdims=True)
                self.constants.append(replace(feature, values=value))

    def _leave_out_costs(self) -> None:
        """A price may be a true input. It is none if it only repeats what the others say."""
        named = [c for c in self._features if c in self._numbers and is_named_like_a_cost(c.name)]
        others = [feature for column, feature in self._features.items() if column not in named]
        for column in (column for column in named if column not in self._forced):
            if follows_from(self._features[column].values, others):
                self._leave_out(column, "a cost that follows from the features; --keep uses it")
            else:
                self.table.notes.append(
                    f"{column.name} is a feature. If it is what a row costs to measure, give it "
                    "to --cost."
                )

    def _describe(self, usable: Flags) -> None:
        features = self._features.values()
        units = {column.name: read.notation.unit for column, read in self._numbers.items()}
        ordered = [feature for feature in features if feature.kind is Kind.ORDERED]
        gaps = self._for_each_feature(lambda values: np.isnan(values).sum(axis=1))
        lines = {
            "numbers": [f.name for f in features if not f.levels],
            "categories": [
                f"{f.name} ({len(f.levels)})" for f in features if f.kind is Kind.CATEGORY
            ],
            "ordered categories": [f"{f.name} ({listed(f.levels, 8)})" for f in ordered],
            "left out": [f"{column.name} ({why})" for column, why in self._left_out.items()],
            "units": [f"{name} ({unit})" for name, unit in units.items() if unit],
            "empty cells, filled with the column's mean": [
                f"{count:,} in {column.name}" for column, count in gaps.items() if count
            ],
        }
        self.column_notes = [
            f"{title}: {listed(items, _MOST_LEFT_OUT if title == 'left out' else 12)}"
            for title, items in lines.items()
            if items
        ]
        if not features:
            reasons = f" Left out: {listed(lines['left out'])}. --keep overrules that."
            raise InputError(
                f"{self.table.path.name} has no column that can serve as a feature."
                f"{reasons if self._left_out else ''}"
            )
        self._note_doubts(self.table.row_numbers[usable])

    def _note_doubts(self, row_numbers: Ints) -> None:
        notes, counters = self.table.notes, like_counters(self._features) - self._forced
        for column, numbers in self._numbers.items():
            if numbers.negated:
                notes.append(f"{quoted(numbers.negated)} in {column.name} is read as negative")
        for column, feature in self._features.items():
            if feature.kind is Kind.CATEGORY:
                notes += [
                    f"{column.name} is {quoted(rare)} only in row {row_numbers[position]}: "
                    f"a typo for {quoted(common)}?"
                    for position, rare, common in likely_typos(feature)[:3]
                ]
            elif column in counters:
                notes.append(
                    f"{column.name} looks like a counter, and is a feature. If it only numbers "
                    "the rows, give it to --id or --ignore."
                )


def _measured_and_open(labels: Numbers, rows: Flags) -> tuple[Flags, Flags]:
    """Split some rows into those that have a label, and those that may still get one."""
    rows, empty = rows & ~labels.bad, np.isnan(labels.values)
    return rows & ~empty, rows & empty


def _failures(column: Column, numbers: Numbers) -> Flags:
    """A response's cells that are no number, nor a dash for one that is still to be measured."""
    return numbers.bad & ~matching(column.text, DASH) if numbers.bad.any() else numbers.bad
