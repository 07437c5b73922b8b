import numpy as np
import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

import alr
from alr.data.pool import Pool
from alr.data.seeds import Seeds
from alr.regressors import SVR, Ridge
from alr.regressors.fits import TrainingSets
from tests import reference
from tests.pools import KINDS, make_pool


@parametrize_with_checks([Ridge(), SVR()])
def test_scikit_learn_s_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("regressor", "fit", "tolerance"),
    [(Ridge(r), reference.ridge(r), 1e-9) for r in (0.01, 0.1, 1)]
    # libsvm keeps its kernel in single precision, which limits the agreement.
    + [(SVR(C), reference.svr(C, tol=1e-7), 1e-3) for C in (500, 50, 5)],
)
def test_predictions_equal_the_reference(regressor, fit, tolerance, kind):
    for seed in range(4):
        X, y = make_pool(kind, seed)
        rng, pool = np.random.default_rng(seed), Pool(X, Seeds.of(0))
        sets = [rng.integers(len(X), size=m) for m in (2, 5, 11, 20, 40)]
        found = regressor.fit_many(pool, TrainingSets.of(sets, y)).predict(pool)
        expected = [fit(X[rows], y[rows])(X) for rows in sets]
        np.testing.assert_allclose(found, expected, atol=tolerance * y.std(), rtol=0)
        np.testing.assert_allclose(regressor.fit(X[sets[3]], y[sets[3]]).predict(X), found[3])


def test_svr_on_many_rows_and_a_query_too_large_to_cache():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(40_000, 3))
    y = 10 * X.prod(axis=1)
    expected = reference.svr(50)(X[:400], y[:400])(X)
    np.testing.assert_allclose(SVR(50).fit(X[:400], y[:400]).predict(X), expected, atol=1e-2)


def test_ridge_gives_no_weight_to_a_column_that_is_constant_to_within_rounding():
    model = Ridge().fit([[0.1 + 0.2, 0], [0.3, 1], [0.3, 2]], [5, 1, 2])
    assert model.coef_[0] == 0
    assert model.predict([[9, 0]]) == pytest.approx(model.intercept_)


@pytest.mark.parametrize("regressor", [Ridge(), SVR()])
@pytest.mark.parametrize("m", [1, 3])
def test_equal_labels_give_exactly_that_value(regressor, m):
    X = make_pool("plain", 0)[0]
    np.testing.assert_allclose(regressor.fit(X[:m], [0.1] * m).predict(X), 0.1, rtol=1e-15)


@pytest.mark.parametrize(
    ("regressor", "cause"),
    [
        (Ridge(0), "r must be a number above 0"),
        (Ridge("a"), "r must be a number above 0"),
        (SVR(C=-1), "C must be a number above 0"),
        (SVR(gamma=0), "gamma must be a number above 0"),
        (SVR(epsilon=-1), "epsilon must be a number from 0 up"),
    ],
)
def test_a_bad_parameter_is_named(regressor, cause):
    with pytest.raises(alr.InputError, match=cause):
        regressor.fit([[0], [1]], [0, 1])
