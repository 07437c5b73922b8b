"""Training time beside a direct PyTorch reading of Ge and Huang's method, and memory.

    python -m benchmarks.multilabel [--only speed|precision|memory]

Times are CPU time on one thread, in single precision, without imports. `speed` trains for a tenth
of both phases, whose steps all cost the same. `precision` trains in full. The paper's sets come
from ALR_DATA_DIR; without them, generated ones stand in.
"""

import argparse
import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor
from time import process_time

import numpy as np
import psutil
import torch
from threadpoolctl import threadpool_limits

from alr.multilabel import GeHuang, MultiLabelClassifier
from alr.multilabel.inputs import column_ranges, scaled
from alr.multilabel.metrics import average_precision
from alr.studies.multilabel import paper_sets
from alr.studies.multilabel.protocol import FewLabels
from tests.multilabel.neural import reference

SETS = ("corel5k", "rcv1-s1", "Corel16k-s1", "delicious", "tmc2007")
LAZY = 16  # steps between two encodings of the labelled rows
MIB = 2**20


def problem(name):
    table = paper_sets.load(name, "generate")
    test, labelled, unlabelled = FewLabels().split(table, 0, 0)
    Y = table.Y[np.r_[labelled, unlabelled]].astype(np.float32)
    Y[len(labelled) :] = np.nan
    return table.name, table.X[np.r_[labelled, unlabelled]], Y, table.X[test], table.Y[test]


def direct(X, Y, epochs, passes):
    ranges, known = column_ranges(X), ~np.isnan(Y[:, 0])
    rows = scaled(X, ranges).toarray()
    teacher = reference.fit(rows[known], Y[known], rows[~known], 0, epochs, passes)
    return lambda X: teacher.predict(torch.tensor(scaled(X, ranges).toarray())).numpy()


def ours(refresh_every):
    def fit(X, Y, epochs, passes):
        settings = {"warm_up_epochs": epochs, "passes": passes, "refresh_every": refresh_every}
        return GeHuang(**settings, device="cpu", progress=False).fit(X, Y).predict_proba

    return fit


def race(names, epochs, passes):
    """The seconds of the direct reading, then each of ours as a ratio, with average precisions."""
    print(f"\nwarm_up_epochs={epochs}, passes={passes}; average precision in brackets")
    print(f"{'':12} {'direct, s':>16} {'refresh_every=1':>16} {f'refresh_every={LAZY}':>16}")
    totals = np.zeros(3)
    for name in names:
        name, X, Y, test_X, test_Y = problem(name)
        seconds, precisions = np.zeros(3), []
        for index, fit in enumerate([direct, ours(1), ours(LAZY)]):
            start = process_time()
            predict = fit(X, Y, epochs, passes)
            seconds[index] = process_time() - start
            precisions.append(average_precision(test_Y[:1200], predict(test_X[:1200])))
        totals += seconds
        figures = [f"{seconds[0]:.1f}", *(f"{seconds[0] / own:.2f}x" for own in seconds[1:])]
        cells = (f"{one} ({ap:.4f})".rjust(16) for one, ap in zip(figures, precisions, strict=True))
        print(f"{name:12}", *cells, flush=True)
    ratios = (f"{totals[0] / own:15.2f}x" for own in totals[1:])
    print(f"{'all':12} {totals[0]:16.1f}", *ratios, " (target: 2x)")


def peak_memory(work):
    """The highest resident MiB while `work` runs."""
    process, done = psutil.Process(), threading.Event()
    readings = [process.memory_info().rss]

    def watch():
        while not done.wait(0.002):
            readings.append(process.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    work()
    done.set()
    watcher.join()
    return readings[0] / MIB, max(readings) / MIB


def training_memory(name):
    def work():
        _, X, Y, test_X, _ = problem(name)
        model = MultiLabelClassifier(warm_up_epochs=1, passes=1, device="cpu", progress=False)
        model.fit(X, Y).predict_proba(test_X)

    return f"{name}, loaded, fitted and scored: {peak_memory(work)[1]:.0f} MiB (target: 3072)"


def prediction_memory(rows, labelled):
    random = np.random.default_rng(0)
    X, Y = random.random((rows, 20), np.float32), random.random((labelled, 5)) < 0.3
    model = GeHuang(warm_up_epochs=0, device="cpu", progress=False).fit(X[:labelled], Y)
    before, peak = peak_memory(lambda: model.predict_proba(X))
    return (
        f"predicting {rows:,} rows from {labelled:,} labelled: {peak - before:.0f} MiB more "
        f"(all distances would take {4 * rows * labelled / MIB:.0f})"
    )


def memory():
    print()
    jobs = [(training_memory, "delicious"), (training_memory, "tmc2007")]
    jobs += [(prediction_memory, rows, 4000) for rows in (10_000, 100_000)]
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(
        1, context, torch.set_num_threads, (1,), max_tasks_per_child=1
    ) as pool:
        for job in jobs:
            print(pool.submit(*job).result(), flush=True)


def main():
    parts = {
        "speed": lambda: race(SETS, 2, 1),
        "precision": lambda: race(["rcv1-s1"], 20, 10),
        "memory": memory,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    torch.set_num_threads(1)
    torch.optim.AdamW([torch.zeros(1)])  # which imports much of PyTorch
    with threadpool_limits(1):
        for name in [only] if only else parts:
            parts[name]()


if __name__ == "__main__":
    main()
