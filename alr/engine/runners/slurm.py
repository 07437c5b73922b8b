"""A Slurm cluster, through submitit."""

import logging
import re
import shutil
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from alr.data.validation import check_count, check_positive
from alr.engine.parts import Parts
from alr.engine.runners.base import Progress, import_extra, keep_first
from alr.engine.runners.local import Local
from alr.engine.supervisor import Limits
from alr.engine.tasks import Failure, Task
from alr.errors import InputError

_log = logging.getLogger(__name__)


@dataclass
class Slurm:
    """Deals the tasks out to one job array. Each job stores its work in the run's folder."""

    max_jobs: int = 50
    min_splits_per_job: int = 50
    cpus_per_task: int = 1
    poll_seconds: float = 5
    options: dict[str, Any] = field(default_factory=dict)  # for submitit's SlurmExecutor

    def __post_init__(self) -> None:
        for name in ("max_jobs", "min_splits_per_job", "cpus_per_task"):
            check_count(f"runner.{name}", getattr(self, name))
        check_positive("runner.poll_seconds", self.poll_seconds)
        import_extra("submitit", "slurm")
        if not shutil.which("sbatch"):
            raise InputError("runner=slurm needs Slurm's sbatch, which is not on the PATH.")

    def run(
        self, tasks: Sequence[Task], parts: Parts, limits: Limits, progress: Progress
    ) -> dict[str, Failure]:
        count = max(1, min(self.max_jobs, _array_limit(), len(tasks) // self.min_splits_per_job))
        shares = [tasks[first::count] for first in range(count)]  # each gets long and short tasks
        jobs = self._submit(shares, parts.folder.parent.resolve(), limits)
        try:
            self._wait(jobs, tasks, parts, progress)
        except BaseException:
            subprocess.run(["scancel", _array_id(jobs)], check=False)
            raise
        failures: dict[str, Failure] = {}
        for job, share in zip(jobs, shares, strict=True):
            keep_first(failures, _failures(job, share))
        return failures

    def _submit(self, shares: list[Sequence[Task]], folder: Path, limits: Limits) -> list[Any]:
        submitit = import_extra("submitit", "slurm")
        options = {name: value for name, value in self.options.items() if value is not None}
        try:
            executor = submitit.SlurmExecutor(folder / "slurm")
            executor.update_parameters(cpus_per_task=self.cpus_per_task, **options)
            jobs = executor.map_array(_Job(folder, limits, self.cpus_per_task), shares)
        except (ValueError, submitit.core.utils.FailedJobError) as error:
            raise InputError(f"Slurm refused the jobs: {str(error).strip()}") from None
        array = _array_id(jobs)
        _log.info("Submitted %d Slurm jobs as %s; logs in %s.", len(jobs), array, executor.folder)
        return jobs

    def _wait(
        self, jobs: list[Any], tasks: Sequence[Task], parts: Parts, progress: Progress
    ) -> None:
        waiting, queued = list(tasks), True
        while queued:
            time.sleep(self.poll_seconds)
            queued = _is_queued(_array_id(jobs))
            finished, before = parts.finished(), len(waiting)
            waiting = [
                task
                for task in waiting
                if not any(task.repeat in finished.get(keys[0], ()) for keys in task.cells.values())
            ]
            progress(before - len(waiting))


@dataclass
class _Job:
    folder: Path
    limits: Limits
    cpus: int

    def __call__(self, tasks: Sequence[Task]) -> list[Failure]:
        # Slurm ends a job with SIGTERM, which submitit would ignore until SIGKILL follows.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        failures = Local(self.cpus).run(tasks, Parts(self.folder), self.limits, lambda _: None)
        return list(failures.values())


def _array_id(jobs: list[Any]) -> str:
    return jobs[0].job_id.partition("_")[0]


def _array_limit() -> int:
    config = subprocess.run(["scontrol", "show", "config"], capture_output=True, check=False)
    found = re.findall(rb"(?:MaxArraySize\s*=\s*|max_array_tasks=)(\d+)", config.stdout)
    return min(map(int, found), default=1001)  # Slurm's own default


def _is_queued(array_id: str) -> bool:
    """Ask squeue, since submitit asks sacct, which knows nothing without accounting."""
    reply = subprocess.run(["squeue", "-h", "-j", array_id], capture_output=True, check=False)
    if reply.returncode:  # a busy controller is asked again
        return b"Invalid job id" not in reply.stderr
    return bool(reply.stdout.strip())


def _failures(job: Any, tasks: Sequence[Task]) -> list[Failure]:
    """Return what a job reported, and a failure that stands for whatever it left undone."""
    reported = []
    with suppress(RuntimeError):  # the base of submitit's errors
        if job.paths.result_pickle.exists():
            reported = job.result()
    error = f"Slurm job {job.job_id} was cancelled, ran out of time or memory, or failed"
    log = f"The end of {job.paths.stderr}:\n{(job.stderr() or '')[-4000:]}"
    keys = {key for task in tasks for group in task.cells.values() for key in group}
    last = max(task.repeat for task in tasks)
    return reported + [Failure(key, last, error, log) for key in keys]
