"""Time and memory of `ivr` and `gp` on large tables, and what `ivr`'s shortlist costs in error.

    OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 python -m benchmarks.ivr [kmeans predict shortlist]

Times are CPU seconds. The exit status is 1 if a target is missed. `shortlist` uses the suite's
large tuning sets. Peak memory is read with `resource`, which Windows lacks.
"""

import argparse
import resource
import sys
from unittest.mock import patch

import numpy as np
from sklearn.cluster import KMeans

import alr
from alr.data.catalogue import load_builtin
from alr.data.pool import NO_LABELS
from alr.data.seeds import Seeds
from alr.regressors import GP, Ridge
from alr.regressors.fits import TrainingSets
from alr.samplers import IVR
from alr.samplers.designs.design import SHORTLIST
from alr.studies.regression.split import draw_split
from benchmarks.timer import cpu_seconds


def peak_gib():
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**30


def kmeans():
    rng, shape = np.random.default_rng(0), (100_000, 20)
    pools = {
        "correlated heavy-tailed noise": rng.standard_t(3, shape) @ rng.normal(size=(20, 20)),
        "30 Gaussian blobs": rng.choice(rng.uniform(-10, 10, (30, 20)), shape[0])
        + rng.normal(size=shape),
    }
    IVR().select(rng.normal(size=(50, 3)), 5)  # loads the compiled search
    met = True
    for name, X in pools.items():
        ours = cpu_seconds(lambda X=X: IVR().select(X, 100))
        theirs = cpu_seconds(lambda X=X: KMeans(100, n_init=1, random_state=0).fit(X))
        print(f"100 of 100,000 x 20, {name}: ivr {ours:.2f} s, KMeans {theirs:.2f} s,", end=" ")
        print(f"ratio {ours / theirs:.2f} (at most 1)")
        met &= ours <= theirs
    return met


def predict():
    X, y = np.random.default_rng(0).normal(size=(1_000_000, 20)), np.full(1_000_000, np.nan)
    y[:100] = X[:100, 0] + np.sin(X[:100, 1]) + 0.1 * X[100:200, 0]
    alr.estimate(X[:5], y[:5], "gp")  # loads the compiled chain
    took = cpu_seconds(lambda: alr.estimate(X, y, "gp"))
    peak = peak_gib()
    print(f"Estimates and intervals for 1,000,000 x 20 from 100 labels: {took:.1f} s,", end=" ")
    print(f"{peak:.2f} GiB (at most 1.5)")
    return peak <= 1.5


def shortlist(repeats=5, budgets=(6, 10, 14, 18, 30), whole=4000):
    changes = []
    for dataset in map(load_builtin, ("california_housing", "cpu_small", "elevators", "kin8nm")):
        errors = np.empty((repeats, 2, 2))
        for repeat, which in np.ndindex(repeats, 2):
            split = draw_split(dataset, Seeds.of(repeat), 0.5, whole)
            with patch("alr.samplers.designs.design.SHORTLIST", (SHORTLIST, whole)[which]):
                rows = [IVR().choose(split.pool, n, NO_LABELS) for n in budgets]
            for index, model in enumerate((GP(), Ridge(0.1))):
                fits = model.fit_many(split.pool, TrainingSets.of(rows, split.pool_y))
                misses = fits.predict(split.test) - split.test_y
                errors[repeat, which, index] = np.sqrt(np.mean(misses**2, axis=1)).mean()
        changes.extend(100 * (errors[:, 0] - errors[:, 1]) / errors[:, 1].mean(axis=0))
    for name, values in zip(("gp", "ridge"), np.transpose(changes), strict=True):
        margin = 1.96 * values.std(ddof=1) / np.sqrt(len(values))
        print(f"Shortlist against all {whole} rows, {name}: {values.mean():+.1f}% +- {margin:.1f}")
    return True


if __name__ == "__main__":
    parts = {part.__name__: part for part in (predict, kmeans, shortlist)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=list(parts))
    met = [parts[name]() for name in parser.parse_args().parts]
    sys.exit(not all(met))
