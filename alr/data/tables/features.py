"""Which columns of a table are features, and which rows can be used."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from alr.data.encoding import Feature
from alr.data.tables.asides import is_sum_of_rest, row_list
from alr.data.tables.kinds import (
    LeftOut,
    is_counter,
    likely_typos,
    read_categories,
    read_quantities,
)
from alr.data.tables.limits import check_size
from alr.data.tables.marks import settle_marks
from alr.data.tables.numbers import Numbers, read_numbers
from alr.data.tables.options import TableOptions
from alr.data.tables.table import Column, Table, matching
from alr.data.tables.wording import counted, folded, listed, quoted
from alr.errors import InputError

#: `alr predict` adds columns with the target's name and these endings.
ESTIMATE_ENDINGS = ("_estimate", "_low", "_high")
_MOST_BAD_SHARE = 0.1  # beyond it, and beyond a few cells, words in a column are no accident
_FEW_BAD_CELLS = 3

Flags = NDArray[np.bool_]


@dataclass
class FeatureReader:
    """Reads the columns one by one, then sets aside the rows that any of them rules out."""

    table: Table
    target: Column | None
    id: Column | None
    options: TableOptions
    decimal: str = "point"
    column_notes: list[str] = field(default_factory=list)
    estimates: list[Column] = field(default_factory=list)
    _left_out: dict[Column, str] = field(default_factory=dict)
    _numbers: dict[Column, Numbers] = field(default_factory=dict)

    def read(self) -> tuple[list[Feature], NDArray[np.float64], Flags, Flags]:
        """The usable rows' features and, for all rows: labels, usable, and free to be chosen."""
        kept, categories = self._overruled()
        candidates = self._candidates(kept + categories)
        undeclared = [column for column in candidates if column not in categories]
        with ThreadPoolExecutor(pa.cpu_count()) as threads:  # Arrow lets go of Python's lock
            readings = threads.map(read_quantities, undeclared)
            for column, numbers in zip(undeclared, readings, strict=True):
                if numbers is not None:
                    self._admit(column, numbers, forced=column in kept)
        labels = self._read_labels()
        read = self._numbers if self.target is None else {**self._numbers, self.target: labels}
        self.decimal = settle_marks(self.table, read, self.options.decimal)
        if len(candidates) > 1:
            self._drop_counters(kept)
        usable = self._usable_rows(all_numbers=len(self._numbers) == len(candidates))
        features = [
            feature
            for column in candidates
            if column not in self._left_out
            and (feature := self._feature(column, usable, column in kept + categories))
        ]
        self._describe(features)
        check_size(int(usable.sum()), sum(feature.width for feature in features))
        return features, labels.values, usable, ~labels.bad

    def _overruled(self) -> tuple[list[Column], list[Column]]:
        kept = self.table.named(self.options.keep)
        categories = self.table.named(self.options.category)
        for column in self.table.named(self.options.ignore):
            self._left_out[column] = "--ignore"
        for column in kept + categories:
            if column in self._left_out or column in (self.target, self.id):
                raise InputError(
                    f"Column {quoted(column.name)} cannot be a feature and also be given to "
                    "--ignore, --id or --target."
                )
        if self.target is not None and self.target is self.id:
            raise InputError("--id and --target must be different columns.")
        return kept, categories

    def _candidates(self, forced: list[Column]) -> list[Column]:
        estimates = [folded(self.target.name + e) for e in ESTIMATE_ENDINGS] if self.target else []
        if any(folded(column.name) in estimates[:1] for column in self.table.columns):
            for column in self.table.columns:
                if folded(column.name) in estimates and column not in forced:
                    self.estimates.append(column)
                    self._left_out[column] = "an earlier estimate"
        for column in self.table.columns:
            if column.is_index and column not in (self.target, self.id, *forced):
                self._left_out.setdefault(column, "the index of a pandas frame")
        others = {self.target, self.id, *self._left_out}
        return [column for column in self.table.columns if column not in others]

    def _admit(self, column: Column, numbers: Numbers, forced: bool) -> None:
        """Keep a column's numbers, unless too many of its cells are empty or not numbers."""
        good, bad = numbers.counts()
        if good + bad == 0:
            hint = "; give it to --target if it is to be measured" if self.target is None else ""
            self._left_out[column] = "empty" + hint
        elif 2 * (good + bad) < len(self.table) and not forced:
            if self.target is None and column.header.strip() and good > bad:
                raise InputError(
                    f"Column {quoted(column.name)} is mostly empty: it has a value in {good:,} of "
                    f"{len(self.table):,} rows. If those are your measurements, give it to "
                    "--target. If not, give it to --ignore or --keep."
                )
            self._left_out[column] = "mostly empty"
        elif bad > max(_MOST_BAD_SHARE * (good + bad), min(_FEW_BAD_CELLS, good / 2)):
            raise InputError(
                f"Column {quoted(column.name)} mixes numbers with {counted(bad, 'other cell')}, "
                f"such as {self._first(column, numbers.bad)}. Correct those, or give the column "
                "to --category, --ignore or --id."
            )
        else:
            self._numbers[column] = numbers

    def _read_labels(self) -> Numbers:
        if self.target is None:
            return Numbers(np.full(len(self.table), np.nan), np.zeros(len(self.table), bool))
        labels = read_numbers(self.target)
        if labels.bad.any():
            labels.bad &= ~matching(self.target.text, r"^\s*[-\x{2013}\x{2014}]+\s*$")
        good, bad = labels.counts()
        if bad > max(good, len(self.table) / 2):
            raise InputError(
                f"The target {quoted(self.target.name)} must hold numbers, but it has "
                f"{self._first(self.target, labels.bad)}."
            )
        self._note_bad_cells(self.target, labels.bad)
        return labels

    def _usable_rows(self, all_numbers: bool) -> Flags:
        usable = np.ones(len(self.table), bool)
        for column, numbers in self._numbers.items():
            self._note_bad_cells(column, numbers.bad & usable)
            usable &= ~numbers.bad
        if len(self._numbers) > 1 or (self._numbers and all_numbers):
            blank = usable.copy()  # filled with means, such a row would seem the most typical
            for numbers in self._numbers.values():
                blank[blank] = np.isnan(numbers.values[blank])
            if blank.any():
                rows = row_list(self.table.row_numbers[blank])
                self.table.notes.append(f"set aside: {rows} (no numbers)")
                usable &= ~blank
        if usable[-1] and is_sum_of_rest([numbers.values for numbers in self._numbers.values()]):
            usable[-1] = False
            self.table.notes.append(f"set aside: row {self.table.row_numbers[-1]} (totals)")
        if not usable.any():
            raise InputError(f"No row can be used: {'; '.join(self.table.notes)}.")
        return usable

    def _note_bad_cells(self, column: Column, bad: Flags) -> None:
        if bad.any():
            example = quoted(column.cell(int(bad.argmax())))
            self.table.notes.append(
                f"set aside: {row_list(self.table.row_numbers[bad])} "
                f"({example} in {column.name} is not a number like the others)"
            )

    def _drop_counters(self, kept: list[Column]) -> None:
        for column, numbers in list(self._numbers.items()):
            leftmost = column is self.table.columns[0]
            if column not in kept and is_counter(column, numbers.values, leftmost):
                self._left_out[column] = "a row counter"
                del self._numbers[column]

    def _feature(self, column: Column, usable: Flags, forced: bool) -> Feature | None:
        rows = slice(None) if usable.all() else usable
        feature: Feature | LeftOut
        if column in self._numbers:
            feature = Feature(column.name, self._numbers.pop(column).values[rows])
        else:
            feature = read_categories(column.rows(rows), asked_for=forced)
        if isinstance(feature, Feature) and not forced:
            if 2 * feature.empty_cells > len(feature.values):
                feature = LeftOut("mostly empty")
            elif np.nanmin(feature.values) == np.nanmax(feature.values):
                feature = LeftOut("constant")
        if isinstance(feature, LeftOut):
            self._left_out[column] = feature.reason
            return None
        for position, rare, common in likely_typos(feature)[:3] if feature.levels else []:
            self.table.notes.append(
                f"{column.name} is {quoted(rare)} only in row "
                f"{self.table.row_numbers[usable][position]}: a typo for {quoted(common)}?"
            )
        return feature

    def _describe(self, features: list[Feature]) -> None:
        left_out = [column for column in self.table.columns if column in self._left_out]
        lines = {
            "numbers": [feature.name for feature in features if not feature.levels],
            "categories": [f"{f.name} ({len(f.levels)})" for f in features if f.levels],
            "left out": [f"{column.name} ({self._left_out[column]})" for column in left_out],
            "empty cells, filled with the column's mean": [
                f"{f.empty_cells:,} in {f.name}" for f in features if f.empty_cells
            ],
        }
        self.column_notes = [f"{title}: {listed(items)}" for title, items in lines.items() if items]
        if not features:
            reasons = f" Left out: {listed(lines['left out'])}. --keep overrules that."
            raise InputError(
                f"{self.table.path.name} has no column that can serve as a feature."
                f"{reasons if left_out else ''}"
            )

    def _first(self, column: Column, cells: Flags) -> str:
        position = int(cells.argmax())
        return f"{quoted(column.cell(position))} in row {self.table.row_numbers[position]}"
