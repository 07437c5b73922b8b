"""How far to trust the expected error, the forecast, the chances and the ranking of inputs.

    ALR_DATA_DIR=... python -m benchmarks.campaign errors|confirming|noise|inputs [--repeats N]

`errors` uses the suite's tuning sets, and `confirming` the others, by which nothing may be chosen.
Each repeat draws a table of at most 300 rows, the default sampler chooses the labels, and the other
rows' true values judge what alr says of them. `noise` and `inputs` use generated tables in which 3
of 12 columns matter.
"""

import argparse
import warnings
from functools import partial

import numpy as np
import pandas as pd

import alr
from alr.data.catalogue import load_builtin, part_of_suite

BUDGETS = (15, 40)
NOISE = 0.3  # in the generated tables
SPECS = (0.2, 0.5, 0.8)  # quantiles of the target, each a lower limit
#: What the three columns that matter add, each to a normal variable or a category of three.
SHAPES = {
    "linear": lambda X: X.a + 0.7 * X.b - 0.5 * X.c,
    "curved": lambda X: 1.4 * np.sin(1.5 * X.a) + 0.5 * X.b**2 + 0.5 * X.c,
    "interacting": lambda X: X.a * X.b + 0.5 * X.c,
    "with a category": lambda X: X.a + 1.5 * (X.c == "q") + 0.5 * X.b,
}


def rmse(errors):
    return np.sqrt(np.mean(errors**2))


def measured(X, truth, n, y=None, seed=0):
    y = np.full(len(truth), np.nan) if y is None else y.copy()
    rows = alr.select(X, n, y=y, random_state=seed)
    y[rows] = truth[rows]
    return y


def one_run(dataset, n, repeat):
    """Return the stated errors over the true ones, and each chance with its outcome."""
    rows = np.random.default_rng(repeat).permutation(len(dataset.y))[:300]
    X, truth = dataset.X[rows], dataset.y[rows]
    y = measured(X, truth, n, seed=repeat)
    later = measured(X, truth, 10, y, repeat)
    result, model, rest = alr.estimate(X, y), alr.fit(X, y), np.isnan(y)
    error = rmse((result.values - truth)[rest])
    later_error = rmse((alr.predict(X, later) - truth)[np.isnan(later)])
    ratios = {
        "leave-one-out": result.error_without_discounted / error,
        "expected": result.expected_error / error,
        "forecast": result.forecast.get(10, np.nan) / later_error,
    }
    limits = np.quantile(truth, SPECS)
    chances = np.concatenate([model.probability(X[rest], low) for low in limits])
    outcomes = pd.DataFrame({"chance": chances, "met": (truth[rest] >= limits[:, None]).ravel()})
    return ratios | {"labels": n, "far": len(result.far)}, outcomes.assign(labels=n)


def errors(repeats, role="tuning"):
    datasets = [load_builtin(name) for name in part_of_suite(role)]
    found = [one_run(d, n, repeat) for d in datasets for n in BUDGETS for repeat in range(repeats)]
    runs, outcomes = pd.DataFrame([one[0] for one in found]), pd.concat(one[1] for one in found)
    print("| Figure | Labels | Median ratio | Within 1.5 | Off by over 2 |\n" + "|---" * 5 + "|")
    for name in ("leave-one-out", "expected", "forecast"):
        for labels, ratios in [*runs.groupby("labels")[name], ("both", runs[name])]:
            factors = np.maximum(ratios, 1 / ratios).fillna(np.inf)  # no figure is a miss
            shares = f"{np.mean(factors <= 1.5):.0%} | {np.mean(factors > 2):.1%}"
            print(f"| {name} | {labels} | {ratios.median():.2f} | {shares} |")
    print(f"\nRuns with no forecast, as where all labels are equal: {runs.forecast.isna().sum()}")
    print(f"Runs with a note on far rows: {np.count_nonzero(runs.far)} of {len(runs)}\n")
    fifths = (5 * outcomes.chance).astype(int).clip(upper=4).rename("fifth").to_numpy()
    print(outcomes.groupby(["labels", fifths]).mean().round(3))


def generated(name, n, repeat):
    random = np.random.default_rng(repeat)
    X = pd.DataFrame(random.normal(size=(300, 12)), columns=list("defagbhicjkl"))
    if "category" in name:
        X = X.assign(**{column: random.choice(list("pqr"), 300) for column in "cd"})
    truth = (SHAPES[name](X) + NOISE * random.normal(size=300)).to_numpy()
    return X, measured(X, truth, n, seed=repeat)


def noise(repeats):
    print("| Table | Labels | Stated over true noise: median | Least | Most |\n" + "|---" * 5 + "|")
    for name in SHAPES:
        for n in BUDGETS:
            found = [alr.estimate(*generated(name, n, repeat)).noise for repeat in range(repeats)]
            ratios = np.quantile(found, [0.5, 0, 1]) / NOISE
            print(f"| {name} | {n} | {' | '.join(f'{one:.2f}' for one in ratios)} |", flush=True)


def inputs(repeats):
    print("| Table | Labels | Ranked first | Called clear | Others called clear |")
    print("|---" * 5 + "|")
    for name in SHAPES:
        for n in BUDGETS:
            scores = []
            for repeat in range(repeats):
                found = alr.fit(*generated(name, n, repeat)).importance(intervals=True)
                matter, clear = found.index.isin(list("abc")), found.low > 0
                scores.append([matter[:3].all(), clear[matter].mean(), clear[~matter].mean()])
            shares = " | ".join(f"{share:.0%}" for share in np.mean(scores, axis=0))
            print(f"| {name} | {n} | {shares} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parts = {
        "errors": (errors, 10),
        "confirming": (partial(errors, role="confirming"), 10),
        "noise": (noise, 5),
        "inputs": (inputs, 20),
    }
    parser.add_argument("part", choices=parts)
    parser.add_argument("--repeats", type=int)
    args = parser.parse_args()
    warnings.simplefilter("ignore", UserWarning)
    run, repeats = parts[args.part]
    run(args.repeats or repeats)


if __name__ == "__main__":
    main()
