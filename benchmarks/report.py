"""Time and memory of `alr report` beside the run that it describes.

    python -m benchmarks.report [--jobs N] [OVERRIDE...]

Both are whole commands, start-up included. `repeats=1000` gives the memory of a large report.
Memory is the peak of the sum over a command's processes.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.commands import measure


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
    for step, usage in figures.items():
        share = usage.seconds / figures["run"].seconds
        print(f"{step:<13} {usage.seconds:>8.1f} {share:>11.2f} {usage.total_mib:>9.0f}")
    print(f"The {len(first)} table files are {'the same' if same else 'DIFFERENT'} when rebuilt.")
    return int(not same)


if __name__ == "__main__":
    sys.exit(main())
