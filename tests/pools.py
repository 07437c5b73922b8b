"""Pools of every awkward kind, and alr's chance in the form that the reference takes."""

import numpy as np

from alr.data.pool import Pool
from alr.data.seeds import Seeds
from alr.samplers.clusters import cluster
from tests import reference

KINDS = ("plain", "repeated rows", "constant column", "rank-deficient", "grid", "wide")


def make_pool(kind, seed):
    """Features and a noisy target."""
    rng = np.random.default_rng(seed)
    n, d = rng.integers(40, 300), 30 if kind == "wide" else rng.integers(3, 9)
    X = rng.normal(size=(n, d)) @ rng.normal(size=(d, d)) / np.sqrt(d)
    if kind == "repeated rows":
        X = X[rng.integers(30, size=n)]
    elif kind == "constant column":
        X[:, 1] = 0.3
    elif kind == "rank-deficient":
        X = np.c_[X, X[:, 0] - 2 * X[:, 1], np.eye(3)[rng.integers(3, size=n)]]
    elif kind == "grid":
        X = rng.integers(4, size=(n, d)) * rng.uniform(0.5, 1, size=d)
    return X, 10 * (X @ rng.normal(size=X.shape[1]) + X[:, 0] ** 2 + rng.normal(size=n))


def labelled_at(rows, y):
    known = np.full(len(y), np.nan)
    known[rows] = y[rows]
    return known


class SameChance(reference.Chance):
    """The partitions and draws that alr makes from these seeds."""

    def __init__(self, seeds):
        self.seeds = seeds if isinstance(seeds, Seeds) else Seeds.of(seeds)

    def order(self, n):
        return self.seeds.stream("order").permutation(n)

    def partition(self, X, k):
        return cluster(Pool(X, self.seeds), k).labels

    def bootstraps(self, m):
        return self.seeds.stream("bootstrap", m).integers(m, size=4 * m).reshape(4, m)

    def uniforms(self, n):
        return self.seeds.stream("P-ALICE", n).random((len(reference.EXPONENTS), n))
