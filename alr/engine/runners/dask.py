"""A Dask cluster, which may grow and shrink while it works."""

import logging
import operator
import uuid
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import Any

from alr.engine.parts import Parts
from alr.engine.runners.base import Progress, collect, import_extra
from alr.engine.runners.local import worker_count
from alr.engine.supervisor import Limits, stop_supervisor, supervised
from alr.engine.tasks import Failure, Outcome, Task, failure_from
from alr.errors import InputError

_log = logging.getLogger(__name__)


@dataclass
class Dask:
    """Outcomes come back over the network, so the workers need alr but no shared folder.

    The scheduler gets every task at once: from its backlog it knows when to ask for more workers.
    """

    address: str | None = None
    jobs: int = -1
    timeout: float = 30

    def __post_init__(self) -> None:
        self.jobs = worker_count(self.jobs)
        import_extra("distributed", "dask")

    def run(
        self, tasks: Sequence[Task], parts: Parts, limits: Limits, progress: Progress
    ) -> dict[str, Failure]:
        with ExitStack() as stack:
            client = self._connect(stack)
            if not client.nthreads():
                _log.info("The Dask cluster has no workers yet. The splits wait for the first.")
            pending = _submit(client, tasks, limits)
            stack.callback(_stop, client, pending, limits)
            return collect(_outcomes(pending), parts, progress)

    def _connect(self, stack: ExitStack) -> Any:
        distributed = import_extra("distributed", "dask")
        cluster = self.address or stack.enter_context(
            distributed.LocalCluster(
                n_workers=self.jobs,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address=None,
                silence_logs=logging.CRITICAL,
            )
        )
        try:
            return stack.enter_context(distributed.Client(cluster, timeout=self.timeout))
        except (OSError, ValueError) as error:
            raise InputError(f"No Dask scheduler was reached at {cluster}: {error}") from None


def _submit(client: Any, tasks: Sequence[Task], limits: Limits) -> dict[Any, Task]:
    """Return each task by its future. A workload, which holds a data set, is sent only once."""
    pending: dict[Any, Task] = {}
    for workload, group in groupby(tasks, lambda task: task.workload):
        # Not `scatter`, which needs a worker now, and whose data is lost with that worker.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            shared = client.submit(bytes, workload, pure=False)
        bare = [replace(task, workload=b"") for task in group]
        calls = [partial(_compute, task, limits) for task in bare]  # Dask looks into dataclasses
        name = f"split-{uuid.uuid4().hex}"
        keys = [(name, position) for position in range(len(calls))]
        futures = client.map(operator.call, calls, [shared] * len(calls), key=keys)
        pending.update(zip(futures, bare, strict=True))
    return pending


def _compute(task: Task, limits: Limits, workload: bytes) -> Outcome:
    return supervised(replace(task, workload=workload), limits)


def _outcomes(pending: dict[Any, Task]) -> Iterator[Outcome]:
    """Yield outcomes as they come, and let the cluster forget each."""
    for future in import_extra("distributed", "dask").as_completed(list(pending)):
        task = pending.pop(future)
        try:
            yield future.result()
        except Exception as error:  # such as a task whose workers died time and again
            if future.cancelled():
                raise OSError(
                    "The Dask scheduler has gone or has cancelled the work. What is finished is "
                    "stored: run the same command again."
                ) from None
            failures = [failure_from(key, task.repeat, error) for key in task.keys]
            yield Outcome(task.dataset_key, [], failures, 0)
        future.release()


def _stop(client: Any, pending: dict[Any, Task], limits: Limits) -> None:
    if client.status == "running":  # or else the children end when they are idle
        with suppress(OSError):
            client.cancel(list(pending))
            client.run(stop_supervisor, limits, on_error="ignore")
