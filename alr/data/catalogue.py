"""The data sets that alr knows by name: embedded, downloaded, or supplied by the user."""

import csv
import logging
import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from alr.data.dataset import Dataset
from alr.errors import InputError, check_name
from alr.files import ROOT, cache_folder
from alr.numerics.arrays import Floats

DOWNLOAD_TIMEOUT_SECONDS = 5


class MissingDataError(InputError):
    """A known data set is not on this machine. The message says how to get it."""


@cache
def catalogue() -> dict[str, dict[str, Any]]:
    """Return the entries of datasets/catalogue.yaml, by name."""
    return yaml.safe_load((ROOT / "datasets" / "catalogue.yaml").read_bytes())


def load_builtin(name: str) -> Dataset:
    """Load a set of the catalogue, and check its fingerprint or, if it has none, its shape."""
    check_name("data set", name, catalogue())
    entry = catalogue()[name]
    path = locate(name, entry)
    try:
        X, y, features = _read(path, entry)
    except (ValueError, IndexError, csv.Error) as error:
        raise InputError(f"{path} cannot be read as {name}: {error}. {_how(entry)}") from None
    origin = {key: entry[key] for key in ("credit", "licence")}
    dataset = Dataset(name, X, y, features, entry.get("components"), **origin)
    if entry.get("shape", list(X.shape)) != list(X.shape):
        raise InputError(f"{path} has {len(X)} rows and {features} features. {_how(entry)}")
    if entry.get("fingerprint", dataset.fingerprint) != dataset.fingerprint:
        raise InputError(f"{path} does not hold the published values of {name}. {_how(entry)}")
    return dataset


def find_supplied(filename: str) -> Path | None:
    """Return a file in the folder `ALR_DATA_DIR` or its subfolders."""
    folder = os.environ.get("ALR_DATA_DIR")
    if not folder:
        return None
    if not Path(folder).expanduser().is_dir():
        raise InputError(f"ALR_DATA_DIR is set to {folder}, which is not a folder.")
    return min(Path(folder).expanduser().rglob(filename), default=None)


def locate(name: str, entry: dict[str, Any]) -> Path:
    """Find an entry's `file`: embedded or, if it says `how`, supplied or from its `url`."""
    if "how" not in entry:
        return ROOT / "datasets" / entry["file"]
    if supplied := find_supplied(entry["file"]):
        return supplied
    if "url" not in entry:
        raise MissingDataError(f"The data set {name} was not found. {_how(entry)}")
    import pooch  # slow to import, and seldom needed

    pooch.get_logger().setLevel(logging.WARNING)
    downloader = pooch.HTTPDownloader(timeout=DOWNLOAD_TIMEOUT_SECONDS)
    folder = cache_folder() / "data"
    try:
        url, sha256, file = entry["url"], entry["sha256"], entry["file"]
        return Path(pooch.retrieve(url, sha256, file, folder, downloader=downloader))
    except (OSError, ValueError) as error:
        cause = "its hash is wrong" if type(error) is ValueError else type(error).__name__
        raise MissingDataError(
            f"The data set {name} was not found, and the download failed ({cause}). {_how(entry)}"
        ) from None


def _how(entry: dict[str, Any]) -> str:
    return entry.get("how", "Reinstall alr to restore it.").format(**entry)


def _read(path: Path, entry: dict[str, Any]) -> tuple[Floats, Floats, int]:
    """Return the features with indicators last, the target, and the unencoded feature count."""
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    if path.suffix == ".arff":
        lines = ["header", *(line for line in lines if not line.startswith(("%", "@")))]
    header, *records = csv.reader(line for line in lines if line.strip())
    if len({len(record) for record in records}) != 1:
        raise ValueError("its rows are not of one length")
    columns = list(np.array(records).T)
    y = columns.pop(entry.get("target_column", -1)).astype(np.float64)
    categories = [header.index(name) for name in entry.get("categories", [])]
    encoded = [column.astype(np.float64) for j, column in enumerate(columns) if j not in categories]
    encoded += [columns[j] == level for j in categories for level in np.unique(columns[j])]
    X = np.column_stack(encoded)
    if not (np.isfinite(X).all() and np.isfinite(y).all()):
        raise ValueError("it holds NaN or infinity")
    return X, y, len(columns)
