"""Kriging, the compiled likelihood and the chain, against textbook formulas.

They take the kernel from `build_kernel`, so they cover any term that is added to it.
"""

from itertools import product

import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import norm

from alr.data.pool import Pool
from alr.data.seeds import Seeds
from alr.gp import likelihood
from alr.gp.distributions import Bernoulli, LogNormal
from alr.gp.inference import DRAW, sample_posterior
from alr.gp.kriging import JITTER, Kriging
from alr.gp.prior import HYPERPARAMETERS, Hyperprior, build_kernel
from alr.gp.space import TRANSFORMS, InputSpace
from alr.gp.warps import candidate_warps
from alr.regressors import GP
from tests.gp.covariance import posterior_covariance


def problem(rows, seed=0):
    random = np.random.default_rng(seed)
    X = np.c_[np.arange(rows) % 2, random.lognormal(size=rows), random.normal(size=rows)]
    y = 20 + 3 * X[:, 0] + np.sin(2 * X[:, 1]) + 0.3 * random.normal(size=rows)
    return X, y, InputSpace.of(Pool(X, Seeds.of(0)))


def from_the_prior(count, space, random):
    draws = np.zeros(count, DRAW)
    for name in HYPERPARAMETERS:
        given = getattr(Hyperprior(), name)
        if isinstance(given, LogNormal):
            shift = given.per_log_width * space.log_width + given.per_redundancy * space.redundancy
            draws[name] = random.lognormal(np.log(given.median) + shift, given.spread, count)
        elif isinstance(given, Bernoulli):
            draws[name] = random.random(count) < given.chance
        else:
            draws[name] = random.normal(given.mean, given.spread, count)
    logs = draws["sparsity"][:, None] * random.normal(size=(count, len(space.indicators)))
    return draws, softmax(logs + np.outer(draws["indicator_shift"], space.indicators), axis=1)


def conditioned(draws, relevances, rows, labels):
    labels = np.tile(labels, (len(draws), 1))
    return Kriging.condition(build_kernel(draws, relevances), draws["noise"], rows, labels)


def test_the_kernel_is_positive_semidefinite_and_its_shortcuts_agree():
    X, y, space = problem(12)
    kernel, rows = (
        build_kernel(*from_the_prior(40, space, np.random.default_rng(0))),
        space.rows(X, 0),
    )
    K = kernel(rows, rows)
    assert np.linalg.eigvalsh(K).min() > -1e-6
    np.testing.assert_allclose(kernel.diagonal(rows), np.einsum("kii->ki", K), rtol=1e-6)
    np.testing.assert_allclose(
        kernel.weighted_sum(np.tile(y, (40, 1)), rows, rows), K @ y, atol=1e-5
    )
    np.testing.assert_allclose(kernel[::4](rows, rows), K[::4], rtol=1e-6)


def test_each_draw_is_ordinary_kriging():
    X, y, space = problem(20)
    draws, relevances = from_the_prior(30, space, np.random.default_rng(0))
    rows, new = space.rows(X, 1), space.rows(X[12:], 1)
    kriging = conditioned(draws, relevances, space.rows(X[:12], 1), y[:12])
    for k, K in enumerate(kriging.kernel(rows, rows)):
        noisy = K[:12, :12] + np.diag(draws["noise"][k] + JITTER * K.diagonal()[:12])
        system = np.block([[noisy, np.ones((12, 1))], [np.ones(12), 0]])
        sides = np.vstack([K[:12, 12:], np.ones(8)])
        weights = np.linalg.solve(system, sides)
        expected = K[12:, 12:] - weights.T @ sides
        scale = y[:12] @ np.linalg.solve(system, np.r_[y[:12], 0])[:12] / 11
        np.testing.assert_allclose(kriging.mean(new)[k], y[:12] @ weights[:12], atol=1e-3)
        np.testing.assert_allclose(posterior_covariance(kriging, new)[k], expected, atol=1e-4)
        np.testing.assert_allclose(kriging.variance(new)[k], expected.diagonal(), atol=1e-4)
        assert kriging.scale[k, 0] == pytest.approx(scale, rel=1e-3)


def test_the_marginal_likelihood_is_that_of_the_labels_differences():
    X, y, space = problem(9)
    draws, relevances = from_the_prior(30, space, np.random.default_rng(0))
    kriging, D = conditioned(draws, relevances, space.rows(X, 0), y), np.diff(np.eye(9), axis=0)
    K = kriging.kernel(kriging.rows, kriging.rows)
    K += (draws["noise"][:, None, None] + JITTER * K) * np.eye(9)
    C = D @ K @ D.T
    expected = -0.5 * np.linalg.slogdet(C)[1] - 4 * np.log(np.linalg.inv(C) @ (D @ y) @ (D @ y))
    np.testing.assert_allclose(kriging.log_marginal_likelihood(), expected, atol=1e-3)


@pytest.mark.parametrize("size", [2, 7, 30])
def test_the_compiled_likelihood_equals_the_readable_one(size):
    X, y, space = problem(size)
    X[-1] = X[0]  # a replicate
    draws, relevances = from_the_prior(60, space, np.random.default_rng(size))
    rows, found = space.rows(X, 2), np.zeros((60, 1))
    forms, products = np.array([*rows.values()])[:, None], np.empty((1, len(rows), size, size))
    for draw, weights, total in zip(draws, relevances, found, strict=True):
        likelihood.weighted_products(forms, weights, products)
        likelihood.add_log_likelihoods(
            draw, weights, forms, products, (y - y.mean())[None, :, None], total
        )
    expected = conditioned(draws, relevances, rows, y).log_marginal_likelihood()
    advice = "`covariance` in alr/gp/likelihood.py must have the terms of `build_kernel`."
    np.testing.assert_allclose(found[:, 0], expected, atol=1e-3, err_msg=advice)


def test_the_chain_agrees_with_importance_sampling():
    random, (X, y, space) = np.random.default_rng(0), problem(7)
    rows, (names, warps) = (
        [space.rows(X, index) for index in range(3)],
        candidate_warps(y, X[:, :1]),
    )

    def facts(draws, relevances, curvatures):
        kinds = draws["transform"] == 1, draws["transform"] == 2, np.abs(curvatures) < 1e-6
        return np.c_[np.log(draws["noise"]) / 5, draws["rough"], relevances, *kinds]

    logs, weighted = [], []
    for (index, kind), (warp, name) in product(enumerate(TRANSFORMS), enumerate(names)):
        draws, relevances = from_the_prior(2000, space, random)
        draws["transform"], draws["lack_of_fit"] = index, 0
        evidence = conditioned(
            draws, relevances, rows[index], warps(y)[warp]
        ).log_marginal_likelihood()
        logs.append(evidence + Hyperprior().log_odds[kind][name] + 6 * warps.log_jacobian(y)[warp])
        weighted.append(facts(draws, relevances, warps.curvature[[warp] * 2000, 0]))
    exact = np.zeros(len(y), int)
    chains = [
        sample_posterior(Hyperprior(), space, rows, y, exact, 1200, random) for _ in range(30)
    ]
    found = np.vstack([facts(*chain[:2], chain.warps.curvature[:, 0]) for chain in chains])
    expected = softmax(np.concatenate(logs)) @ np.vstack(weighted)
    np.testing.assert_allclose(found.mean(axis=0), expected, atol=0.05)


def test_the_levels_of_one_category_tend_to_matter_together():
    levels = np.array(list(product(range(3), range(4))))
    X = np.c_[np.eye(3)[levels[:, 0]], np.eye(4)[levels[:, 1]], np.arange(12.0)]
    assert InputSpace.of(Pool(X, Seeds.of(0))).sources.tolist() == [0, 0, 0, 1, 1, 1, 1, 2]
    # Two labels say nothing of the hyperparameters, so these are draws from the prior.
    model = GP({"sparsity": 1, "indicator_shift": 0}, 20_000).fit(X[:2], [0, 1], pool=X)
    logs = np.log(model.posterior_.draws.relevances)
    assert np.var(logs[:, [0, 1, 3, 5]] - logs[:, [1, 2, 4, 6]]) == pytest.approx(0.8, rel=0.2)
    assert np.var(logs[:, :3] - logs[:, 3:6]) == pytest.approx(2, rel=0.25)


def test_warps_are_undone_and_have_the_stated_slopes():
    strong = np.arange(15.0) % 2
    y = np.random.default_rng(0).lognormal(size=15) * 1000**strong
    names, warps = candidate_warps(y, strong[:, None])
    assert names == list(Hyperprior().log_odds["standardised"])
    np.testing.assert_allclose(warps.inverse(warps(y)), [y] * 5)
    step = 1e-6 * y * np.where(y > np.median(y), -1, 1)
    slopes = (warps(y + step) - warps(y)) / step
    np.testing.assert_allclose(warps.inverse_slope(warps(y)), 1 / slopes, rtol=1e-4)
    expected = np.log(slopes * warps.spread).mean(axis=1)
    np.testing.assert_allclose(warps.log_jacobian(y), expected, atol=1e-5)


def test_the_posterior_s_moments_are_those_of_samples_from_its_mixture(monkeypatch):
    monkeypatch.setattr("alr.gp.posterior.WIDENING", 0)
    monkeypatch.setattr("alr.gp.posterior.THINNED", slice(None))
    random, (X, y, _) = np.random.default_rng(0), problem(25)
    posterior, samples = GP().fit(X[:20], y[:20], pool=X).posterior_, []
    for transform, kriging, warp, *_ in posterior.components:
        rows = posterior.space.rows(X[20:], transform)
        roots = np.linalg.cholesky(posterior_covariance(kriging, rows) * kriging.scale[:, :, None])
        for _ in range(200):
            noise = (roots @ random.normal(size=(len(roots), 5, 1)))[:, :, 0]
            noise /= np.sqrt(random.chisquare(19, (len(roots), 1)) / 19)
            samples.append(warp.inverse(kriging.mean(rows) + noise))
    samples, covariance = np.vstack(samples), posterior.covariance(X[20:], X[20:])
    deviations = np.sqrt(covariance.diagonal())
    assert np.all(np.abs(posterior.mean(X[20:]) - samples.mean(axis=0)) < 0.1 * deviations)
    assert np.all(np.abs(covariance - np.cov(samples.T)) < 0.1 * np.outer(deviations, deviations))


def test_variances_covariances_and_intervals_tell_one_story():
    X, y, _ = problem(700)
    posterior = GP().fit(X[:30], y[:30], pool=X).posterior_
    covariance = posterior.covariance(X, X)
    np.testing.assert_allclose(covariance.diagonal(), posterior.variance(X), rtol=1e-4)
    np.testing.assert_allclose(posterior.covariance(X[:3], X[5:]), covariance[:3, 5:], atol=1e-6)
    assert np.linalg.eigvalsh(covariance).min() > -1e-5
    _, low, high = posterior.interval(X, 0.9)
    normal = 2 * norm.ppf(0.95) * np.sqrt(posterior.variance(X, noise=True))
    assert np.median((high - low) / normal) == pytest.approx(1, abs=0.05)
