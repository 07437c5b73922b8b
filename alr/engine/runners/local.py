"""The cores of this machine."""

import logging
import warnings
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass

import joblib

from alr.engine.first_use import are_used, record_use
from alr.engine.parts import Parts
from alr.engine.runners.base import Progress, collect
from alr.engine.supervisor import Limits, Supervisor
from alr.engine.tasks import Failure, Outcome, Task, staggered
from alr.errors import InputError

_log = logging.getLogger(__name__)


def worker_count(jobs: int, name: str = "jobs") -> int:
    """Read `jobs` as joblib does: -1 is every core that this process may use."""
    if isinstance(jobs, bool) or not isinstance(jobs, int) or jobs == 0:
        raise InputError(
            f"{name} must be a whole number from 1 up, or -1 for all cores, not {jobs!r}."
        )
    return jobs if jobs > 0 else max(joblib.cpu_count() + 1 + jobs, 1)


@dataclass
class Local:
    """joblib's threads hand the tasks to one child process each."""

    jobs: int = -1

    def __post_init__(self) -> None:
        self.jobs = worker_count(self.jobs)

    def run(
        self, tasks: Sequence[Task], parts: Parts, limits: Limits, progress: Progress
    ) -> dict[str, Failure]:
        supervisor = Supervisor(limits)
        try:
            with warnings.catch_warnings(), closing(self._outcomes(tasks, supervisor)) as outcomes:
                warnings.filterwarnings("ignore", module="joblib")  # on tasks cut short by Ctrl-C
                return collect(outcomes, parts, progress)
        finally:
            supervisor.stop()

    def _outcomes(self, tasks: Sequence[Task], supervisor: Supervisor) -> Generator[Outcome]:
        def compile_with(task: Task) -> Outcome:
            outcome = supervisor.run(task)
            supervisor.retire_child()  # which takes the compiler's memory away with it
            return outcome

        workers, compiled = min(self.jobs, len(tasks)), tasks[-1].compiled
        calls = [joblib.delayed(supervisor.run)(task) for task in tasks]
        if not are_used(compiled):
            _log.info("Starting with the smallest splits, which compile what the others need.")
            first = map(joblib.delayed(compile_with), staggered(tasks[-workers:]))
            calls = [*first, *calls[:-workers]]
        yield from joblib.Parallel(
            workers, backend="threading", batch_size=1, return_as="generator_unordered"
        )(calls)
        record_use(compiled)
