"""How much better are the defaults, `ivr` with `gp`, than IRD with ridge?

    ALR_DATA_DIR=... python -m benchmarks.accuracy confirming [--repeats 100] [--cache DIR]

The groups of sets are `confirming`, `tuning` and `thesis`. The first two are read from
NAME.csv.gz under ALR_DATA_DIR, with the target last. Pools and test rows are capped at 500.
The first `--modern` splits also have the other samplers with ridge, and the first `--shares`
give random rows and IRD's to `gp`. The first `--large` also have 50 and 100 labels.
Brackets hold 95% bootstrap intervals.
"""

import argparse
from collections import defaultdict
from functools import partial

import numpy as np
import pandas as pd
from joblib import Memory, Parallel, delayed

from alr.config.methods import build_method
from alr.data.catalogue import catalogue, find_supplied, load_builtin
from alr.data.dataset import Dataset
from alr.data.pool import NO_LABELS
from alr.data.seeds import Seeds
from alr.regressors.adaptor import as_learner
from alr.regressors.fits import TrainingSets
from alr.stats.bootstrap import mean_ratio, paired_ratio
from alr.stats.curves import labels_to_match
from alr.studies.regression.split import draw_split

GROUPS = {
    "confirming": "abalone bodyfat cpu_small diamonds elevators hitters plasma_retinol qsar_fish "
    "wind",
    "tuning": "california_housing kin8nm pm10 power_plant protein real_estate space_ga stock "
    "tecator_fat",
    "thesis": " ".join(name for name in catalogue() if name != "vam_arousal"),
}
SMALL, LARGE, COVERED = tuple(range(5, 21)), (50, 100), (10, 20)
DEFAULTS, BASELINE = ("ivr", "gp"), ("ird", "ridge")
MODERN = ("lcmd", "kennard_stone", "d_optimal", "i_optimal")
RIVALS = [(s, r) for s in ("ird", "lcmd") for r in ("ridge", "svr", "gp", "forest")]


def load(name):
    if name in catalogue():
        return load_builtin(name)
    path = find_supplied(f"{name}.csv.gz")
    if path is None:
        raise SystemExit(f"{name}.csv.gz is not under ALR_DATA_DIR.")
    table = pd.read_csv(path)
    X = pd.get_dummies(table.iloc[:, :-1]).to_numpy(float)
    return Dataset(name, X, table.iloc[:, -1].to_numpy(float), table.shape[1] - 1)


def score(dataset, repeat, pairs, budgets, covered=()):
    """On one split, each pair's RMSE at each budget, and the defaults' coverage."""
    split = draw_split(dataset, Seeds((int(dataset.fingerprint, 16), repeat)), 0.5, 500)
    budgets = [n for n in budgets if n <= len(split.pool) / 2]
    sets, results = {}, {}
    for sampler, regressor in pairs if budgets else ():
        if sampler not in sets:
            chooser = build_method("sampler", sampler)
            rows = [chooser.choose(split.pool, n, NO_LABELS) for n in budgets]
            sets[sampler] = TrainingSets.of(rows, split.pool_y)
        fits = as_learner(build_method("regressor", regressor)).fit_many(split.pool, sets[sampler])
        errors = np.sqrt(np.mean((fits.predict(split.test) - split.test_y) ** 2, axis=1))
        results |= {(sampler, regressor, n): e for n, e in zip(budgets, errors, strict=True)}
        for n in covered if (sampler, regressor) == DEFAULTS else ():
            _, low, high = fits.fits[budgets.index(n)].posterior.interval(split.test.X, 0.9)
            results["coverage", n] = np.mean((low <= split.test_y) & (split.test_y <= high))
    return results


def measure(names, args):
    """Lists with a value for each split, by set and then by sampler, regressor and budget."""
    parts = [
        (args.repeats, [BASELINE, DEFAULTS, ("ivr", "ridge")], SMALL, COVERED),
        (args.large, [DEFAULTS, *RIVALS], LARGE),
        (args.modern, [(sampler, "ridge") for sampler in ("rs", *MODERN)], SMALL),
        (args.shares, [("rs", "gp"), ("ird", "gp")], SMALL),
    ]
    datasets, cached = [load(name) for name in names], Memory(args.cache, verbose=0).cache(score)
    tasks = [(d, r, *part) for count, *part in parts for r in range(count) for d in datasets]
    done = Parallel(args.jobs)(delayed(cached)(*task) for task in tasks)
    results = {name: defaultdict(list) for name in names}
    for (dataset, *_), result in zip(tasks, done, strict=True):
        for key, value in result.items():
            results[dataset.name][key].append(value)
    return results


def curves(result, pair, budgets=SMALL):
    return np.array([result[*pair, n] for n in budgets]).T


def gain(results, pair, baseline=BASELINE, budgets=SMALL):
    """The percentage by which a pair's AUC is below the baseline's, averaged over the sets."""
    ratios = []
    for result in results:
        ours, theirs = curves(result, pair, budgets), curves(result, baseline, budgets)
        if shared := min(len(ours), len(theirs)):
            ratios.append(paired_ratio(ours[:shared], theirs[:shared], budgets))
    ratio = mean_ratio(ratios)
    estimate, high, low = 100 - 100 * np.array([ratio.estimate, *ratio.interval])
    return f"{estimate:5.1f} [{low:.1f}, {high:.1f}]"


def labels_needed(result, splits):
    """The fewest labels at which the defaults match the baseline's 20, or 21."""
    ours, theirs = (curves(result, pair)[splits].mean(axis=0) for pair in (DEFAULTS, BASELINE))
    return min(labels_to_match(ours, SMALL, theirs[-1]), 21)


def coverage(n, result, splits):
    return 100 * np.take(result["coverage", n], splits).mean()


def resampled(statistic, results, repeats):
    """The mean over sets of `statistic(result, splits)`, with a percentile interval."""
    draws = [np.arange(repeats), *np.random.default_rng(0).integers(repeats, size=(200, repeats))]
    values = [np.mean([statistic(result, splits) for result in results]) for splits in draws]
    return "{:5.1f} [{:.1f}, {:.1f}]".format(values[0], *np.quantile(values[1:], [0.025, 0.975]))


def report(by_name, args):
    results, ridge = list(by_name.values()), ("ivr", "ridge")
    print("RMSE AUC below IRD with ridge (%): ivr with gp | ivr with ridge | labels | coverage")
    for name, some in [*((name, [result]) for name, result in by_name.items()), ("mean", results)]:
        cells = [gain(some, DEFAULTS), gain(some, ridge)]
        cells.append(resampled(labels_needed, some, args.repeats))
        for n in COVERED:
            cells.append(resampled(partial(coverage, n), some, args.repeats))
        print(f"  {name:19}", " | ".join(cells))
    if args.modern or args.shares:
        print("Other pairs: below IRD with ridge | ivr below the pair, with the same regressor")
        for pair in [*((s, "ridge") for s in ("rs", *MODERN)), ("rs", "gp"), ("ird", "gp")]:
            print(f"  {', '.join(pair):21}", gain(results, pair), "|", end=" ")
            print(gain(results, ("ivr", pair[1]), pair))
    if args.large:
        print(f"On {args.large} splits: the defaults' RMSE below each rival's, at {LARGE} labels")
        for pair in RIVALS:
            cells = [gain(results, DEFAULTS, pair, [n]) for n in LARGE]
            print(f"  {', '.join(pair):21}", " | ".join(cells))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("group", choices=GROUPS)
    parser.add_argument("--repeats", type=int, default=100)
    parser.add_argument("--modern", type=int, default=100)
    parser.add_argument("--shares", type=int, default=20)
    parser.add_argument("--large", type=int, default=20)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--cache", help="a folder of finished splits; empty it when alr changes")
    args = parser.parse_args()
    report(measure(GROUPS[args.group].split(), args), args)


if __name__ == "__main__":
    main()
