"""Every sampler and regressor on tables of many shapes, with the slowest cases ranked.

    python -m benchmarks.shapes [--shapes NAME...] [--cases NAME...] [--limit SECONDS]

A sampler chooses 50 rows with `alr.select`, and a regressor runs `alr.estimate`, on a data frame.
The cases `select` and `predict` are whole commands with the default methods, on a CSV file.
Times are CPU seconds on one thread, with compiled code in the cache.
"""

import argparse
import multiprocessing
import os
import tempfile
import warnings
from functools import lru_cache
from pathlib import Path

import numpy as np
import pandas as pd

import alr
from alr.config.methods import build_method
from benchmarks.commands import ONE_THREAD, measure
from benchmarks.methods import own_samplers
from benchmarks.timer import cpu_seconds

CHOSEN, USUAL_LABELS = 50, 20
REGRESSORS, COMMANDS = ["ridge", "svr", "gp", "forest"], ["select", "predict"]
SHAPES = {
    "narrow": {"rows": 100_000, "columns": 5},
    "wide": {"rows": 5_000, "columns": 200},
    "widest": {"rows": 1_000, "columns": 2_000},
    "20000_columns": {"rows": 100, "columns": 19_999},
    "categories": {"rows": 20_000, "columns": 4, "categories": (2, 5, 12, 60)},
    "repeats": {"rows": 100_000, "columns": 10, "distinct": 80},
    "5_labels": {"rows": 20_000, "columns": 20, "labels": 5},
    "1000_labels": {"rows": 20_000, "columns": 20, "labels": 1_000},
    "4000_labels": {"rows": 10_000, "columns": 20, "labels": 4_000},
}


@lru_cache(1)
def make_table(rows, columns, categories=(), distinct=None, labels=USUAL_LABELS):
    """Skewed features from a few factors, and a target for the first rows."""
    rng = np.random.default_rng(0)
    factors = rng.gamma(2, size=(rows, 8))
    X = factors @ rng.normal(size=(8, columns)) + rng.normal(size=(rows, columns))
    frame = pd.DataFrame(X.round(4)).add_prefix("x")
    for levels in categories:
        frame[f"c{levels}"] = [f"kind {level}" for level in rng.zipf(1.3, rows) % levels]
    kept = rng.zipf(1.3, rows) % distinct if distinct else np.arange(rows)
    y = (np.sin(factors[:, 0]) + factors[:, 1])[kept] + rng.normal(size=rows) / 5
    return frame.iloc[kept], np.where(np.arange(rows) < labels, y, np.nan)


def seconds_of(case, shape):
    warnings.simplefilter("ignore", UserWarning)  # notes on the data would break up the table
    frame, y = make_table(**shape)
    if case in COMMANDS:
        with tempfile.TemporaryDirectory() as folder:
            frame.assign(y=y).to_csv(path := Path(folder, "table.csv"), index=False)
            count = ["-n", CHOSEN] * (case == "select")
            return measure(case, path, "--target", "y", *count).cpu_seconds
    if case in REGRESSORS:
        return cpu_seconds(alr.estimate, frame, y, case)
    labelled = "labels" in shape or build_method("sampler", case).uses_labels
    return cpu_seconds(alr.select, frame, CHOSEN, case, y if labelled else None)


def timings(cases, shapes, limit):
    """Yield each case's times. They come from a worker, which is replaced if it is too slow."""
    context, worker = multiprocessing.get_context("spawn"), None
    for case in cases:
        times, warm = [], False
        for shape in shapes:
            worker = worker or context.Pool(1)
            if not warm:
                warm = worker.apply(seconds_of, (case, {"rows": 10_500, "columns": 3}))
            try:
                times.append(worker.apply_async(seconds_of, (case, SHAPES[shape])).get(limit))
            except multiprocessing.TimeoutError:
                worker.terminate()
                worker, warm = None, False
                times.append(np.inf)
        yield case, times
    if worker:
        worker.terminate()


def main():
    samplers = [name for name in own_samplers() if not name.endswith("_rd_emcm")]
    cases = [*COMMANDS, *samplers, *REGRESSORS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    parser.add_argument("--cases", nargs="+", choices=cases, default=cases)
    parser.add_argument("--limit", type=float, default=60, help="by the clock, for each time")
    args = parser.parse_args()
    os.environ.update(ONE_THREAD)
    print(" " * 14 + "".join(f"{shape:>14}" for shape in args.shapes))
    ranking = []
    for case, times in timings(args.cases, args.shapes, args.limit):
        print(f"{case:<14}" + "".join(f"{seconds:14.2f}" for seconds in times), flush=True)
        ranking += zip(times, [case] * len(times), args.shapes, strict=True)
    print("\nThe slowest:")
    for seconds, case, shape in sorted(ranking, reverse=True)[:10]:
        print(f"{seconds:8.2f}  {case} on {shape}")


if __name__ == "__main__":
    main()
