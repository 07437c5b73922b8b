"""`gp` against textbook formulas, and on awkward labels."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.special import softmax
from scipy.stats import skew
from sklearn.utils.estimator_checks import check_estimator

import alr
from alr.data.pool import Pool
from alr.data.seeds import Seeds
from alr.regressors import GP, gp_chain, gp_prior
from alr.regressors.fits import TrainingSets
from alr.regressors.gp_targets import Targets
from alr.regressors.views import Unskewed, Whitening


def problem(rows=200, columns=3, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns))
    return X, 20 + 3 * X[:, 0] + np.sin(2 * X[:, 1]) + 0.3 * rng.normal(size=rows)


def rmse(estimates, y):
    return np.sqrt(np.mean((estimates - y) ** 2))


def covariance(sizes, relevances, rough, Z, U):
    whitened, plain, smooth, noise, length = sizes
    Z, U = Z * np.sqrt(relevances), U * np.sqrt(relevances)
    spans = (cdist(Z, Z) / length) ** (1 if rough else 2)
    K = whitened * U @ U.T + plain * Z @ Z.T + smooth / (1 + spans)
    return K + noise * np.eye(len(Z))


def log_evidence(K, y):
    """Of the differences between labels, whose scale has the prior 1 / scale."""
    D = np.diff(np.eye(len(y)), axis=0)
    C = D @ K @ D.T
    misfit = D @ y @ np.linalg.solve(C, D @ y)
    return -0.5 * np.linalg.slogdet(C)[1] - 0.5 * (len(y) - 1) * np.log(misfit)


def test_each_draw_is_ordinary_kriging():
    X, y = problem(20)
    mixture = GP().fit(X[:12], y[:12], pool=X).fit_.mixture
    for view, group in mixture.groups.items():
        Z, U = mixture.prior.features(X, view)
        means = group.means(Z[12:], U[12:])
        deviations = group.deviations(Z[12:], U[12:], slice(None))
        for k, bent in enumerate(group.bent):
            K = covariance(
                group.draws.sizes[k], group.draws.relevances[k], group.draws.rough[k], Z, U
            )
            system = np.block([[K[:12, :12], np.ones((12, 1))], [np.ones(12), 0]])
            sides = np.vstack([K[:12, 12:], np.ones(8)])
            weights = np.linalg.solve(system, sides)
            scale = bent @ np.linalg.solve(system, np.r_[bent, 0])[:12] / 11
            variances = scale * (K.diagonal()[12:] - np.sum(weights * sides, axis=0))
            np.testing.assert_allclose(means[k], bent @ weights[:12], atol=1e-3)
            np.testing.assert_allclose(deviations[k] ** 2, variances, rtol=1e-3)


def test_the_chain_agrees_with_importance_sampling():
    rng, (X, y) = np.random.default_rng(0), problem(7, 2)
    features = np.array([[X, X[:, ::-1]], [np.tanh(X), X], [X[:, ::-1], np.sin(X)]])
    targets = Targets.of(y, X[:, :0])
    prior = gp_prior.Prior([], gp_prior.MEANS, np.array([True, False]))
    bent, noise = targets.bent(y), gp_prior.NOISE
    offsets = gp_prior.LOG_ODDS[:, : len(bent)] + 6 * targets.log_slopes()
    logs, facts = [], []
    for state in rng.normal(size=(8000, gp_prior.COLUMNS + 2)):
        sizes, relevances, _ = gp_prior.settings(state, prior.means, prior.indicators)
        view, scale = rng.integers(offsets.shape)
        K = covariance(
            sizes, relevances, state[gp_prior.ROUGH] > gp_prior.ROUGH_ABOVE, *features[view]
        )
        logs.append(offsets[view, scale] + log_evidence(K, bent[scale]))
        facts.append([np.log(sizes[noise]) / 5, relevances[0], view == 1, view == 2, scale == 0])
    draws = [gp_chain.draw(prior, features, targets, 60, rng) for _ in range(30)]
    found = [
        [
            np.log(d.sizes[:, noise]) / 5,
            d.relevances[:, 0],
            d.views == 1,
            d.views == 2,
            d.scales == 0,
        ]
        for d in draws
    ]
    np.testing.assert_allclose(np.mean(found, axis=(0, 2)), softmax(logs) @ facts, atol=0.07)


def test_scales_are_undone_and_have_the_stated_slopes():
    strong = np.arange(15.0) % 2
    y = np.random.default_rng(0).lognormal(size=15) * 1000**strong
    targets = Targets.of(y, strong[:, None])
    np.testing.assert_allclose(targets.straightened(targets.bent(y), np.arange(5)), [y] * 5)
    step = 1e-6 * y * np.where(y > np.median(y), -1, 1)
    slopes = (targets.bent(y + step) - targets.bent(y)) / step * targets.spread
    np.testing.assert_allclose(targets.log_slopes(), np.log(slopes).mean(axis=1), atol=1e-5)


@pytest.mark.parametrize("shape", [(40, 5), (6, 20)])
def test_whitening_is_a_power_of_the_covariance(shape):
    Z = np.random.default_rng(0).normal(size=shape)
    Z -= Z.mean(axis=0)
    variances, axes = np.linalg.eigh(Z.T @ Z / len(Z))
    expected = Z @ (axes * (variances + 0.02) ** -0.3) @ axes.T
    found = Whitening.of(Z, 0.3).apply(Z)
    np.testing.assert_allclose(found, expected / np.sqrt(np.mean(expected**2)), atol=1e-9)


@pytest.mark.parametrize("view", gp_prior.VIEWS)
def test_a_rare_category_counts_no_more_than_a_common_one(view):
    X = np.c_[np.arange(100) < 2, np.arange(100) % 2, np.arange(100.0), np.ones(100)]
    rare, common, _ = np.ptp(view(X).apply(X), axis=0)
    assert rare == pytest.approx(common)


def test_skew_is_undone_either_way_and_order_is_kept_beyond_the_pool():
    z = np.random.default_rng(0).normal(size=500)
    X = np.c_[np.exp(z), -np.exp(z), z]
    view = Unskewed(X)
    assert np.all(np.abs(skew(view.apply(X))[:2]) < 0.1 * skew(X[:, 0]))
    assert np.all(np.corrcoef(view.apply(X).T, z)[3] ** 2 > 0.98)
    assert np.all(np.diff(view.apply(np.linspace([-1e3] * 3, [1e3] * 3)), axis=0) > 0)


@pytest.mark.parametrize("width", [2, 9, 100])
def test_redundancy_is_the_mean_of_the_strongest_correlations(width):
    X = np.random.default_rng(0).normal(size=(60, width)).cumsum(axis=1)
    expected = np.abs(np.corrcoef(X.T) - np.eye(width)).max(axis=1).mean()
    assert gp_prior._redundancy(X, np.zeros(width, bool)) == pytest.approx(expected)


def test_a_small_regime_is_learnt_and_not_taken_for_mistakes():
    X, y = problem(400)
    X[::20, 2] += 6
    y[::20] -= 25
    model = GP().fit(X[:40], y[:40], pool=X)
    assert rmse(model.predict(X[40::20]), y[40::20]) < 8


def test_leave_one_out_equals_refitting():
    X, y = problem()
    others = [np.delete(np.arange(9), row) for row in range(9)]
    refitted = [GP().fit(X[o], y[o], pool=X).predict(X[[i]])[0] for i, o in enumerate(others)]
    np.testing.assert_allclose(GP().fit(X[:9], y[:9], pool=X).leave_one_out(), refitted)


@pytest.mark.parametrize("shape", [(2, 3), (12, 3), (40, 3), (12, 420)])
def test_a_label_has_no_say_in_its_own_held_out_estimate(shape):
    X, y = problem(*shape)
    before = GP().fit(X, y).leave_one_out()
    y[0] += 50
    assert GP().fit(X, y).leave_one_out()[0] == pytest.approx(before[0])


def test_the_benchmark_and_the_estimator_agree():
    X, y = problem()
    pool = Pool(X, Seeds.of(0))
    found = GP().fit_many(pool, TrainingSets.of([np.arange(5), np.arange(9)], y)).predict(pool)
    model = GP().fit(X[:9], y[:9], pool=X)
    np.testing.assert_allclose(found[1], model.predict(X))
    np.testing.assert_allclose(found[1], model.predict_with_interval(X)[0])


def test_intervals_hold_about_their_share(monkeypatch):
    monkeypatch.setattr("alr.regressors.gp_mixture.WIDENING", 0)  # this noise is even
    shares = []
    for seed in range(20):
        X, y = problem(seed=seed)
        model = GP().fit(X[:15], y[:15], pool=X)
        bounds = [model.predict_interval(X[15:], level) for level in (0.5, 0.9)]
        shares.append([np.mean((low < y[15:]) & (y[15:] < high)) for low, high in bounds])
    np.testing.assert_allclose(np.mean(shares, axis=0), [0.5, 0.9], atol=0.08)


def test_two_labels_give_a_cautious_answer():
    X = np.linspace(0, 1, 11)[:, None]
    model = GP().fit(X[[0, 10]], [10.0, 20.0], pool=X)
    estimates, (low, high) = model.predict(X), model.predict_interval(X)
    assert np.all(np.diff(estimates, prepend=10, append=20) > 0)
    assert low[5] < 10 < 20 < high[5] < 200


@pytest.mark.parametrize("value", [0.0, -3.5])
def test_equal_labels_give_that_value(value):
    X, _ = problem()
    model = GP().fit(X[:6], np.full(6, value), pool=X)
    for values in (model.predict(X), *model.predict_interval(X), model.leave_one_out()):
        np.testing.assert_allclose(values, value)


@pytest.mark.parametrize("wild", [200.0, -1e4, 1e9, 1e90])
def test_a_wild_label_is_set_aside(wild):
    X, y = problem()
    labels = np.r_[y[:14], wild]
    model = GP().fit(X[:15], labels, pool=X)
    assert rmse(model.predict(X), y) < 0.5 * y.std()
    assert np.median(np.diff(model.predict_interval(X), axis=0)) < 3 * y.std()


def test_labels_that_are_mostly_equal_are_not_mistakes():
    X = np.linspace(0, 1, 12)[:, None]
    assert GP().fit(X, np.where(X[:, 0] > 0.8, 9.0, 5.0)).predict([[0.95]])[0] > 7.5


def test_more_columns_than_rows():
    rng = np.random.default_rng(0)
    factors = rng.normal(size=(60, 2))
    X = factors @ rng.normal(size=(2, 300)) + 0.3 * rng.normal(size=(60, 300))
    y = factors @ [1.0, 2.0]
    assert rmse(GP().fit(X[:12], y[:12], pool=X).predict(X), y) < 0.4 * y.std()


def test_a_line_is_extended():
    X = np.arange(8.0)[:, None]
    assert GP().fit(X, 2 * X[:, 0]).predict([[30.0]])[0] == pytest.approx(60, rel=0.03)


def test_many_labels_find_the_columns_that_matter():
    X, y = problem(600, 12)
    assert rmse(GP().fit(X[:301], y[:301]).predict(X[301:]), y[301:]) < 0.4


def test_units_do_not_matter():
    X, y = problem()
    units = [1e-30, 1.0, 1e30]
    found = GP().fit(X[:10] * units, 1e-50 * y[:10], pool=X * units).predict(X * units)
    np.testing.assert_allclose(1e50 * found, GP().fit(X[:10], y[:10], pool=X).predict(X))


def test_bad_input_names_its_cause():
    X, y = problem(4001)
    with pytest.raises(alr.InputError, match="at most 4,000 labelled rows"):
        GP().fit(X, y)
    with pytest.raises(alr.InputError, match="pool has 2 columns"):
        GP().fit(X[:5], y[:5], pool=X[:, :2])
    with pytest.raises(alr.InputError, match="level"):
        GP().fit(X[:5], y[:5]).predict_interval(X, 90)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_passes_scikit_learn_s_checks():
    check_estimator(GP())
