"""Tasks: one data set and one repeat, with every cell that is still missing on that split."""

import sys
import time
import traceback
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import NamedTuple

import cloudpickle
import numpy as np
import pyarrow as pa

from alr.data.seeds import Seeds, seed_global_state
from alr.engine.code import MAIN, module_digest
from alr.engine.first_use import with_kernels
from alr.engine.plan import Cell, Plan, Record, StudyProtocol


@dataclass(frozen=True)
class Task:
    """Plain data, so that a process can pass it on without loading anybody's method."""

    workload: bytes  # from `_pack`; the same object for all repeats of a data set
    dataset_key: str
    repeat: int
    cells: Mapping[str, tuple[str, ...]]  # the keys to compute, by their first axis's method
    compiled: tuple[str, ...] = ()  # from `with_kernels`

    @property
    def keys(self) -> list[str]:
        """The keys of all its cells."""
        return [key for group in self.cells.values() for key in group]


class Failure(NamedTuple):
    """A cell that has no result on one repeat."""

    key: str
    repeat: int
    error: str
    traceback: str


class Outcome(NamedTuple):
    """What came of a task. `records` has a row for each cell that succeeded."""

    dataset_key: str
    records: list[pa.Table]
    failures: list[Failure]
    seconds: float


def missing_tasks(plans: Iterable[Plan], finished: Mapping[str, set[int]]) -> list[Task]:
    """Return the work that is not finished, on the largest data sets first."""
    tasks = []
    grids = [
        (plan, data, {key: cell for key, cell in cells if not cell.shipped_key})
        for plan in plans
        for data, cells in plan.by_dataset.items()
    ]
    for plan, dataset, cells in sorted(grids, key=lambda grid: -grid[1].size):
        workload, code = b"", plan.protocol.code | plan.data_code.get(dataset.name, {})
        for component in (one for cell in cells.values() for one in cell.components.values()):
            code |= component.code
        compiled = with_kernels(code)
        by_method = cache(partial(_by_method, cells))  # shared between repeats, to save memory
        for repeat in range(plan.repeats):
            if keys := tuple(key for key in cells if repeat not in finished.get(key, ())):
                workload = workload or _pack(plan, cells, code)
                tasks.append(Task(workload, dataset.key, repeat, by_method(keys), compiled))
    return tasks


def unfinished(tasks: Iterable[Task], finished: Mapping[str, set[int]]) -> list[Task]:
    """Return the tasks without the cells that have been finished since they were made."""
    left = []
    for task in tasks:
        cells = {
            method: missing
            for method, keys in task.cells.items()
            if (missing := tuple(key for key in keys if task.repeat not in finished.get(key, ())))
        }
        if cells:
            left.append(replace(task, cells=cells))
    return left


def staggered(tasks: Sequence[Task]) -> list[Task]:
    """Start each task at another of its methods, so that they compile different code at once."""
    turned = []
    for place, task in enumerate(tasks):
        methods = list(task.cells.items())
        start = place * len(methods) // len(tasks)
        turned.append(replace(task, cells=dict(methods[start:] + methods[:start])))
    return turned


def compute(task: Task, guard: AbstractContextManager[None] | None = None) -> Outcome:
    """Run a task in this process. An exception costs only the cell that raised it.

    `guard` encloses the computing, but not the imports before it.
    """
    start, keys = time.perf_counter(), task.keys
    records: dict[str, Record] = {}
    failures = []
    try:
        protocol, seed, cells = _unpack(task.workload)
        dataset, seeds = cells[keys[0]].dataset, Seeds((seed, task.repeat))
        cell_seed = seeds.integer("global state for cell")
        with (
            guard or nullcontext(),
            seeds.as_global_state("trial"),
            protocol.trial(dataset, seed, task.repeat) as score,
        ):
            for key in keys:
                seed_global_state(cell_seed)  # so that a cell's draws ignore the cells before it
                try:
                    records[key] = score(*cells[key].components.values())
                except (Exception, SystemExit) as error:
                    failures.append(failure_from(key, task.repeat, error))
        tables = [_as_table(records, cells, task.repeat)] if records else []
    except Exception as error:
        tables, failures = [], [failure_from(key, task.repeat, error) for key in keys]
    return Outcome(task.dataset_key, tables, failures, time.perf_counter() - start)


def _by_method(cells: Mapping[str, Cell], keys: Sequence[str]) -> dict[str, tuple[str, ...]]:
    groups: dict[str, tuple[str, ...]] = {}
    for key in keys:
        name = next(iter(cells[key].components.values())).name
        groups[name] = (*groups.get(name, ()), key)
    return groups


def _pack(plan: Plan, cells: dict[str, Cell], code: dict[str, str]) -> bytes:
    workload = cloudpickle.dumps((plan.protocol.value, plan.seed, cells))
    return cloudpickle.dumps((sys.path, code, workload))


@lru_cache(maxsize=1)
def _unpack(packed: bytes) -> tuple[StudyProtocol, int, dict[str, Cell]]:
    paths, code, workload = cloudpickle.loads(packed)
    code.pop(MAIN, None)  # which came with the workload
    sys.path += [path for path in paths if path not in sys.path]  # for the user's own modules
    try:
        return cloudpickle.loads(workload)
    finally:  # after the imports, so that no edit slips between; other code may also fail to load
        if changed := [name for name, digest in code.items() if module_digest(name) != digest]:
            raise RuntimeError(
                f"The worker's {changed[0]} is not the one that the run started with: it was "
                "edited since, or another version is installed there."
            )


def failure_from(key: str, repeat: int, error: BaseException) -> Failure:
    """Return an exception as the failure of one cell on one repeat."""
    summary = f"{type(error).__name__}: {error}".splitlines()[0]
    return Failure(key, repeat, summary, "".join(traceback.format_exception(error)))


def _as_table(records: Mapping[str, Record], cells: Mapping[str, Cell], repeat: int) -> pa.Table:
    """Return a row for each cell, which holds its rows of each stored table as a list."""
    columns = {
        "key": pa.array(list(records)),
        "cell": pa.array([" / ".join(cells[key].names.values()) for key in records]),
        "repeat": pa.array(np.full(len(records), repeat, np.int32)),
    }
    for table in next(iter(records.values())):
        parts = [record[table] for record in records.values()]
        names = list(parts[0])
        values = [_joined([part[name] for part in parts]) for name in names]
        offsets = np.cumsum([0, *(len(part[names[0]]) for part in parts)], dtype=np.int32)
        rows = pa.StructArray.from_arrays(values, names)
        columns[table] = pa.ListArray.from_arrays(offsets, rows)
    return pa.table(columns)


def _joined(pieces: list) -> pa.Array:
    if isinstance(pieces[0], pa.Array):
        return pa.concat_arrays(pieces)
    return pa.array(np.concatenate(pieces))
