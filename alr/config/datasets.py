"""Data sets, loaded as their config entries say."""

import inspect
import json
import pkgutil
from dataclasses import replace
from pathlib import Path
from typing import Any

from alr.config.components import Entry
from alr.config.sources import Sources
from alr.data.catalogue import MissingDataError, load_builtin
from alr.data.seeds import Seeds
from alr.engine.plan import Data
from alr.errors import InputError, check_name
from alr.parameters import as_list
from alr.tables.options import TableOptions

_DESCRIPTION_KEYS = ("name", "about", "credit", "licence")
_OPTIONS = vars(TableOptions())


class DatasetLoader:
    """Reads each data set once, however many points of a sweep use it."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._loaded: dict[str, Data | MissingDataError] = {}

    def load(self, name: str, entry: Entry) -> Data:
        """Load a set of the `catalogue`, or call a `loader` with the name and the other keys."""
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
            with Seeds.of(0).as_global_state("loading"):  # alike for every seed of a sweep
                return self._call_loader(name, entry)
        if "catalogue" not in entry:
            raise InputError(
                f"The data set {name} needs a loader, or a file and a study that has a loader. "
                f"Its keys are: {', '.join(entry)}."
            )
        _check_keys(name, entry, ["catalogue", "components"])
        changes = {k: entry[k] for k in ("components", "credit", "licence") if k in entry}
        return replace(load_builtin(entry["catalogue"]), name=name, **changes)

    def _call_loader(self, name: str, entry: Entry) -> Data:
        path = str(entry["loader"])
        try:  # without a colon, a fault inside the module would pass for a missing attribute
            loader = pkgutil.resolve_name(path if ":" in path else ":".join(path.rsplit(".", 1)))
        except (ImportError, AttributeError, ValueError) as error:
            raise InputError(f"{name}: cannot import {path}: {error}") from None
        arguments = {k: v for k, v in entry.items() if k not in ("loader", *_DESCRIPTION_KEYS)}
        signature = inspect.signature(loader)
        if arguments.get("file"):
            _, *own = (p.name for p in signature.parameters.values() if p.kind != p.VAR_KEYWORD)
            _check_keys(name, arguments, [*own, *_OPTIONS])
            paths = [key for key in arguments if key == "file" or key.endswith("_file")]
            files = {key: self._path(arguments[key]) for key in paths if arguments[key]}
            arguments |= _table_options(entry) | files
        try:
            signature.bind(name, **arguments)
        except TypeError as error:
            raise InputError(f"{name}: its loader {path} {error}.") from None
        dataset = loader(name, **arguments)
        credits = {k: entry[k] for k in ("credit", "licence") if k in entry and hasattr(dataset, k)}
        return replace(dataset, **credits) if credits else dataset

    def _path(self, text: str) -> Path:
        """A relative path starts beside the YAML file if the table is there, or else here."""
        path = Path(str(text)).expanduser()
        beside = self._sources.user / "dataset" / path if self._sources.user else path
        return beside if beside.exists() else path


def _table_options(entry: Entry) -> dict[str, Any]:
    """Return the table options as text, since YAML takes a column named 2020 for a number."""
    options: dict[str, Any] = {}
    for key, usual in (_OPTIONS | {"target": None}).items():
        value = entry.get(key)
        if key == "order" and value is not None:
            if not isinstance(value, dict):
                raise InputError("order must list each column's levels, as in {cut: [Fair, Good]}.")
            options[key] = {str(k): tuple(map(str, as_list(v))) for k, v in value.items()}
        elif value is not None:
            options[key] = tuple(map(str, as_list(value))) if usual == () else str(value)
    return options


def _check_keys(name: str, entry: Entry, own: list[str]) -> None:
    for key in entry:
        check_name(f"setting of {name} called", key, (*own, *_DESCRIPTION_KEYS))
