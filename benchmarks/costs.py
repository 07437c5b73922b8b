"""What a budget gains, what one choice for two targets loses, and how the time grows.

    python -m benchmarks.costs budget [--repeats 3] [--every 1] [--confirming]
    python -m benchmarks.costs targets [--repeats 3] [--every 1]
    python -m benchmarks.costs time

`budget` draws costs from 1 to 10. Two rounds each get the mean cost of 15 rows. The baseline takes
the default sampler's rows in their order, and passes over those that it cannot afford any more.
It gives the percentage by which `gp`'s RMSE on the test rows is lower, on the real tuning sets.
`targets` has each set's target and one of its columns on 12 random rows each, and chooses 10 more.
Its gains are percentages of the standard deviation, since some columns' errors are nearly 0.
"""

import argparse

import numpy as np

import alr
from alr.api.choice import choose_rows
from alr.data.pool import Pool
from alr.regressors import GP
from alr.regressors.fits import TrainingSets
from alr.samplers import PosteriorIVR
from alr.samplers.designs.budget import Budget
from alr.tables.targets import Target
from benchmarks.timer import cpu_seconds
from benchmarks.tuning.__main__ import show
from benchmarks.tuning.problems import confirming_sets, problems, split_and_budgets

ROUND = 15  # rows of mean cost
NONE = np.empty(0, np.int64)


def choose(pool, n, labelled, budget=None):
    """Ask the default sampler. `labelled` has a pair for each target: all values, and its rows."""
    known = [np.isin(np.arange(len(pool)), rows) for _, rows in labelled]
    sides = np.zeros(len(pool), np.int64)
    targets = [
        Target("y", np.where(flags, y, np.nan), sides)
        for (y, _), flags in zip(labelled, known, strict=True)
    ]
    free = ~np.all(known, axis=0)
    return choose_rows(pool, min(n, free.sum()), PosteriorIVR(), targets, free, budget)


def with_regard(pool, y, rows, budget):
    return choose(pool, len(pool), [(y, rows)], budget)


def without_regard(pool, y, rows, budget):
    bought = []
    for row in choose(pool, ROUND + 5, [(y, rows)]):
        if budget.affordable(bought)[row]:
            bought.append(row)
    return np.array(bought)


def error(pool, y, rows, test, truth):
    estimates = GP().fit_many(pool, TrainingSets.of([rows], y)).predict(test)
    return np.sqrt(np.mean((estimates - truth) ** 2))


def budget_gains(dataset, repeats):
    errors = np.zeros((2, 2))
    for repeat in range(repeats):
        (pool, y, _, test, truth), _ = split_and_budgets(dataset, repeat)
        costs = pool.seeds.stream("costs").uniform(1, 10, len(pool))
        budget = Budget(costs, min(ROUND, len(pool) / 6) * costs.mean())
        for own, method in zip(errors, (with_regard, without_regard), strict=True):
            rows = NONE
            for turn in range(2):
                rows = np.r_[rows, method(pool, y, rows, budget)]
                own[turn] += error(pool, y, rows, test, truth)
    return 100 * (1 - errors[0] / errors[1])


def target_gains(dataset, repeats):
    errors = np.zeros((3, 2))  # choosing for both, for the first and for the second; by target
    for repeat in range(repeats):
        (pool, y, _, test, truth), _ = split_and_budgets(dataset, repeat)
        column = np.argmax([len(np.unique(values)) for values in pool.X.T])
        values, truths = [y, pool.X[:, column]], [truth, test.X[:, column]]
        pool, test = (Pool(np.delete(one.X, column, axis=1), one.seeds) for one in (pool, test))
        random = pool.seeds.stream("measured")
        labelled = [(own, random.choice(len(pool), 12, replace=False)) for own in values]
        for own, served in zip(errors, (labelled, labelled[:1], labelled[1:]), strict=True):
            new = choose(pool, 10, served)
            for j, (labels, rows) in enumerate(labelled):
                own[j] += error(pool, labels, np.union1d(rows, new), test, truths[j]) / labels.std()
    gains = 100 * (errors[1:] - errors[0]) / repeats
    return gains.diagonal().mean(), gains[::-1].diagonal().mean()


def seconds(rows):
    random = np.random.default_rng(0)
    X, costs = random.normal(size=(rows, 10)), random.uniform(1, 10, rows)
    y = np.full((rows, 2), np.nan)
    y[:20, 0], y[10:30, 1] = np.sin(X[:20, 0]), X[10:30, 1] ** 2
    return cpu_seconds(alr.select, X, y=y, cost=costs, budget=50)


TASKS = {
    "budget": (budget_gains, ["First round, without labels", "After the second round"]),
    "targets": (
        target_gains,
        ["Against choosing for that target alone", "Against choosing for the other alone"],
    ),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("task", choices=[*TASKS, "time"])
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--every", type=int, default=1, help="take only every so many sets")
    parser.add_argument("--confirming", action="store_true", help="score on those sets instead")
    args = parser.parse_args()
    if args.task == "time":
        seconds(100)  # compiles
        for rows in (100, 1_000, 10_000, 100_000, 1_000_000):
            print(f"{rows:>9,} rows: {seconds(rows):.2f} s", flush=True)
    else:
        gains, titles = TASKS[args.task]
        every = confirming_sets() if args.confirming else problems()
        families = {
            name: [one for one in every[name][:: args.every] if one.X.shape[1] > 1]
            for name in ("laboratory", "general")
        }
        found = np.array([gains(one, args.repeats) for sets in families.values() for one in sets])
        for title, own in zip(titles, found.T, strict=True):
            show(f"{title}, on {len(own)} sets", families, own)
