"""The thesis's samplers choose the reference's rows, from the same partitions and draws."""

import tracemalloc

import numpy as np
import pytest

from alr.config.methods import build_method
from alr.regressors import SVR, Ridge
from alr.samplers import IGS, QBC, RSAL
from tests import reference
from tests.pools import KINDS, SameChance, labelled_at, make_pool

SEEDS = range(4)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", reference.LABEL_FREE)
def test_label_free(name, kind):
    for seed in SEEDS:
        X, y = make_pool(kind, seed)
        sampler = build_method("sampler", name).set_params(random_state=seed)
        for n, fixed in [(2, []), (5, []), (9, []), (20, []), (2, [7]), (6, [3, 11, 12, 30])]:
            expected = reference.LABEL_FREE[name](X, n, SameChance(seed), fixed)
            assert sampler.select(X, n, labelled_at(fixed, y)).tolist() == expected, (seed, n)


@pytest.mark.parametrize("values", [2, 1000])  # two values put many rows in one flat
@pytest.mark.parametrize("name", ["IRD", "P-ALICE"])
def test_label_free_on_many_columns(name, values):
    X = np.random.default_rng(0).integers(values, size=(120, 40)) / values
    X[1:4] = X[0]
    for n, fixed in [(33, []), (41, []), (21, [0, 1, 2, 50])]:
        expected = reference.LABEL_FREE[name](X, n, SameChance(0), fixed)
        rows = build_method("sampler", name).select(X, n, labelled_at(fixed, X[:, 0]))
        assert rows.tolist() == expected


@pytest.mark.parametrize("name", ["IRD", "ID", "P-ALICE"])
def test_label_free_on_more_columns_than_rows(name):
    rng = np.random.default_rng(0)
    X = (rng.normal(size=(40, 25)) @ rng.normal(size=(25, 90)) + 3) * rng.gamma(2, size=(40, 1))
    for n, fixed in [(8, []), (30, []), (12, [0, 1, 20])]:
        expected = reference.LABEL_FREE[name](X, n, SameChance(0), fixed)
        rows = build_method("sampler", name).select(X, n, labelled_at(fixed, X[:, 0]))
        assert rows.tolist() == expected


@pytest.mark.parametrize("name", ["IRD", "P-ALICE"])
def test_a_wide_pool_needs_no_matrix_of_all_pairs_of_columns(name):
    X, sampler = np.random.default_rng(0).normal(size=(12, 3_000)), build_method("sampler", name)
    sampler.select(X[:, :20], 5)  # keeps the compiler out of the peak
    tracemalloc.start()
    try:
        assert len(set(sampler.select(X, 5))) == 5
        assert tracemalloc.get_traced_memory()[1] < 8 * 3_000**2 / 10
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", [name for name in reference.MODEL_BASED if name != "RSAL"])
def test_model_based_with_ridge(name, kind):
    score, start = reference.MODEL_BASED[name]
    for seed in SEEDS[:2]:
        X, y = make_pool(kind, seed)
        chance = SameChance(seed)
        first = reference.LABEL_FREE[start](X, 5, chance)
        expected = reference.label_in_turn(score, X, y, first, 14, reference.ridge(0.1), chance)
        sampler = build_method("sampler", name).set_params(random_state=seed)
        rows = list(sampler.select(X, 5))
        while len(rows) < 14:
            rows += list(sampler.select(X, 1, labelled_at(rows, y)))
        assert rows == expected


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("sampler", "score"), [(QBC, reference.qbc), (RSAL, reference.rsal)])
@pytest.mark.parametrize("C", [5, 500])
def test_scores_with_svr(sampler, score, kind, C):
    for seed in SEEDS:
        X, y = make_pool(kind, seed)
        rows = list(range(8 + 4 * seed))
        expected = score(X, rows, y[rows], reference.svr(C, tol=1e-7), SameChance(seed))
        found = sampler(random_state=seed).score(X, labelled_at(rows, y), SVR(C))
        np.testing.assert_allclose(found, expected, rtol=5e-3, atol=1e-3 * y.std())


@pytest.mark.parametrize("kind", KINDS)
def test_rsal_chooses_the_same_row_from_the_same_predictions(kind):
    def fit(X, y, tube_labels=None):
        epsilon = 0.1 * np.std(y if tube_labels is None else tube_labels, ddof=1)
        return SVR(5, epsilon=epsilon).fit(X, y).predict

    X, y = make_pool(kind, 0)
    expected = reference.label_in_turn(reference.rsal, X, y, range(5), 14, fit, None)
    for m in range(5, 14):
        assert RSAL(regressor=SVR(5)).select(X, 1, labelled_at(expected[:m], y)) == [expected[m]]


def test_igs_with_separate_minima():
    X, y = make_pool("plain", 0)
    rows = list(range(9))
    expected = reference.igs_separate(X, rows, y[rows], reference.ridge(0.1), None)
    found = IGS(separate_minima=True).score(X, labelled_at(rows, y))
    np.testing.assert_allclose(found, expected, atol=1e-9)


@pytest.mark.parametrize("name", ["QBC", "EMCM", "RD-EMCM", "iGS"])
def test_within_a_batch_each_pick_takes_its_predicted_value(name):
    X, y = make_pool("plain", 1)
    sampler, known = build_method("sampler", name), labelled_at(range(6), y)
    rows, values = list(range(6)), y[:6]
    for pick in sampler.select(X, 4, known):
        scores = reference.MODEL_BASED[name][0](
            X, rows, values, reference.ridge(0.1), SameChance(0)
        )
        scores[rows] = -np.inf
        assert pick == reference.best(scores)
        values = np.append(values, Ridge().fit(X[rows], values).predict(X[[pick]]))
        rows.append(pick)


@pytest.mark.parametrize("seed", range(5))
def test_rsal_ties_all_rows_when_its_second_model_is_constant(seed):
    """Equal rows with opposite residuals cancel, and leave only rounding."""
    X = make_pool("plain", seed)[0]
    X[1], X[3] = X[0], X[2]
    y = labelled_at(range(4), np.resize([1.3, -1.3], len(X)))
    assert RSAL(regressor=SVR(500), start_size=4).select(X, 1, y).tolist() == [4]
