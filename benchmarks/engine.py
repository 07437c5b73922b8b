"""The thesis grid as whole commands: workers, reruns, and ten times the repeats.

    python -m benchmarks.engine [workers] [repeats] [--jobs N] [--with OVERRIDE...]

Times are wall-clock, start-up included, with compiled code in the cache.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.commands import measure


def workers(run, folder, jobs):
    one, two = run("one", "jobs=1"), run("two", "jobs=2")
    ratio = one.seconds / two.seconds
    print(f"One worker {one.seconds:.1f} s, two {two.seconds:.1f} s: {ratio:.2f}x (target: 1.8)")
    print(f"Largest process: {two.largest_mib:.0f} MiB (target: 500 MB)")
    again = run("two", "jobs=2")
    print(f"Rerun {again.seconds:.1f} s: {again.seconds / two.seconds:.3f} (target: 0.1)")


def repeats(run, folder, jobs):
    usual, many = run("usual", f"jobs={jobs}"), run("many", f"jobs={jobs}", "repeats=1000")
    ratio = many.seconds / usual.seconds
    print(
        f"100 repeats {usual.seconds:.0f} s, 1,000 {many.seconds:.0f} s: {ratio:.1f}x (target: 11)"
    )
    print(f"All processes of the long run: {many.total_mib:.0f} MiB (target: 2 GiB)", flush=True)
    report = measure("report", folder / "many", "--jobs", jobs)
    print(f"Its report: {report.total_mib:.0f} MiB in {report.seconds:.0f} s (target: 2 GiB)")


def main():
    parts = {"workers": workers, "repeats": repeats}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--jobs", type=int, default=2, help="for the part 'repeats'")
    parser.add_argument("--with", dest="overrides", nargs="+", default=[])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:

        def run(folder, *overrides):
            out = Path(name, folder)
            return measure("run", "--out", out, "report=false", *args.overrides, *overrides)

        run("warm", "repeats=1")
        for part in args.parts:
            parts[part](run, Path(name), args.jobs)


if __name__ == "__main__":
    main()
