"""Time and memory of choosing rows, through Python and through the command line.

    python benchmarks/selection.py                      # every part
    python benchmarks/selection.py scaling --samplers ivr ird

Each figure comes from fresh processes, and each time is a ratio within this run. The exit status
is 1 if a target is missed. Peak memory is read with `os.wait4`, which Windows lacks.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

GIB = 2**30
COLUMNS, CHOSEN = 20, 100
ALR = (sys.executable, "-m", "alr")


class Usage(NamedTuple):
    seconds: float
    gib: float
    output: str


def run(*command, cache=None):
    """One process. Its peak memory starts from ours, so this one never holds a large table."""
    environment = os.environ | ({"ALR_CACHE_DIR": str(cache)} if cache else {})
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        child = subprocess.Popen([*map(str, command)], stdout=out, stderr=errors, env=environment)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        errors.seek(0)
        if child.returncode:
            sys.exit(f"{command} failed:\n{errors.read()}")
        unit = 1 if sys.platform == "darwin" else 1024
        return Usage(seconds, usage.ru_maxrss * unit / GIB, out.read(1000))


def in_child(function, *arguments):
    """Call a function of this file in a fresh process."""
    folder = str(Path(__file__).resolve().parent)
    call = f"selection.{function.__name__}(*{arguments!r})"
    return run(
        sys.executable, "-c", f"import sys; sys.path[0] = {folder!r}; import selection; {call}"
    )


def fastest(commands, repeats):
    """The least time of each command, run in turns so that a busy moment hits all alike."""
    rounds = [[run(*command).seconds for command in commands] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def make_pool(rows, labels=0):
    """Correlated, heavy-tailed features, and a smooth target for the first few rows."""
    import numpy as np

    random = np.random.default_rng(0)
    mixing = random.normal(size=(COLUMNS, COLUMNS))
    X = random.standard_t(5, (rows, COLUMNS)) @ mixing
    y = np.full(rows, np.nan)
    y[:labels] = X[:labels, 0] + np.sin(X[:labels, 1]) + random.normal(size=labels)
    return X, y


def write_csv(path, rows, labels, decimals):
    import pandas as pd

    X, y = make_pool(rows, labels)
    frame = pd.DataFrame(X).add_prefix("x")
    frame = frame.assign(y=y) if labels else frame
    frame.round(decimals).to_csv(path, index=False)


def print_selection_seconds(name, rows, repeats):
    """Model-based samplers get 10 labels, without which their starting sampler would choose."""
    import alr
    from alr.presets import build_preset
    from alr.samplers.model_based import ModelBased

    labels = 10 if isinstance(build_preset("sampler", name), ModelBased) else 0
    X, y = make_pool(rows, labels)
    alr.select(
        X[:12_000], 25 if not labels else 2, name, y[:12_000]
    )  # compiles, or loads compiled code
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        alr.select(X, CHOSEN, name, y)
        times.append(time.perf_counter() - start)
    print(min(times))


def verdict(label, value, limit, unit="x"):
    met = value <= limit
    print(f"  {label}: {value:.2f}{unit} (at most {limit:g}{unit}){'' if met else '  MISSED'}")
    return met


def scaling(args, folder):
    """Every sampler picks 100 rows with `alr.select`, from a tenth of the rows and from all."""
    names = args.samplers or in_child(print_sampler_names).output.split()
    for name in names:
        small = in_child(print_selection_seconds, name, args.rows // 10, args.repeats)
        # The first process has compiled, which keeps the compiler out of this one's memory.
        large = in_child(print_selection_seconds, name, args.rows, args.repeats)
        print(f"{name}: {float(small.output):.2f} s, then {float(large.output):.2f} s")
        yield verdict("ten times the rows", float(large.output) / float(small.output), 12)
        yield verdict("peak memory", large.gib, 1.5, " GiB")


def print_sampler_names():
    from alr.presets import preset_names

    print(*preset_names("sampler"))


def startup(args, folder):
    """`alr select` on 1,000 rows as a whole process, with an empty cache and after that."""
    path = folder / "small.csv"
    in_child(write_csv, str(path), 1_000, 0, 6)
    select = (*ALR, "select", path, "-n", 10)
    first = run(*select, cache=folder / "cache").seconds
    second = run(*select, cache=folder / "cache").seconds
    run(*select)
    imports = (sys.executable, "-c", "import pandas, sklearn.cluster")
    ours, theirs, helping = fastest([select, imports, (*ALR, "--help")], max(args.repeats, 5))
    print(f"1,000 rows: {ours:.2f} s; the imports: {theirs:.2f} s; alr --help: {helping:.2f} s")
    yield verdict("against importing pandas and sklearn.cluster", ours / theirs, 1.5)
    print(f"first run: {first:.2f} s; second: {second:.2f} s")
    yield verdict("first against second", first / second, 10)


def large_file(args, folder):
    """`alr select -n 100` on a large CSV file, with short numbers and with all their digits."""
    path = folder / "large.csv"
    for decimals in (4, 15):
        in_child(write_csv, str(path), args.rows, 0, decimals)
        select = (*ALR, "select", path, "-n", CHOSEN)
        read = (sys.executable, "-c", f"import pandas; pandas.read_csv({str(path)!r})")
        run(*select)
        ours, theirs = fastest([select, read], args.repeats)
        megabytes = path.stat().st_size / 1e6
        print(f"{megabytes:.0f} MB: {ours:.2f} s; a process that only reads it: {theirs:.2f} s")
        yield verdict("against pandas.read_csv", ours / theirs, 3)
        yield verdict("peak memory", run(*select).gib, 1.5, " GiB")


def predict(args, folder):
    """`alr predict` on a large CSV file with 100 labels."""
    path = folder / "labelled.csv"
    in_child(write_csv, str(path), args.rows, 100, 15)
    usage = run(*ALR, "predict", path, "--target", "y", "-o", folder / "estimates.csv")
    print(f"{path.stat().st_size / 1e6:.0f} MB: {usage.seconds:.1f} s")
    yield verdict("peak memory", usage.gib, 1.5, " GiB")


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
        print(f"\n== {name}: {PARTS[name].__doc__}")
        with tempfile.TemporaryDirectory() as folder:
            met += PARTS[name](args, Path(folder))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
