import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import make_friedman1, make_moons
from sklearn.exceptions import ConvergenceWarning

from alr.kernels import LapRLS, NystromKRR
from alr.kernels.graph import laplacian

X, FULL = make_friedman1(150, 5, noise=0.5, random_state=0)
Y, QUERY = np.where(np.arange(150) < 40, FULL, np.nan), X[:30] + 0.05
SETTINGS = {"sigma": 0.7, "lam_a": 0.05, "lam_i": 0.02, "tol": 1e-10, "random_state": 0}


def plain_laplacian(rows, count=8, heat=4):
    squares = cdist(rows, rows, "sqeuclidean")
    near = squares.argsort(axis=1).argsort(axis=1) <= count
    weights = np.exp(-squares / heat) * (near | near.T)
    return np.diag(weights.sum(axis=1)) - weights


def plain_solution():
    K, query = (np.exp(-cdist(A, X, "sqeuclidean") / (2 * 0.7**2)) for A in (X, QUERY))
    A = np.diag(np.arange(150) < 40) @ K + 0.05 * np.eye(150) + 0.02 * plain_laplacian(X) @ K
    return query @ np.linalg.solve(A, np.nan_to_num(Y - np.nanmean(Y))) + np.nanmean(Y)


@pytest.mark.parametrize("shape", [(150, 5), (500, 2)], ids=["brute force", "tree"])
def test_the_graph_joins_nearest_neighbours_by_union(shape):
    rows = np.random.default_rng(0).normal(size=shape)
    np.testing.assert_allclose(laplacian(rows, 8, 4).toarray(), plain_laplacian(rows), atol=1e-9)


@pytest.mark.parametrize(("changes", "error"), [({"solver": "exact"}, 1e-8), ({}, 5e-3)])
def test_all_rows_as_centres_give_the_exact_solution(changes, error):
    model = LapRLS(150, **SETTINGS | changes).fit(X, Y)
    np.testing.assert_allclose(model.predict(QUERY), plain_solution(), atol=error)


def test_without_the_graph_it_is_nystrom_krr():
    found = LapRLS(30, **SETTINGS | {"lam_i": 0}).fit(X, FULL)
    expected = NystromKRR(30, sigma=0.7, lam=0.05 / 150, random_state=0).fit(X, FULL)
    np.testing.assert_allclose(found.predict(QUERY), expected.predict(QUERY), atol=2e-3)


@pytest.mark.parametrize("labels", [10, 40], ids=["few labels", "many labels"])
def test_preconditioners_agree_and_save_iterations(labels):
    y = np.where(np.arange(150) < labels, FULL, np.nan)
    kinds = "none", "paper", "labelled", "edges"
    models = [LapRLS(0.2, preconditioner=kind, **SETTINGS).fit(X, y) for kind in kinds]
    for model in models[1:]:
        np.testing.assert_allclose(model.predict(QUERY), models[0].predict(QUERY), atol=1e-5)
        assert model.converged_
        assert model.n_iter_ < models[0].n_iter_ / 2


def test_a_kernel_too_large_to_keep_is_recomputed():
    kept, recomputed = (
        LapRLS(20, preconditioner="edges", max_gib=gib, **SETTINGS).fit(X, Y) for gib in (1, 2e-5)
    )
    np.testing.assert_allclose(recomputed.predict(QUERY), kept.predict(QUERY), atol=1e-7)


def test_a_pool_is_the_same_as_rows_without_labels():
    expected = LapRLS(**SETTINGS).fit(X, Y).predict(QUERY)
    for pool in (X, X[40:]):
        found = LapRLS(**SETTINGS).fit(X[:40], Y[:40], pool=pool).predict(QUERY)
        np.testing.assert_array_equal(found, expected)


def test_the_graph_carries_two_labels_along_two_moons():
    rows, classes = make_moons(400, noise=0.05, random_state=0)
    known = [np.argmax(classes == 0), np.argmax(classes == 1)]
    accuracies = []
    for lam_i in (0, 1):
        model = LapRLS(sigma=0.3, lam_a=1e-4, lam_i=lam_i, random_state=0)
        estimates = model.fit(rows[known], classes[known], pool=rows).predict(rows)
        accuracies.append(np.mean((estimates > 0.5) == classes))
    assert accuracies[0] < 0.9 < 0.99 < accuracies[1]


def test_running_out_of_iterations_is_not_silent():
    with pytest.warns(ConvergenceWarning, match="did not converge in 2 steps"):
        assert not LapRLS(max_iter=2, **SETTINGS).fit(X, Y).converged_
