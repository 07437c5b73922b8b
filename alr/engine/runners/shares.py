"""Tasks dealt out to jobs, each of which stores its own work in the run's folder."""

import pickle
import shutil
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from alr.engine.parts import Parts
from alr.engine.runners.base import Progress, keep_first
from alr.engine.runners.local import Local
from alr.engine.supervisor import Limits
from alr.engine.tasks import Failure, Task, unfinished

_HANDOVER = ".shares-"  # starts the name of the folder from which jobs read their shares
#: Computes the share with this number, and returns its cells' failures.
Job = Callable[[int], list[Failure]]


class Ending(NamedTuple):
    """What came of a job. `error` and `log` explain whatever it left undone without a failure."""

    failures: list[Failure]
    error: str
    log: str = ""


@dataclass
class Shares:
    """A runner for any launcher. `launch(job, count, folder)` returns once every job has ended."""

    launch: Callable[[Job, int, Path], list[Ending]]
    max_jobs: int
    min_splits_per_job: int = 1
    cpus_per_job: int = 1
    await_earlier: Callable[[Path], None] | None = None  # jobs that outlived their command

    def job_count(self, splits: int) -> int:
        """Return the number of jobs that this many splits are dealt out to."""
        return max(min(splits, 1), min(self.max_jobs, splits // self.min_splits_per_job))

    def run(
        self, tasks: Sequence[Task], parts: Parts, limits: Limits, progress: Progress
    ) -> dict[str, Failure]:
        folder = parts.folder.parent.resolve()
        if self.await_earlier:
            self.await_earlier(folder)
            for left in parts.folder.glob(f"{_HANDOVER}*"):
                shutil.rmtree(left, ignore_errors=True)
        tasks, before = unfinished(tasks, parts.finished()), len(tasks)
        progress(before - len(tasks))
        if not (count := self.job_count(len(tasks))):
            return {}
        shares = [tasks[first::count] for first in range(count)]  # each gets long and short tasks
        with TemporaryDirectory(prefix=_HANDOVER, dir=parts.folder.resolve()) as handover:
            job = _ShareJob(folder, Path(handover, "shares.pickle"), limits, self.cpus_per_job)
            # In one file, as the shares have their data in common.
            job.shares.write_bytes(pickle.dumps((shares, parts.seen())))
            with _counting(tasks, parts, progress):
                endings = self.launch(job, count, folder)
        failures: dict[str, Failure] = {}
        finished = parts.finished()
        for share, ending in zip(shares, endings, strict=True):
            keep_first(failures, ending.failures)
            explained = {failure.key for failure in ending.failures}
            for task in unfinished(share, finished):
                keys = set(task.keys) - explained
                keep_first(failures, (Failure(key, task.repeat, *ending[1:]) for key in keys))
        return failures


@dataclass
class _ShareJob:
    folder: Path
    shares: Path
    limits: Limits
    cpus: int

    def __call__(self, number: int) -> list[Failure]:
        shares, counted = pickle.loads(self.shares.read_bytes())
        parts = Parts(self.folder, ignored=counted)
        # Finished by an earlier start of this job, or by another command while it was queued.
        tasks = unfinished(shares[number], parts.finished())
        if not tasks:
            return []
        return list(Local(self.cpus).run(tasks, parts, self.limits, lambda _: None).values())


@contextmanager
def _counting(tasks: Sequence[Task], parts: Parts, progress: Progress) -> Iterator[None]:
    """Report progress from what the jobs store, looking less often as the wait grows."""
    ended, start = threading.Event(), time.monotonic()

    def count() -> None:
        waiting, is_last = list(tasks), False
        while not is_last:
            is_last = ended.wait(min(1 + (time.monotonic() - start) / 20, 60))
            finished, before = parts.finished(), len(waiting)
            waiting = [
                task
                for task in waiting
                if not any(task.repeat in finished.get(keys[0], ()) for keys in task.cells.values())
            ]
            progress(before - len(waiting))

    counter = threading.Thread(target=count, daemon=True)
    counter.start()
    try:
        yield
    finally:
        ended.set()
        counter.join()
