"""What detection limits cost `gp`, and what a stated range gains.

    ALR_DATA_DIR=... python -m benchmarks.censoring limits|most|range [--repeats 10]

It uses the embedded sets and the suite's tuning sets, and never a confirming one. Each repeat
draws a pool and a test set of half of the rows each, at most 300, and `ivr` chooses the labels.
A figure is the percentage by which a set's mean test RMSE is above the first method's.
"""

import argparse
from collections import defaultdict

import numpy as np

from alr.data.catalogue import catalogue, load_builtin, suite
from alr.data.censoring import has_scale
from alr.data.pool import Pool
from alr.data.scaling import Scaling
from alr.data.seeds import Seeds
from alr.regressors import GP
from alr.samplers import IVR
from benchmarks.timer import timed

BUDGETS = (15, 40)
HIDDEN_SHARE, MOST_HIDDEN_SHARE = 0.3, 0.7
#: The sets whose labels reach, or come close to, an end of what they can be.
RANGES = {
    **dict.fromkeys(("yacht", "hplc", "solar_blends", "alkox"), (0, np.inf)),
    **dict.fromkeys(("direct_arylation", "suzuki_screen", "suzuki_in_flow", "cpu_small"), (0, 100)),
    "fullerenes": (0, 1),
    "housing": (0, 50),
    "california_housing": (0, 500_001),
}


def real(name):
    assert name in catalogue() or suite()[name]["role"] == "tuning"
    dataset = load_builtin(name)
    return dataset.X, dataset.y


def generated_yields():
    """Yields that are cut off at both ends, that level off towards them, and that are mostly 0."""
    random = np.random.default_rng(0)
    X, noise = random.uniform(size=(600, 4)), random.normal(size=600)
    a, b, c, _ = X.T
    latent = {
        "cut off": 150 * a + 60 * np.sin(4 * b) * c - 45 + 5 * noise,
        "levelling off": 100 / (1 + np.exp(-10 * (a + b - 1))) + 2 * noise,
        "mostly zero": 80 * (a * b + 0.3 * c - 0.45) + 3 * noise,
    }
    return {name: (X, y.clip(0, 100)) for name, y in latent.items()}


def with_limits(estimate, y, positive):
    """Hide the lowest labels behind a limit. With ties, fewer than the share lie below it."""
    limit = np.quantile(y, HIDDEN_SHARE)
    below = y < limit
    typed, sides, floor = y.clip(limit), -below.astype(int), (0, None) if positive else None
    return {
        "true values": estimate(y),
        "as limits": estimate(typed, censored=sides),
        "as limits, with --range 0..": estimate(typed, censored=sides, target_range=floor),
        "dropped": estimate(y, rows=~below),
        "the limit as value": estimate(typed),
        "half of it as value": estimate(np.where(below, limit - abs(limit) / 2, y)),
    }


def with_most_hidden(estimate, y, _):
    """Hide most labels behind a lower limit, or an upper one, if enough different ones are left."""
    methods = {"true values": estimate(y)}
    for side, name in ((-1, "lowest hidden"), (1, "highest hidden")):
        limit = side * np.quantile(side * y, 1 - MOST_HIDDEN_SHARE)
        sides = side * (side * (y - limit) > 0)
        if has_scale(y, sides):
            methods[name] = estimate(np.where(sides, limit, y), censored=sides)
    return methods


def with_range(estimate, y, ends):
    free, seconds = estimate(y, target_range=(None, None))
    return {
        "no range": (free, seconds),
        "clipped": (free.clip(*ends), seconds),
        "--range": estimate(y, target_range=ends),
    }


def measure(X, y, methods, setting, n, repeats):
    """Return each method's mean RMSE, coverage and processor time."""
    scores = defaultdict(list)
    for repeat in range(repeats):
        shape = 2, min(len(y) // 2, 300)
        own, test = np.random.default_rng(repeat).choice(len(y), shape, replace=False)
        scaling = Scaling.of(X[own])
        pool, unseen = Pool(scaling.apply(X[own]), Seeds.of(repeat)), scaling.apply(X[test])
        chosen = IVR(random_state=repeat).select(pool.X, n)

        def estimate(labels, rows=..., pool=pool, chosen=chosen, unseen=unseen, **options):
            fitting, model = timed(GP().fit, pool.X[chosen][rows], labels[rows], pool, **options)
            estimating, found = timed(model.predict_with_interval, unseen)
            return np.array(found), fitting + estimating

        for name, ((values, low, high), seconds) in methods(
            estimate, y[own[chosen]], setting
        ).items():
            covered = np.mean((low <= y[test]) & (y[test] <= high))
            scores[name].append([np.sqrt(np.mean((values - y[test]) ** 2)), covered, seconds])
    return {name: np.mean(values, axis=0) for name, values in scores.items()}


def report(by_set):
    methods = [*max(by_set.values(), key=len)]
    names = np.array([name for name, one in by_set.items() if len(one) == len(methods)])
    errors, covered, seconds = np.array([[by_set[name][m] for m in methods] for name in names]).T
    if left_out := sorted(set(by_set) - set(names)):
        print(f"Left out for their ties: {', '.join(left_out)}\n")
    print("| Method | Mean | Median | Best | Over 15 | Worst | Cover (least) | Time |")
    print("|---" * 8 + "|")
    for method, error, cover, spent in zip(methods, errors, covered, seconds, strict=True):
        above = 100 * (error / errors[0] - 1)
        worst = ", ".join(f"{names[i]} {above[i]:.0f}" for i in np.argsort(-above)[:4])
        print(
            f"| {method} | {above.mean():.1f} | {np.median(above):.1f} "
            f"| {names[above.argmin()]} {above.min():.0f} | {np.sum(above > 15)} | {worst} "
            f"| {cover.mean():.0%} ({cover.min():.0%}, {names[cover.argmin()]}) "
            f"| {np.median(spent / seconds[0]):.1f} |"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("limits", "most", "range"))
    parser.add_argument("--repeats", type=int, default=10)
    args = parser.parse_args()
    if args.part != "range":
        names = [name for name, entry in catalogue().items() if "how" not in entry]
        names += [name for name, entry in suite().items() if entry["role"] == "tuning"]
        tables = {name: real(name) for name in names}
        methods = with_limits if args.part == "limits" else with_most_hidden
        groups = {"sets": {name: (X, y, methods, y.min() >= 0) for name, (X, y) in tables.items()}}
    else:
        groups = {
            "real sets": {name: (*real(name), with_range, ends) for name, ends in RANGES.items()},
            "generated sets": {
                name: (*table, with_range, (0, 100)) for name, table in generated_yields().items()
            },
        }
    for kind, problems in groups.items():
        for n in BUDGETS:
            print(f"\n{n} labels, {len(problems)} {kind}\n", flush=True)
            report({name: measure(*one, n, args.repeats) for name, one in problems.items()})


if __name__ == "__main__":
    main()
