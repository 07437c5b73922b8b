"""A cheap response on many rows sharpens a costly one on few. The oracle is the generating law."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.stats import pearsonr

import alr
from alr.cli.main import main
from alr.data.pool import Pool
from alr.data.seeds import Seeds
from alr.gp.fit import GPFit
from alr.regressors import GP

ROWS = np.arange(160)
COSTLY, CHEAP = ROWS < 12, ROWS < 60
RANDOM = np.random.default_rng(0)
X = pd.DataFrame(RANDOM.uniform(-1, 1, (len(ROWS), 4)), columns=list("abcd"))
SHARED = (np.sin(3 * X.a) + 2 * X.b * X.c).to_numpy()
NOISE = RANDOM.normal(size=(3, len(ROWS)))


def labels(costly, cheap, with_cheap=CHEAP):
    return pd.DataFrame(
        {"costly": np.where(COSTLY, costly, np.nan), "cheap": np.where(with_cheap, cheap, np.nan)}
    )


def rmse(errors):
    return np.sqrt(np.mean(errors**2))


@pytest.mark.parametrize(
    ("law", "with_cheap"),
    [(-2 * SHARED + X.d, CHEAP), (SHARED**2, CHEAP), (3 * SHARED, (ROWS >= 12) & (ROWS < 72))],
    ids=["opposite", "nonlinear", "disjoint"],
)
def test_a_related_response_lowers_the_error_and_intervals_hold(law, with_cheap):
    truth = np.asarray(law) + 0.1 * NOISE[0]
    y = labels(truth, SHARED + 0.1 * NOISE[1], with_cheap)
    model = alr.fit(X, y)
    values, low, high = (part[~CHEAP, 0] for part in model.estimate(X))
    alone = alr.predict(X, y.costly)[~CHEAP]
    assert model.targets_["costly"].borrows_from == ("cheap",)
    assert rmse(values - truth[~CHEAP]) < 0.6 * rmse(alone - truth[~CHEAP])
    assert np.mean((low <= truth[~CHEAP]) & (truth[~CHEAP] <= high)) >= 0.8


def test_a_product_is_found_in_logarithms():
    cheap = np.exp(SHARED)
    truth = cheap * np.exp(X.d.to_numpy())
    values = alr.predict(X, labels(truth, cheap))[:, 0]
    np.testing.assert_allclose(values[CHEAP], truth[CHEAP], rtol=0.25)


@pytest.mark.parametrize("reading", [0.0, -0.01], ids=["zero", "just below zero"])
def test_it_is_found_too_though_some_runs_gave_nothing(reading):
    cheap = np.exp(SHARED)
    truth = cheap * np.exp(X.d.to_numpy())
    nothing = truth <= truth[COSTLY].min()
    truth[nothing], cheap[nothing] = reading, reading
    y = labels(truth, cheap)
    assert alr.fit(X, y).targets_["costly"].regressor.offset > 0
    result = alr.estimate(X, y)
    values, low, high = (part[CHEAP, 0] for part in result[:3])
    assert rmse(values - truth[CHEAP]) < 0.2 * truth[CHEAP].std()
    assert np.mean((low <= truth[CHEAP]) & (truth[CHEAP] <= high)) >= 0.8
    assert reading < 0 or result.low[:, 0].min() == 0


@pytest.mark.parametrize(
    ("cheap", "with_cheap", "regressor"),
    [(NOISE[1], CHEAP, "gp"), (SHARED, COSTLY, "gp"), (SHARED, CHEAP, "ridge")],
    ids=["unrelated", "no further rows", "another regressor"],
)
def test_otherwise_each_target_is_as_alone(cheap, with_cheap, regressor):
    y = labels(SHARED + 2 * X.d, cheap, with_cheap)
    alone = np.column_stack([alr.predict(X, y[name], regressor) for name in y])
    np.testing.assert_array_equal(alr.predict(X, y, regressor), alone)


def test_a_noisy_copy_does_not_spoil_a_target_that_is_well_known():
    truth = SHARED + X.d.to_numpy() + 0.1 * NOISE[0]
    y = pd.DataFrame({"costly": np.where(ROWS < 50, truth, np.nan), "cheap": truth + NOISE[1]})
    y = y.mask(np.c_[ROWS, ROWS] >= 70)
    alone = rmse((alr.predict(X, y.costly) - truth)[50:])
    assert rmse((alr.predict(X, y)[:, 0] - truth)[50:]) < 1.1 * alone


@pytest.mark.parametrize(("with_cheap", "expected"), [(ROWS < 24, 1.0), (ROWS >= 0, 0.1)])
def test_the_error_is_that_of_the_rows_to_estimate(with_cheap, expected):
    """The features say nothing, so a row has an error of 0.1 with the cheap response, or else 1."""
    truth = NOISE[0] + 0.1 * NOISE[1]
    result = alr.estimate(X, labels(truth, NOISE[0], with_cheap))
    assert 0.6 < result.error[0] / expected < 1.7
    assert 0.6 < result.expected_error[0] / expected < 1.7
    own = with_cheap & ~COSTLY
    assert rmse((result.values[:, 0] - truth)[own]) < 0.2
    assert np.median((result.high - result.low)[own, 0]) < 0.8


def test_two_sources_in_any_order_and_after_pickling():
    y = labels(NOISE[0] + NOISE[1], NOISE[0]).assign(other=np.where(CHEAP, NOISE[1], np.nan))
    values = alr.predict(X, y)
    np.testing.assert_array_equal(alr.predict(X, y.iloc[:, ::-1])[:, ::-1], values)
    assert rmse((values[:, 0] - NOISE[0] - NOISE[1])[CHEAP]) < 0.3
    model = alr.fit(X, y)
    assert set(model.targets_["costly"].borrows_from) == {"cheap", "other"}
    restored = pickle.loads(pickle.dumps(model))
    np.testing.assert_array_equal(restored.predict(X, True), model.predict(X, True))


@pytest.mark.parametrize("cheap", [SHARED, np.exp(SHARED)], ids=["plain", "logarithms"])
def test_limits_ranges_and_typos(cheap):
    truth = np.exp(SHARED + X.d.to_numpy()).clip(max=4)
    limit = np.sort(truth[COSTLY])[2]
    y = labels(truth, cheap).astype(object)
    y.loc[hidden := COSTLY & (truth < limit), "costly"] = f"<{limit}"
    y.loc[20, "cheap"] = 1e6
    with pytest.warns(UserWarning, match="leaves out"):
        result = alr.estimate(X, y, target_range={"costly": (0, 4)})
    values, low, high = (part[:, 0] for part in result[:3])
    assert np.all((low >= 0) & (low <= values) & (values <= high) & (high <= 4))
    assert np.all(high[hidden] <= limit)
    assert abs(values[20] - truth[20]) < 1
    assert rmse(values - truth) < 0.6 * truth.std()


def test_empty_cells_widen_intervals_and_chances_follow_them():
    model = alr.fit(X, labels(SHARED + 0.1 * NOISE[0], SHARED))
    whole, gaps = (model.estimate(rows[-20:]) for rows in (X, X.assign(a=np.nan)))
    assert np.mean((gaps.high - gaps.low)[:, 0]) > 1.3 * np.mean((whole.high - whole.low)[:, 0])
    ends = [{"costly": end[-1, 0]} for end in whole[1:]]
    assert model.probability(X[-1:], *ends) == pytest.approx(0.9, abs=0.01)


def test_forgotten_labels_equal_the_closed_form():
    rows = X.to_numpy()
    fit = GPFit(Pool(rows, Seeds.of(0)), rows[:30], SHARED[:30] + 0.1 * NOISE[0, :30])
    found = fit.without(np.arange(30) == 3).mean(rows[3:4])
    assert found == pytest.approx(fit.posterior.held_out(np.array([3])))


def test_the_correlation_test_is_pearsons():
    y = labels(SHARED + 0.5 * NOISE[0], SHARED)
    model = alr.fit(X, y, GP(n_steps=200)).targets_["costly"]
    chance = model._search._chance_of_correlation(model.regressor.sources[0])
    assert chance == pytest.approx(pearsonr(y.costly[COSTLY], y.cheap[COSTLY]).pvalue)


def test_the_command_says_so_also_for_another_file(tmp_path, capsys):
    old, new, out = (str(tmp_path / f"{name}.csv") for name in ("old", "new", "out"))
    X.join(labels(3 * SHARED + 0.1 * NOISE[0], SHARED))[:100].to_csv(old, index=False)
    X[100:].to_csv(new, index=False)
    main(["predict", old, "--target", "costly", "--target", "cheap", "--for", new, "-o", out])
    assert "".join(capsys.readouterr()).count("Borrows from cheap") == 1
    assert rmse(pd.read_csv(out).iloc[:, 4] - 3 * SHARED[100:]) < 0.3 * np.std(3 * SHARED)


def test_another_files_own_cheap_measurements_are_used(tmp_path, capsys):
    """The features say nothing, so a row has an error of 0.1 with the cheap response, or else 1."""
    old, new, out = (str(tmp_path / f"{name}.csv") for name in ("old", "new", "out"))
    truth, cheap = NOISE[0] + 0.1 * NOISE[1], NOISE[0, 100:].astype(object)
    cheap[:4] = 500, "<0.1", "failed", None
    X.join(labels(truth, NOISE[0]))[:100].to_csv(old, index=False)
    X[100:].assign(cheap=cheap).to_csv(new, index=False)
    command = ["predict", old, "--target=costly,cheap", "--for", new, "-o", out, "--spec=cheap>0"]
    assert main(command) == 0
    table, err = pd.read_csv(out), capsys.readouterr().err
    assert rmse((table.costly_estimate - truth[100:])[4:]) < 0.2
    assert ((table.costly_high - table.costly_low)[:4] > 2).all()
    np.testing.assert_array_equal(table.chance_in_spec[4:], NOISE[0, 104:] > 0)
    assert "own cheap on 56 rows" in err and "Not used: cheap in rows 2" in err
    X[100:].assign(cheap=["0.5 kg", "0.7 kg"] * 30).to_csv(new, index=False)
    assert main(command) == 2 and "not like the measured file's" in capsys.readouterr().err
