"""The fitted encoder, which turns further rows into numbers as it turned the first ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from alr.data.pool import Pool
from alr.data.scaling import Scaling, column_ranges, two_valued
from alr.data.seeds import Seeds
from alr.errors import InputError
from alr.numerics.arrays import Flags, Floats, Ints
from alr.tables.containers import as_table, read_container
from alr.tables.embeddings import spread_out
from alr.tables.encoding import Feature, Kind, side_by_side
from alr.tables.gaps import codes_outside, empty_with_warning
from alr.tables.kinds import read_like
from alr.tables.limits import check_size
from alr.tables.numbers import Notation
from alr.tables.table import Table
from alr.tables.targets import Target
from alr.tables.wording import listed, quoted, row_list, warn

_CELLS_AT_ONCE = 2**22  # `two_valued` copies the columns that it looks into


@dataclass(frozen=True, eq=False)
class Encoder:
    """All that was learnt from a table's features, be they from a file, a frame or an array.

    It holds no rows. Fitted models have one as `encoder_`.

    Parameters
    ----------
    features : tuple of Feature
        Each has a `name`, a `kind` (number, indicator, category or ordered category), its
        `levels`, the `notation` of its text (units, decimal mark and date order) and its `origin`
        in the table, which for an embedding includes the width.
    columns : tuple of str
        The names of all the table's columns, including those that are no features.
    has_names : bool
        Whether those names are the user's. The columns of an array are known by position.
    scaling : Scaling
        For each encoded column, the `mean`, which also fills its empty cells, and the `factor`
        that standardises it.
    low, high : ndarray of shape (n_encoded,)
        The range of each encoded column. It is NaN for a column that was empty.
    indicators : ndarray of bool, of shape (n_encoded,)
        Which encoded columns are a category's indicators, or have two values.

    Examples
    --------
    >>> import alr, pandas as pd
    >>> X = pd.DataFrame({"dose": ["5 mg", "7 mg"] * 3, "salt": ["KCl", "KI", "NaCl"] * 2})
    >>> encoder = alr.fit(X, [1, 2, 3, 4, 5, 6], "ridge").encoder_
    >>> {feature.name: str(feature.kind) for feature in encoder.features}
    {'dose': 'indicator', 'salt': 'category'}
    >>> encoder.names, encoder.sources
    (['dose', 'salt = KCl', 'salt = KI', 'salt = NaCl'], ['dose', 'salt', 'salt', 'salt'])
    >>> encoder.encode(pd.DataFrame({"salt": ["KI"], "dose": ["6,5 mg"]}))
    (array([[6.5, 0. , 1. , 0. ]]), array([False]))
    """

    features: tuple[Feature, ...]
    columns: tuple[str, ...]
    has_names: bool
    scaling: Scaling
    low: Floats
    high: Floats
    indicators: Flags

    @property
    def names(self) -> list[str]:
        """The name of each encoded column, such as "origin = Japan" for an indicator."""
        return [name for feature in self.features for name in feature.column_names]

    @property
    def sources(self) -> list[str]:
        """For each encoded column, the name of the table's column that it came from."""
        return [feature.origin.column for feature in self.features for _ in range(feature.width)]

    def encode(self, X: Any) -> tuple[Floats, Flags]:
        """Encode rows, each without regard to the others.

        Parameters
        ----------
        X : data frame or array-like of shape (n_rows, n_columns)
            Columns are matched by name if both tables have names, and otherwise by position.

        Returns
        -------
        matrix : ndarray of shape (n_rows, n_encoded)
            A new, unscaled matrix, with NaN for empty cells.
        unseen : ndarray of bool, of shape (n_rows,)
            The rows that hold an unknown category, which is encoded as empty, or another value in
            a column that was constant. Either gives a warning.
        """
        if self.has_names and hasattr(X, "columns"):
            rows = read_container(X, set(self.sources))
        else:
            rows = self._by_position(read_container(X))
        unseen = np.zeros(len(rows), bool)
        if isinstance(rows, Table):
            check_size(len(rows), len(self.low))
            rows = side_by_side(list(self._read_features(rows, unseen)))
        rows[:, np.isnan(self.low)] = np.nan
        self._empty_the_codes(rows)
        return rows, unseen | self._leave_a_constant(rows)

    def _by_position(self, rows: Floats | Table) -> Floats | Table:
        """Give the rows the fitted table's names, unless they are the encoded matrix already."""
        width = len(rows.columns) if isinstance(rows, Table) else rows.shape[1]
        if width != len(self.columns):
            raise InputError(
                f"X has {width} features, but alr is expecting {len(self.columns)} features as "
                "input. Without names on both tables, columns are matched by position."
            )
        plain = [f.name for f in self.features if not f.levels and f.notation == Notation()]
        if isinstance(rows, Table) or plain != list(self.columns):
            rows = rows if isinstance(rows, Table) else as_table(rows)
            named = zip(rows.columns, self.columns, strict=True)
            return replace(rows, columns=[replace(column, name=name) for column, name in named])
        return rows

    def _read_features(self, table: Table, unseen: Flags) -> Iterator[Feature]:
        """Yield each feature with the table's values, and mark rows in `unseen`."""
        given = {column.name: column for column in table.columns}
        used = {s for s, low in zip(self.sources, self.low, strict=True) if not np.isnan(low)}
        widths = {f.origin.column: f.origin.width for f in self.features if f.origin.column in used}
        if missing := [quoted(name) for name in widths if name not in given]:
            raise InputError(
                f"{table.path.name} lacks columns that the model was fitted on: {listed(missing)}. "
                f"Its columns are: {listed(list(given), most=40)}."
            )
        parts = {name: spread_out(given[name], width) for name, width in widths.items() if width}
        for feature in self.features:
            if feature.origin.column not in used:  # it was empty, so it is not needed
                yield replace(feature, values=np.full(len(table), np.nan))
                continue
            name, position, width = feature.origin
            column = parts[name][position] if width else given[name]
            values, unknown = read_like(feature, column, table.row_numbers)
            if unknown.any():
                warn(
                    f"Column {quoted(column.name)} has a category that the model has not seen, "
                    f"such as {quoted(column.cell(int(unknown.argmax())))}, at "
                    f"{row_list(table.row_numbers[unknown])}. It counts as an empty cell, and "
                    "widens the interval."
                )
                unseen |= unknown
            yield replace(feature, values=values)

    def _leave_a_constant(self, X: Floats) -> Flags:
        """Tell which rows differ in a column that was constant in fitting, and warn of them."""
        columns = np.flatnonzero(self.low == self.high)
        differs = np.abs(X[:, columns] - self.low[columns]) > 1e-9 * np.abs(self.low[columns])
        if changed := np.take(self.names, columns[differs.any(axis=0)]).tolist():
            names = listed(list(map(quoted, changed)))
            warn(f"Constant in fitting, so another value only widens the interval: {names}.")
        return np.count_nonzero(differs, axis=1) > 0

    def _empty_the_codes(self, X: Floats) -> None:
        low, high = column_ranges(X)
        outside = (low < self.low) | (high > self.high)
        owners = [feature for feature in self.features for _ in range(feature.width)]
        for j in np.flatnonzero(outside):
            if owners[j].has_codes and not owners[j].levels:
                codes = codes_outside(X[:, j], self.low[j], self.high[j])
                empty_with_warning(X[:, j], codes, f"Column {quoted(owners[j].name)}")


def fit_encoder(
    features: Sequence[Feature], X: Floats, columns: Sequence[str], has_names: bool = True
) -> Encoder:
    """Learn an encoder from a table's features, and from the matrix `X` that they make."""
    widths = np.array([feature.width for feature in features])
    single = np.repeat(widths == 1, widths)  # the others are known to be indicators
    rest, indicators = X if single.all() else X[:, single], ~single
    if single.any():
        parts = np.array_split(rest, min(rest.shape[1], 1 + rest.size // _CELLS_AT_ONCE), axis=1)
        indicators[single] = np.concatenate([two_valued(part) for part in parts])
    fitted, nothing = [], np.empty(0)
    for feature, is_binary in zip(
        features, (indicators & single)[widths.cumsum() - 1], strict=True
    ):
        kind = Kind.INDICATOR if is_binary and feature.kind is not Kind.ORDERED else feature.kind
        fitted.append(replace(feature, values=nothing, kind=kind))
    indicators |= np.repeat([feature.kind is Kind.CATEGORY for feature in fitted], widths)
    low, high = column_ranges(X)
    return Encoder(tuple(fitted), tuple(columns), has_names, Scaling.of(X), low, high, indicators)


@dataclass(frozen=True, eq=False)
class EncodedRows:
    """A table as numbers, with the encoder that was fitted on it."""

    encoder: Encoder
    X: Floats  # not scaled, and NaN where a cell is empty
    targets: tuple[Target, ...]  # if none was given, one without any label

    @property
    def y(self) -> Floats:
        """The labels, for a caller that takes only one target."""
        return self._only_target().y

    @property
    def sides(self) -> Ints:
        """Which of those are limits, as a `Target` has it."""
        return self._only_target().sides

    @property
    def names(self) -> list[str]:
        """The name of each column of `X`."""
        return self.encoder.names

    def into_pool(self, seeds: Seeds) -> Pool:
        """Standardise and fill `X` in place, so that it is never held twice, and hand it on."""
        scaled = self.encoder.scaling.apply(self.X, in_place=True)
        return Pool(scaled, seeds, self.encoder.indicators)

    def _only_target(self) -> Target:
        if len(self.targets) > 1:
            names = listed([repr(target.name) for target in self.targets])
            raise InputError(f"This takes one target, but there are {len(self.targets)}: {names}.")
        return self.targets[0]
