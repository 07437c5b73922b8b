"""Time and memory of `alr report` beside the run that it describes.

    python -m benchmarks.report [--jobs N] [OVERRIDE...]

Both are whole commands, start-up included. `repeats=1000` gives the memory of a large report.
Memory is the peak of the sum over a command's processes.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil


def measure(*arguments):
    """The wall seconds and peak MiB of one `alr` command."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "alr", *map(str, arguments)]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):  # a worker has just ended
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(one.memory_info().rss for one in family))
        time.sleep(0.05)
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed")
    return time.perf_counter() - start, peak / 2**20


def tables(folder):
    return {path.name: path.read_bytes() for path in folder.glob("tables/*")}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("overrides", nargs="*")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder, grid = Path(name, "run"), [*args.overrides, f"jobs={args.jobs}"]
        # So that neither side pays for compiling kernels or for matplotlib's list of fonts.
        small = [one for one in grid if not one.startswith("repeats=")]
        measure("run", "--out", Path(name, "warm"), *small, "repeats=1")
        figures = {"run": measure("run", "--out", folder, *grid, "report=false")}
        figures["report"] = measure("report", folder, "--jobs", args.jobs)
        first = tables(folder)
        figures["report again"] = measure("report", folder, "--jobs", args.jobs)
        same = tables(folder) == first
    print(f"{'':<13} {'seconds':>8} {'of the run':>11} {'peak MiB':>9}")
    for step, (seconds, peak) in figures.items():
        print(f"{step:<13} {seconds:>8.1f} {seconds / figures['run'][0]:>11.2f} {peak:>9.0f}")
    print(f"The {len(first)} table files are {'the same' if same else 'DIFFERENT'} when rebuilt.")
    return int(not same)


if __name__ == "__main__":
    sys.exit(main())
