"""A user's LIBSVM file or table."""

import logging
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.datasets import load_svmlight_file

from alr.data.validation import check_features
from alr.errors import InputError
from alr.kernels.study.dataset import LabelledSet
from alr.numerics.compiled import Floats
from alr.tables.kinds import read_quantities
from alr.tables.limits import check_size
from alr.tables.options import TableOptions
from alr.tables.problem import interpret
from alr.tables.reader import read_table
from alr.tables.study_files import class_names, features_besides, refuse_options, with_notes
from alr.tables.wording import counted

#: Up to this many different whole numbers are taken for classes, if they average so many rows.
MOST_NUMBERED_CLASSES, LEAST_ROWS_A_CLASS = 26, 5

_log = logging.getLogger(__name__)


def from_file(name: str, file: Path, target: str | None = None, **options: Any) -> LabelledSet:
    """Read a table if `target` names its column of classes or numbers, and else LIBSVM text."""
    if target is None:
        refuse_options(file, options, "If it is a table, add --target.")
        (X, y), named = read_libsvm(file), False
    else:
        X, y, named = _read_table(file, target, TableOptions(**options))
    values = np.unique(y)
    if len(values) < 2:
        raise InputError(f"The target of {file.name} has one value only: one class, or a constant.")
    if named:
        return LabelledSet(name, X, y, classes=True)
    few = len(values) <= min(MOST_NUMBERED_CLASSES, len(y) / LEAST_ROWS_A_CLASS)
    classes = len(values) == 2 or (few and not (values % 1).any())
    taken, other = ("classes", "numbers") if classes else ("numbers", "classes")
    note = "%s: the target has %d values, so it holds %s unless you set task=%s."
    _log.info(note, file.name, len(values), taken, other)
    return LabelledSet(name, X, y, bool(classes), guessed=True)


def read_libsvm(path: Path) -> tuple[Floats, Floats]:
    """Read the features and labels of LIBSVM text, which may be compressed."""
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    check_size(0, 0, path.stat().st_size)
    try:
        X, y = load_svmlight_file(str(path))
    except (ValueError, OverflowError, OSError, EOFError, zlib.error) as error:
        raise InputError(
            f"{path.name} cannot be read as LIBSVM text ({str(error)[:100]}). Its lines must be "
            "like '1 3:0.5 7:2', in ASCII. If it is a table, name a column with --target."
        ) from None
    if not X.nnz:
        raise InputError(f"{path.name} has no features. If it is a table, add --target.")
    if not np.isfinite(y).all():
        raise InputError(f"Row {np.isfinite(y).argmin() + 1} of {path.name} has no finite label.")
    check_size(*X.shape)
    return check_features(X.toarray()), y


def _read_table(file: Path, target: str, options: TableOptions) -> tuple[Floats, Floats, bool]:
    """Return features, target, and whether the target holds names."""
    table = read_table(file, options, [target])
    column = table.column(target)
    if named := column in table.named(options.category) or read_quantities(column) is None:
        problem = features_besides(table, [column], options)
        names = class_names(column)[problem.rows]
        y = np.where(names == "", np.nan, np.unique(names, return_inverse=True)[1])
    else:
        problem = with_notes(interpret(table, target, options))
        y = problem.y
    known = ~np.isnan(y)
    if not known.any():
        raise InputError(f"{file.name} has no labelled row: column {column.name} is empty.")
    if not known.all():
        _log.info("  left out: %s without %s", counted(int((~known).sum()), "row"), column.name)
    return problem.X[known], y[known], named
