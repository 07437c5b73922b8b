"""Times one library on one task, in whichever environment holds that library.

python -m benchmarks.peers.contestants CONTESTANT ROWS COLUMNS N DATA
"""

import json
import sys

import numpy as np

from benchmarks.timer import cpu_seconds

FIRST_LABELS, QUERIES = 5, 15


def make_pool(rows, columns, kind, seed=1):
    rng = np.random.default_rng(seed)
    if kind == "blobs":
        X = 3 * rng.normal(size=(30, columns))[rng.integers(30, size=rows)]
        X += rng.normal(size=(rows, columns))
    else:  # correlated, heavy-tailed noise
        X = rng.standard_t(5, size=(rows, columns)) @ rng.normal(size=(columns, columns))
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    return X, X @ rng.normal(size=columns) + rng.normal(size=rows)


def in_turn(query, y):
    """Fifteen queries, each answered before the next."""
    known = np.where(np.arange(len(y)) < FIRST_LABELS, y, np.nan)
    for _ in range(QUERIES):
        row = query(known)
        known[row] = y[row]


def alr_label_free(name, X, y, n):
    from alr.config.methods import build_method

    sampler = build_method("sampler", name)
    return lambda: sampler.select(X, n)


def alr_model_based(name, X, y, n):
    from alr.config.methods import build_method

    sampler = build_method("sampler", name).set_params(regressor=build_method("regressor", "ridge"))
    return lambda: in_turn(lambda known: sampler.select(X, 1, known), y)


def bmdal_reg(name, X, y, n):
    import torch
    from bmdal_reg.bmdal import selection
    from bmdal_reg.bmdal.feature_data import TensorFeatureData
    from bmdal_reg.bmdal.feature_maps import IdentityFeatureMap
    from bmdal_reg.bmdal.features import Features

    def features(rows):
        return Features(IdentityFeatureMap(X.shape[1]), TensorFeatureData(torch.as_tensor(rows)))

    method = getattr(selection, f"{name}SelectionMethod")
    return lambda: method(features(X), features(X[:1]), sel_with_train=False, verbosity=0).select(n)


def astartes(name, X, y, n):
    from astartes.utils.fast_kennard_stone import fast_kennard_stone
    from scipy.spatial.distance import pdist, squareform

    return lambda: fast_kennard_stone(squareform(pdist(X)))[:n]


def kennard_stone(name, X, y, n):
    from kennard_stone import train_test_split

    return lambda: train_test_split(X, train_size=n, test_size=len(X) - n)


def skactiveml(name, X, y, n):
    from skactiveml.pool import GreedySamplingTarget, QueryByCommittee
    from skactiveml.regressor import SklearnRegressor
    from sklearn.linear_model import Ridge

    rng = np.random.default_rng(0)

    def igs(known):
        return GreedySamplingTarget(method="GSi", random_state=0).query(
            X, known, SklearnRegressor(Ridge(0.1))
        )

    def qbc(known):
        labelled = np.flatnonzero(~np.isnan(known))
        samples = rng.choice(labelled, (4, len(labelled)))
        members = [SklearnRegressor(Ridge(0.1)).fit(X[rows], y[rows]) for rows in samples]
        return QueryByCommittee(random_state=0).query(X, known, members, fit_ensemble=False)

    return lambda: in_turn({"igs": igs, "qbc": qbc}[name], y)


def modal(name, X, y, n):
    from modAL.disagreement import max_std_sampling
    from modAL.models import ActiveLearner, CommitteeRegressor
    from sklearn.linear_model import Ridge

    def run():
        np.random.seed(0)  # noqa: NPY002, which is where modAL draws from
        first = {"X_training": X[:FIRST_LABELS], "y_training": y[:FIRST_LABELS]}
        members = [ActiveLearner(Ridge(0.1), bootstrap_init=True, **first) for _ in range(4)]
        committee = CommitteeRegressor(members, query_strategy=max_std_sampling)
        for _ in range(QUERIES):  # on the whole pool, which spares it a copy of the unlabelled rows
            row, _ = committee.query(X)
            committee.teach(X[row], y[row], bootstrap=True)

    return run


def alr_kmeans(name, X, y, n):
    from alr.data.pool import Pool
    from alr.data.seeds import Seeds
    from alr.samplers import RD
    from alr.samplers.clusters import cluster

    partitions = (cluster(Pool(X, Seeds.of(seed)), n).labels for seed in seeds_for(X))
    return lambda: RD().select(X, n), np.mean([inertia(X, labels) for labels in partitions])


def sklearn_kmeans(name, X, y, n):
    from sklearn.cluster import KMeans

    def fit(seed=0):
        return KMeans(n, n_init=5, max_iter=200, random_state=seed).fit(X)

    return fit, np.mean([fit(seed).inertia_ for seed in seeds_for(X)])


def seeds_for(X):
    """Inertia is a mean over these. It varies most on small pools, where seeds are cheap."""
    return range(100 if len(X) < 10_000 else 5 if len(X) == 10_000 else 2)


def inertia(X, labels):
    return sum(X[labels == c].var(axis=0).sum() * (labels == c).sum() for c in np.unique(labels))


def least_seconds(work):
    """The best of several runs. A slow one runs once, for then loading code hardly counts."""
    times = []
    while len(times) < 30 and (sum(times[1:]) < 1 if times and times[0] < 3 else not times):
        times.append(cpu_seconds(work))
    return min(times)


if __name__ == "__main__":
    function, _, name = sys.argv[1].partition(":")
    rows, columns, n = map(int, sys.argv[2:5])
    made = globals()[function](name, *make_pool(rows, columns, sys.argv[5]), n)
    work, quality = made if isinstance(made, tuple) else (made, None)
    if function.startswith("alr"):
        work()  # compile
    print(json.dumps([least_seconds(work), quality]))
