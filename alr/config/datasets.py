"""Data sets, loaded as their config entries say."""

import inspect
import json
import logging
import pkgutil
from dataclasses import replace
from pathlib import Path
from typing import Any

from alr.config.components import Entry
from alr.config.sources import Sources
from alr.data.catalogue import MissingDataError, load_builtin
from alr.data.dataset import Dataset
from alr.data.seeds import fixed_global_state
from alr.data.validation import check_count
from alr.engine.plan import Data
from alr.errors import InputError, unknown_name
from alr.parameters import as_list
from alr.tables.options import TableOptions

SPLIT_KEYS = ("group", "test_file")
_DESCRIPTION_KEYS = ("name", "about", "credit", "licence")
_OPTIONS = vars(TableOptions())

_log = logging.getLogger(__name__)


class DatasetLoader:
    """Reads each data set once, however many points of a sweep use it."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._loaded: dict[str, Data | MissingDataError] = {}

    def load(self, name: str, entry: Entry) -> Data:
        """An entry names a set of the `catalogue`, or a table's `file` and `target`.

        Another study's entry names a `loader`, a function that is given the name and the rest.
        """
        identity = json.dumps([name, entry], sort_keys=True)
        if identity not in self._loaded:
            try:
                self._loaded[identity] = self._read(name, entry)
            except MissingDataError as error:
                self._loaded[identity] = error
        loaded = self._loaded[identity]
        if isinstance(loaded, MissingDataError):
            raise loaded
        return loaded

    def _read(self, name: str, entry: Entry) -> Data:
        if "loader" in entry:
            with fixed_global_state():
                return self._call_loader(name, entry)
        if "catalogue" in entry:
            if used := [key for key in SPLIT_KEYS if key in entry]:
                raise InputError(f"{used[0]} is for your own tables, not for {name}. Add --data.")
            _check_keys(name, entry, ["catalogue", "components"])
            dataset = load_builtin(entry["catalogue"])
        else:
            dataset = self._read_table(name, entry)
        changes: dict[str, Any] = {
            k: entry[k] for k in ("components", "credit", "licence") if k in entry
        }
        if changes.get("components") is not None:
            check_count(f"{name}: components", changes["components"])
        return replace(dataset, name=name, **changes)

    def _call_loader(self, name: str, entry: Entry) -> Data:
        try:
            loader = pkgutil.resolve_name(str(entry["loader"]))
        except (ImportError, AttributeError, ValueError) as error:
            raise InputError(f"{name}: cannot import {entry['loader']}: {error}") from None
        arguments = {k: v for k, v in entry.items() if k not in ("loader", *_DESCRIPTION_KEYS)}
        signature = inspect.signature(loader)
        if "file" in arguments:
            _, *own = (p.name for p in signature.parameters.values() if p.kind != p.VAR_KEYWORD)
            _check_keys(name, arguments, [*own, *_OPTIONS])
            arguments |= _table_options(entry) | {"file": self._path(entry["file"])}
        try:
            signature.bind(name, **arguments)
        except TypeError as error:
            raise InputError(f"{name}: its loader {entry['loader']} {error}.") from None
        dataset = loader(name, **arguments)
        credits = {k: entry[k] for k in ("credit", "licence") if k in entry and hasattr(dataset, k)}
        return replace(dataset, **credits) if credits else dataset

    def _read_table(self, name: str, entry: Entry) -> Dataset:
        from alr.tables import read_dataset

        _check_keys(name, entry, ["file", "target", *SPLIT_KEYS, *_OPTIONS, "components"])
        if not entry.get("file") or entry.get("target") is None:
            raise InputError(f"The data set {name} needs a file and a target (--target COL).")
        options = _table_options(entry)
        dataset, notes = read_dataset(
            self._path(entry["file"]),
            options.pop("target"),
            TableOptions(**options),
            name=name,
            group=str(entry["group"]) if entry.get("group") is not None else None,
            test_file=self._path(entry["test_file"]) if entry.get("test_file") else None,
        )
        for note in notes:
            _log.info("%s: %s", name, note)
        return dataset

    def _path(self, text: str) -> Path:
        """A relative path starts beside the YAML file if the table is there, or else here."""
        path = Path(str(text)).expanduser()
        beside = self._sources.user / "dataset" / path if self._sources.user else path
        return beside if beside.exists() else path


def _table_options(entry: Entry) -> dict[str, Any]:
    """As text, since YAML takes a column named 2020 for a number."""
    options: dict[str, Any] = {}
    for key, usual in (_OPTIONS | {"target": None}).items():
        if (value := entry.get(key)) is not None:
            options[key] = tuple(map(str, as_list(value))) if usual == () else str(value)
    return options


def _check_keys(name: str, entry: Entry, own: list[str]) -> None:
    for key in entry:
        if key not in (*own, *_DESCRIPTION_KEYS):
            raise unknown_name(f"setting of {name} called", key, (*own, *_DESCRIPTION_KEYS))
