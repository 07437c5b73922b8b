"""How often the report's intervals hold the true improvement, on real scores.

    python -m benchmarks.interval_coverage DIR

DIR is a run with many repeats, which stand in for all possible splits. Smaller runs are drawn from
them, and each sampler's interval on each is set against its improvement on all the repeats.
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np

from alr.engine.stored import open_runs
from alr.stats.bootstrap import mean_ratio, paired_ratio
from alr.studies.analysis.loading import load_scores
from alr.studies.analysis.scores import MAIN_METRICS, Pairing

CASES = [("mean", 100), ("mean", 20), ("std", 100)]


def coverage(scores, cell, metric, statistic, repeats, trials):
    baseline = Pairing("RS", cell.regressor)
    sets = [(one.of(cell, metric), one.of(baseline, metric), one.window) for one in scores.sets]

    def ratio(rows):
        return mean_ratio([paired_ratio(a[rows], b[rows], at, statistic) for a, b, at in sets])

    truth = ratio(slice(None)).estimate
    runs = np.random.default_rng(0).integers(len(scores.repeats), size=(trials, repeats))
    return np.mean([low <= truth <= high for low, high in (ratio(rows).interval for rows in runs)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--trials", type=int, default=200)
    args = parser.parse_args()
    (scores,) = load_scores(open_runs(args.folder))
    cells = [cell for cell in scores.cells if cell.sampler != "RS"]
    for (statistic, repeats), metric in product(CASES, MAIN_METRICS):
        rates = [coverage(scores, cell, metric, statistic, repeats, args.trials) for cell in cells]
        each = ", ".join(
            f"{one.sampler} {rate:.0%}" for one, rate in zip(cells, rates, strict=True)
        )
        print(f"{statistic:<5}{metric:<5}{repeats:>4} repeats: {np.mean(rates):.0%}  ({each})")


if __name__ == "__main__":
    main()
