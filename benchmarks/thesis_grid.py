"""The thesis grid as a whole command: `alr run report=false` against a plain scikit-learn script.

    python -m benchmarks.thesis_grid [--repeats N] [--plain-repeats N]

Times are CPU seconds on one thread, start-up included, with compiled code in the cache. The plain
script would need half an hour, so it runs a few repeats before alr and as many after. Their time
is scaled to alr's repeats, and its start-up, which is timed apart, counts once.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from alr.config.plans import load_request
from alr.config.sources import Sources
from benchmarks.commands import ONE_THREAD, measure, measure_python


def save_data_sets(folder):
    (plan,) = load_request([], Sources()).plans
    for data in plan.by_dataset:
        np.savez(folder / f"{data.name}.npz", X=data.X, y=data.y, components=data.components or 0)
    return len(plan.by_dataset)


def alr_seconds(folder, repeats):
    settings = "report=false", "jobs=1", f"repeats={repeats}"
    return measure("run", "--out", folder, *settings, **ONE_THREAD).cpu_seconds


def plain_seconds(folder, repeats):
    script = "-m", "benchmarks.plain_thesis_grid"
    return measure_python(*script, folder, repeats, **ONE_THREAD).cpu_seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=100)
    parser.add_argument("--plain-repeats", type=int, default=1, help="before alr, and again after")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        data_sets = save_data_sets(folder)
        alr_seconds(folder / "warm", 1)
        start_up = plain_seconds(folder, 0)
        before = plain_seconds(folder, args.plain_repeats)
        ours = alr_seconds(folder / "run", args.repeats)
        after = plain_seconds(folder, args.plain_repeats)
    per_repeat = ((before + after) / 2 - start_up) / args.plain_repeats
    plain = start_up + args.repeats * per_repeat
    print(f"{args.repeats} repeats on {data_sets} data sets")
    print(
        f"Plain: {plain:.0f} s, from {start_up:.1f} s of start-up and {per_repeat:.1f} s a repeat "
        f"(its two runs took {before:.1f} and {after:.1f} s)"
    )
    print(f"alr: {ours:.1f} s, so {plain / ours:.1f}x as fast (target: 50)")


if __name__ == "__main__":
    main()
