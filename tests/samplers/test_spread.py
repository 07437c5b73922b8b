"""LCMD and Kennard-Stone, against their rules on a full matrix of distances."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from alr.samplers import LCMD, KennardStone, kennard_stone
from tests.pools import KINDS, labelled_at, make_pool


def first_highest(scores):
    return int(np.argmax(scores >= scores.max() * (1 - 1e-9)))


def plain_lcmd(X, chosen, total):
    squares = cdist(X, X, "sqeuclidean")
    chosen = chosen or [first_highest(np.sum((X - X.mean(axis=0)) ** 2, axis=1))]
    while len(chosen) < total:
        nearest = squares[chosen].min(axis=0)
        groups = np.argmax(squares[chosen] <= nearest * (1 + 1e-9), axis=0)
        largest = first_highest(np.bincount(groups, nearest))
        chosen = [*chosen, first_highest(nearest * (groups == largest))]
    return chosen


def plain_kennard_stone(X, chosen, total):
    squares = cdist(X, X, "sqeuclidean")
    chosen = chosen or list(divmod(first_highest(squares.ravel()), len(X)))
    while len(chosen) < total:
        chosen = [*chosen, first_highest(squares[chosen].min(axis=0))]
    return chosen


@pytest.mark.parametrize(
    ("sampler", "plain"), [(LCMD(), plain_lcmd), (KennardStone(), plain_kennard_stone)]
)
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("labelled", [[], [4, 11, 30]])
def test_follows_its_rule(sampler, plain, kind, labelled):
    for seed in range(4):
        X, y = make_pool(kind, seed)
        rows = sampler.select(X, 12, labelled_at(labelled, y))
        assert [*labelled, *rows] == plain(X, labelled, len(labelled) + 12)


def test_the_outer_rows_of_a_large_pool_hold_the_longest_pair(monkeypatch):
    monkeypatch.setattr(kennard_stone, "OUTER_ROWS", 100)
    X = np.random.default_rng(0).normal(size=(1000, 5))
    assert KennardStone().select(X, 6).tolist() == plain_kennard_stone(X, [], 6)
