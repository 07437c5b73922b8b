"""Runs tasks in child processes, so that a crash or a hang costs only one method's cells."""

import threading
import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from alr.engine.child import Child, ChildDiedError
from alr.engine.tasks import Failure, Outcome, Task


@dataclass(frozen=True)
class Limits:
    """How much patience a run has. `token` tells runs apart on a worker that outlives them."""

    time_limit: float
    max_crashes: int
    token: str = field(default_factory=lambda: uuid.uuid4().hex)


class Supervisor:
    """Keeps a child for each thread that calls `run`, and a count of each method's crashes."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._children: dict[int, Child] = {}
        self._crashes: dict[tuple[str, ...], int] = {}  # in a row, by a method's cells
        self._lock = threading.Lock()
        self._stopped = False

    def run(self, task: Task) -> Outcome:
        """Try the methods together, and if the child dies, one at a time."""
        alone = [name for name, keys in task.cells.items() if keys in self._crashes]
        together = [name for name in task.cells if name not in alone]
        outcomes = []
        if len(together) > 1:
            try:
                outcomes.append(self._in_child(task, together))
                together = []
            except ChildDiedError:
                pass
        outcomes += [self._alone(task, name) for name in together + alone]
        return Outcome(
            task.dataset_key,
            [table for outcome in outcomes for table in outcome.records],
            [failure for outcome in outcomes for failure in outcome.failures],
            sum(outcome.seconds for outcome in outcomes),
        )

    def retire_child(self) -> None:
        """End this thread's child. Its next task starts a new one."""
        with self._lock:
            child = self._children.pop(threading.get_ident(), None)
        if child:
            child.stop()

    def stop(self) -> None:
        """Kill the children, and start no more."""
        with self._lock:
            self._stopped = True
            children = list(self._children.values())
        for child in children:
            child.stop()

    def _alone(self, task: Task, method: str) -> Outcome:
        keys = task.cells[method]
        if self._crashes.get(keys, 0) >= self._limits.max_crashes:
            error = f"not tried after max_crashes={self._limits.max_crashes} failures in a row"
            return _failed(task, keys, error, "")
        try:
            outcome = self._in_child(task, [method])
        except ChildDiedError as death:
            self._crashes[keys] = self._crashes.get(keys, 0) + 1
            return _failed(task, keys, str(death), death.stack)
        if keys in self._crashes:
            self._crashes[keys] = 0
        return outcome

    def _in_child(self, task: Task, methods: list[str]) -> Outcome:
        thread = threading.get_ident()
        with self._lock:
            if self._stopped:
                raise InterruptedError("The run was stopped.")
            if thread not in self._children:
                self._children[thread] = Child()
        part = replace(task, cells={name: task.cells[name] for name in methods})
        try:
            return self._children[thread].run(part, self._limits.time_limit)
        except ChildDiedError:
            self.retire_child()
            raise


_supervisors: dict[Limits, Supervisor] = {}


def supervised(task: Task, limits: Limits) -> Outcome:
    """Run a task under this process's supervisor for the run: what a remote worker calls."""
    return _supervisors.setdefault(limits, Supervisor(limits)).run(task)


def stop_supervisor(limits: Limits) -> None:
    """End whatever `supervised` has started in this process for the run."""
    if supervisor := _supervisors.get(limits):
        supervisor.stop()


def _failed(task: Task, keys: Iterable[str], error: str, stack: str) -> Outcome:
    return Outcome(task.dataset_key, [], [Failure(k, task.repeat, error, stack) for k in keys], 0.0)
