"""The thesis grid as whole commands: workers, reruns, and ten times the repeats.

    python -m benchmarks.engine [--long]

Times are wall-clock, start-up included, with compiled code in the cache. `--long` adds 1,000
repeats and their report.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.commands import measure


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--long", action="store_true")
    long = parser.parse_args().long
    with tempfile.TemporaryDirectory() as name:

        def run(folder, *overrides):
            return measure("run", "--out", Path(name, folder), "report=false", *overrides)

        run("warm", "repeats=1")
        one, two = run("one", "jobs=1"), run("two", "jobs=2")
        print(f"One worker {one.seconds:.1f} s, two {two.seconds:.1f} s: ", end="")
        print(f"{one.seconds / two.seconds:.2f}x (target: 1.8)")
        print(f"Largest process: {two.largest_mib:.0f} MiB (target: 500 MB)")
        again = run("two", "jobs=2")
        print(f"Rerun {again.seconds:.1f} s: {again.seconds / two.seconds:.3f} (target: 0.1)")
        if long:
            many = run("many", "jobs=2", "repeats=1000")
            report = measure("report", Path(name, "many"))
            print(f"1,000 repeats {many.seconds:.0f} s: ", end="")
            print(f"{many.seconds / two.seconds:.1f}x (target: 11)")
            print(f"All processes: the run {many.total_mib:.0f} MiB, ", end="")
            print(
                f"its report {report.total_mib:.0f} MiB in {report.seconds:.0f} s (target: 2 GiB)"
            )


if __name__ == "__main__":
    main()
