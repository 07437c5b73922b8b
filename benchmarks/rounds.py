"""The time of a round with the defaults: against BoTorch's, and on a million rows.

    python -m benchmarks rounds [botorch million]

Times are CPU seconds. The exit status is 1 if a target is missed. `botorch` uses the suite's tuning
sets that have a pool of 500 rows.
"""

import argparse
import sys

import numpy as np

import alr
from alr.data.catalogue import load_builtin, part_of_suite
from alr.data.pool import NO_LABELS, Labels
from alr.data.seeds import Seeds
from alr.regressors import GP
from alr.regressors.botorch import BoTorchGP
from alr.regressors.fits import TrainingSets, with_intervals
from alr.samplers import RS, PosteriorIVR
from alr.samplers.rivals.botorch_ivr import BoTorchIVR
from alr.studies.regression.split import draw_split
from benchmarks.ivr import peak_gib
from benchmarks.timer import cpu_seconds


def one_round(sampler, regressor, dataset, repeat):
    """Return the time to estimate 500 rows from 40 labels and choose 20 more."""
    pool, y, _, test, _ = draw_split(dataset, Seeds.of(repeat), 0.5, 500)
    rows = RS().ask(pool, 40, NO_LABELS)
    earlier_round = TrainingSets.single(rows[:10], y[rows[:10]])
    regressor.fit_many(pool, earlier_round)

    def work():
        sampler.ask(pool, 20, Labels(rows, y[rows]))
        with_intervals(regressor.fit_many(pool, TrainingSets.single(rows, y[rows])), test, 0.9)

    return cpu_seconds(work)


def botorch(repeats=3):
    pairs = (PosteriorIVR(), GP()), (BoTorchIVR(), BoTorchGP())
    datasets = [one for one in map(load_builtin, part_of_suite("tuning")) if len(one.y) >= 1000]
    times = np.array(
        [[[one_round(*pair, one, r) for pair in pairs] for r in range(repeats)] for one in datasets]
    )
    ours, theirs = np.median(times, axis=1).T  # so that loading compiled code does not count
    ratio, least = theirs.sum() / ours.sum(), np.argmin(theirs / ours)
    print(f"A round: {ours.mean():.3f} s, BoTorch {theirs.mean():.2f} s,", end=" ")
    print(f"ratio {ratio:.1f} (at least 10);", end=" ")
    print(f"least {theirs[least] / ours[least]:.1f}, on {datasets[least].name}")
    return ratio >= 10


def million():
    X, y = np.random.default_rng(0).normal(size=(1_000_000, 20)), np.full(1_000_000, np.nan)
    y[:100] = X[:100, 0] + np.sin(X[:100, 1]) + 0.1 * X[100:200, 0]
    alr.select(X[:2000], 5, y=y[:2000])  # loads the compiled code
    without, around = (
        min(cpu_seconds(alr.select, X, 100, y=known) for _ in range(3)) for known in (None, y)
    )
    print(f"100 of 1,000,000 x 20: {without:.2f} s, around 100 labels {around:.2f} s,", end=" ")
    print(f"ratio {around / without:.1f} (at most 3), {peak_gib():.2f} GiB (at most 1.5)")
    return around <= 3 * without and peak_gib() <= 1.5


if __name__ == "__main__":
    parts = {part.__name__: part for part in (million, botorch)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=list(parts))
    met = [parts[name]() for name in parser.parse_args().parts]
    sys.exit(not all(met))
