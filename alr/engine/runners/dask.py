"""A Dask cluster, through joblib's backend."""

import logging
import warnings
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from typing import Any

import joblib

from alr.engine.parts import Parts
from alr.engine.runners.base import Progress, collect, import_extra
from alr.engine.runners.local import worker_count
from alr.engine.supervisor import Limits, stop_supervisor, supervised
from alr.engine.tasks import Failure, Task
from alr.errors import InputError


@dataclass
class Dask:
    """Outcomes come back over the network, so the workers need alr but no shared folder."""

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
            stack.enter_context(warnings.catch_warnings())
            warnings.filterwarnings("ignore", module="joblib")  # on tasks cut short by Ctrl-C
            client = self._connect(stack)
            stack.callback(_stop_children, client, limits)
            stack.enter_context(
                joblib.parallel_config("dask", client=client, wait_for_workers_timeout=self.timeout)
            )
            parallel = joblib.Parallel(-1, return_as="generator_unordered")
            outcomes = parallel(joblib.delayed(supervised)(task, limits) for task in tasks)
            return collect(stack.enter_context(closing(outcomes)), parts, progress)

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
            client = stack.enter_context(distributed.Client(cluster, timeout=self.timeout))
            client.wait_for_workers(1, timeout=self.timeout)
        except (OSError, ValueError) as error:
            raise InputError(f"No Dask workers were reached at {cluster}: {error}") from None
        return client


def _stop_children(client: Any, limits: Limits) -> None:
    with suppress(OSError):  # the scheduler has gone, and the children end when they are idle
        client.run(stop_supervisor, limits, on_error="ignore")
