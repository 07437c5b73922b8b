"""CPU time per split of the whole thesis grid: alr against the plain scikit-learn reading.

    python -m benchmarks.thesis_grid [--splits N]

Both run in this process on one thread, by turns, on the same splits. alr's time includes packing
and writing its results; neither includes start-up or compilation.
"""

import argparse
import tempfile
import time
from pathlib import Path

from threadpoolctl import threadpool_limits

from alr.config.plans import load_request
from alr.config.sources import Sources
from alr.data.seeds import Seeds
from alr.engine.parts import Parts
from alr.engine.tasks import compute, missing_tasks
from alr.studies.regression.split import draw_split
from tests import reference

TUNED_SPLITS_PER_PLAIN = 5


def cpu_seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def run_tuned(tasks, parts):
    for task in tasks:
        outcome = compute(task)
        assert not outcome.failures, outcome.failures[0].traceback
        parts.add(outcome)
    parts.flush()


def run_plain(dataset, repeat):
    split = draw_split(dataset, Seeds((0, repeat, *dataset.X.shape)), 0.5, None)
    chance = reference.Chance(repeat)
    reference.run_split(split.pool.X, split.pool_y, split.test.X, split.test_y, chance)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--splits", type=int, default=2, help="plain splits for each data set")
    splits = parser.parse_args().splits
    (plan,) = load_request([f"repeats={splits * TUNED_SPLITS_PER_PLAIN}"], Sources()).plans
    tasks = missing_tasks([plan], {})
    print(f"{'data set':<12} {'plain, s':>9} {'alr, s':>9} {'ratio':>6}")
    totals = [0.0, 0.0]
    with threadpool_limits(1), tempfile.TemporaryDirectory() as folder:
        parts = Parts(Path(folder))
        parts.folder.mkdir()
        run_tuned(tasks[-1:], parts)
        run_plain(plan.cells[0].dataset, 0)
        for dataset in plan.by_dataset:
            own = [task for task in tasks if task.dataset_key == dataset.key]
            plain = tuned = 0.0
            for turn in range(splits):
                plain += cpu_seconds(run_plain, dataset, turn) / splits
                tuned += cpu_seconds(run_tuned, own[turn::splits], parts) / len(own)
            print(f"{dataset.name:<12} {plain:9.3f} {tuned:9.4f} {plain / tuned:6.1f}", flush=True)
            totals = [totals[0] + plain, totals[1] + tuned]
    plain, tuned = (total / len(plan.by_dataset) for total in totals)
    print(f"{'mean':<12} {plain:9.3f} {tuned:9.4f} {plain / tuned:6.1f}  (target: 50)")


if __name__ == "__main__":
    main()
