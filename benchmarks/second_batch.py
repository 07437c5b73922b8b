"""Is it worth choosing 5 more rows around the 10 that are labelled?

    python -m benchmarks.second_batch [--repeats 100] [--pairs ivr:gp ird:ridge]

On each embedded set of the thesis, half of the rows are the pool and the rest measure the error.
Both ways share the first 10 rows. The blind way picks its 5 from the other rows of the pool, as
if the first had never been there.
"""

import argparse

import numpy as np

import alr
from alr.config.methods import build_method
from alr.data.catalogue import catalogue, load_builtin
from alr.data.pool import Pool
from alr.data.scaling import Scaling
from alr.data.seeds import Seeds
from alr.regressors.fits import TrainingSets

FIRST, SECOND = 10, 5


def errors(dataset, sampler, regressor, repeat):
    """The test RMSE with the second batch chosen around the first, and chosen blindly."""
    order = np.random.default_rng(repeat).permutation(len(dataset.y))
    pool, test = np.array_split(order, 2)
    scaling = Scaling.of(dataset.X[pool])
    X, y = scaling.apply(dataset.X[pool]), dataset.y[pool]
    first = alr.select(X, FIRST, sampler, random_state=repeat)
    known = np.full(len(y), np.nan)
    known[first] = y[first]
    around = alr.select(X, SECOND, sampler, known, random_state=repeat)
    rest = np.flatnonzero(np.isnan(known))
    blind = rest[alr.select(X[rest], SECOND, sampler, random_state=repeat)]
    sets = TrainingSets.of([np.r_[first, around], np.r_[first, blind]], y)
    fits = build_method("regressor", regressor).fit_many(Pool(X, Seeds.of(repeat)), sets)
    estimates = fits.predict(Pool(scaling.apply(dataset.X[test]), Seeds.of(repeat)))
    return np.sqrt(np.mean((estimates - dataset.y[test]) ** 2, axis=1))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--repeats", type=int, default=100)
    parser.add_argument("--pairs", nargs="+", default=["ivr:gp", "ivr:ridge", "ird:ridge"])
    args = parser.parse_args()
    datasets = [load_builtin(name) for name, entry in catalogue().items() if "how" not in entry]
    for pair in args.pairs:
        rmse = np.array(
            [[errors(d, *pair.split(":"), r) for r in range(args.repeats)] for d in datasets]
        )
        gains = 100 * (rmse[..., 1] - rmse[..., 0]) / rmse[..., 1].mean(axis=1, keepdims=True)
        margin = 1.96 * np.sqrt(gains.var(axis=1, ddof=1).sum() / args.repeats) / len(datasets)
        print(f"{pair}: the mean RMSE is lower by {gains.mean():.1f}% +- {margin:.1f} (95%)")
        for dataset, gain in zip(datasets, gains.mean(axis=1), strict=True):
            print(f"  {dataset.name:12} {gain:5.1f}%", flush=True)


if __name__ == "__main__":
    main()
