"""Training time beside a direct PyTorch reading of Ge and Huang's method, and memory.

    python -m benchmarks.multilabel [--only speed|precision|default|memory] [--sets NAME ...]

Times are CPU time on one thread, in single precision, without imports. `speed` trains for a tenth
of both phases, whose steps all cost the same. `precision` and `default` train in full, outside the
test rows. The paper's sets come from ALR_DATA_DIR; without them, generated ones stand in.
"""

import argparse
import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import psutil
import torch
from threadpoolctl import threadpool_limits

from alr.multilabel import SCARF, GeHuang, MultiLabelClassifier
from alr.multilabel.inputs import column_ranges, scaled
from alr.multilabel.metrics import average_precision
from alr.multilabel.study import paper_sets
from alr.multilabel.study.protocol import FewLabels
from benchmarks.timer import cpu_seconds, timed
from tests.multilabel.neural import reference

SETS = ("corel5k", "rcv1-s1", "Corel16k-s1", "delicious", "tmc2007")
USUAL = GeHuang()
LAZY = USUAL.refresh_every  # steps between two encodings of the labelled rows
MIB = 2**20


def problem(name, avoid_test_rows=0):
    table = paper_sets.load_paper_set(name, "generate")
    held_out, labelled, unlabelled = FewLabels(avoid_test_rows=avoid_test_rows).split(table, 0, 0)
    Y = table.Y[np.r_[labelled, unlabelled]].astype(np.float32)
    Y[len(labelled) :] = np.nan
    return table.name, table.X[np.r_[labelled, unlabelled]], Y, table.X[held_out], table.Y[held_out]


def direct(X, Y, **settings):
    ranges, known = column_ranges(X), ~np.isnan(Y[:, 0])
    rows = scaled(X, ranges).toarray()
    teacher = reference.fit(rows[known], Y[known], rows[~known], **settings)
    return lambda X: teacher.predict(torch.tensor(scaled(X, ranges).toarray())).numpy()


def ours(X, Y, **settings):
    return GeHuang(**settings, device="cpu", progress=False).fit(X, Y).predict_proba


def schedule(labelled):
    """The settings of `GeHuang()`, for both programs."""
    epochs = USUAL.warm_up_epochs
    batch = max(round(labelled * epochs / USUAL.warm_up_steps), 1)
    return {"warm_up_epochs": epochs, "warm_up_batch": batch, "passes": USUAL.passes}


def speed(names):
    """Both programs on a tenth of both phases, with and without the rarer refresh."""
    entrants = [(direct, 1), (ours, LAZY), (ours, 1), (direct, LAZY)]
    titles = [f"{fit.__name__}, {every}" for fit, every in entrants]
    seconds = {}
    for name in names:
        name, X, Y, _, _ = problem(name)
        labelled = np.isfinite(Y[:, 0]).sum()
        rows = labelled + (len(Y) - labelled) // 10
        settings = schedule(labelled) | {"warm_up_epochs": 2}
        seconds[name] = [
            cpu_seconds(fit, X[:rows], Y[:rows], **settings, refresh_every=every)
            for fit, every in entrants
        ]
    print("\nproposed: seconds, then speed-ups, by program and refresh_every (target: 2x)")
    print(" " * 12, *(title.rjust(11) for title in titles))
    for name, (first, *others) in (seconds | {"all": np.sum([*seconds.values()], 0)}).items():
        print(f"{name:12} {first:11.1f}", *(f"{first / own:10.2f}x" for own in others))


def default(names):
    """The default beside SCARF, the strongest of its rivals."""
    print("\nseconds for one fit, and average precision on validation rows (target: no slower)")
    print(f"{'':12} {'SCARF':>16} {'default':>16}")
    models = SCARF(device="cpu", progress=False), MultiLabelClassifier(progress=False)
    for name in names:
        name, X, Y, held_X, held_Y = problem(name, avoid_test_rows=3)
        runs = [timed(model.fit, X, Y) for model in models]
        cells = (f"{s:9.1f} {model.score(held_X, held_Y):.4f}" for s, model in runs)
        print(f"{name:12}", *cells, f"{runs[0][0] / runs[1][0]:6.1f}x", flush=True)


def precision(names):
    """Full training: the direct reading refreshes at every step, and ours as it does by default."""
    print("\nproposed, in full: seconds, and average precision on validation rows")
    print(f"{'':12} {'direct, 1':>16} {f'ours, {LAZY}':>16}")
    for name in names:
        name, X, Y, held_X, held_Y = problem(name, avoid_test_rows=3)
        settings = schedule(np.isfinite(Y[:, 0]).sum())
        runs = [timed(direct, X, Y, **settings, refresh_every=1), timed(ours, X, Y, **settings)]
        cells = (
            f"{s:9.1f} {average_precision(held_Y, predict(held_X)):.4f}" for s, predict in runs
        )
        print(f"{name:12}", *cells, f"{runs[0][0] / runs[1][0]:6.2f}x", flush=True)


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
        network = GeHuang(warm_up_epochs=1, device="cpu", progress=False)
        for model in (network, MultiLabelClassifier(progress=False)):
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
        "speed": lambda: speed(arguments.sets),
        "precision": lambda: precision(arguments.sets),
        "default": lambda: default(arguments.sets),
        "memory": memory,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.optim.AdamW([torch.zeros(1)])  # which imports much of PyTorch
    with threadpool_limits(1):
        for name in [arguments.only] if arguments.only else parts:
            parts[name]()


if __name__ == "__main__":
    main()
