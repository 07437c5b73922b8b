"""The error to expect, now and after more measurements."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import norm

import alr
from alr.api.accuracy.estimates import Errors
from alr.api.accuracy.outlook import Calibration, Outlook, _variances_in_turn
from alr.api.model import Model
from alr.api.models.target_model import Query
from alr.tables.frames import read_frame
from alr.tables.targets import Target

RANDOM = np.random.default_rng(0)
X = RANDOM.uniform(size=(300, 3))
TRUTH = 20 * X[:, 0] + 6 * np.sin(5 * X[:, 1]) + RANDOM.normal(0, 1, 300)


def first(count):
    return np.where(np.arange(300) < count, TRUTH, np.nan)


def test_the_figures_match_a_table_whose_noise_is_known():
    result = alr.estimate(X, first(40))
    true_error = np.sqrt(np.mean((result.values - TRUTH)[40:] ** 2))
    assert result.expected_error == pytest.approx(true_error, rel=0.3)
    assert result.noise == pytest.approx(1, rel=0.3)
    five, ten, twenty = (result.forecast[more] for more in (5, 10, 20))
    assert result.noise < twenty < ten < five < result.expected_error


def test_the_variances_are_those_of_conditioning_on_the_best_rows():
    x = RANDOM.uniform(size=12)
    K, noise = np.exp(-np.abs(x[:, None] - x)), RANDOM.uniform(0.1, 0.3, 12)

    def left(rows):
        within = K[np.ix_(rows, rows)] + np.diag(noise[rows])
        return np.diag(K - K[:, rows] @ np.linalg.solve(within, K[rows]))

    rows, found = [], _variances_in_turn(K, noise, *np.ones((2, 12), bool), None)
    for count in range(1, 4):
        rows.append(min(set(range(12)) - set(rows), key=lambda j: left([*rows, j]).sum()))
        assert found[count] == pytest.approx(np.delete(left(rows), rows).mean() + noise.mean())


def test_empty_cells_add_an_error_that_no_label_removes():
    gappy = X.copy()
    gappy[180:, 0] = np.nan
    result = alr.estimate(gappy, first(30))
    true_error = np.sqrt(np.mean((result.values - TRUTH)[30:] ** 2))
    assert result.forecast[20] == pytest.approx(true_error, rel=0.3) and true_error > 3


def test_nothing_is_forecast_that_cannot_be_known():
    assert list(alr.estimate(X[:24], first(10)[:24]).forecast) == [5]
    assert not alr.estimate(X[:16], first(10)[:16]).forecast
    for result in (alr.estimate(X[:8], TRUTH[:8]), alr.estimate(X, first(8), "ridge")):
        assert result.expected_error == pytest.approx(result.error)
        assert np.isnan(result.noise) and not result.forecast
    assert np.isnan(alr.estimate(X, first(5) * 0 + 3).expected_error)


def outlook_of(variance, misses, held_out_variance, labels=(-1, 0, 0, 0, 0, 1)):
    """A model of 18 conditions whose 50 rows share one error. The labels' kurtosis is 3."""
    model = SimpleNamespace(
        evidence=SimpleNamespace(y=np.array(labels)),
        uncertainty=lambda _: (np.full((50, 50), variance), np.zeros(50)),
    )
    errors = Errors(np.array(misses), np.ones(len(misses), bool), np.nan)
    query, rows = Query(X, *np.zeros((2, 300))), np.arange(50)
    calibration = Calibration.of(model, query, rows, errors, held_out_variance, 18)
    return Outlook.of(model, calibration, query, rows, np.ones(300, bool))


def test_a_model_that_is_far_too_sure_is_overruled():
    found = outlook_of(1e-9, [3.0, -3.0], 1e-9)
    assert found.errors[0] == pytest.approx(1)
    assert found.forecast == pytest.approx({5: 18 / 23, 10: 18 / 28, 20: 18 / 38})


def test_normal_misses_correct_the_deviation_by_the_root_of_their_ratio():
    misses = norm.ppf((np.arange(10_000) + 0.5) / 10_000)
    as_modelled, fourfold = (outlook_of(25.0, size * misses, 25.0).errors[0] for size in (5, 20))
    assert as_modelled == pytest.approx(5 * np.sqrt(18 / 20), rel=1e-3)
    assert fourfold == pytest.approx(2 * as_modelled)
    assert outlook_of(25.0, 5 * misses, 25.0, [0] * 17 + [1]).errors[0] > 1.15 * as_modelled


def deviation(result, rows):
    """What the intervals imply. Far rows share one miss, which by luck may be much smaller."""
    return np.sqrt(np.mean((result.high - result.low)[rows] ** 2)) / 3.29


def law(rows):
    return 20 * rows[:, 0] + 6 * np.sin(5 * rows[:, 1])


@pytest.mark.parametrize("size", [300, 40], ids=["partly measured", "all measured"])
def test_new_rows_change_the_error_but_not_the_noise(size):
    (fit,) = Model().fit_encoded(read_frame(X[:size].copy(), first(40)[:size]))
    for shift in (0, 0.9):
        new = X[100:] + np.array([0, shift, 0])
        (rows,) = fit.model.inputs.rows(new.copy(), np.zeros(200, bool), [fit.model.coverage])
        result = fit.for_new(rows, [Target.unmeasured("y", 200)]).estimate(0.9)
        true_error = np.sqrt(np.mean((result.values - law(new)) ** 2) + 1)
        assert result.expected_error > true_error / 1.5
        assert result.expected_error == pytest.approx(deviation(result, slice(None)), rel=0.25)
        assert result.noise == fit._calibration.noise == pytest.approx(1, rel=0.3)
    assert true_error > 4


def test_a_tables_own_rows_may_be_far_from_its_labels_too():
    table = np.vstack([X[:40], X[40:] + np.array([0, 0.9, 0])])
    result = alr.estimate(table, first(40))
    true_error = np.sqrt(np.mean((result.values - law(table))[40:] ** 2) + 1)
    assert result.expected_error > true_error / 1.5
    assert result.expected_error == pytest.approx(deviation(result, slice(40, None)), rel=0.25)
    assert result.noise == pytest.approx(1, rel=0.3)


def test_each_forecast_has_an_entry_for_each_target():
    y = {"few": first(10)[:30], "most": np.where(np.arange(30) < 18, X[:30, 2] ** 2, np.nan)}
    y["most"][:18] += RANDOM.normal(0, 0.1, 18)
    forecast = alr.estimate(X[:30], y).forecast
    assert list(forecast) == [5, 10]
    assert forecast[5][0] > 1 > forecast[5][1] and np.isnan(forecast[10]).tolist() == [False, True]
