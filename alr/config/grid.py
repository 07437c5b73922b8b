"""The cells that a config asks for."""

import itertools
import logging
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import partial
from typing import Any

from alr.config.components import Entry, build_component, printed_name, variants
from alr.config.compose import Point
from alr.config.datasets import DatasetLoader
from alr.data.catalogue import MissingDataError
from alr.data.validation import check_count
from alr.engine.code import code_of
from alr.engine.plan import Cell, Component, Data, Plan, digest
from alr.errors import InputError

MAX_REPEATS = 100_000

_log = logging.getLogger(__name__)


@dataclass
class Grid:
    """The cells of one protocol and seed, gathered from the points of a sweep."""

    study: dict[str, Any]
    protocol: Component
    seed: int
    variant: str
    repeats: int = 0
    configs: list[dict[str, Any]] = field(default_factory=list)
    cells: dict[tuple[str, ...], Cell] = field(default_factory=dict)
    known: dict[tuple[str, str], Any] = field(default_factory=dict)
    missing: dict[str, str] = field(default_factory=dict)
    data_code: dict[str, dict[str, str]] = field(default_factory=dict)
    objections: dict[str, tuple[bool, str]] = field(default_factory=dict)

    @classmethod
    def of(cls, point: Point) -> "Grid":
        config = point.config
        seed = check_count("seed", config["seed"], least=0)
        protocol = build_component("", config["protocol"], seed=seed)
        protocol = replace(protocol, parameters=protocol.value.settings())  # however it was spelt
        variant = digest(list(config["study"].get("split", {}).values()))
        return cls(config["study"], protocol, seed, variant)

    @property
    def identity(self) -> tuple[Any, ...]:
        return self.study["name"], self.protocol.key, self.seed, self.variant

    def add(self, point: Point, loader: DatasetLoader, table: Entry | None) -> None:
        self.configs.append(point.config)
        self.repeats = max(self.repeats, check_count("repeats", point.config["repeats"]))
        if self.repeats > MAX_REPEATS:
            raise InputError(f"repeats may be at most {MAX_REPEATS}, not {self.repeats}.")
        protocol = self.protocol.value
        axes = [self._components(point, axis) for axis in protocol.axes]
        for dataset in self._datasets(point, loader, table):
            for (key, first), *others in itertools.product(*axes):
                components = [first, *(component for _, component in others)]
                cell = Cell(dataset, dict(zip(protocol.axes, components, strict=True)))
                named = key in point.named.get(protocol.axes[0], [])
                if objection := protocol.objection(cell):
                    self.objections[first.name] = named, objection
                elif named or not self._leaves_out(components):
                    self.cells[tuple(cell.names.values())] = cell

    def plan(self) -> Plan:
        used = {name for _, name, *_ in self.cells}
        for name, (named, objection) in self.objections.items():
            if name not in used and (named or not self.cells):
                raise InputError(f"{name} {objection}.")
        if unused := [name for name in self.objections if name not in used]:
            _log.info("Left out, as nothing in this grid suits them: %s.", ", ".join(unused))
        if not self.cells:
            raise InputError(next(iter(self.missing.values()), "The grid has no cells."))
        config = self.configs[0] | ({"sweep": self.configs} if len(self.configs) > 1 else {})
        return Plan(
            self.study["name"], self.study["report"], self.protocol, list(self.cells.values()),
            self.seed, self.repeats, config, self.missing, self.variant, self.data_code,
        )  # fmt: skip

    def _leaves_out(self, components: list[Component]) -> bool:
        names = [component.name for component in components]
        return any(all(map(fnmatchcase, names, row)) for row in self.study.get("leave_out", []))

    def _components(self, point: Point, group: str) -> list[tuple[str, Component]]:
        prepare = partial(self.protocol.value.prepare, group)
        entries, usual = point.config.get(group, {}), point.defaults.get(group, {})
        return [
            (key, self._the_one(group, component))
            for key, entry in entries.items()
            for component in variants(key, entry, usual.get(key, entry), prepare, self.seed)
        ]

    def _datasets(self, point: Point, loader: DatasetLoader, table: Entry | None) -> list[Data]:
        config, named = point.config, point.named.get("dataset", [])
        wanted = {
            printed_name(key, entry, point.defaults["dataset"].get(key, entry)): (key, entry)
            for key, entry in config["dataset"].items()
            if table is None or key in named
        }
        if table is not None:
            name = f"{table['name']} (file)" if table["name"] in wanted else table["name"]
            wanted[name] = name, table
        split = {k: v for k, v in config["study"].get("split", {}).items() if v is not None}
        datasets = []
        for name, (key, entry) in wanted.items():
            if entry.get("file") and "loader" in self.study:
                entry = {"loader": self.study["loader"]} | entry
            if split and "loader" not in entry:
                key = next(iter(split))
                raise InputError(f"{key} is for your own tables, not for {name}. Add --data.")
            try:
                dataset = loader.load(name, entry | split)
            except MissingDataError as error:
                if key in named:
                    raise
                self.missing[name] = str(error)
                continue
            self.protocol.value.describe(dataset)
            if not type(dataset).__module__.startswith("alr."):
                loaders = [str(entry["loader"]).replace(":", ".")]
                self.data_code[dataset.name] = code_of([type(dataset)], loaders)
            datasets.append(self._the_one("dataset", dataset))
        return datasets

    def _the_one(self, group: str, part: Any) -> Any:
        """Return the first part of this name.

        Results are known by name, so a name means one thing.
        """
        first = self.known.setdefault((group, part.name), part)
        if first.key != part.key:
            raise InputError(
                f"Two different {group}s are named {part.name}. Give one another name."
            )
        return first
