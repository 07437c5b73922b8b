import tracemalloc

import joblib
import numpy as np
import pytest
from sklearn.datasets import make_friedman1
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel

from alr import InputError
from alr.kernels import KRR, NystromKRR, RandomFeatureKRR

X, Y = make_friedman1(120, 5, noise=0.5, random_state=0)
QUERY, SETTINGS = X[:30] + 0.05, {"sigma": 1.0, "lam": 1e-3, "random_state": 0}
HALF = np.where(np.arange(120) < 60, Y, np.nan)


def exact(rows, targets, lam=1e-3):
    return KernelRidge(len(rows) * lam, kernel="rbf", gamma=0.5).fit(rows, targets).predict(QUERY)


@pytest.mark.parametrize("lam", [1e-3, 1e-6, 1e-9])
@pytest.mark.parametrize("model", [KRR(blocks=1), NystromKRR(120)], ids=repr)
def test_one_block_and_all_rows_as_centres_equal_krr(model, lam):
    found = model.set_params(**SETTINGS | {"lam": lam}).fit(X, Y).predict(QUERY)
    np.testing.assert_allclose(found, exact(X, Y - Y.mean(), lam) + Y.mean(), atol=1e-3)


@pytest.mark.parametrize("y", [Y, HALF], ids=["no unlabelled rows", "half unlabelled"])
def test_divide_and_conquer_averages_krr_on_even_blocks(y):
    model, mean = KRR(blocks=3, **SETTINGS).fit(X, y), np.nanmean(y)
    order = (model.function_.centres[:, None] == X).all(axis=2).argmax(axis=1)
    assert sorted(order) == list(range(120))
    targets = np.nan_to_num(y - mean) * (2 if y is HALF else 1)
    expected = np.mean([exact(X[rows], targets[rows]) for rows in np.split(order, 3)], axis=0)
    np.testing.assert_allclose(model.predict(QUERY), expected + mean)


def test_nystrom_solves_its_normal_equations():
    model = NystromKRR(25, **SETTINGS).fit(X, Y)
    K, inner, query = (
        rbf_kernel(A, model.function_.centres, gamma=0.5)
        for A in (X, model.function_.centres, QUERY)
    )
    alpha = np.linalg.pinv(K.T @ K + 120e-3 * inner) @ K.T @ (Y - Y.mean())
    np.testing.assert_allclose(model.predict(QUERY), query @ alpha + Y.mean(), atol=1e-6)


@pytest.mark.parametrize("lam", [5e-7, 1e-8, 1e-10])
@pytest.mark.parametrize(("columns", "sigma"), [(1, 1), (5, 1), (5, 4), (20, 3)])
def test_nystrom_at_a_tiny_penalty_equals_least_squares_by_svd(columns, sigma, lam):
    rng = np.random.default_rng(0)
    rows = rng.uniform(-1, 1, (600, columns)).round(2)
    y = np.sin(3 * rows[:, 0]) + rng.normal(0, 0.1, 600)
    model = NystromKRR(100, sigma=sigma, lam=lam, random_state=0).fit(rows, y)
    centres, gamma = model.function_.centres, 0.5 / sigma**2
    values, vectors = np.linalg.eigh(rbf_kernel(centres, gamma=gamma))
    kept = values > 1e-13
    white = rbf_kernel(rows, centres, gamma) @ (vectors[:, kept] / np.sqrt(values[kept]))
    ridge = Ridge(600 * lam, fit_intercept=False, solver="svd").fit(white, y - y.mean())
    np.testing.assert_allclose(model.predict(rows), ridge.predict(white) + y.mean(), atol=1e-3)


def features(model, rows):
    return np.sqrt(2 / 50) * np.cos(rows @ model.map_.frequencies + model.map_.phases)


@pytest.mark.parametrize("lam", [1e-3, 1e-6, 1e-10])
def test_random_features_are_ridge_on_cosines(lam):
    model = RandomFeatureKRR(50, **SETTINGS | {"lam": lam}).fit(X, Y)
    ridge = Ridge(120 * lam, fit_intercept=False).fit(features(model, X), Y - Y.mean())
    expected = ridge.predict(features(model, QUERY)) + Y.mean()
    np.testing.assert_allclose(model.predict(QUERY), expected, atol=0.01)


def test_unlabelled_rows_improve_only_the_covariance():
    model = RandomFeatureKRR(50, **SETTINGS).fit(X, HALF)
    every, centred = features(model, X), Y[:60] - Y[:60].mean()
    w = np.linalg.solve(every.T @ every / 120 + 1e-3 * np.eye(50), every[:60].T @ centred / 60)
    np.testing.assert_allclose(model.coef_, w, atol=0.01)


def test_blocks_give_the_same_model_on_dask():
    distributed = pytest.importorskip("distributed")
    model = RandomFeatureKRR(50, blocks=4, **SETTINGS)
    expected = model.fit(X, Y).coef_
    options = {"processes": False, "protocol": "tcp://", "host": "127.0.0.1"}
    options["dashboard_address"] = "127.0.0.1:0"
    with distributed.Client(**options) as client, joblib.parallel_config("dask"):
        np.testing.assert_allclose(model.fit(X, Y).coef_, expected, rtol=1e-6)
        assert client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks) > 0


@pytest.mark.parametrize("kind", [NystromKRR, RandomFeatureKRR])
def test_the_features_of_all_rows_are_never_held(kind):
    rows, y = make_friedman1(100_000, 5, random_state=0)
    kind(200).fit(X, Y)
    tracemalloc.start()
    kind(200).fit(rows, y).predict(rows)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000 * 200 * 8 / 3


def test_more_blocks_than_labels_are_refused():
    with pytest.raises(InputError, match=r"more blocks \(61\) than labelled rows \(60\)"):
        KRR(blocks=61).fit(X, HALF)
