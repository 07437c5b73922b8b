"""What a run is to compute: cells, their keys, and the protocol that scores them."""

import hashlib
import json
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from alr.data.dataset import Dataset

#: What one cell yields on one repeat: for each of the store's tables, columns of equal length.
Record = Mapping[str, Mapping[str, Any]]


def digest(value: Any) -> str:
    """A short, stable digest of plain data."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]


@dataclass(frozen=True, eq=False)
class Component:
    """A configured sampler, regressor or protocol."""

    name: str
    value: Any
    parameters: dict[str, Any] = field(default_factory=dict)
    code: dict[str, str] = field(default_factory=dict)  # see `alr.engine.code`
    linear: bool = False

    @cached_property
    def key(self) -> str:
        return digest([self.parameters, self.code])


class Cell(NamedTuple):
    """One data set, sampler and regressor."""

    dataset: Dataset
    sampler: Component
    regressor: Component

    @property
    def names(self) -> dict[str, str]:
        return {field: getattr(self, field).name for field in self._fields}


class StudyProtocol(Protocol):
    """How a study turns a cell and a repeat into numbers."""

    def settings(self) -> dict[str, Any]:
        """The parameters, as plain data. Runs are comparable only if these are equal."""

    def describe(self, dataset: Dataset) -> dict[str, Any]:
        """Facts about a data set for the manifest. Raises `InputError` if it cannot be used."""

    def prepare_sampler(self, sampler: Any) -> Any:
        """Check a configured object, and return it as `trial` wants it."""

    def prepare_regressor(self, regressor: Any) -> Any:
        """Check a configured object, and return it as `trial` wants it."""

    def objection(self, sampler: Component, regressor: Component) -> str | None:
        """Why the two cannot form a cell, if they cannot."""

    def trial(
        self, dataset: Dataset, seed: int, repeat: int
    ) -> AbstractContextManager[Callable[[Component, Component], Record]]:
        """Set up one repeat, and give the function that scores a sampler and regressor on it."""


@dataclass(frozen=True)
class Plan:
    """One run: a grid under one protocol and one seed."""

    study: str
    report: str
    protocol: Component
    cells: list[Cell]
    seed: int
    repeats: int
    config: dict[str, Any] = field(default_factory=dict)
    missing_datasets: dict[str, str] = field(default_factory=dict)  # the reason, by name
    variant: str = ""  # how the data sets are split, where the config and not the protocol says

    @cached_property
    def keys(self) -> list[str]:
        """For each cell, a digest of all that its results depend on, besides the repeat."""
        shared = [self.protocol.key, self.seed]
        return [digest([shared, data.key, a.key, b.key]) for data, a, b in self.cells]

    @cached_property
    def by_dataset(self) -> dict[Dataset, list[tuple[str, Cell]]]:
        """The cells of each data set, each after its key."""
        groups: dict[Dataset, list[tuple[str, Cell]]] = {}
        for key, cell in zip(self.keys, self.cells, strict=True):
            groups.setdefault(cell.dataset, []).append((key, cell))
        return groups
