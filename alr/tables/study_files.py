"""Helps a study to read users' files whose target is not one column of numbers."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alr.errors import InputError
from alr.tables.options import TableOptions
from alr.tables.problem import Problem, interpret
from alr.tables.spellings import category_key
from alr.tables.table import Column, Table, distinct

_log = logging.getLogger(__name__)


def features_besides(table: Table, targets: list[Column], options: TableOptions) -> Problem:
    """Return the table without its target columns, encoded, and tell the user how it was read."""
    return with_notes(interpret_besides(table, targets, options))


def interpret_besides(table: Table, targets: list[Column], options: TableOptions) -> Problem:
    """Return the table without its target columns, encoded."""
    declared = (column for column in table.named(options.category) if column not in targets)
    options = replace(options, category=tuple(column.name for column in declared))
    others = [column for column in table.columns if column not in targets]
    return interpret(replace(table, columns=others), None, options)


def with_notes(problem: Problem) -> Problem:
    """Return the problem, after telling the user how their table was read."""
    for note in problem.notes:
        _log.info("%s", note)
    return problem


def class_names(column: Column) -> NDArray[np.str_]:
    """Return each row's class, however it was spelt; empty where there is none."""
    cells, codes = distinct(column.text)
    return np.array([category_key(cell) for cell in cells.to_pylist()])[codes]


def refuse_options(file: Path, options: dict[str, Any], advice: str = "") -> None:
    """Refuse any of these options that was given, as none applies to the file."""
    if given := [name for name, value in options.items() if value]:
        raise InputError(f"--{given[0]} does not apply to {file.name}. {advice}".rstrip())


def read_matlab(path: Path) -> dict[str, Any]:
    """Read the variables of a MATLAB file, by name."""
    from scipy.io import loadmat

    try:
        with path.open("rb") as file:
            content = loadmat(file)
    except Exception as error:  # SciPy raises many kinds for a damaged file
        raise InputError(f"{path} cannot be read as a MATLAB file up to -v7: {error}") from None
    return {name: value for name, value in content.items() if not name.startswith("__")}
