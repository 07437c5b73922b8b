"""A user's MATLAB file or table."""

import logging
import re
from collections.abc import Sized
from pathlib import Path
from typing import Any

import numpy as np

from alr.errors import InputError
from alr.multiview.study.dataset import MultiViewData, from_views
from alr.tables.options import TableOptions
from alr.tables.reader import read_table
from alr.tables.study_files import (
    class_names,
    interpret_besides,
    read_matlab,
    refuse_options,
    with_notes,
)

_log = logging.getLogger(__name__)


def from_file(name: str, file: Path, target: str | None = None, **options: Any) -> MultiViewData:
    """Read a MATLAB file with a cell array `X`, or a table whose names start with their view."""
    if file.suffix.lower() == ".mat":
        refuse_options(file, options)
        return _from_matlab(name, file, target)
    if target is None:
        raise InputError(f"Name the column of {file.name} that holds the classes with --target.")
    return _from_table(name, file, target, TableOptions(**options))


def _from_matlab(name: str, file: Path, target: str | None) -> MultiViewData:
    content = read_matlab(file)
    target = target or ("y" if "y" in content else "Y")
    if "X" not in content or content["X"].dtype != object or target not in content:
        raise InputError(
            f"{file.name} needs a cell array X with a table for each view, and the classes as y, "
            f"Y or the variable given to --target. It holds: {', '.join(content)}."
        )
    y = np.asarray(content[target])
    if y.dtype.kind not in "biuf" or y.size not in y.shape or not np.isfinite(y).all():
        raise InputError(f"{target} in {file.name} must be a vector with a number for each item.")
    views = [view.toarray() if hasattr(view, "toarray") else view for view in content["X"].flat]
    return from_views(name, views, y.ravel())


def _from_table(name: str, file: Path, target: str, options: TableOptions) -> MultiViewData:
    table = read_table(file, options, [target])
    column = table.column(target)
    problem = interpret_besides(table, [column], options)
    numbers = table.row_numbers[problem.rows]
    labels = class_names(column)[problem.rows]
    if len(rows := numbers[labels == ""]):
        raise InputError(
            f"{file.name} has no {column.name} in row {rows[0]}{_others(rows)}. The study needs "
            "every row's class. To choose which rows to label, use alr.multiview.Learner."
        )
    if len(gaps := np.argwhere(np.isnan(problem.X))):
        row, position = gaps[0]
        raise InputError(
            f"{file.name} has no {problem.names[position]} in row {numbers[row]}{_others(gaps)}. "
            "Fill the empty cells, or leave their columns out with --ignore."
        )
    with_notes(problem)  # only now, as they would promise to fill the gaps
    views: dict[str, list[int]] = {}
    for position, feature in enumerate(problem.names):
        views.setdefault(_view_name(feature), []).append(position)
    _log.info("  views: %s", ", ".join(f"{view} ({len(own)})" for view, own in views.items()))
    return from_views(name, [problem.X[:, own] for own in views.values()], labels, numbers)


def _others(gaps: Sized) -> str:
    return f" (the first of {len(gaps):,} gaps)" if len(gaps) > 1 else ""


def _view_name(column: str) -> str:
    """`colour_3`, `Colour mean` and `colour3` all belong to the view "colour"."""
    first, *rest = re.split(r"[\W_]+", column.strip().casefold())
    return first if rest else first.rstrip("0123456789")
