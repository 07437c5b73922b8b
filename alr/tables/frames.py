"""From a user's `X` and `y` to encoded rows, by the rules that files are read by."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from alr.data.validation import check_labels, check_same_order
from alr.errors import InputError
from alr.tables.containers import array_names, read_container
from alr.tables.encoder import EncodedRows, fit_encoder
from alr.tables.encoding import Feature, side_by_side
from alr.tables.gaps import (
    columns_with_codes,
    empty_with_warning,
    is_second_response,
    missing_value_codes,
)
from alr.tables.kinds import LeftOut, read_columns, read_feature, refuse_bad_cells
from alr.tables.limits import check_size
from alr.tables.marks import settle_marks
from alr.tables.table import Origin, Table
from alr.tables.wording import listed, quoted, warn


def read_frame(X: Any, y: Any = None) -> EncodedRows:
    """Fit an encoder on an array or a data frame, and return encoded copies of `X` and `y`.

    Unlike a file, it loses no row and no column of numbers, since results are by position.

    >>> import pandas as pd
    >>> X = pd.DataFrame({"water": [0.4, None, 0.6], "binder": ["ash", "slag", "ash"]})
    >>> rows = read_frame(X)
    >>> rows.names, rows.X.tolist()
    (['water', 'binder = slag'], [[0.4, 0.0], [nan, 1.0], [0.6, 0.0]])
    """
    check_same_order(X, y)
    rows = read_container(X)
    if isinstance(rows, Table):
        features, columns = _read_features(rows), [column.name for column in rows.columns]
        matrix = side_by_side(features)
    else:
        matrix, columns = rows, array_names(rows)
        features = [Feature(name, Origin(name)) for name in columns]
    labels = check_labels(y, len(matrix)).copy()
    _empty_the_unusable(matrix, labels, [name for f in features for name in f.column_names])
    encoder = fit_encoder(features, matrix, columns, has_names=hasattr(X, "columns"))
    return EncodedRows(encoder, matrix, labels)


def _read_features(table: Table) -> list[Feature]:
    declared = {column for column in table.columns if pa.types.is_dictionary(column.cells.type)}
    readings = read_columns(table, table.columns, declared)
    numeric = {column: numbers for column, numbers in readings.items() if numbers}
    for column, numbers in numeric.items():
        advice = "Correct it, or give the column the category type."
        refuse_bad_cells(column, numbers.bad, table.row_numbers, f"a finite number. {advice}")
    settle_marks(table, numeric, None, "Give the column a number type.")
    features = []
    for column, reading in readings.items():
        asked_for = column in declared
        notes = [] if asked_for else table.notes
        feature = read_feature(column, reading, asked_for, table.row_numbers, notes)
        if isinstance(feature, LeftOut):
            message = f"Column {quoted(column.name)} is left out ({feature.reason})."
            table.notes.append(f"{message} To use it, give it the category type.")
        else:
            features.append(feature)
    for note in table.notes:
        warn(note)
    if not features:
        raise InputError("X has no column that can serve as a feature.")
    check_size(len(table), sum(feature.width for feature in features))
    return features


def _empty_the_unusable(X: NDArray[np.float64], y: NDArray[np.float64], names: list[str]) -> None:
    """Empty the codes for no value, and the columns that are another response."""
    empty_with_warning(y, missing_value_codes(y), "y")
    for j in columns_with_codes(X):
        empty_with_warning(X[:, j], missing_value_codes(X[:, j]), f"Column {quoted(names[j])}")
    gappy = np.flatnonzero(np.isnan(np.einsum("ij->j", X)))
    if responses := [j for j in gappy if is_second_response(~np.isnan(X[:, j]), ~np.isnan(y))]:
        X[:, responses] = np.nan  # not deleted, as a pipeline may count the columns
        warn(
            "Known only where y is, so taken for another response and not used: "
            f"{listed([quoted(names[j]) for j in responses])}. To use it, fill its empty cells."
        )
