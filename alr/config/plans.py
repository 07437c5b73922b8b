"""From a command line to the plans that the engine runs. All bad input is refused here."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from alr.config.components import Entry, build, entries, printed_name, variants
from alr.config.compose import Point, compose_points
from alr.config.datasets import SPLIT_KEYS, DatasetLoader
from alr.config.sources import Sources
from alr.data.catalogue import MissingDataError
from alr.data.dataset import Dataset
from alr.data.validation import check_count, check_positive
from alr.engine.plan import Cell, Component, Plan, digest
from alr.engine.runners.base import Runner
from alr.engine.supervisor import Limits
from alr.errors import InputError

MAX_REPEATS = 100_000
MAX_SECONDS = 10**7
_RUN_SETTINGS = ("runner", "time_limit", "max_crashes", "report")

_log = logging.getLogger(__name__)


class Request(NamedTuple):
    """All that a command asks for."""

    plans: list[Plan]
    runner: Runner
    limits: Limits
    report: bool


def load_request(
    overrides: Sequence[str], sources: Sources, multirun: bool = False, table: Entry | None = None
) -> Request:
    """`table` is the entry of a user's table, which takes the place of the study's data sets.

    The points of a sweep that share a protocol and a seed become one plan, so that no cell is
    computed twice and cells share their splits' work.
    """
    points = compose_points(overrides, sources, multirun)
    config = points[0].config
    for key in _RUN_SETTINGS:
        if any(point.config[key] != config[key] for point in points):
            raise InputError(f"A sweep has one {key}; it cannot be swept.")
    if not isinstance(config["report"], bool):
        raise InputError(f"report must be true or false, not {config['report']!r}.")
    time_limit = min(check_positive("time_limit", config["time_limit"]), MAX_SECONDS)
    limits = Limits(time_limit, check_count("max_crashes", config["max_crashes"]))
    sources.make_code_importable()
    runner = build("", {k: v for k, v in config["runner"].items() if k != "about"}).value

    loader = DatasetLoader(sources)
    grids: dict[tuple[Any, ...], _Grid] = {}
    for point in points:
        grid = _Grid.of(point)
        grids.setdefault(grid.identity, grid).add(point, loader, table)
    plans = [grid.plan() for grid in grids.values()]
    sources.send_code_with_tasks()
    for reason in dict.fromkeys(r for plan in plans for r in plan.missing_datasets.values()):
        _log.info("%s Going on without it.", reason)
    return Request(plans, runner, limits, config["report"])


@dataclass
class _Grid:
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
    objections: dict[str, tuple[bool, str]] = field(default_factory=dict)

    @classmethod
    def of(cls, point: Point) -> "_Grid":
        config = point.config
        protocol = build("", config["protocol"])
        protocol = replace(protocol, parameters=protocol.value.settings())  # however it was spelt
        variant = digest([config[key] for key in SPLIT_KEYS])
        return cls(config["study"], protocol, check_count("seed", config["seed"], least=0), variant)

    @property
    def identity(self) -> tuple[Any, ...]:
        return self.study["name"], self.protocol.key, self.seed, self.variant

    def add(self, point: Point, loader: DatasetLoader, table: Entry | None) -> None:
        self.configs.append(point.config)
        self.repeats = max(self.repeats, check_count("repeats", point.config["repeats"]))
        if self.repeats > MAX_REPEATS:
            raise InputError(f"repeats may be at most {MAX_REPEATS}, not {self.repeats}.")
        pairs = self._pairs(point)
        for dataset in self._datasets(point, loader, table):
            for sampler, regressor in pairs:
                cell = Cell(dataset, sampler, regressor)
                self.cells[dataset.name, sampler.name, regressor.name] = cell

    def plan(self) -> Plan:
        used = {cell.sampler.name for cell in self.cells.values()}
        for name, (named, objection) in self.objections.items():
            if name not in used and (named or not self.cells):
                raise InputError(f"{name} {objection}.")
        if unused := [name for name in self.objections if name not in used]:
            _log.info("No regressor here suits %s, so left out.", ", ".join(unused))
        if not self.cells:
            raise InputError(next(iter(self.missing.values()), "The grid has no cells."))
        config = self.configs[0] | ({"sweep": self.configs} if len(self.configs) > 1 else {})
        return Plan(
            self.study["name"], self.study["report"], self.protocol, list(self.cells.values()),
            self.seed, self.repeats, config, self.missing, self.variant,
        )  # fmt: skip

    def _pairs(self, point: Point) -> list[tuple[Component, Component]]:
        protocol = self.protocol.value
        samplers = self._components(point, "sampler", protocol.prepare_sampler)
        regressors = self._components(point, "regressor", protocol.prepare_regressor)
        pairs = []
        for key, sampler in samplers:
            named = key in point.named.get("sampler", [])
            left_out = [] if named else self.study.get("leave_out", [])
            for _, regressor in regressors:
                if objection := protocol.objection(sampler, regressor):
                    self.objections[sampler.name] = named, objection
                elif not any(
                    fnmatchcase(sampler.name, a) and fnmatchcase(regressor.name, b)
                    for a, b in left_out
                ):
                    pairs.append((sampler, regressor))
        return pairs

    def _components(self, point: Point, group: str, prepare: Any) -> list[tuple[str, Component]]:
        return [
            (key, self._the_one(group, component))
            for key, entry in entries(point.config, group).items()
            for component in variants(key, entry, point.defaults[group].get(key, entry), prepare)
        ]

    def _datasets(self, point: Point, loader: DatasetLoader, table: Entry | None) -> list[Dataset]:
        config, named = point.config, point.named.get("dataset", [])
        wanted = {
            printed_name(key, entry, point.defaults["dataset"].get(key, entry)): (key, entry)
            for key, entry in entries(config, "dataset").items()
            if table is None or key in named
        }
        if table is not None:
            name = f"{table['name']} (file)" if table["name"] in wanted else table["name"]
            wanted[name] = name, table
        split = {key: config[key] for key in SPLIT_KEYS if config[key] is not None}
        datasets = []
        for name, (key, entry) in wanted.items():
            try:
                dataset = loader.load(name, entry | split)
            except MissingDataError as error:
                if key in named:
                    raise
                self.missing[name] = str(error)
                continue
            self.protocol.value.describe(dataset)
            datasets.append(self._the_one("dataset", dataset))
        return datasets

    def _the_one(self, group: str, part: Any) -> Any:
        """The first part of this name. Results are known by name, so a name means one thing."""
        first = self.known.setdefault((group, part.name), part)
        if first.key != part.key:
            raise InputError(
                f"Two different {group}s are named {part.name}. Give one another name."
            )
        return first
