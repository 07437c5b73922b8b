"""The kernel estimators against scikit-learn and against exact solutions.

    python -m benchmarks.kernels [selection] [ridge] [memory] [laprls]

Times are CPU seconds on one thread, after a warm-up. No default was chosen on these data.
"""

import argparse
import subprocess
import sys
import time

import numpy as np
import psutil
from sklearn.datasets import make_classification, make_friedman1, make_friedman2
from sklearn.kernel_approximation import Nystroem, RBFSampler
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import minmax_scale
from threadpoolctl import threadpool_limits

from alr.kernels import LSSVM, LapRLS, NystromKRR, RandomFeatureKRR
from benchmarks.timer import cpu_seconds

TEST_ROWS = 5000
FIT_A_MILLION = """
import numpy as np, threadpoolctl
from alr import kernels
X = np.random.default_rng(0).uniform(-1, 1, (1_000_000, 20))
with threadpoolctl.threadpool_limits(1):
    kernels.{}(1000, random_state=0).fit(X, np.sin(3 * X[:, 0]) + X[:, 1] * X[:, 2])
"""


def fit_seconds(model, X, y, times=1):
    return min(cpu_seconds(model.fit, X, y) for _ in range(times))


def split(X, y):
    X = minmax_scale(X, (-1, 1))
    return X[TEST_ROWS:], y[TEST_ROWS:], X[:TEST_ROWS], y[:TEST_ROWS]


def rmse(model, X, y):
    return np.sqrt(np.mean((model.predict(X) - y) ** 2))


def selection():
    print("Choosing among 31 kernels: SM against 5-fold GridSearchCV(KernelRidge). Target 20x.")
    for rows, features in ((200, 10), (500, 60), (1500, 20)):
        X, y, test_X, test_y = split(
            *make_classification(rows + TEST_ROWS, features, random_state=0)
        )
        grid = {"gamma": 0.5 / 2.0 ** np.arange(-15, 16)}
        ours, theirs = LSSVM(), GridSearchCV(KernelRidge(kernel="rbf"), grid, cv=5)
        fast, slow = fit_seconds(ours, X, y, 3), fit_seconds(theirs, X, 2.0 * y - 1)
        errors = 1 - ours.score(test_X, test_y), np.mean((theirs.predict(test_X) > 0) != test_y)
        print(
            f"  {rows:>6} x {features:<3} {fast:7.3f} s against {slow:6.2f} s: {slow / fast:5.1f}x;"
            f" error {errors[0]:.1%} against {errors[1]:.1%}"
        )


def ridge():
    print("Against Nystroem or RBFSampler with Ridge. Target 2x at equal error.")
    cases = (2000, 200, 1e-4), (10_000, 500, 1e-5), (40_000, 1000, 1e-6), (10_000, 500, 1e-8)
    for rows, count, lam in cases:
        X, y, *test = split(*make_friedman1(rows + TEST_ROWS, 20, noise=1, random_state=1))
        for kind, peer in ((NystromKRR, Nystroem), (RandomFeatureKRR, RBFSampler)):
            figures = []
            for seed in range(2 if rows > 10_000 else 5):  # the error varies with the draw
                features = peer(gamma=1 / 18, n_components=count, random_state=seed)
                ours = kind(count, sigma=3, lam=lam, random_state=seed)
                models = ours, make_pipeline(features, Ridge(rows * lam))
                figures.append([(fit_seconds(one, X, y), rmse(one, *test)) for one in models])
            (fast, error), (slow, their_error) = np.median(figures, axis=0)
            print(
                f"  {kind.__name__:<16} {rows:>6} rows, {count:>4} features, lam {lam:.0e}: "
                f"{fast:6.3f} s against {slow:6.3f} s: {slow / fast:4.1f}x; "
                f"RMSE {error:.3f} against {their_error:.3f}"
            )


def memory():
    print("1,000,000 x 20 with 1,000 features: the whole process's peak. Target 1.5 GiB.")
    for name in ("NystromKRR", "RandomFeatureKRR"):
        child, peak, seconds = (
            psutil.Popen([sys.executable, "-c", FIT_A_MILLION.format(name)]),
            0,
            0,
        )
        while child.poll() is None:
            peak, seconds = max(peak, child.memory_info().rss), sum(child.cpu_times()[:2])
            time.sleep(0.01)
        if child.returncode:
            raise subprocess.CalledProcessError(child.returncode, name)
        print(f"  {name:<16} {peak / 2**30:.2f} GiB, {seconds:.0f} s")


def laprls():
    print("LapRLS on 8,000 rows, 800 labelled, against its exact solution. Target 10x, within 2%.")
    sets = {
        "friedman1": make_friedman1(8000 + TEST_ROWS, 10, noise=1, random_state=3),
        "friedman2": make_friedman2(8000 + TEST_ROWS, noise=125, random_state=3),
    }
    for name, data in sets.items():
        X, y, *test = split(*data)
        y[800:] = np.nan
        exact = LapRLS(solver="exact")
        slow, error = fit_seconds(exact, X, y), rmse(exact, *test)
        for centres in (None, 358):  # the default, and 4√N
            model = LapRLS(centres, random_state=0)
            fast = fit_seconds(model, X, y, 2)
            print(
                f"  {name}, {len(model.function_.centres)} centres: {fast:.2f} s against "
                f"{slow:.1f} s: {slow / fast:.0f}x; RMSE {rmse(model, *test) / error - 1:+.2%}"
            )


def main():
    measures = {measure.__name__: measure for measure in (selection, ridge, memory, laprls)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="|".join(measures))
    names = parser.parse_args().names
    if unknown := set(names) - set(measures):
        parser.error(f"there is no measure {min(unknown)}")
    for model in (LSSVM(), RandomFeatureKRR(), LapRLS()):
        model.fit(np.eye(4), [0, 1, 0, 1])
    with threadpool_limits(1):
        for name in names or measures:
            measures[name]()


if __name__ == "__main__":
    main()
