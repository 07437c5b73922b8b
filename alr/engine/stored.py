"""Reading a stored run. Only JSON and Parquet are parsed, so nothing in a run is executed."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.parquet as pq

from alr.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

FORMAT_VERSION = 1
MANIFEST = "run.json"
TABLES = ("results", "selections", "timings")
RUN_FILES = (*(f"{name}.parquet" for name in TABLES), MANIFEST)

_MANIFEST_KEYS = {
    "study": str,
    "report": str,
    "command": list,
    "config": dict,
    "protocol": dict,
    "seed": int,
    "repeats": int,
    "datasets": list,
    "missing_datasets": list,
    "cells": list,
    "failures": list,
    "packages": dict,
    "machine": dict,
    "id": str,
}


class NewerFormatError(InputError):
    """A later release wrote this run, so this one must neither read nor replace it."""


@dataclass(frozen=True)
class Run:
    """A folder that holds one run: one protocol and one seed. docs/format.md describes it."""

    folder: Path
    manifest: dict[str, Any]

    @classmethod
    def open(cls, folder: Path) -> "Run":
        path = folder / MANIFEST
        if not path.is_file():
            raise InputError(f"{folder} is not a run: it has no {MANIFEST}.")
        try:
            manifest = json.loads(path.read_bytes())
            version = int(manifest["format"])
        except (ValueError, KeyError, TypeError) as error:
            raise cls(folder, {}).damaged(MANIFEST, repr(error)) from None
        if version > FORMAT_VERSION:
            raise NewerFormatError(f"{folder} has format {version}, which needs a newer alr.")
        run = cls(folder, manifest)
        for key, kind in _MANIFEST_KEYS.items():
            if not isinstance(manifest.get(key), kind):
                raise run.damaged(MANIFEST, f"'{key}' is missing or malformed")
        return run

    def table(self, name: str, columns: list[str] | None = None) -> "pd.DataFrame":
        """Return one of `TABLES`, with names as categories."""
        with self._parquet(name) as file:
            try:
                table = file.read(columns)
            except (OSError, pa.ArrowException) as error:
                raise self.damaged(f"{name}.parquet", str(error)) from None
        return table.to_pandas(split_blocks=True, self_destruct=True)

    def verify(self) -> None:
        """Raise `InputError` unless every table is whole and belongs to this manifest."""
        for name in TABLES:
            self._parquet(name).close()

    def check_entries(self, key: str, kinds: dict[str, type]) -> None:
        """Raise `InputError` unless each entry of a list in the manifest has these typed fields."""
        for entry in self.manifest[key]:
            fields = entry if isinstance(entry, dict) else {}
            if not all(isinstance(fields.get(name), kind) for name, kind in kinds.items()):
                raise self.damaged(MANIFEST, f"an entry of '{key}' is malformed")

    def damaged(self, file: str, cause: str) -> InputError:
        """Return the error for one of the run's files, in which something was found wrong."""
        return InputError(
            f"{self.folder / file} is damaged ({cause.strip()}). Run the command that made it "
            "again: that rebuilds it from the finished work."
        )

    def _parquet(self, name: str) -> pq.ParquetFile:
        path = self.folder / f"{name}.parquet"
        try:
            file = pq.ParquetFile(pa.OSFile(os.fsencode(path)), page_checksum_verification=True)
        except (OSError, pa.ArrowException) as error:
            cause = str(error) if path.exists() else "it is missing"
            raise self.damaged(path.name, cause) from None
        if (file.schema_arrow.metadata or {}).get(b"alr_run") != self.manifest["id"].encode():
            file.close()
            raise self.damaged(path.name, f"it is not the file that {MANIFEST} describes")
        return file


def open_runs(folder: Path) -> list[Run]:
    """Return the run in a folder or, for a sweep, the runs in its subfolders."""
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}.")
    if (folder / MANIFEST).exists():
        return [Run.open(folder)]
    places = [path.parent for path in sorted(folder.glob(f"*/{MANIFEST}"))]
    runs = [Run.open(one) for one in places if any(is_run_file(one / name) for name in RUN_FILES)]
    if not runs and (folder / "parts").is_dir():
        raise InputError(f"The run in {folder} has not finished. Run its command again to resume.")
    return runs or [Run.open(folder)]


def is_run_file(path: Path) -> bool:
    """Say whether a file is a whole manifest or table of alr's. It raises for a later format."""
    if path.name != MANIFEST:
        return path.is_file() and b"alr_run" in (parquet_schema(path).metadata or {})
    try:
        Run.open(path.parent)
    except NewerFormatError:
        raise
    except InputError:
        return False
    return True


def parquet_schema(path: Path) -> pa.Schema:
    """Return a file's schema, which is empty unless it is a whole Parquet file."""
    with path.open("rb") as file:
        try:
            return pq.read_schema(file)
        except (OSError, pa.ArrowException):
            return pa.schema([])
