"""The default sampler: what it learns from the labels, and its search against brute force."""

from itertools import combinations, product

import numpy as np
import pytest

import alr
from alr.data.pool import Labels, Pool
from alr.data.seeds import Seeds
from alr.gp.fit import GPFit
from alr.regressors import GP
from alr.regressors.fits import TrainingSets
from alr.samplers import IVR, PosteriorIVR
from alr.samplers.posterior_ivr import posterior_design
from alr.studies.regression.schedule import Schedule
from tests.pools import labelled_at


def table(seed=0, rows=150, columns=4):
    random = np.random.default_rng(seed)
    X = random.uniform(-1, 1, (rows, columns))
    return X, np.sin(3 * X[:, 0]) + 0.05 * random.normal(size=rows)


@pytest.mark.parametrize("seed", range(4))
def test_the_pair_is_the_best_of_all_under_the_posterior(seed, monkeypatch):
    monkeypatch.setattr("alr.gp.posterior.THINNED", slice(None))
    monkeypatch.setattr("alr.samplers.posterior_ivr.THINNING", 1)
    X, y = table(seed, rows=22, columns=2)
    y = np.exp(y + X[:, 1])  # so that the noise differs between rows
    posterior = GP().fit(X[:12], y[:12], pool=X).posterior_
    K, noise = posterior.covariance(X, X), posterior.variance(X, True) - posterior.variance(X)

    def explained(pair):
        across = K[pair := list(pair)]
        return np.sum(across * np.linalg.solve(across[:, pair] + np.diag(noise[pair]), across))

    chosen = PosteriorIVR(disagreement=1).select(X, 2, labelled_at(range(12), y))
    assert explained(chosen) > 0.99 * max(map(explained, combinations(range(12, 22), 2)))
    assert explained(chosen[:1]) >= explained(chosen[1:])


@pytest.mark.parametrize(
    "labels",
    [[], np.arange(9.0), np.zeros(20), [*np.zeros(19), 1e9]],
    ids=["none", "few", "equal", "equal but for a typo"],
)
def test_it_is_ivr_while_the_labels_teach_nothing(labels):
    X, y = table()[0], np.full(150, np.nan)
    y[: len(labels)] = np.add(labels, 7)
    assert PosteriorIVR().select(X, 6, y).tolist() == IVR().select(X, 6, y).tolist()


def test_the_first_round_is_not_spent_on_typos():
    X, typos = table(rows=300)[0] + 2, np.arange(4)
    X[typos, typos] *= 100
    assert not np.isin(PosteriorIVR().select(X, 10), typos).any()
    assert np.isin(typos, IVR().select(X, 10)).all()


def chosen_values(sampler, target, labels=25):
    """Return the first column of the rows that follow some random labels, on several tables."""
    tables = (table(seed, rows=300, columns=3)[0] for seed in range(4))
    return np.concatenate(
        [X[sampler.select(X, 8, labelled_at(range(labels), target(*X.T))), 0] for X in tables]
    )


def test_it_fills_a_gap_in_the_one_column_that_matters():
    found = {"posterior": 0, "prior": 0}
    for seed, (name, sampler) in product(
        range(6), zip(found, [PosteriorIVR(), IVR()], strict=True)
    ):
        X, y = table(seed, rows=300, columns=6)
        in_gap = np.abs(X[:, 0] - 0.5) < 0.25
        known = labelled_at(np.flatnonzero(~in_gap)[:30], y)
        found[name] += in_gap[sampler.select(X, 1, known)[0]]
    assert found["posterior"] >= 5 and found["prior"] <= 3


@pytest.mark.parametrize(
    "target",
    [
        lambda a, b, c: np.exp(2.5 * a + 0.3 * np.sin(5 * b * c)),
        lambda a, b, c: (60 * a + 20 * np.sin(4 * b) * (a > 0)).clip(0),
    ],
    ids=["steep", "zero"],
)
def test_it_spends_few_labels_where_the_target_is_flat(target):
    ours, prior = (np.mean(chosen_values(one, target) < -0.4) for one in (PosteriorIVR(), IVR()))
    assert ours < prior / 2


def test_a_limit_is_a_limit_and_draws_no_warning():
    X, y = table()
    y, below = labelled_at(range(30), y.clip(-0.2) - 5), (y < -0.2) & (np.arange(150) < 30)
    pool = Pool(X, Seeds.of(0))
    posterior = GPFit(pool, X[:30], y[:30], sides=-1 * below[:30]).posterior
    expected = posterior_design(pool, posterior, np.arange(30), 3).choose(pool, 8, Labels.of(y))
    assert PosteriorIVR().choose(pool, 8, Labels.of(y, -1 * below)).tolist() == expected.tolist()
    assert set(alr.select(X, 8, y=y, censored=-1 * below)) != set(alr.select(X, 8, y=y))


@pytest.mark.parametrize("unit", [2.0**-300, 2.0**300])
def test_the_target_s_unit_plays_no_part(unit):
    X, y = table()
    known = labelled_at(range(20), y)
    assert alr.select(X, 5, y=unit * known).tolist() == alr.select(X, 5, y=known).tolist()


def test_a_run_chooses_the_rows_that_a_user_gets_also_among_replicates():
    X, y = table(rows=40)
    X, y = np.tile(X - X.mean(axis=0), (3, 1)) / X.std(axis=0), np.tile(y, 3)
    known = np.full(120, np.nan)
    pool = alr.tables.frames.read_frame(X, known).into_pool(Seeds.of(0))
    for rows in Schedule([10, 20, 38], True, 1, None).choose(PosteriorIVR(), pool, y):
        new = alr.select(X, len(rows) - np.sum(~np.isnan(known)), y=known)
        assert new.tolist() == rows[-len(new) :].tolist()
        known[new] = y[new]
    assert len(set(rows % 40)) == 38


@pytest.mark.parametrize("settings", [{}, {"n_steps": 300}, {"prior": {"noise": 1}}])
def test_the_fit_that_it_leaves_for_gp_changes_no_estimate(settings):
    (X, y), rows, estimates = table(), np.arange(20), []
    for sampler in (PosteriorIVR(), IVR()):
        sampler.choose(pool := Pool(X, Seeds.of(0)), 3, Labels(rows, y[rows]))
        sets = TrainingSets(np.r_[rows, rows], np.r_[y[rows], -y[rows]], np.array([0, 20, 40]))
        estimates.append(GP(**settings).fit_many(pool, sets).predict(pool))
    np.testing.assert_array_equal(*estimates)


def test_labels_beyond_those_that_are_fitted_still_keep_new_rows_away(monkeypatch):
    monkeypatch.setattr("alr.samplers.posterior_ivr.MOST_FITTED", 12)
    X = np.linspace(0, 1, 200)[:, None]
    y = np.where(np.abs(X[:, 0] - 0.7) < 0.08, np.nan, np.sin(20 * X[:, 0]))
    y[[5, 40, 90, 190]] = np.nan
    assert np.all(np.abs(X[PosteriorIVR().select(X, 3, y), 0] - 0.7) < 0.08)


@pytest.mark.parametrize(("labels", "n"), [(300, 800), (1050, 5)])
def test_a_smooth_target_without_noise_survives_many_labels_and_many_rows(labels, n):
    X, _ = table(rows=1200, columns=2)
    rows = alr.select(X, n, y=labelled_at(range(labels), np.sin(3 * X[:, 0]) + X[:, 1] ** 2))
    # What is left to learn lies at the edges.
    assert len(set(rows)) == n and np.abs(X[rows[:5]]).max(axis=1).mean() > 0.8


def test_the_posterior_s_covariance_is_positive_without_noise():
    X, _ = table(rows=400, columns=2)
    posterior = GP().fit(X[:300], np.sin(3 * X[:300, 0]) + X[:300, 1] ** 2, pool=X).posterior_
    eigenvalues = np.linalg.eigvalsh(posterior.covariance(X, X))
    assert eigenvalues[0] > -1e-4 * eigenvalues[-1]


@pytest.mark.parametrize("candidates", [None, np.arange(100)])
def test_repeats_that_cannot_be_avoided_cost_no_second_fit(candidates, monkeypatch):
    X, y = (np.concatenate([part] * 4) for part in table(rows=30))
    known, fits, fit = labelled_at([*range(12), 30, 31], y), [], GPFit.__init__
    monkeypatch.setattr(GPFit, "__init__", lambda *args, **kw: fits.append(fit(*args, **kw)))
    rows = alr.select(X, 40, y=known, candidates=candidates, target_range=(-5, 5))
    assert len(fits) == 1
    assert set(np.bincount(np.r_[np.flatnonzero(~np.isnan(known)), rows] % 30)) == {1, 2}


def test_a_run_and_a_user_get_the_same_rows_when_all_conditions_are_used_up():
    X, y = (np.concatenate([part] * 4) for part in table(rows=30))
    known = labelled_at(range(14), y)
    pool = alr.tables.frames.read_frame(X, known).into_pool(Seeds.of(0))
    in_a_run = PosteriorIVR().choose(pool, 25, Labels.of(known))
    assert alr.select(X, 25, y=known).tolist() == in_a_run.tolist()
