"""What the short cuts of the cluster-based samplers cost in error, on large pools.

    python -m benchmarks.large_pools [--repeats N]

Each repeat generates a pool of 30,000 rows and chooses from it twice: as alr does, and with every
step exact. The figure is the change in test RMSE of ridge, over budgets 10, 20 and 50. RD-EMCM has
five labels, and chooses the rest in one batch.
"""

import argparse
from unittest import mock

import numpy as np

from alr.config.methods import build_method
from alr.regressors import Ridge
from alr.samplers import clusters, committee
from benchmarks.peers.contestants import make_pool

ROWS, COLUMNS, BUDGETS = 30_000, 8, (10, 20, 50)


def log_errors(X, y, seed):
    errors = {}
    for name in ("RD", "iRDM", "IRD", "RD-EMCM"):
        sampler = build_method("sampler", name).set_params(random_state=seed)
        first = np.arange(5 if name == "RD-EMCM" else 0)
        known = np.r_[y[first], np.full(ROWS - len(first), np.nan)]
        sets = [np.r_[first, sampler.select(X[:ROWS], n - len(first), known)] for n in BUDGETS]
        estimates = np.array([Ridge().fit(X[rows], y[rows]).predict(X[ROWS:]) for rows in sets])
        errors[name] = np.log(((estimates - y[ROWS:]) ** 2).mean(axis=1)).mean() / 2
    return errors


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=10)
    changes = []
    for seed in range(parser.parse_args().repeats):
        X, y = make_pool(ROWS + 5000, COLUMNS, ("noise", "blobs")[seed % 2], seed)
        y = y + np.sin(2 * X[:, 0]) + X[:, 1] * X[:, 2] / 2
        sampled = log_errors(X, y, seed)
        with (
            mock.patch.object(clusters, "EXACT_ROWS", ROWS),
            mock.patch.object(committee, "EXACT_ROWS", ROWS),
        ):
            exact = log_errors(X, y, seed)
        changes.append([100 * (sampled[name] - exact[name]) for name in exact])
    for name, values in zip(exact, np.transpose(changes), strict=True):
        margin = 2 * values.std(ddof=1) / np.sqrt(len(values))
        print(f"{name:<8} {values.mean():+.1f}% ± {margin:.1f} (two standard errors)")


if __name__ == "__main__":
    main()
