import itertools

import numpy as np
import pandas as pd
import pytest

import alr
from tests.methods import built_in

SAMPLERS = built_in("sampler")


def pool(rows=40):
    return np.random.default_rng(0).normal(size=(rows, 3))


def labels(X, rows):
    y = np.full(len(X), np.nan)
    y[rows] = X[rows] @ [1.0, -2.0, 0.5]
    return y


@pytest.mark.parametrize("sampler", SAMPLERS)
class TestEverySampler:
    def test_six_of_nine_rows_with_two_values(self, sampler):
        X = np.array([[0.0, 1.0]] * 6 + [[2.0, 5.0]] * 3)
        rows = alr.select(X, 6, sampler)
        assert len(set(rows)) == 6
        assert (rows >= 6).sum() == 3

    def test_no_row_equals_a_labelled_or_chosen_one(self, sampler):
        X = np.repeat(pool(14), [20, 20, *[2] * 12], axis=0)
        known = [0, 40, 42, 44, 46, 48]
        rows = alr.select(X, 6, sampler, labels(X, known))
        assert len(np.unique(X[[*known, *rows]], axis=0)) == 12

    def test_results_are_positions(self, sampler):
        X = pool()
        y, index = labels(X, [3, 9]), np.random.default_rng(1).integers(0, 9, len(X))
        rows = alr.select(pd.DataFrame(X, index), 5, sampler, pd.Series(y, index, "Float64"))
        np.testing.assert_array_equal(rows, alr.select(X, 5, sampler, y))
        assert not {3, 9} & set(rows)

    def test_one_row_all_rows_and_too_many(self, sampler):
        X = pool(8)
        assert len(alr.select(X, 1, sampler)) == 1
        assert sorted(alr.select(X, 8, sampler)) == list(range(8))
        with pytest.raises(alr.InputError, match="Cannot choose 8 rows: only 7"):
            alr.select(X, 8, sampler, labels(X, [0]))


@pytest.mark.parametrize("sampler", SAMPLERS)
def test_only_candidates_are_chosen(sampler):
    X = np.repeat(pool(20), 2, axis=0)
    y, offered = labels(X, range(0, 12, 2)), np.arange(8, 24)
    rows = alr.select(X, 5, sampler, y, candidates=offered)
    assert len(set(rows // 2) & set(range(6, 12))) == 5  # and none equals a labelled one
    mask = pd.Series(np.isin(np.arange(40), offered))
    np.testing.assert_array_equal(alr.select(X, 5, sampler, y, candidates=mask), rows)
    assert set(alr.select(X, 14, sampler, y, candidates=offered)) == set(offered) - {8, 10}
    everything = alr.select(X, 5, sampler, y, candidates=range(40))
    np.testing.assert_array_equal(everything, alr.select(X, 5, sampler, y))


def test_a_design_aims_at_all_rows():
    """Of candidates that lie evenly about 0, the one nearest the other rows says most of those."""
    X = np.r_[-2, -1, 0, 1, 2, np.linspace(2.5, 4, 60)][:, None]
    for side in (1, -1):
        assert X[alr.select(side * X, 1, candidates=range(5))].item() == 2
    assert X[alr.select(X[:5], 1)].item() == 0


@pytest.mark.parametrize("seed", range(4))
def test_an_i_optimal_choice_of_candidates_against_trying_every_set(seed):
    X = np.random.default_rng(seed).normal(size=(60, 2))
    X[10:, 0] += 3
    F = np.c_[np.ones(60), (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)]

    def variance(rows):
        return np.trace(F @ np.linalg.solve(F[rows].T @ F[rows] + 0.1 * np.eye(3), F.T))

    best = min(map(list, itertools.combinations(range(10), 3)), key=variance)
    assert sorted(alr.select(X, 3, "i_optimal", candidates=range(10))) == best


def test_another_sampler_sees_the_candidates_and_labelled_rows_scaled_as_all_are():
    X, offered = pool(), np.arange(20, 35)
    shown, y = np.r_[0, 1, offered], labels(X, [0, 1])
    Z = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    expected = shown[alr.samplers.GSx().select(Z[shown], 6, y[shown])]
    np.testing.assert_array_equal(alr.select(X, 6, "gsx", y, candidates=offered), expected)


def test_a_mask_in_another_order_is_refused():
    X = pd.DataFrame(pool())
    with pytest.raises(alr.InputError, match=r"candidates\.loc\[X\.index\]"):
        alr.select(X, 2, candidates=(X[0] > 0)[::-1])


def test_units_do_not_matter_and_the_input_stays_as_it_was():
    X = pool()
    X[5, 1] = np.nan
    before = X.copy()
    assert set(alr.select(X, 6)) == set(alr.select(X * [1e6, 1, 1e-3] + 7, 6))
    np.testing.assert_array_equal(X, before)


def test_the_seed_reaches_names_and_objects():
    choices = [
        alr.select(pool(), 5, sampler, random_state=seed).tolist()
        for sampler, seed in (("rs", 1), (alr.samplers.RS(), 1), ("rs", 2))
    ]
    assert choices[0] == choices[1] != choices[2]


def test_repeated_rows_keep_their_weight():
    X = np.array([[0.0]] * 50 + [[1.0], [2.0], [3.0], [4.0]])
    assert X[alr.select(X, 1, "rd")].item() == 0


def test_a_users_own_sampler():
    class Largest:
        def select(self, X, n, y=None):
            return np.argsort(-X[:, 0], kind="stable")[:n]

    assert alr.select([[1], [9], [9], [5], [2]], 2, Largest()).tolist() == [1, 3]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"n": 0}, "n must be"),
        ({"n": 2.5}, "n must be"),
        ({"n": 2, "sampler": "irdd"}, "Did you mean"),
        ({"n": 2, "y": [1.0]}, "one value for each"),
        ({"n": 2, "random_state": -1}, "seed"),
        ({"n": 2, "candidates": [3, 3]}, "only 1 are left"),
        ({"n": 2, "candidates": []}, "only 0 are left"),
        ({"n": 1, "candidates": [-1]}, "from 0 to 39"),
        ({"n": 1, "candidates": [40]}, "from 0 to 39"),
        ({"n": 1, "candidates": [True, False]}, "a boolean for each"),
        ({"n": 1, "candidates": [1.0]}, "must be positions"),
        ({"n": 1, "candidates": {1, 2}}, "must be positions"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(alr.InputError, match=cause):
        alr.select(pool(), **arguments)


@pytest.mark.parametrize("columns", [1, 2, 3])
def test_the_plot_marks_each_group(columns):
    X = pool()
    figure = alr.plot_choice(X[:, :columns], [4, 7, 8], labels(X, [0, 1]))
    assert [len(dots.get_offsets()) for dots in figure.axes[0].collections] == [40, 2, 3]
    assert [text.get_text() for text in figure.axes[0].texts] == ["4", "7", "8"]


def test_the_plot_takes_the_labels_of_several_targets():
    X = pool()
    figure = alr.plot_choice(X, [4], np.c_[labels(X, [0, 1, 2]), labels(X, [1, 2, 4])])
    assert [len(dots.get_offsets()) for dots in figure.axes[0].collections] == [40, 2, 1]


@pytest.mark.parametrize("rows", [np.arange(40) > 37, [40], [1.5], [[1, 2]]])
def test_the_plot_refuses_rows_that_are_no_positions(rows):
    with pytest.raises(alr.InputError, match="positions in X, from 0 to 39"):
        alr.plot_choice(pool(), rows)


def test_candidates_that_are_no_positions_are_refused():
    X = pd.DataFrame({"dose": np.arange(6.0)})[::-1]
    for candidates in (np.array([0, 0, 1, 1, 0, 1]), X.index[:3]):
        with pytest.raises(alr.InputError, match="must be positions"):
            alr.select(X, 1, candidates=candidates)


def test_a_scoring_sampler_is_given_the_regressor_that_is_named():
    class MostUncertain:
        def score(self, X, y, regressor):
            return regressor.predict(X, return_std=True)[1]

    X = np.arange(20.0)[:, None]
    y = np.where(X[:, 0] < 8, np.sin(X[:, 0]), np.nan)
    assert alr.select(X, 1, MostUncertain(), y, regressor="gp").tolist() == [19]
    with pytest.raises(alr.InputError, match="Only a model-based"):
        alr.select(X, 1, regressor="gp")


def test_an_edited_copy_of_the_config_in_use_is_never_ignored(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "conf" / "sampler").mkdir(parents=True)
    (tmp_path / "conf" / "sampler" / "posterior_ivr.yaml").write_text(
        "posterior_ivr: {_target_: absent.Mine}"
    )
    with pytest.raises(alr.InputError, match="No module named 'absent'"):
        alr.select([[0.0], [1.0]], 1)


@pytest.mark.parametrize("sampler", ["gsx", "posterior_ivr"])
def test_the_sampler_chooses_which_conditions_to_repeat(sampler):
    X = np.tile(pool(20), (3, 1))
    rows = alr.select(X, 7, sampler, labels(X, range(18)))
    assert list(rows[:2]) == [18, 19] and len(set(rows[2:] % 20)) == 5
    tier = np.arange(20, 40)
    if sampler == "gsx":
        assert set(rows[2:]) & {38, 39}  # the only ones that differ from every labelled row
    else:
        assert set(rows[2:]) < set(tier) and sorted(rows[2:]) != list(tier[:5])
