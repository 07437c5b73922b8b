"""How the time of each function for a campaign grows with ten times the rows.

    python -m benchmarks.growth [NAME ...] [--rows N]

Times are CPU seconds on one thread. The table has six number columns, a category and empty cells.
One target is measured on 30 rows, and a related one on 80. The exit status is 1 if any time grows
more than twelvefold.
"""

import argparse
import contextlib
import io
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import alr
from alr.cli.main import main as command
from benchmarks.timer import cpu_seconds

MOST_GROWTH = 12


def make_table(rows):
    random = np.random.default_rng(0)
    X = pd.DataFrame(random.gamma(3, size=(rows, 6)).round(3), columns=list("abcdef"))
    X["solvent"] = random.choice(["water", "ethanol", "acetone", "hexane"], rows)
    cheap = X.a + 3 * np.sin(X.b) + 2 * (X.solvent == "water") + random.normal(0, 0.2, rows)
    costly = 2 * cheap + X.c + random.normal(0, 0.2, rows)
    X.loc[random.random(rows) < 0.01, "d"] = np.nan
    y = pd.DataFrame({"costly": costly.where(X.index < 30), "cheap": cheap.where(X.index < 80)})
    return X, y, random.uniform(1, 10, rows)


def write_page(path):
    outputs = ["--report", str(path.with_suffix(".html")), "-o", str(path.with_name("out.csv"))]
    with contextlib.redirect_stderr(io.StringIO()):
        status = command(["predict", str(path), "--target", "costly", *outputs])
    if status:
        sys.exit(f"alr predict failed on {path}.")


def calls(rows, folder):
    """Return each piece of work, ready to be called."""
    X, y, costs = make_table(rows)
    X.assign(costly=y.costly).to_csv(path := Path(folder, "table.csv"), index=False)
    model, factors = alr.fit(X, y.costly), dict.fromkeys("abcdef", (0, 100))
    return {
        "fit": partial(alr.fit, X, y.costly),
        "estimate": partial(model.estimate, X),
        "probability": partial(model.probability, X, low=10),
        "importance": model.importance,
        "candidates": partial(alr.candidates, factors, n=rows // 10, where="a + 2 * b <= 150"),
        "costs": partial(alr.select, X, y=y.costly, cost=costs, budget=60),
        "select_targets": partial(alr.select, X, 10, y=y),
        "estimate_targets": partial(alr.estimate, X, y),
        "page": partial(write_page, path),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--rows", type=int, default=200_000, help="(default: %(default)s)")
    args = parser.parse_args()
    warnings.simplefilter("ignore", UserWarning)
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for rows in (200, args.rows // 10, args.rows):  # the first compiles and imports
            work = calls(rows, folder)
            times.append({name: cpu_seconds(work[name]) for name in args.names or work})
    _, small, large = times
    print(f"| Work | {args.rows // 10:,} rows | {args.rows:,} rows | Growth |\n" + "|---" * 4 + "|")
    for name, seconds in large.items():
        print(f"| {name} | {small[name]:.2f} | {seconds:.2f} | {seconds / small[name]:.1f} |")
    return int(any(large[name] > MOST_GROWTH * small[name] for name in large))


if __name__ == "__main__":
    sys.exit(main())
