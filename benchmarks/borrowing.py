"""What a cheap response on 60 rows does for a costly one on 12.

    ALR_DATA_DIR=... python -m benchmarks.borrowing [SET ...] [--errors] [--confirming]

It uses embedded sets, the suite's tuning sets and generated ones. `--confirming` scores on the
other sets instead, by which nothing may be chosen. The buildings' heating load is read from UCI's
ENB2012_data.xlsx, in that folder. Each repeat draws at most 800 rows. The default sampler chooses
the costly rows, and 48 random ones more have the cheap response. The error is the RMSE on all rows
without the costly one. `--errors` also sets the stated errors against it, which takes five times as
long.
"""

import argparse
import warnings
from functools import partial

import numpy as np
import pandas as pd

import alr
from alr.data.catalogue import find_supplied, load_builtin, locate, part_of_suite, suite
from alr.data.published_table import read_published
from alr.tables.frames import read_frame


def most_correlated(columns, y):
    return np.argmax([abs(np.corrcoef(column, y)[0, 1]) for column in columns.T])


def buildings():
    if (path := find_supplied("ENB2012_data.xlsx")) is None:
        raise SystemExit("Save UCI's ENB2012_data.xlsx (doi:10.24432/C51307) in ALR_DATA_DIR.")
    table = pd.read_excel(path, engine="calamine").dropna(how="all").to_numpy(float)
    return table[:, :8], table[:, 9], table[:, 8]


def other_response(name):
    dataset, entry = load_builtin(name), suite()[name]
    path, names = locate(name, entry, exact=True), entry["responses"][:-1]
    others = np.array([read_published(path, entry | {"responses": [one]})[1] for one in names]).T
    return dataset.X, dataset.y, others[:, most_correlated(others, dataset.y)]


def column_as_response(name):
    dataset = load_builtin(name)
    X, y = dataset.X, dataset.y
    numbers = np.flatnonzero([len(np.unique(column)) > 10 for column in X.T])
    best = numbers[most_correlated(X[:, numbers], y)]
    return np.delete(X, best, axis=1), y, X[:, best]


def unrelated(name):
    dataset, random = load_builtin(name), np.random.default_rng(0)
    Z = (dataset.X - dataset.X.mean(axis=0)) / dataset.X.std(axis=0)
    wave = np.sin(Z @ random.normal(0, 1.5 / np.sqrt(Z.shape[1]), Z.shape[1]))
    return dataset.X, dataset.y, wave + random.normal(0, 0.2, len(Z))


def generated(link, noise=0.1):
    random = np.random.default_rng(0)
    X = random.uniform(-1, 1, (400, 5))
    shared = np.sin(3 * X[:, 0]) + 2 * X[:, 1] * X[:, 2] + X[:, 3]
    return X, link(shared, X) + random.normal(0, 0.1, 400), shared + random.normal(0, noise, 400)


RESPONSES = ("wheat", "suzuki_in_flow", "suzuki_screen", "redoxmers")
COLUMNS = ("auto_mpg", "housing", "concrete", "yacht", "wine_red", "abalone", "bodyfat", "wind")
SETS = {
    "ee_cooling": buildings,
    **{name: partial(other_response, name) for name in RESPONSES},
    **{f"{name}/column": partial(column_as_response, name) for name in COLUMNS},
    **{f"{name}/unrelated": partial(unrelated, name) for name in ("concrete", "yacht", "airfoil")},
    "opposite": partial(generated, lambda shared, X: X[:, 4] - 2 * shared),
    "square": partial(generated, lambda shared, X: shared**2),
    "noisy": partial(generated, lambda shared, X: shared, noise=0.7),
    "ee_cooling/disjoint": buildings,
    "suzuki_in_flow/disjoint": partial(other_response, "suzuki_in_flow"),
}


def confirming():
    """Soybean has further responses. In other sets, a column with many values stands for one."""
    sets = {"soybean": partial(other_response, "soybean")}
    for name in part_of_suite("confirming"):
        if any(len(np.unique(column)) > 10 for column in load_builtin(name).X.T):
            sets[f"{name}/column"] = partial(column_as_response, name)
    return sets


def one_run(table, repeat, args, disjoint):
    random = np.random.default_rng(repeat)
    rows = random.permutation(len(table[0]))[:800]
    X, truth, cheap = (part[rows] for part in table)
    chosen = alr.select(X, args.costly, random_state=repeat)
    rest = random.permutation(np.setdiff1d(np.arange(len(X)), chosen))
    with_cheap = (rest if disjoint else np.r_[chosen, rest])[: args.cheap]
    y = np.full((len(X), 2), np.nan)
    y[chosen, 0] = truth[chosen]
    if args.choose_cheap and not disjoint:
        with_cheap = np.r_[chosen, alr.select(X, args.cheap - args.costly, y=y[:, 0])]
    y[with_cheap, 1] = cheap[with_cheap]
    found = {}
    for name, labels in (("alone", y[:, 0]), ("joint", y)):
        fit = alr.Model().fit_encoded(read_frame(X, labels, None))[0]
        values, low, high = (part[rest] for part in fit.prediction(0.9))
        found[name] = error = np.sqrt(np.mean((values - truth[rest]) ** 2))
        found[f"held {name}"] = np.mean((low <= truth[rest]) & (truth[rest] <= high))
        if args.errors:
            stated = fit.estimate(0.9)
            found[f"leave-one-out {name}"] = stated.error_without_discounted / error
            found[f"expected {name}"] = stated.expected_error / error
    return found | {"borrowed": bool(fit.model.borrows_from)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", help=", ".join(SETS))
    parser.add_argument("--repeats", type=int, default=20)
    parser.add_argument("--costly", type=int, default=12)
    parser.add_argument("--cheap", type=int, default=60)
    parser.add_argument("--choose-cheap", action="store_true", help="by the sampler, not at random")
    parser.add_argument("--errors", action="store_true")
    parser.add_argument("--confirming", action="store_true")
    args = parser.parse_args()
    warnings.simplefilter("ignore", UserWarning)
    print("| Set | Error | Runs that borrow | In the 90% interval | The same, alone |")
    print("|---" * 5 + "|")
    runs, sets = [], confirming() if args.confirming else SETS
    for name in args.sets or sets:
        table, disjoint = sets[name](), name.endswith("disjoint")
        runs += [one_run(table, repeat, args, disjoint) for repeat in range(args.repeats)]
        mean = pd.DataFrame(runs[-args.repeats :]).mean()
        shares = " | ".join(f"{mean[key]:.0%}" for key in ("borrowed", "held joint", "held alone"))
        print(f"| {name} | {mean.joint / mean.alone - 1:+.0%} | {shares} |", flush=True)
    for name, ratios in pd.DataFrame(runs).filter(regex="leave|expected").items():
        within = np.mean(np.maximum(ratios, 1 / ratios) <= 1.5)
        print(f"{name}: {ratios.median():.2f} times the true error, within 1.5 in {within:.0%}")


if __name__ == "__main__":
    main()
