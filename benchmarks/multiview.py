"""The multi-view learner beside a plain reading and scikit-activeml, and on a large pool.

    python -m benchmarks.multiview [--items 100000]

A run is one split: for each class, 50 first labels and 8 rounds of 50, with the test items
scored after each. Times are CPU time on one thread. Corel and the scenes need ALR_DATA_DIR.
"""

import argparse
import multiprocessing
import sys
import warnings
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import psutil
from threadpoolctl import threadpool_limits

from alr.data.catalogue import MissingDataError
from alr.data.seeds import Seeds
from alr.multiview import A2, A7, AlignedSVM, Learner, Views
from alr.multiview.study import loaders
from alr.multiview.study.protocol import RelevanceFeedback
from alr.multiview.study.trial import first_labels, give_feedback
from benchmarks.timer import cpu_seconds, timed

SIZE, ROUNDS = 50, 8


def ours(method, train, test, tasks):
    """Yields when the kernels are ready, and then each task's test scores; so do the others."""
    views = Views(train)
    test_views = Views(test, views)
    for kernel in (*views.kernels(method.joined), *test_views.kernels(method.joined)):
        kernel.precompute()
    yield
    for relevant, first in tasks:
        learner = Learner(views, method)
        give_feedback(learner, relevant, first, SIZE, ROUNDS)
        yield learner.staged_scores(test_views)[-1, :, 1]


def plain_a7(train, test, tasks):
    from tests.multiview import reference

    points, matrices = reference.kernels(train, test, joined=False)
    yield
    for relevant, first in tasks:
        run = reference.Run("A7", points, matrices)
        run.teach(first, relevant)
        for _ in range(ROUNDS):
            run.teach(run.query(SIZE), relevant)
        yield run.H


def peer_a2(train, test, tasks):
    """The peer at its quickest: kernel values are looked up, and no probabilities are fitted."""
    from scipy.special import expit
    from skactiveml.classifier import SklearnClassifier
    from skactiveml.pool import UncertaintySampling
    from sklearn.svm import SVC

    from tests.multiview import reference

    class MarginSVC(SVC):
        def predict_proba(self, X):
            return expit(2 * np.outer(self.decision_function(X), [-1, 1]))

    K = np.vstack(reference.kernels(train, test, joined=True)[1][0])
    X, X_test = np.split(np.arange(len(K), dtype=float)[:, None], [K.shape[1]])
    svm = MarginSVC(C=10, kernel=lambda a, b: K[np.ix_(a[:, 0].astype(int), b[:, 0].astype(int))])
    yield
    for relevant, batch in tasks:
        model = SklearnClassifier(svm, classes=[0, 1], random_state=0)
        strategy, y = UncertaintySampling(random_state=0), np.full(len(X), np.nan)
        for number in range(ROUNDS + 1):
            y[batch] = relevant[batch]
            scores = model.fit(X, y).predict_proba(X_test)[:, 1]
            if number < ROUNDS:
                batch = strategy.query(X, y, model, fit_clf=False, batch_size=SIZE)
        yield scores


def stages(steps):
    """Seconds for the kernels and for the rounds, and the final scores."""
    kernels, (rounds, scores) = cpu_seconds(next, steps), timed(list, steps)
    return np.array([kernels, rounds]), np.array(scores)


def compare(dataset, warm_up=False):
    classes = 1 if warm_up else len(dataset.classes)
    seeds = Seeds.of(1)
    rows = RelevanceFeedback().split(dataset.codes, seeds)
    train, test = ([view[own] for view in dataset.views] for own in rows)
    truths = [dataset.codes[rows[0]] == code for code in range(classes)]
    tasks = [(truth, first_labels(truth, seeds.stream("first"))[:SIZE]) for truth in truths]
    for method, other, name, target in (
        (A7(), plain_a7, "a plain reading", 5),
        (A2(), peer_a2, "scikit-activeml", 2),
    ):
        mine, a = stages(ours(method, train, test, tasks))
        theirs, b = stages(other(train, test, tasks))
        if not warm_up:
            print(
                f"{dataset.name:8}{type(method).__name__} {mine.sum():5.2f} s, {name} "
                f"{theirs.sum():5.2f} s: {theirs.sum() / mine.sum():4.1f}x, rounds alone "
                f"{theirs[1] / mine[1]:4.1f}x (target {target}x); scores differ by "
                f"{np.abs(a - b).mean():.4f} on average"
            )


def large_round(method, items):
    """Corel's widths, with classes that overlap so that the views often disagree."""
    rng = np.random.default_rng(0)
    truth = rng.integers(2, size=items)
    views = [rng.normal(0.2 * truth[:, None], 1, (items, width)) for width in (102, 88)]
    y = np.where(np.arange(items) < SIZE * (ROUNDS + 1), truth, np.nan)
    with threadpool_limits(1):
        seconds = cpu_seconds(lambda: Learner(views, method).teach(y).query(SIZE))
    return seconds, peak_bytes()


def peak_bytes():
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else 1024 * peak


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--items", type=int, default=100_000)
    args = parser.parse_args()
    for method in (A7(), AlignedSVM()):
        # First, and in a process of its own, so that the peak is that of this round alone.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as child:
            seconds, peak = child.submit(large_round, method, args.items).result()
        print(
            f"An {type(method).__name__} round on {args.items:,} items: {seconds:.1f} s and "
            f"{peak / 2**30:.2f} GiB, with the data (target 2 GiB)"
        )
    warnings.simplefilter("ignore")
    compare(loaders.digits("digits"), warm_up=True)  # loads the libraries and compiled code
    with threadpool_limits(1):
        for name in ("digits", "corel", "scenes"):
            try:
                compare(getattr(loaders, name)(name))
            except MissingDataError as error:
                print(error)


if __name__ == "__main__":
    main()
