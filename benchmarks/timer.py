"""The one timer of calls within a process. `commands` times whole processes."""

import time


def timed(work, *arguments, **options):
    """Return the CPU seconds that a call takes, and its result."""
    start = time.process_time()
    result = work(*arguments, **options)
    return time.process_time() - start, result


def cpu_seconds(work, *arguments, **options):
    return timed(work, *arguments, **options)[0]
