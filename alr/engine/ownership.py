"""Which folders and files are alr's own, and so may be written to, replaced or removed."""

import os
import re
from contextlib import suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from alr.engine.stored import MANIFEST, TABLES, Run, is_manifest
from alr.errors import InputError
from alr.files import could_start_with, in_the_way

MARK = ".alr-run"
LOCK = Path("parts", ".lock")
SUPERSEDED = "superseded"
RUN_FILES = (*(f"{name}.parquet" for name in TABLES), MANIFEST)

_MARK_TEXT = "This folder holds runs of alr, which replaces and removes only its own files here.\n"


def take(folder: Path) -> None:
    """Mark a folder as alr's own. It must be new, empty or alr's already."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. --out names a folder.")
    check_replaceable(folder, (MANIFEST,))
    held = sorted(folder.iterdir()) if folder.exists() else []
    if held and not is_own(folder):
        raise InputError(
            f"{folder} holds {held[0].name}, and is not a run's folder. "
            "Name a new or empty one with --out."
        )
    folder.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError), (folder / MARK).open("x", encoding="ascii") as file:
        file.write(_MARK_TEXT)


def is_own(folder: Path) -> bool:
    """Say whether a folder has the mark or, as the first release left none, a run's files."""
    if (folder / MARK).is_file() or any(map(holds_run, (folder, *sweep_folders(folder)))):
        return True
    lock = folder / LOCK  # all that is sure to be there after an interruption
    if lock.is_file() and not lock.stat().st_size:
        return True
    return any({"key", "cell", "repeat"} <= set(_schema(path).names) for path in part_files(folder))


def check_reportable(folder: Path) -> None:
    """Raise `InputError` unless a folder is alr's own or holds nothing but runs."""
    place = folder.resolve()
    if is_own(folder) or (place.name == SUPERSEDED and is_own(place.parent)):
        return
    for path in sorted(folder.iterdir()):
        if not holds_run(path):
            raise InputError(
                f"{folder} holds {path.name}, which is not a run, so alr writes no report there. "
                "Name one run's folder, or gather the runs in a folder of their own."
            )


def holds_run(folder: Path) -> bool:
    """Say whether a folder has a whole manifest of alr's."""
    try:
        Run.open(folder)
    except InputError:
        return False
    return True


def sweep_folders(folder: Path) -> list[Path]:
    """Return the subfolders that have the names which a sweep gives. A user's copy has another."""
    named = _named(folder, r"seed-\d+-[0-9a-f]{6}")
    return [path for path in named if path.is_dir() and not path.is_symlink()]


def part_files(folder: Path) -> list[Path]:
    """Return the files in a run's `parts/` that have the names which alr gives."""
    return _named(folder / "parts", r"[0-9a-f]{32}\.parquet")


def check_replaceable(folder: Path, names: tuple[str, ...] = RUN_FILES) -> None:
    """Raise `InputError` if one of a run's names is taken by a file that alr did not write."""
    for path in (folder / name for name in names):
        recognise = is_manifest if path.name == MANIFEST else _is_table
        if os.path.lexists(path) and not recognise(path):
            raise in_the_way(path)


def _is_table(path: Path) -> bool:
    if not path.is_file():
        return False
    schema = _schema(path)
    return b"alr_run" in (schema.metadata or {}) if schema else could_start_with(path, b"PAR1")


def _schema(path: Path) -> pa.Schema:
    """Return a file's schema, which is empty unless it is a whole Parquet file."""
    with path.open("rb") as file:
        try:
            return pq.read_schema(file)
        except (OSError, pa.ArrowException):
            return pa.schema([])


def _named(folder: Path, pattern: str) -> list[Path]:
    return sorted(path for path in folder.glob("*") if re.fullmatch(pattern, path.name))
