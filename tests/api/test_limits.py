"""Detection limits and ranges, in Python and on the command line."""

import io
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import alr
from alr.api.models.detection_limits import within_limits
from alr.cli.main import main
from alr.regressors import GP, Ridge

pytestmark = pytest.mark.heavy

RANDOM = np.random.default_rng(0)
X = pd.DataFrame(RANDOM.uniform(size=(200, 3)).round(3), columns=["a", "b", "c"])
TRUTH = (5 + 40 * X.a + 12 * X.b**2 + RANDOM.normal(size=200)).round(2).to_numpy()
MEASURED = np.arange(200) < 30
HIDDEN = MEASURED & (TRUTH < 20)
NUMBERS = np.where(MEASURED, TRUTH.clip(20), np.nan)
TYPED = pd.Series(np.where(HIDDEN, "<20", TRUTH.astype(str))).where(MEASURED)
YIELDS = np.clip(250 * X.a + 60 * X.b - 110 + 2 * RANDOM.normal(size=200), 0, 100).to_numpy()


def rmse(errors):
    return np.sqrt(np.mean(np.square(errors)))


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, y, *options, status=0):
        X.assign(y=y).to_csv(tmp_path / "a.csv", index=False)
        assert main([command, str(tmp_path / "a.csv"), "--target", "y", *options]) == status
        out, err = capsys.readouterr()
        return pd.read_csv(io.StringIO(out)) if out else None, err

    return run


def test_a_limit_is_information(run):
    table, err = run("predict", TYPED)
    assert "200 rows, 30 with y" in err and "measured as a limit" in err
    assert f"of {HIDDEN.sum()} here" in err
    assert (table.y[HIDDEN] == "<20").all() and (table.y_high[HIDDEN] <= 20).all()
    assert (table.y_low <= table.y_estimate).all() and (table.y_estimate <= table.y_high).all()
    low = TRUTH < 20
    assert np.sum(table.y_estimate < 20) == pytest.approx(low.sum(), rel=0.15)
    assert rmse((table.y_estimate - TRUTH)[low]) < 0.4 * rmse(
        (alr.predict(X, NUMBERS) - TRUTH)[low]
    )
    assert np.mean((table.y_low <= TRUTH) & (table.y_high >= TRUTH)) > 0.8


def test_an_upper_limit_is_information_too():
    estimates = alr.predict(X, -NUMBERS, censored=HIDDEN.astype(int))
    assert (estimates[HIDDEN] > -20).all() and rmse(estimates + TRUTH) < 2


def test_text_and_numbers_say_the_same_everywhere():
    sides, expected = -HIDDEN.astype(int), alr.estimate(X, TYPED).values
    np.testing.assert_array_equal(alr.estimate(X, NUMBERS, censored=sides).values, expected)
    np.testing.assert_array_equal(alr.predict(X, TYPED.tolist()), expected)
    model = pickle.loads(pickle.dumps(alr.fit(X, NUMBERS, censored=sides)))
    np.testing.assert_allclose(model.predict(X)[~HIDDEN], expected[~HIDDEN])
    assert model.score(X, TYPED) > 0.95
    typed = GP().fit(X[:30], TYPED[:30]).predict(X)
    given = GP().fit(X[:30], NUMBERS[:30], censored=sides[:30]).predict(X)
    np.testing.assert_array_equal(typed, given)
    assert typed.min() < 15
    assert (
        alr.select(X, 5, y=TYPED).tolist() == alr.select(X, 5, y=NUMBERS, censored=sides).tolist()
    )


def test_rows_with_a_limit_are_measured_and_shape_the_choice(run):
    chosen, err = run("select", TYPED, "-n", "8", "--sampler", "igs")
    with pytest.warns(UserWarning, match="y is a limit at rows .* takes each limit for the value"):
        assert chosen.row.tolist() == (alr.select(X, 8, "igs", y=TYPED) + 2).tolist()
    assert chosen.row.tolist() == (alr.select(X, 8, "igs", y=NUMBERS) + 2).tolist()
    assert "takes each limit for the value" in err
    assert run("select", TYPED, "-n", "170")[0].row.min() == 32


def test_the_error_counts_exact_labels_and_missed_limits():
    with pytest.warns(UserWarning, match="takes each limit for the value"):
        result = alr.estimate(X, TYPED, Ridge())
    plain = alr.estimate(X, NUMBERS, Ridge())
    scored = ~HIDDEN[:30] | (plain.misses > 0)
    assert 0 < np.sum(~scored) < HIDDEN.sum() and (result.values[HIDDEN] <= 20).all()
    assert result.error == pytest.approx(rmse(plain.misses[scored]))
    of_mean = (NUMBERS[:30].sum() - NUMBERS[:30]) / 29 - NUMBERS[:30]
    assert result.error_of_mean == pytest.approx(rmse(of_mean[scored]))


def test_the_quick_leave_one_out_agrees_with_refits():
    rows, y = X.to_numpy()[:30], TYPED[:30].to_numpy()
    refits = [
        GP().fit(np.delete(rows, i, 0), np.delete(y, i), pool=rows).predict(rows[[i]])[0]
        for i in range(30)
    ]
    assert rmse(GP().fit(rows, y).leave_one_out() - refits) < 0.5


@pytest.mark.parametrize("side", [-1, 1])
def test_a_row_s_own_estimate_is_halfway_to_the_mean_beyond_its_limit(side):
    values = side * np.array([-30.0, -1, 2])
    low, high = values - 2 * stats.norm.ppf(0.95), values + 2 * stats.norm.ppf(0.95)
    cut = stats.truncnorm(-side * values / 2, np.inf, side * values, 2)
    within_limits(values, low, high, np.zeros(3), np.full(3, side), 0.9)
    np.testing.assert_allclose(side * values, (cut.mean() + np.array([0, 0, 2])) / 2)
    np.testing.assert_allclose(np.maximum(side * low, side * high), cut.ppf(0.95))
    assert (np.minimum(side * low, side * high) == 0).all()


@pytest.mark.parametrize("regressor", ["gp", "ridge"])
@pytest.mark.parametrize("exact", [[], ["31"], ["31", "35"], ["31"] * 4])
def test_limits_need_exact_values_beside_them(run, regressor, exact):
    y = pd.Series(["<20"] * 9 + exact).reindex(X.index)
    err = run("predict", y, "--regressor", regressor, status=2)[1]
    assert "at least 3 exact values" in err
    assert len(run("select", y, "-n", "2")[0]) == 2


@pytest.mark.parametrize("count", [12, 160])
def test_three_exact_values_give_sane_estimates(count):
    limit = np.sort(TRUTH[:count])[-4]
    y = np.r_[TRUTH[:count].clip(limit), np.full(200 - count, np.nan)]
    result = alr.estimate(X, y, censored=-(y == limit).astype(int))
    assert np.isfinite(result.error) and np.corrcoef(result.values, TRUTH)[0, 1] > 0.7
    assert result.values.min() > -100 and result.values.max() < 100


def test_a_limit_that_all_other_labels_meet_is_no_mistake():
    y = TYPED.copy()
    y[40] = "<100000"
    result = alr.estimate(X, y)
    assert not len(result.discounted) and rmse(result.values - TRUTH) < 2
    assert result.high[40] < 100
    assert result.error_of_mean == pytest.approx(alr.estimate(X, TYPED).error_of_mean, rel=0.05)


def test_a_limit_that_is_left_out_does_not_hold_its_own_row(run):
    y = TYPED.copy()
    y[40] = ">5000"
    table, err = run("predict", y)
    assert "leaves out row 42 (>5000)" in err and table.y[40] == ">5000"
    assert table.y_estimate[40] == pytest.approx(TRUTH[40], abs=5)


def test_a_forest_is_not_sure_that_a_hidden_value_is_its_limit(run):
    table = run("predict", TYPED, "--regressor", "forest")[0][HIDDEN]
    assert (table.y_high == 20).all() and np.mean(table.y_low <= TRUTH[HIDDEN]) > 0.8


@pytest.mark.parametrize(
    ("side", "truth"),
    [(-1, np.maximum(120 * (X.a + X.b / 2 - 0.9), 0) + X.c / 3), (1, np.exp(3 * X.a + X.b))],
    ids=["levels off", "steepens"],
)
def test_intervals_allow_for_a_shape_that_the_limits_hide(side, truth):
    rows, truth, covered = X.to_numpy(), truth.to_numpy(), []
    for own in np.arange(200).reshape(5, 40):
        limit = np.quantile(truth[own], 0.5 - 0.25 * side)
        hidden = side * (truth[own] - limit) > 0
        y = np.where(hidden, limit, truth[own])
        low, high = GP().fit(rows[own], y, rows, censored=side * hidden).predict_interval(rows)
        covered.append(np.mean((low <= truth) & (truth <= high)))
    assert np.mean(covered) > 0.85


def test_estimates_past_the_limit_are_counted_and_negative_ones_named(run):
    y = pd.Series(np.where(YIELDS < 20, "<20", YIELDS.astype(str))).where(MEASURED)
    table, err = run("predict", y, "--range", "..")
    assert f"far larger: {np.sum(table.y_estimate < 20)} estimates below 20." in err
    assert table.y_estimate.min() < 0 and "--range y=0.. prevents" in err
    assert "negative" not in run("predict", y, "--range", "0..")[1]
    assert run("predict", y)[0].y_low.min() == 0


def test_a_range_does_not_take_away_the_exact_values_that_limits_need():
    y = pd.Series(["<5", 0, 0, 100, 100, 50, 60, "<5"]).reindex(X.index)
    result = alr.estimate(X, y, target_range=(0, 100))
    assert result.low.min() >= 0 and result.high.max() <= 100 and result.high[0] == 5


@pytest.mark.parametrize(
    ("y", "options", "message"),
    [
        (TYPED.replace("<20", "<LOD"), {}, "'<LOD' at row"),
        (TYPED, {"censored": -HIDDEN.astype(int)}, "not both"),
        (NUMBERS, {"censored": HIDDEN}, "-1 where the true value is below"),
        (NUMBERS, {"censored": [0, 1]}, "each of the 200 rows"),
        (NUMBERS, {"censored": 2 * HIDDEN}, "-1 where"),
        (NUMBERS, {"target_range": (0, 30)}, "at row 0, but target_range is 0 to 30"),
        *((NUMBERS, {"target_range": r}, "must be") for r in (5, "09", (9, 0), (0, np.nan), [0])),
    ],
)
def test_bad_limits_and_ranges_are_named(y, options, message):
    with pytest.raises(alr.InputError, match=message):
        alr.fit(X, y, **options)


@pytest.mark.parametrize("regressor", ["gp", "ridge", "forest"])
def test_estimates_and_intervals_stay_in_the_range(run, regressor):
    y = np.where(MEASURED, YIELDS, np.nan)
    table, err = run("predict", y, "--regressor", regressor, "--range", "Y=0..100")
    assert "range: 0 to 100" in err
    model = alr.fit(X, y, regressor, target_range=(0, 100))
    far = pd.concat([X + 3, X - 3])
    found = [table.filter(like="y_"), model.predict(far), *model.estimate(far)]
    assert all(np.min(one) >= 0 and np.max(one) <= 100 for one in found if one is not None)
    free, bounded = (alr.estimate(X, y, regressor, target_range=r) for r in (None, (0, 100)))
    assert bounded.error <= free.error


def test_labels_at_an_end_of_the_range_do_better_than_clipping():
    y = np.where(MEASURED, YIELDS, np.nan)
    model = alr.fit(X, y, target_range=(0, 100))
    values, low, high = model.estimate(X)
    free = alr.predict(X, y, target_range=(None, None))
    assert rmse(values - YIELDS) < 0.8 * rmse(free.clip(0, 100) - YIELDS)
    assert np.mean((low <= YIELDS) & (high >= YIELDS)) > 0.8
    assert (low <= values).all() and (values <= high).all()
    deviations = model.predict(X, return_std=True)[1]
    assert deviations[X.a < 0.1].max() < 0.2 * deviations[abs(YIELDS - 50) < 20].min()


@pytest.mark.parametrize("labels", [[0, 0, 0], [0, 0, 0, 0, 7], [0, 100, 0, 100]])
def test_a_range_needs_no_labels_inside_it(labels):
    result = alr.estimate(X, pd.Series(labels).reindex(X.index), target_range=(0, 100))
    assert result.low.min() >= 0 and result.high.max() <= 100


def test_a_guessed_range_is_named_where_it_matters_and_can_be_overruled(run):
    y = np.where(MEASURED, YIELDS, np.nan)
    table, err = run("predict", y)
    assert table.y_low.min() == 0 and table.y_high.max() == 100
    assert "Assumed from the measurements: y is 0 to 100." in err
    assert alr.fit(X, y).target_range_ == (0, 100)
    table, err = run("predict", y, "--range", "..")
    assert table.y_low.min() < 0 and table.y_high.max() > 100 and "Assumed" not in err
    assert "Assumed" not in run("predict", np.where(MEASURED, TRUTH + 20, np.nan))[1]


def test_equal_measurements_give_wide_intervals_that_are_called_a_guess(run):
    table, err = run("predict", np.where(MEASURED, 0, np.nan))
    assert (table.y_estimate == 0).all() and (table.y_low == 0).all() and set(table.y_high) == {100}
    assert "say nothing of how the rows differ" in err and "only a guess" in err


def test_rounding_and_limits_keep_to_a_one_sided_range(run):
    table, _ = run("predict", TYPED.replace("<20", "<19.96"), "--range", "12.34..")
    assert table.y_low.min() == 12.34 and table.y_high[HIDDEN].max() == 19.96


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("y=..30", "outside its --range, 30 or less, in rows 2, "),
        ("a=0..1", "for the target, 'y'"),
        *((f"y={ends}", "lower end first") for ends in ("9..1", "0-9", "0,5..9", "0...5")),
    ],
)
def test_a_bad_range_option_is_named(run, option, message):
    assert message in run("predict", NUMBERS, "--range", option, status=2)[1]


def test_the_user_s_limits_stay_as_typed():
    y = pd.Series(["<20", 31.0, 45.0, 28.0, None], dtype=object)
    alr.select(X[:5], 1, y=y)
    assert y[0] == "<20"
