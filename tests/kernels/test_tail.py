import numpy as np
import pytest
from sklearn.datasets import make_blobs, make_circles

from alr import InputError
from alr.kernels import TailClassifier, TailRegressor
from alr.kernels.graph import laplacian

X, CLASSES = make_blobs(80, 4, centers=4, cluster_std=0.5, center_box=(-1, 1), random_state=0)
INPUTS, KNOWN = np.column_stack([X, np.ones(80)]), np.arange(80) < 30
Q = INPUTS.T @ (laplacian(X, 10, None) @ INPUTS)
VECTORS = X @ np.random.default_rng(0).normal(size=(4, 3)) + 5


@pytest.mark.parametrize(
    ("theta", "kept"), [(0, 0), (1, 1), (np.float64(0.5), 2), (3, 3), (1.0, 4)]
)
def test_steps_keep_the_head_and_shrink_the_tail(theta, kept):
    W = np.zeros((5, 4))
    for t in range(1, 21):
        G, rate = 2 * 0.01 * W + 2e-3 * Q @ W, 20 / (t + 30)
        for x, own in zip(INPUTS[KNOWN], CLASSES[KNOWN], strict=True):
            rival = np.where(np.arange(4) == own, -np.inf, x @ W).argmax()
            if x @ (W[:, own] - W[:, rival]) < 1:
                G[:, [own, rival]] += np.outer(x, [-1, 1]) / 30
        U, values, V = np.linalg.svd(W - rate * G, full_matrices=False)
        values[kept:] = np.maximum(values[kept:] - rate * 0.05, 0)
        W = U * values @ V
    model = TailClassifier(tau_a=0.01, tau_i=1e-3, tau_s=0.05, theta=theta, rate=20, epochs=20)
    np.testing.assert_allclose(model.fit(X[KNOWN], CLASSES[KNOWN], pool=X).weights_, W, atol=1e-7)


def test_vector_targets_reach_the_closed_form():
    model = TailRegressor(tau_a=0.1, tau_i=0.01, tau_s=0, epochs=3000, random_state=0)
    model.fit(X, np.where(KNOWN[:, None], VECTORS, np.nan))
    rows, mean = INPUTS[KNOWN], VECTORS[KNOWN].mean(axis=0)
    A = rows.T @ rows / 30 + 0.1 * np.eye(5) + 0.01 * Q
    W = np.linalg.solve(A, rows.T @ (VECTORS[KNOWN] - mean) / 30)
    np.testing.assert_allclose(model.predict(X), INPUTS @ W + mean, atol=1e-3)


@pytest.mark.parametrize("changes", [{"rate": 1e9}, {"tau_i": 1e3}, {"batch": 1, "rate": 1e9}])
def test_no_setting_makes_the_steps_diverge(changes):
    assert (
        TailRegressor(**changes, random_state=0)
        .fit(10 * X, 1e6 * VECTORS)
        .score(10 * X, 1e6 * VECTORS)
        > -0.01
    )


def test_random_features_separate_circles():
    rows, y = make_circles(300, factor=0.4, noise=0.05, random_state=0)
    scores = [
        TailClassifier(features=count, random_state=0).fit(rows[:60], y[:60], rows).score(rows, y)
        for count in (None, 100)
    ]
    assert scores[0] < 0.75 < 0.95 < scores[1]


def test_a_row_with_some_targets_only_is_refused():
    y = VECTORS.copy()
    y[3, 1] = np.nan
    with pytest.raises(InputError, match="Row 3 of y has some"):
        TailRegressor().fit(X, y)


def test_the_memory_limit_counts_the_random_features_of_all_rows_in_use():
    rows = np.random.default_rng(0).uniform(-1, 1, (5000, 2))  # 50 features of each take 2 MB
    model = TailRegressor(features=50, max_gib=1e-3, epochs=1)
    with pytest.raises(InputError, match="past max_gib"):
        model.fit(rows[:20], rows[:20, 0], pool=rows)
    model.set_params(tau_i=0).fit(rows[:20], rows[:20, 0], pool=rows)  # which needs 20 rows only
    with pytest.raises(InputError, match="past max_gib"):
        model.fit(rows, rows[:, 0])


def test_the_hinge_leaves_no_tail_after_one_value_fewer_than_the_classes():
    plain = TailClassifier(tau_s=0, random_state=0).fit(X, CLASSES).weights_
    assert np.linalg.matrix_rank(plain, tol=1e-9) == 3
    for theta, same in [(3, True), (2, False)]:
        model = TailClassifier(tau_s=0.1, theta=theta, random_state=0).fit(X, CLASSES)
        assert np.allclose(model.weights_, plain) == same
