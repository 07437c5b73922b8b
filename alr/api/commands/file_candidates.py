"""What `alr candidates` does with a region that it has read."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from alr.data.seeds import Seeds
from alr.errors import InputError
from alr.files import written_whole
from alr.regions.candidates import Candidates, find_candidates
from alr.regions.columns import as_columns
from alr.regions.read_back import factors_to_keep
from alr.regions.region import Region, check_column_names
from alr.regions.summary import column_lines, headline, shortfalls
from alr.shell import command_line
from alr.tables.output import check_destination, write_table
from alr.tables.wording import listed

_FIRST_ROWS = 10


def write_candidates(
    region: Region, targets: list[str], n: int | None, seed: int, path: Path | None
) -> list[str]:
    """Write a new file, or CSV to standard output. Return lines that say what it holds."""
    check_column_names([*region.names, *targets])
    if path:
        _check_new(path)
        check_destination(path, path)
    with _solver_silenced():
        found = _unlike_a_counter(find_candidates(region, n, Seeds.of(seed), len(targets)))
    suffix = path.suffix.lower() if path else ".csv"
    columns, notes = as_columns(found, targets, suffix not in (".xlsx", ".parquet"))
    with tempfile.TemporaryDirectory() as folder:
        write_table(columns, trial := Path(folder, f"candidates{suffix}"))
        to_keep = factors_to_keep(trial, found, targets)
        if path:
            with written_whole(path) as draft:
                shutil.copyfile(trial, draft)
                _check_new(path)
        else:  # with the guard against formulas, since it is likely to be redirected to a file
            sys.stdout.buffer.write(trial.read_bytes().removeprefix("\ufeff".encode()))
            sys.stdout.buffer.flush()
    if to_keep:
        notes.append(f"alr select and alr predict need --keep to use all of {listed(to_keep)}.")
    lines = [f"Wrote {path}: {headline(found)}." if path else f"{headline(found)}."]
    lines += [*(f"  {line}" for line in column_lines(found)), *shortfalls(found, n), *notes]
    if path and len(found) > 1:
        command = ["alr", "select", str(path), "-n", str(min(_FIRST_ROWS, len(found)))]
        for option, names in (("--target", targets), ("--keep", to_keep)):
            command += [word for name in names for word in (option, name)]
        lines.append(f"Next: {command_line(command)}")
    return lines


def _check_new(path: Path) -> None:
    if os.path.lexists(path):
        raise InputError(
            f"{path} exists and may hold measurements, so it is not overwritten. Give another "
            "name, or delete it."
        )


def _unlike_a_counter(found: Candidates) -> Candidates:
    """Move the first row to the end if a column runs 1, 2, 3, which would draw a warning."""
    numbers = (found.values[f.name] for f in found.region.factors if not f.labels)
    if len(found) < 3 or not any(x[0] in (0, 1) and (np.diff(x) == 1).all() for x in numbers):
        return found
    return replace(found, values={name: np.roll(x, -1) for name, x in found.values.items()})


@contextmanager
def _solver_silenced() -> Iterator[None]:
    """Keep out of the table a line that SciPy's integer solver prints now and then, from C."""
    saved = os.dup(1)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 1)
        yield
    finally:
        os.dup2(saved, 1)
        os.close(saved)
