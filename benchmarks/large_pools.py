"""What the samplers' short cuts cost in error, on large pools.

    python -m benchmarks.large_pools [--repeats N] [--cases NAME...]

Each repeat generates a pool and chooses from it twice: as alr does, and with every step exact. The
figure is the change in test RMSE, over the budgets. Past the first labels, a budget is one batch.
"""

import argparse
from typing import Any, NamedTuple
from unittest import mock

import numpy as np

from alr.config.methods import build_method
from alr.regressors import SVR, Ridge
from alr.samplers import clusters, committee, rsal
from benchmarks.peers.contestants import make_pool

TEST_ROWS = 5_000


class Case(NamedTuple):
    sampler: str
    rows: int = 30_000
    columns: int = 8
    labels: int = 0
    budgets: tuple[int, ...] = (10, 20, 50)
    regressor: Any = Ridge


CASES = {
    "rd": Case("RD"),
    "irdm": Case("iRDM"),
    "ird": Case("IRD"),
    "rd_emcm": Case("RD-EMCM", labels=5),
    "rd_emcm_wide": Case("RD-EMCM", rows=1_100, columns=200, labels=5),
    "rd_emcm_many": Case("RD-EMCM", rows=2_000, labels=200, budgets=(220, 250)),
    "rsal": Case("RSAL", rows=11_000, labels=500, budgets=(550,), regressor=SVR),
}


def log_error(case, seed):
    X, y = make_pool(case.rows + TEST_ROWS, case.columns, ("noise", "blobs")[seed % 2], seed)
    y = y + np.sin(2 * X[:, 0]) + X[:, 1] * X[:, 2] / 2
    sampler = build_method("sampler", case.sampler).set_params(random_state=seed)
    first, errors = np.arange(case.labels), []
    known = np.r_[y[first], np.full(case.rows - case.labels, np.nan)]
    for budget in case.budgets:
        rows = np.r_[first, sampler.select(X[: case.rows], budget - case.labels, known)]
        estimates = case.regressor().fit(X[rows], y[rows]).predict(X[case.rows :])
        errors.append(np.mean((estimates - y[case.rows :]) ** 2))
    return np.log(errors).mean() / 2


def exact_log_error(case, seed):
    with (
        mock.patch.object(clusters, "EXACT_ROWS", case.rows),
        mock.patch.multiple(
            committee, EXACT_ROWS=case.rows, EXACT_CELLS=np.inf, EXACT_CLUSTERS=np.inf
        ),
        mock.patch.object(rsal, "EXACT_ROWS", case.rows),
    ):
        return log_error(case, seed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=10)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    args = parser.parse_args()
    for name in args.cases:
        case, seeds = CASES[name], range(args.repeats)
        changes = 100 * np.expm1([log_error(case, s) - exact_log_error(case, s) for s in seeds])
        margin = 2 * changes.std(ddof=1) / np.sqrt(len(changes))
        print(
            f"{name:<12} {changes.mean():+.1f}% ± {margin:.1f} (two standard errors), "
            f"at worst {changes.max():+.1f}%",
            flush=True,
        )


if __name__ == "__main__":
    main()
