"""Time and memory of choosing rows, through Python and through the command line.

    python -m benchmarks.selection                      # every part
    python -m benchmarks.selection scaling --samplers ivr ird

Each figure comes from fresh processes, and each time is a ratio within this run. The exit status
is 1 if a target is missed.
"""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import alr
from alr.config.methods import build_method
from benchmarks.commands import ONE_THREAD, measure, measure_python
from benchmarks.methods import own_samplers
from benchmarks.timer import cpu_seconds

COLUMNS, CHOSEN = 20, 100
MOST_MIB = 1536


def fastest(commands, repeats, clock="seconds"):
    """The least time of each command, run in turns so that a busy moment hits all alike."""
    rounds = [[getattr(command(), clock) for command in commands] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def make_pool(rows, labels=0):
    """Correlated, heavy-tailed features, and a smooth target for the first few rows."""
    random = np.random.default_rng(0)
    mixing = random.normal(size=(COLUMNS, COLUMNS))
    X = random.standard_t(5, (rows, COLUMNS)) @ mixing
    y = np.full(rows, np.nan)
    y[:labels] = X[:labels, 0] + np.sin(X[:labels, 1]) + random.normal(size=labels)
    return X, y


def write_csv(path, rows, labels, decimals):
    import pyarrow as pa
    import pyarrow.csv

    X, y = make_pool(rows, labels)
    columns = {f"x{j}": X[:, j] for j in range(COLUMNS)} | ({"y": y} if labels else {})
    cells = [pa.array(values.round(decimals), from_pandas=True) for values in columns.values()]
    pyarrow.csv.write_csv(pa.table(cells, list(columns)), path)


def print_selection_seconds(name, rows, repeats):
    """A sampler that uses labels gets 10, without which it would choose in another way."""
    labels = 10 if build_method("sampler", name).uses_labels else 0
    X, y = make_pool(rows, labels)
    alr.select(X[:12_000], 2 if labels else 25, name, y[:12_000])  # loads the compiled code
    print(min(cpu_seconds(alr.select, X, CHOSEN, name, y) for _ in range(repeats)))


def verdict(label, value, limit, unit="x"):
    met = value <= limit
    print(f"  {label}: {value:.4g}{unit} (at most {limit:g}{unit}){'' if met else '  MISSED'}")
    return met


def scaling(args, folder):
    """Every sampler picks 100 rows with `alr.select`, from a tenth of the rows and from all."""

    def timed(name, rows):
        call = f"print_selection_seconds({name!r}, {rows}, {args.repeats})"
        return measure_python("-c", f"from benchmarks.selection import *; {call}", **ONE_THREAD)

    for name in args.samplers or own_samplers():
        # The first process compiles, which keeps the compiler out of the second one's memory.
        small, large = timed(name, args.rows // 10), timed(name, args.rows)
        print(f"{name}: {float(small.output):.2f} s, then {float(large.output):.2f} s")
        yield verdict("ten times the rows", float(large.output) / float(small.output), 12)
        yield verdict("peak memory", large.total_mib, MOST_MIB, " MiB")


def startup(args, folder):
    """The commands on 1,000 rows as whole processes, with an empty cache and after that."""
    write_csv(folder / "labelled.csv", 1_000, 30, 6)
    write_csv(folder / "small.csv", 1_000, 0, 6)
    cache = str(folder / "cache")
    select = partial(measure, "select", folder / "small.csv", "-n", 10, ALR_CACHE_DIR=cache)
    first, second = select().seconds, select().seconds
    imports = partial(measure_python, "-c", "import pandas, sklearn.cluster")
    commands = [select, imports, partial(measure, "--help")]
    ours, theirs, helping = fastest(commands, max(args.repeats, 5))
    print(f"1,000 rows: {ours:.2f} s; the imports: {theirs:.2f} s; alr --help: {helping:.2f} s")
    yield verdict("against importing pandas and sklearn.cluster", ours / theirs, 1.5)
    print(f"first run: {first:.2f} s; second: {second:.2f} s")
    yield verdict("first against second", first / second, 10)
    for name, *more in (["select", "-n", 10], ["predict"]):
        command = partial(measure, name, folder / "labelled.csv", "--target", "y", *more)
        ours, theirs = fastest([command, imports], max(args.repeats, 5))
        print(f"{name} with 30 labels: {ours:.2f} s; the imports: {theirs:.2f} s")
        yield verdict("against importing pandas and sklearn.cluster", ours / theirs, 1.5)


def large_file(args, folder):
    """`alr select -n 100` on a large CSV file, against a process that only calls pandas.read_csv.

    Both count start-up and imports. The target is judged on one thread and in CPU time, so that
    it does not depend on the cores. The numbers have 4 decimals, then all their digits.
    """
    path = folder / "large.csv"
    select = partial(measure, "select", path, "-n", CHOSEN)
    read = partial(measure_python, "-c", f"import pandas; pandas.read_csv({str(path)!r})")
    for decimals in (4, 15):
        write_csv(path, args.rows, 0, decimals)
        select()
        ours, theirs = fastest([select, read], args.repeats)
        size = f"{path.stat().st_size / 1e6:.0f} MB"
        print(f"{size}, all threads, by the clock: {ours:.2f} s against {theirs:.2f} s")
        alone = [partial(command, **ONE_THREAD) for command in (select, read)]
        clock = "seconds" if sys.platform == "win32" else "cpu_seconds"
        ours, theirs = fastest(alone, args.repeats, clock)
        print(f"{size}, one thread, CPU time: {ours:.2f} s against {theirs:.2f} s")
        yield verdict("against pandas.read_csv", ours / theirs, 3)
        yield verdict("peak memory", select().total_mib, MOST_MIB, " MiB")


def predict(args, folder):
    """`alr predict` on a large CSV file with 100 labels, against pandas.read_csv by the clock."""
    path = folder / "labelled.csv"
    write_csv(path, args.rows, 100, 15)
    command = partial(measure, "predict", path, "--target", "y", "-o", folder / "estimates.csv")
    read = partial(measure_python, "-c", f"import pandas; pandas.read_csv({str(path)!r})")
    usage, (ours, theirs) = command(), fastest([command, read], args.repeats)
    print(f"{path.stat().st_size / 1e6:.0f} MB: {ours:.1f} s against {theirs:.2f} s")
    yield verdict("against pandas.read_csv", ours / theirs, 4)
    yield verdict("peak memory", usage.total_mib, MOST_MIB, " MiB")


PARTS = {part.__name__: part for part in (startup, large_file, predict, scaling)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--samplers", nargs="+", metavar="NAME", help="(default: all)")
    parser.add_argument("--rows", type=int, default=1_000_000, help="(default: %(default)s)")
    parser.add_argument("--repeats", type=int, default=3, help="(default: %(default)s)")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    sys.stdout.reconfigure(line_buffering=True)
    met = []
    for name in args.parts or PARTS:
        print(f"\n== {name}: {PARTS[name].__doc__.splitlines()[0]}")
        with tempfile.TemporaryDirectory() as folder:
            met += PARTS[name](args, Path(folder))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
