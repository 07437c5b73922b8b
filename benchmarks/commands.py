"""Measuring a whole `alr` command."""

import itertools
import subprocess
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import psutil


class Usage(NamedTuple):
    seconds: float
    total_mib: float  # the peak of the sum over its processes
    largest_mib: float  # the peak of any one of them


def measure(*arguments):
    start, total, largest = time.perf_counter(), 0, 0
    command = [sys.executable, "-m", "alr", *map(str, arguments)]
    process, family = psutil.Popen(command, stdout=subprocess.DEVNULL), []
    for tick in itertools.count():
        if process.poll() is not None:
            break
        with suppress(psutil.Error):  # a worker has just ended
            if tick % 20 == 0:  # finding them costs enough to disturb the timing
                family = [process, *process.children(recursive=True)]
            sizes = [one.memory_info().rss for one in family if one.is_running()]
            total, largest = max(total, sum(sizes)), max([largest, *sizes])
        time.sleep(0.05)
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed")
    return Usage(time.perf_counter() - start, total / 2**20, largest / 2**20)
