"""What `gp`'s guessed range gains and risks, and what a wild cell costs.

    ALR_DATA_DIR=... python -m benchmarks.bounds real|generated|wild [--repeats 10]

It uses the embedded sets and the suite's tuning sets, and never a confirming one. Each repeat draws
a pool and a test set of half of the rows each, at most 300. `ivr` chooses the labels in even
repeats, and chance in odd ones. "RMSE" is the percentage by which the test RMSE is above that
without any range, or without the wild cell, on the same rows. Shares are percentages.
"""

import argparse

import numpy as np
import pandas as pd

from alr.data.catalogue import catalogue, part_of_suite
from alr.data.scaling import Scaling
from alr.regressors import GP
from alr.samplers import IVR
from benchmarks.censoring import generated_yields, real
from benchmarks.timer import timed

BUDGETS = (10, 20, 40)
REACHES_ZERO = 0.05  # standard deviations from a set's least value


def split(X, n, repeat):
    """Return the standardised rows, and the positions of the pool, its labels and the test rows."""
    random = np.random.default_rng(repeat)
    own, test = random.choice(len(X), (2, min(len(X) // 2, 300)), replace=False)
    Z = Scaling.of(X[own]).apply(X)
    chosen = np.arange(n) if repeat % 2 else IVR(random_state=repeat).select(Z[own], n)
    return Z, own, own[chosen], test


def score(Z, own, chosen, test, y, **options):
    seconds, (values, low, high) = timed(
        lambda: GP().fit(Z[chosen], y[chosen], Z[own], **options).predict_with_interval(Z[test])
    )
    return {
        "RMSE": np.sqrt(np.mean((values - y[test]) ** 2)),
        "Time": seconds,
        "Negative": 100 * np.mean(values < 0),
        "Low negative": 100 * np.mean(low < 0),
        "Cover": 100 * np.mean((low <= y[test]) & (y[test] <= high)),
    }


def against_no_range(*problem):
    free = score(*problem, target_range=(None, None))
    return score(*problem) | {f"{name}, free": value for name, value in free.items()}


def on_real_sets(repeats):
    names = [name for name, entry in catalogue().items() if "how" not in entry]
    for name in names + part_of_suite("tuning"):
        X, y = real(name)
        if y.min() >= 0:
            group = "reach zero" if y.min() < REACHES_ZERO * y.std() else "other positive"
            for n in BUDGETS:
                for repeat in range(repeats):
                    yield group, name, n, against_no_range(*split(X, n, repeat), y)


def on_generated_sets(repeats):
    """Score true bounds, and targets whose labels only look bounded."""
    for repeat in range(repeats):
        random = np.random.default_rng(repeat)
        X, noise = random.uniform(size=(600, 4)), random.normal(size=600)
        plane = (X[:, 0] + X[:, 1] / 2 - 0.75) / 0.32  # of variance 1
        for n in BUDGETS:
            for name, (rows, y) in generated_yields().items():
                yield "yields", name, n, against_no_range(*split(rows, n, repeat), y)
            Z, own, chosen, test = split(X, n, repeat)
            y = np.exp(plane / 2 + noise / 10)
            y *= 97 / y[chosen].max()
            yield "no percentage", "reaches 97", n, against_no_range(Z, own, chosen, test, y)
            designs = {"signed": chosen, "signed, one side": own[X[own, 0] > 0.55][:n]}
            for group, rows in designs.items():
                for scatter in (0.03, 0.2, 0.5):
                    y = plane + scatter * noise
                    y += 0.2 - y[rows].min()
                    yield group, f"noise {scatter}", n, against_no_range(Z, own, rows, test, y)


def with_wild_cells(repeats):
    """Spoil one cell of the column that says most of the target."""
    for name in ("yacht", "concrete", "auto_mpg", "housing", "airfoil"):
        X, y = real(name)
        column = np.abs(Scaling.of(X).apply(X).T @ y).argmax()
        for repeat in range(repeats):
            Z, own, chosen, test = split(X, n := 20, repeat)
            clean = score(Z, own, chosen, test, y)
            clean = {f"{measure}, free": value for measure, value in clean.items()}
            rows = {"labelled": chosen[-1], "unlabelled": np.setdiff1d(own, chosen)[0]}
            for cell in (20, 1e9):
                for kind, row in rows.items():
                    spoilt = Z.copy()
                    spoilt[row, column] = cell
                    spoilt = Scaling.of(spoilt[own]).apply(spoilt)
                    yield f"{cell:g}, {kind}", name, n, score(spoilt, own, chosen, test, y) | clean


def report(trials):
    table = pd.DataFrame({"Group": g, "Set": name, "Labels": n} | one for g, name, n, one in trials)
    table["RMSE"] = 100 * np.log(table["RMSE"] / table.pop("RMSE, free"))
    table["Time"] /= table.pop("Time, free")
    summary = dict.fromkeys(table.columns[3:], "mean") | {"Time": "median"}
    for keys in (["Group", "Set"], ["Group", "Labels"], ["Group"]):
        means = table.groupby(keys).agg(summary)
        means["RMSE"] = 100 * np.expm1(means["RMSE"] / 100)
        print(means.round(2).to_string(), end="\n\n")


def main():
    parts = {"real": on_real_sets, "generated": on_generated_sets, "wild": with_wild_cells}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--repeats", type=int, default=10)
    args = parser.parse_args()
    report(parts[args.part](args.repeats))


if __name__ == "__main__":
    main()
