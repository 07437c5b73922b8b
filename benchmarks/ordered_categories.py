"""How much does it help to keep the order of the diamonds' cut, colour and clarity?

    ALR_DATA_DIR=... python -m benchmarks.ordered_categories [--repeats 40]

Each repeat draws a pool and a test set of 500 stones each from diamonds.csv.gz. The defaults
choose and fit, once with unordered and once with ordered categories. Brackets hold 95% bootstrap
intervals of the cut in mean test RMSE.
"""

import argparse

import numpy as np
import pandas as pd
from scipy import stats

import alr
from alr.data.catalogue import find_supplied

ORDERS = {
    "cut": ["Fair", "Good", "Very Good", "Premium", "Ideal"],
    "color": list("JIHGFED"),
    "clarity": ["I1", "SI2", "SI1", "VS2", "VS1", "VVS2", "VVS1", "IF"],
}
BUDGETS = (10, 20, 50, 100)


def error(X, prices, repeat, n):
    pool, test = np.random.default_rng(repeat).choice(len(X), (2, 500), replace=False)
    chosen, y = alr.select(X.iloc[pool], n, random_state=repeat), np.full(len(pool), np.nan)
    y[chosen] = prices[pool[chosen]]
    return np.sqrt(np.mean((alr.fit(X.iloc[pool], y).predict(X.iloc[test]) - prices[test]) ** 2))


def cut(before, after):
    return 1 - np.mean(after) / np.mean(before)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=40)
    repeats = range(parser.parse_args().repeats)
    if (path := find_supplied("diamonds.csv.gz")) is None:
        raise SystemExit("diamonds.csv.gz is not under ALR_DATA_DIR.")
    unordered = pd.read_csv(path)
    prices = unordered.pop("price").to_numpy(float)
    ordered = unordered.astype({c: pd.CategoricalDtype(o, True) for c, o in ORDERS.items()})
    print("| Labels | RMSE, unordered | RMSE, ordered | Lower by |\n|---|---|---|---|")
    for n in BUDGETS:
        errors = [[error(X, prices, repeat, n) for repeat in repeats] for X in (unordered, ordered)]
        draws = stats.bootstrap(errors, cut, paired=True, random_state=np.random.default_rng(0))
        low, high = draws.confidence_interval
        before, after = np.mean(errors, axis=1)
        print(f"| {n} | {before:.0f} | {after:.0f} | {cut(*errors):.0%} [{low:.0%}, {high:.0%}] |")


if __name__ == "__main__":
    main()
