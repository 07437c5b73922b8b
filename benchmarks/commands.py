"""Measuring a whole command."""

import itertools
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import NamedTuple

import psutil

#: Arrow follows the first of these too.
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float  # 0 on Windows
    total_mib: float  # the peak of the sum over its processes
    largest_mib: float  # the peak of any one of them
    output: str


def measure(*arguments, **environment):
    """Run `alr` with these arguments."""
    return measure_python("-m", "alr", *arguments, **environment)


def measure_python(*arguments, **environment):
    """Run Python with these arguments. Its notes are shown only if it fails."""
    command = [sys.executable, *map(str, arguments)]
    start, cpu_start = time.perf_counter(), _cpu_of_children()
    process = psutil.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=os.environ | environment
    )
    with ThreadPoolExecutor(1) as thread:
        ending = thread.submit(process.communicate)
        peaks = _peak_memory(process, ending)
    seconds, cpu_seconds = time.perf_counter() - start, _cpu_of_children() - cpu_start
    output, notes = (stream.decode(errors="replace") for stream in ending.result())
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{notes}")
    return Usage(seconds, cpu_seconds, *peaks, output)


def _cpu_of_children():
    times = os.times()
    return times.children_user + times.children_system


def _peak_memory(process, ending):
    total, largest, family = 0, 0, []
    for tick in itertools.count():
        with suppress(psutil.Error):  # a worker has just ended
            if tick % 50 == 0:  # finding them costs enough to disturb the timing
                family = [process, *process.children(recursive=True)]
            sizes = [one.memory_info().rss for one in family if one.is_running()]
            total, largest = max(total, sum(sizes)), max([largest, *sizes])
        if wait([ending], timeout=0.02).done:
            return total / 2**20, largest / 2**20
