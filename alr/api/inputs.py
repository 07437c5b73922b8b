"""The steps from a user's arguments to what samplers and regressors take."""

import warnings
from typing import Any, NamedTuple

import numpy as np

from alr.config.methods import build_method
from alr.data.scaling import Scaling
from alr.data.validation import check_labels, check_same_order
from alr.numerics.arrays import Floats
from alr.tables.frames import encode_rows
from alr.tables.gaps import columns_with_codes, is_second_response, missing_value_codes
from alr.tables.wording import listed, quoted, row_list


class Inputs(NamedTuple):
    """A user's `X` and `y`, encoded but not scaled."""

    X: Floats  # NaN for empty cells
    y: Floats  # NaN where there is no label
    names: list[str]  # of the columns of `X`


def read_inputs(X: Any, y: Any) -> Inputs:
    """Copies of `X` and `y`, without the values that the reader of files would leave out too."""
    check_same_order(X, y)
    features, names = encode_rows(X)
    labels = check_labels(y, len(features)).copy()
    _empty_the_codes(labels, "y")
    for column in columns_with_codes(features):
        _empty_the_codes(features[:, column], f"Column {quoted(names[column])}")
    gappy = np.flatnonzero(np.isnan(np.einsum("ij->j", features)))
    responses = [
        j for j in gappy if is_second_response(~np.isnan(features[:, j]), ~np.isnan(labels))
    ]
    if responses:
        features[:, responses] = np.nan  # not deleted, as a pipeline may count the columns
        warnings.warn(
            "Known only where y is, so taken for another response and not used: "
            f"{listed([quoted(names[j]) for j in responses])}. To use it, fill its empty cells.",
            stacklevel=3,
        )
    return Inputs(features, labels, names)


def standardised(X: Floats) -> Floats:
    """Scale `X` in place, as the benchmark scales a pool, and fill its empty cells."""
    return Scaling.of(X).apply(X, in_place=True)


def method(group: str, given: Any) -> Any:
    """The built-in sampler or regressor of that name, or else the user's object."""
    return build_method(group, given) if isinstance(given, str) else given


def _empty_the_codes(values: Floats, owner: str) -> None:
    rows = np.flatnonzero(missing_value_codes(values))
    if len(rows):
        warnings.warn(
            f"{owner} has {values[rows[0]]:.7g} at {row_list(rows)}, which is read as a code for "
            "no value. If it is a real value, give the column in another unit.",
            stacklevel=4,
        )
        values[rows] = np.nan
