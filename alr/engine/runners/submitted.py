"""Jobs that submitit runs, on Slurm or on this machine. Importing this needs submitit."""

import logging
import multiprocessing.resource_tracker
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import submitit
from joblib.externals.loky.backend import resource_tracker

from alr.engine.runners.shares import Job
from alr.engine.runners.slurm import Slurm, outside_any_job
from alr.engine.runners.slurm_queue import JobArray, requeue_if_running
from alr.engine.tasks import Failure
from alr.errors import InputError

_log = logging.getLogger(__name__)


class EndedJob(NamedTuple):
    """A job that is over. `value` is what it returned, or None."""

    value: Any
    error: str
    log: str

    def results(self) -> list["EndedJob"]:
        """Stand in for submitit's job, which raises or waits for ever if it was lost."""
        return [self]


class WaitingExecutor(submitit.AutoExecutor):
    """Submits as submitit does, then waits for every job, and cancels them if interrupted."""

    def __init__(self, slurm: Slurm | None, run_folder: Path, **options: Any) -> None:
        super().__init__(**options)
        self._slurm, self._run_folder = slurm, run_folder

    def update_parameters(self, **parameters: Any) -> None:
        try:
            super().update_parameters(**parameters)
        except (AssertionError, NameError, TypeError, ValueError) as error:
            raise InputError(f"submitit refused the settings: {error}") from None
        self.parameters.setdefault("wckey", None)  # or it sends its own, which a cluster may refuse

    def map_array(self, fn: Callable[..., Any], *iterables: Any) -> list[Any]:
        try:
            with outside_any_job():
                jobs = super().map_array(fn, *iterables)
        except submitit.core.utils.FailedJobError as error:
            raise InputError(f"Slurm refused the jobs: {str(error).strip()}") from None
        logs = submitit.core.utils.JobPaths.get_first_id_independent_folder(self.folder)
        plural = "s" * (len(jobs) > 1)
        if slurm := self._slurm:
            array = JobArray(jobs[0].job_id.partition("_")[0], slurm.clusters)
            _log.info(
                "Submitted %d Slurm job%s as %s; logs in %s.", len(jobs), plural, array.id, logs
            )
            array.follow(self._run_folder, slurm.poll_seconds, lambda: all(map(_has_result, jobs)))
        else:
            _log.info("Started %d job%s; logs in %s.", len(jobs), plural, logs)
            _wait_here(jobs)
        return [_ended(job, on_slurm=bool(self._slurm)) for job in jobs]


@contextmanager
def waiting_for_jobs(slurm: Slurm | None, run_folder: Path) -> Iterator[None]:
    """Put `WaitingExecutor` in the place of submitit's own for a while.

    Hydra's plugin takes no executor and hides its jobs, so it could neither be told to cancel them
    nor to outwait one that fails.
    """
    names, usual = vars(submitit), submitit.AutoExecutor
    names["AutoExecutor"] = partial(WaitingExecutor, slurm, run_folder)
    try:
        yield
    finally:
        names["AutoExecutor"] = usual


class _Stopped(BaseException):
    """A signal has told the job to end."""


def store_before_ending(job: Job, number: int) -> list[Failure]:
    """Run a job such that a signal first stores its work, and only then ends or requeues it."""
    warning = signal.Signals[f"SIG{submitit.JobEnvironment.USR_SIG}"]  # that time is nearly up
    received: list[int] = []
    _start_trackers(deaf_to=warning)

    def stop(signum: int, _: object) -> None:
        received.append(signum)
        if len(received) == 1:  # a second must not interrupt the storing
            raise _Stopped

    handlers = {one: signal.getsignal(one) for one in (warning, signal.SIGTERM, signal.SIGINT)}
    try:
        try:
            for one in handlers:
                signal.signal(one, stop)
            return job(number)
        except _Stopped:
            pass
        finally:
            for one, handler in handlers.items():
                signal.signal(one, handler)
        if warning in received:
            signal.raise_signal(warning)  # submitit requeues and exits, or raises why it does not
        environment = submitit.JobEnvironment()
        if environment.cluster == "slurm" and signal.SIGTERM in received:
            requeue_if_running(environment.job_id)
        sys.exit(128 + received[0])  # without a result, since Slurm may requeue the job
    except Exception:
        traceback.print_exc()  # for the log, which explains what is left undone
        return []


def _start_trackers(deaf_to: signal.Signals) -> None:
    """Start the processes that tidy up after workers. Slurm signals every process of a job."""
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [deaf_to])  # which they inherit
    resource_tracker.ensure_running()
    multiprocessing.resource_tracker.ensure_running()
    signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _wait_here(jobs: list[Any]) -> None:
    try:
        while not all(job.done() for job in jobs):
            time.sleep(0.2)
    finally:
        for job in jobs:
            job.cancel()  # which does nothing to one that has ended
            job.wait()


def _has_result(job: Any) -> bool:
    job.paths.folder.touch()  # or NFS answers from its cache
    return job.paths.result_pickle.exists()


def _ended(job: Any, on_slurm: bool) -> EndedJob:
    value = None
    with suppress(RuntimeError):  # the base of submitit's errors
        if _has_result(job):
            value = job.result()
    path = job.paths.stderr if job.paths.stderr.exists() else job.paths.stdout
    log = f"There is no {path}, so the job never started.\n"
    if path.exists():
        log = f"The end of {path}:\n{path.read_text('utf-8', 'replace')[-4000:]}"
    error = f"{job.job_id} was cancelled, ran out of time or memory, or failed"
    error = f"Slurm job {error} (see sacct -j {job.job_id})" if on_slurm else f"Job {error}"
    return EndedJob(value, error, log)
