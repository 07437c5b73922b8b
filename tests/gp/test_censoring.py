"""Censored labels, against rejection sampling from the process given only the exact ones."""

from itertools import product

import numpy as np
import pytest
from scipy import stats
from scipy.special import logsumexp, softmax

from alr.data.pool import Pool
from alr.data.seeds import Seeds
from alr.gp import likelihood
from alr.gp.augmentation import Censoring
from alr.gp.censoring import with_limits
from alr.gp.inference import DRAW, _blocks, sample_posterior
from alr.gp.kriging import Kriging
from alr.gp.prior import DETECTION_LOG_ODDS, HYPERPARAMETERS, Hyperprior, build_kernel, updated
from alr.gp.space import TRANSFORMS, InputSpace
from alr.gp.warps import candidate_warps
from alr.numerics.normal import clipped_moments, tail_moments
from tests.gp.covariance import posterior_covariance

SETTINGS = dict.fromkeys(HYPERPARAMETERS, 0) | {"linear": 0.5, "smooth": 0.3, "length": 1.2}


def problem(exact):
    """The exact labels come first, then three below a limit and one above another."""
    random = np.random.default_rng(1)
    X = np.r_[random.uniform(-0.5, 1, (exact, 2)), [[-1, 0], [-1.1, 0.2], [-0.6, 0], [1, 0.5]]]
    y = np.r_[5 + 2 * X[:exact, 0] + 0.4 * random.normal(size=exact), 3.2, 3.2, 3.9, 7.2]
    return X, y, np.r_[np.zeros(exact, int), -1, -1, -1, 1], InputSpace.of(Pool(X, Seeds.of(0)))


def conditioned(noises, rows, labels):
    draws, relevances = np.zeros(len(noises), DRAW), np.full((len(noises), 2), 0.5)
    for name, value in (SETTINGS | {"noise": noises}).items():
        draws[name] = value
    labels = np.tile(labels, (len(noises), 1))
    return draws, Kriging.condition(build_kernel(draws, relevances), draws["noise"], rows, labels)


def sampled(kriging, rows, count):
    """Draw new measurements of the rows from each process: multivariate Student's t."""
    for mean, covariance, noise, scale in zip(
        kriging.mean(rows),
        posterior_covariance(kriging, rows),
        kriging.noise,
        kriging.scale,
        strict=True,
    ):
        shape = scale * (covariance + noise * np.eye(len(mean)))
        yield stats.multivariate_t(mean, shape, kriging.degrees_of_freedom).rvs(count, 0)


def true_log_likelihoods(noises, X, labels, sides, space, transform=0, count=200_000):
    exact = sides == 0
    _, kriging = conditioned(noises, space.rows(X[exact], transform), labels[exact])
    chances = [
        np.mean((sides[~exact] * (values - labels[~exact]) > 0).all(axis=1))
        for values in sampled(kriging, space.rows(X[~exact], transform), count)
    ]
    return kriging.log_marginal_likelihood() + np.log(np.clip(chances, 1e-12, 1))


def test_the_imputed_likelihood_is_the_censored_one_on_average():
    (X, y, sides, space), noises = problem(6), np.array([0.01, 0.1, 1.0])
    rows, random = space.rows(X, 0), np.random.default_rng(0)
    forms, products = np.array([*rows.values()])[:, None], np.empty((1, 2, len(y), len(y)))
    likelihood.weighted_products(forms, weights := np.full(2, 0.5), products)
    censoring, found = Censoring.of(sides[None]), np.zeros((3, 30_000, 1))
    for draw, totals in zip(conditioned(noises, rows, y)[0], found, strict=True):
        for total in totals:
            censoring.quantiles[:] = random.random(len(y))
            labels = (y - y.mean())[None, :, None]
            likelihood.add_log_likelihoods(draw, weights, forms, products, labels, total, censoring)
    # The density of Student's t has a constant, which the likelihood leaves out.
    constant = stats.multivariate_t(np.zeros(4), df=5).logpdf(np.zeros(4)) + 2 * np.log(5)
    means = logsumexp(found[..., 0], axis=1) - np.log(30_000) + constant
    np.testing.assert_allclose(means, true_log_likelihoods(noises, X, y, sides, space), atol=0.06)


def test_the_chain_draws_noise_and_warps_as_the_censored_likelihood_says():
    (X, y, sides, space), random = problem(6), np.random.default_rng(0)
    noise = {"median": np.exp(-2.7), "spread": 1.5, "per_log_width": 0, "per_redundancy": 0}
    prior = updated(Hyperprior(), SETTINGS | {"noise": noise})
    noises = stats.lognorm(1.5, scale=prior.noise.median).ppf((np.arange(12) + 0.5) / 12)
    names, warps = candidate_warps(y, X[:, :0])
    logs = np.zeros((len(TRANSFORMS), len(names), len(noises)))
    for (index, kind), (warp, name) in product(enumerate(TRANSFORMS), enumerate(names)):
        logs[index, warp] = (
            true_log_likelihoods(noises, X, warps(y)[warp], sides, space, index, 5000)
            + 5 * warps.log_jacobian(y[:6])[warp]
            + prior.log_odds[kind][name]
            + DETECTION_LOG_ODDS * (name == "shifted_log")
        )
    weights, rows = softmax(logs), [space.rows(X, index) for index in range(3)]
    chains = [sample_posterior(prior, space, rows, y, sides, 1200, random) for _ in range(20)]
    found = np.mean([np.log(chain.hyperparameters["noise"]) for chain in chains])
    assert found == pytest.approx(weights.sum(axis=(0, 1)) @ np.log(noises), abs=0.12)
    shares = np.mean([chain.warps.curvature == warps.curvature.T for chain in chains], axis=(0, 1))
    np.testing.assert_allclose(shares, weights.sum(axis=(0, 2)), atol=0.04)


@pytest.mark.parametrize(("count", "tolerance"), [(12, 0.15), (30, 0.05)])
def test_expectation_propagation_agrees_with_rejection_sampling(count, tolerance):
    """It fixes the scale where the truth averages over it, which matters with few labels."""
    (X, y, sides, space), noises = problem(count), np.array([0.03, 0.3])
    new = np.array([[-1.0, 0.1], [-1.5, -1], [0.2, 0.2], [1.2, 0.5]])
    rows, (_, exact) = space.rows(new, 0), conditioned(noises, space.rows(X[:count], 0), y[:count])
    found = with_limits(conditioned(noises, space.rows(X, 0), y)[1], sides)
    deviations = np.sqrt(
        (found.variance(rows) + found.noise) * found.scale * (count - 1) / (count - 3)
    )
    for k, values in enumerate(sampled(exact, space.rows(np.r_[X[count:], new], 0), 200_000)):
        kept = values[(sides[count:] * (values[:, :4] - y[count:]) > 0).all(axis=1), 4:]
        means, spread = kept.mean(axis=0), kept.std(axis=0)
        assert np.abs((exact.mean(rows)[k] - means) / spread).max() > 0.5  # the limits matter
        np.testing.assert_allclose((found.mean(rows)[k] - means) / spread, 0, atol=tolerance)
        np.testing.assert_allclose(deviations[k], spread, rtol=0.15)


@pytest.mark.parametrize("exact", [3, 7, 200])
def test_every_block_starts_with_exact_labels(exact):
    sides = np.random.default_rng(0).permutation(np.arange(401) >= exact).astype(int)
    blocks = _blocks(sides, np.random.default_rng(0))
    assert not sides[blocks[:, :3]].any() and (np.diff(sides[blocks]) >= 0).all()
    assert len(np.unique(blocks)) == blocks.size and np.sum(sides[blocks] == 0) == exact


def test_the_moments_of_truncated_and_clipped_normals():
    limits = np.array([-6.0, -1, 0.5, 8])
    means, shrinkage = tail_moments(limits)
    expected = stats.truncnorm(limits, np.inf).stats()
    np.testing.assert_allclose([means, 1 - shrinkage], expected, atol=1e-8)
    normal = stats.norm.ppf((np.arange(100_000) + 0.5) / 100_000)[:, None]
    centres, deviations = np.array([-500.0, -3, 1, 50, 99, 1e9]), np.array([1.0, 4, 2, 60, 3, 2])
    for high in (100, np.inf):
        values = np.clip(centres + deviations * normal, 0, high)
        expected = values.mean(axis=0), values.var(axis=0) / deviations**2
        np.testing.assert_allclose(
            clipped_moments(centres, deviations, 0, high), expected, atol=1e-3
        )
