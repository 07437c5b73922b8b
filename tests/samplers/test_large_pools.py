"""Above the size at which clustering samples and scoring goes block by block."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsRegressor

from alr.config.methods import build_method
from alr.data.pool import Pool
from alr.data.seeds import Seeds
from alr.regressors import SVR
from alr.samplers import EMCM, IGS, QBC, RDEMCM, RSAL
from alr.samplers.clusters import EXACT_ROWS, cluster
from tests import reference
from tests.pools import SameChance, labelled_at


@pytest.fixture(scope="module")
def pool():
    rng = np.random.default_rng(0)
    groups = np.sort(rng.integers(5, size=EXACT_ROWS + 2345))
    X = 20 * np.eye(5)[groups] + rng.normal(size=(len(groups), 5))
    return X, X.sum(axis=1) + X[:, 0] ** 2 + rng.normal(size=len(X)), groups


@pytest.mark.parametrize("name", ["rd", "irdm", "idm", "ird", "id"])
def test_sampled_clustering_finds_every_group_of_a_sorted_table(pool, name):
    X, _, groups = pool
    assert sorted(groups[build_method("sampler", name).select(X, 5)]) == [0, 1, 2, 3, 4]


def test_sampled_spreads_are_near_the_exact_ones(pool):
    X = pool[0][np.argsort(pool[0][:, 0])]
    clusters = cluster(Pool(X, Seeds.of(0)), 5)
    members = X[clusters.members(0)]
    exact = cdist(members, members).sum(axis=1) / (len(members) - 1)
    np.testing.assert_allclose(
        clusters.mean_distances(np.arange(5))[: len(members)], exact, rtol=0.08
    )


def test_equal_rows_still_fill_every_cluster():
    rows = build_method("sampler", "irdm").select(np.ones((EXACT_ROWS + 1, 2)), 4)
    assert len(set(rows)) == 4


@pytest.mark.parametrize("name", ["GSx", "P-ALICE"])
def test_label_free_samplers_without_clusters_stay_exact(pool, name):
    expected = reference.LABEL_FREE[name](pool[0], 12, SameChance(0))
    assert build_method("sampler", name).select(pool[0], 12).tolist() == expected


@pytest.mark.parametrize(
    ("sampler", "score", "fit"),
    [
        (QBC(), reference.qbc, reference.ridge(0.1)),
        (EMCM(), reference.emcm, reference.ridge(0.1)),
        (IGS(), reference.igs, reference.ridge(0.1)),
        (RSAL(regressor=SVR(5)), reference.rsal, reference.svr(5, tol=1e-8)),
    ],
)
def test_scores_by_block_are_exact(pool, sampler, score, fit):
    X, y, _ = pool
    rows = list(range(0, len(X), 700))
    expected = score(X, rows, y[rows], fit, SameChance(0))
    np.testing.assert_allclose(
        sampler.score(X, labelled_at(rows, y)), expected, atol=1e-4, rtol=1e-6
    )


@pytest.mark.parametrize(
    ("stride", "columns", "labels"),
    [(1, None, 6), (30, 500, 6), (10, None, 195)],
    ids=["long", "wide", "201 clusters"],
)
def test_rd_emcm_takes_a_batch_from_the_largest_free_clusters_of_one_partition(
    pool, stride, columns, labels
):
    X, y = pool[0][::stride], pool[1][::stride]
    if columns:
        X = X @ np.random.default_rng(0).normal(size=(5, columns))
    rows, fit = [row * (len(X) // labels) for row in range(labels)], reference.ridge(0.1)
    values, partition = y[rows], cluster(Pool(X, Seeds.of(0)), len(rows) + 6).labels
    free = sorted(reference.free_clusters(partition, 6, rows), key=len, reverse=True)
    for pick, members in zip(RDEMCM().select(X, 6, labelled_at(rows, y)), free, strict=True):
        scores = reference.emcm(X, rows, values, fit, SameChance(0))
        assert pick == members[reference.best(scores[members])]
        values = np.append(values, fit(X[rows], values)(X[[pick]]))
        rows.append(pick)


@pytest.mark.parametrize(
    ("n_rows", "n_labels", "per_fit"),
    [(EXACT_ROWS + 1, 300, 3), (EXACT_ROWS, 300, 1), (EXACT_ROWS + 1, 199, 1), (1010, 1001, 10)],
)
def test_rsal_takes_a_row_from_each_fit_for_every_hundred_labels(pool, n_rows, n_labels, per_fit):
    X, y = (values[:n_rows] for values in pool[:2])
    sampler = RSAL(regressor=KNeighborsRegressor(weights=lambda distances: 1 / (1 + distances)))
    known, expected = labelled_at(np.arange(n_labels), y), []
    chosen = sampler.select(X, 5, known)
    while len(expected) < 5:
        free = np.isnan(known)
        rows = np.argsort(np.where(free, -sampler.score(X, known), np.inf))[:per_fit]
        known[rows] = sampler.regressor.fit(X[~free], known[~free]).predict(X[rows])
        expected += list(rows)
    assert list(chosen) == expected[:5]
