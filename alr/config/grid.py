"""The cells that a config asks for."""

import itertools
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import partial
from typing import Any

from alr.config.components import (
    Entry,
    Variant,
    build_component,
    printed_name,
    variants,
)
from alr.config.compose import Point
from alr.config.datasets import DatasetLoader
from alr.config.extras import MissingExtraError
from alr.data.catalogue import MissingDataError
from alr.data.validation import check_count
from alr.engine.code import code_of
from alr.engine.plan import Cell, Component, Data, Plan, digest
from alr.engine.shipped import Shipped
from alr.errors import InputError

MAX_REPEATS = 100_000

#: A variant on each of the protocol's axes.
Combination = tuple[Variant, ...]


@dataclass
class Grid:
    """The cells of one protocol and seed, gathered from the points of a sweep."""

    study: dict[str, Any]
    protocol: Component
    seed: int
    variant: str
    repeats: int = 0
    configs: list[dict[str, Any]] = field(default_factory=list)
    wanted: dict[tuple[Data, Combination], None] = field(default_factory=dict)  # an ordered set
    named: set[tuple[str, str]] = field(default_factory=set)  # by the user: groups and entries
    known: dict[tuple[str, str], Any] = field(default_factory=dict)
    missing: dict[str, str] = field(default_factory=dict)
    data_code: dict[str, dict[str, str]] = field(default_factory=dict)
    objections: dict[str, tuple[bool, str]] = field(default_factory=dict)
    uninstalled: dict[str, str] = field(default_factory=dict)  # the reason, by name
    notes: list[str] = field(default_factory=list)  # for the user, on how the plan came about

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
        if not isinstance(point.config["shipped"], bool):
            raise InputError(f"shipped must be true or false, not {point.config['shipped']!r}.")
        self.named |= {(group, name) for group, names in point.named.items() for name in names}
        axes = [self._variants(point, axis) for axis in self.protocol.value.axes]
        combinations = list(filter(self._is_wanted, itertools.product(*axes)))
        datasets = self._datasets(point, loader, table)
        self.wanted |= dict.fromkeys(itertools.product(datasets, combinations))

    def plan(self) -> Plan:
        shipped = self._find_shipped()
        found = (_as_shipped(shipped, *one) or self._built(*one) for one in self.wanted)
        cells = [cell for cell in found if cell]
        self._explain_what_is_left_out(cells)
        config = self.configs[0] | ({"sweep": self.configs} if len(self.configs) > 1 else {})
        plan = Plan(
            self.study["name"], self.study["report"], self.protocol, cells,
            self.seed, self.repeats, config, self.missing, self.variant, self.data_code,
            self.uninstalled,
        )  # fmt: skip
        taken = [cell.dataset for cell in cells if cell.shipped_key]
        if not (shipped and taken):
            return plan
        self.notes.append(
            f"The results of {len(taken)} of the {len(cells)} cells ship with alr. "
            "shipped=false computes those too."
        )
        parts = sorted(set(map(shipped.file_of, taken)))
        return replace(plan, shipped_parts=parts, shipped_from=shipped.provenance)

    def _find_shipped(self) -> Shipped | None:
        if not all(config["shipped"] for config in self.configs):
            return None
        shipped = Shipped.find(self.protocol.parameters, self.seed, self.repeats)
        if shipped is None:
            self.notes.append(
                "No results ship for this protocol, seed and repeats, so all are computed."
            )
        return shipped

    def _explain_what_is_left_out(self, cells: list[Cell]) -> None:
        used = {next(iter(cell.components.values())).name for cell in cells}
        for name, (named, objection) in self.objections.items():
            if name not in used and (named or not cells):
                raise InputError(f"{name} {objection}.")
        if not cells:
            reasons = [*self.uninstalled.values(), *self.missing.values(), "The grid has no cells."]
            if len(self.missing) > 1 and not self.wanted:
                raise InputError(f"None of the {len(self.missing)} data sets is here. {reasons[0]}")
            raise InputError(reasons[0])
        unused = {name: why for name, (_, why) in self.objections.items() if name not in used}
        for objection in dict.fromkeys(unused.values()):
            names = [name for name, why in unused.items() if why == objection]
            self.notes.append(f"Left out: {', '.join(names)}. Each {objection}.")
        self.notes += [f"Left out: {reason}" for reason in self.uninstalled.values()]

    def _is_wanted(self, combination: Combination) -> bool:
        """Apply the study's `only_with` and `leave_out`, but not to what the user has named."""
        entries = [one.entry_name for one in combination]
        for one in combination:
            partner = self.study.get("only_with", {}).get(one.entry_name)
            if partner and partner not in entries and not self._is_named(one):
                return False
        names, rows = [one.name for one in combination], self.study.get("leave_out", [])
        is_left_out = any(all(map(fnmatchcase, names, row)) for row in rows)
        return not is_left_out or self._is_named(combination[0])

    def _is_named(self, variant: Variant) -> bool:
        return (variant.group, variant.entry_name) in self.named

    def _built(self, dataset: Data, combination: Combination) -> Cell | None:
        """Return the cell, or note why it cannot run."""
        components = {}
        for one in combination:
            try:
                components[one.group] = one.built
            except MissingExtraError as error:
                if self._is_named(one):
                    raise
                self.uninstalled[one.name] = str(error)
                return None
        cell, first = Cell(dataset, components), combination[0]
        if objection := self.protocol.value.objection(cell):
            self.objections[first.name] = self._is_named(first), objection
            return None
        return cell

    def _variants(self, point: Point, group: str) -> list[Variant]:
        prepare = partial(self.protocol.value.prepare, group)
        build = partial(build_component, prepare=prepare, seed=self.seed)
        entries, usual = point.config.get(group, {}), point.defaults.get(group, {})
        return [
            self._the_one(group, Variant(group, key, name, settings, build))
            for key, entry in entries.items()
            for name, settings in variants(key, entry, usual.get(key, entry))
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


def _as_shipped(shipped: Shipped | None, dataset: Data, combination: Combination) -> Cell | None:
    cell = Cell(dataset, {one.group: one.unbuilt for one in combination})
    key = shipped.key_of(cell) if shipped else None
    return cell._replace(shipped_key=key) if key else None
