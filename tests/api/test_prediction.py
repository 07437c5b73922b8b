import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict

import alr
from alr.presets import preset_names


def problem(rows=60, labelled=15, columns=3):
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, columns))
    truth = X[:, 0] - 2 * X[:, 1] + 0.1 * random.normal(size=rows)
    return X, np.where(np.arange(rows) < labelled, truth, np.nan), truth


def test_a_users_regressor_against_scikit_learn():
    X, y, _ = problem()
    mine = LinearRegression()
    result = alr.estimate(X, y, mine)
    assert not hasattr(mine, "coef_")
    np.testing.assert_allclose(result.values, mine.fit(X[:15], y[:15]).predict(X))
    held_out = cross_val_predict(mine, X[:15], y[:15], cv=LeaveOneOut())
    assert result.error == pytest.approx(np.sqrt(np.mean((held_out - y[:15]) ** 2)))
    assert result.error_of_mean == pytest.approx(np.std(y[:15]) * 15 / 14)
    assert (result.low, result.folds) == (None, 15)


def test_many_labels_take_ten_fits():
    X, y, _ = problem(400, 300)
    result = alr.estimate(X, y, "ridge")
    assert result.folds == 10
    assert result.error == pytest.approx(0.1, rel=0.2)


def test_the_default_gives_intervals():
    X, y, truth = problem()
    result = alr.estimate(X, y)
    np.testing.assert_allclose(result.values, alr.predict(X, y))
    assert np.mean((result.low < truth) & (truth < result.high)) > 0.8
    assert np.std(result.values - truth) < 0.25 * np.std(truth)
    narrow = alr.estimate(X, y, level=0.5)
    assert (narrow.high - narrow.low < result.high - result.low).all()


@pytest.mark.parametrize("regressor", preset_names("regressor"))
@pytest.mark.parametrize("case", ["two labels", "equal labels", "a wild label", "wide"])
def test_awkward_labels_give_finite_estimates(regressor, case):
    X, y, _ = problem(12, 2 if case == "two labels" else 6, 40 if case == "wide" else 3)
    if case == "equal labels":
        y[:6] = 7.0
    if case == "a wild label":
        y[0] = 1e9
    result = alr.estimate(X, y, regressor)
    for part in result:
        assert part is None or np.isfinite(part).all()
    if case == "equal labels":
        np.testing.assert_allclose(result.values, 7.0)


def test_one_label_is_too_few():
    X, y, _ = problem(labelled=1)
    with pytest.raises(alr.InputError, match="at least 2 labelled rows, not 1"):
        alr.predict(X, y)
