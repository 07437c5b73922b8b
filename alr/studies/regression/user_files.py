"""Reads a user's table as a data set for the regression protocol."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Any

from alr.data.dataset import Dataset
from alr.errors import InputError
from alr.tables.datasets import read_dataset
from alr.tables.options import TableOptions

_log = logging.getLogger(__name__)


def from_file(
    name: str,
    file: Path,
    target: str | None = None,
    group: str | None = None,
    test_file: Path | None = None,
    components: int | None = None,
    **options: Any,
) -> Dataset:
    """Read the rows that have a `target`. docs/protocol.md explains `group` and `test_file`."""
    if target is None:
        raise InputError(f"The data set {name} needs a target (--target COL).")
    column = None if group is None else str(group)  # YAML takes a column named 2020 for a number
    dataset, notes = read_dataset(
        file, target, TableOptions(**options), name=name, group=column, test_file=test_file
    )
    for note in notes:
        _log.info("%s: %s", name, note)
    return replace(dataset, components=components)
