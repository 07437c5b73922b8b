"""The leaderboard on made-up runs, against the same figures worked out with pandas."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import alr
from alr.api.frames import report_frames
from alr.api.reports import report_is_current, write_report
from alr.engine.stored import open_runs
from alr.report.writer import headline_text
from alr.studies.standard import report as standard
from tests.runs import table
from tests.studies.suite.boards import BUDGETS, SETS, part_of, write_board
from tests.synthetic import without

pytestmark = pytest.mark.heavy

NAMES = ["sampler", "regressor", "dataset"]
GAIN, SAVED = "Against RS: Gain (%)", "Against RS: Labels saved (%)"


def tables_of(folder):
    frames = report_frames([part_of(folder)])
    return {name: frame.set_index(frame.columns[0]) for name, frame in frames.items()}


def headline_of(folder):
    text = headline_text([part_of(folder)])
    assert max(map(len, text.splitlines())) <= 100
    assert len(text.splitlines()) <= 32
    return text


def curves_of(folder):
    return table(folder).groupby([*NAMES, "budget"]).rmse.mean().unstack()


def with_rmse(value, **match):
    def edit(frame):
        rows = frame[list(match)].isin(match).all(axis=1)
        frame.loc[rows, "rmse"] = value(frame[rows]) if callable(value) else value
        return frame

    return edit


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    samplers = ["RS", "Posterior-IVR", "GSx", "mine"]
    return write_board(tmp_path_factory.mktemp("board"), samplers=samplers, own=["mine"])


@pytest.fixture(scope="module")
def tables(folder):
    return tables_of(folder)


def test_errors_places_and_ranks(folder, tables):
    errors = (100 * (curves_of(folder) - 3) / 7).mean(axis=1).unstack()
    errors.index = errors.index.map(" with ".join)
    board = tables["leaderboard"]
    assert list(board.index) == list(errors.mean(axis=1).sort_values().index)
    assert list(board.Place) == list(range(1, 9))
    assert board.Error.to_dict() == pytest.approx(errors.mean(axis=1).to_dict())
    assert board["Mean rank"].to_dict() == pytest.approx(errors.rank().mean(axis=1).to_dict())
    assert ((board["Error low"] < board.Error) & (board.Error < board["Error high"])).all()
    confirming = tables["confirming-and-tuning"]["Confirming sets: Error"]
    assert confirming.to_dict() == pytest.approx(errors[SETS[1::2]].mean(axis=1).to_dict())
    laboratory = [name for number, name in enumerate(SETS) if number % 4 < 2]
    expected = errors[laboratory].mean(axis=1).to_dict()
    assert tables["leaderboard-laboratory"].Error.to_dict() == pytest.approx(expected)


def test_gains_and_labels_saved_are_against_the_same_regressor(folder, tables):
    curves = curves_of(folder)
    ours, theirs = curves.loc["Posterior-IVR", "forest"], curves.loc["RS", "forest"]
    gains = 100 * (1 - ours / theirs).mean(axis=1)
    labels = np.arange(10, 81)
    needed = [
        labels[np.interp(labels, BUDGETS, ours.loc[name]) > theirs.loc[name, 80]].max() + 1
        for name in SETS
    ]
    row = tables["leaderboard"].loc["Posterior-IVR with forest"]
    assert row[GAIN] == pytest.approx(gains.mean())
    assert row[f"{GAIN} low"] < row[GAIN] < row[f"{GAIN} high"]
    assert row[SAVED] == pytest.approx(100 - np.median(needed) / 0.8)
    assert row["Against RS: Worst set remark"] == gains.idxmin()
    assert row["Against RS: Worst set"] == pytest.approx(gains.min())


def test_the_users_best_pair_meets_every_other(folder, tables):
    curves, duels = curves_of(folder), tables["head-to-head"]
    assert duels.attrs["title"] == "mine with gp against every other pair"
    gains = 100 * (1 - curves.loc["mine", "gp"] / curves.loc["GSx", "forest"]).mean(axis=1)
    row = duels.loc["GSx with forest"]
    assert len(duels) == 7
    assert row["Gain (%)"] == pytest.approx(gains.mean())
    assert row["On confirming sets"] == pytest.approx(gains[SETS[1::2]].mean())
    assert (row["Sets won"], row["Sets lost"]) == ((gains > 0).sum(), (gains < 0).sum())
    remarks = tables["leaderboard"]["Pair remark"]
    assert set(remarks.index[remarks == "yours"]) == {"mine with gp", "mine with forest"}
    assert "another machine" in " ".join(tables["time-and-uncertainty"].attrs["notes"])


@pytest.mark.parametrize("own", [None, []])
def test_without_a_pair_of_the_user_the_defaults_are_the_focus(tmp_path, own):
    tables = tables_of(write_board(tmp_path, with_rmse(9.0, sampler=["Posterior-IVR"]), own))
    assert tables["head-to-head"].attrs["title"].startswith("Posterior-IVR with gp ")
    assert "Pair remark" not in tables["leaderboard"]


@pytest.mark.parametrize("own", [None, ["mine", "GSx"]])
def test_a_sampler_that_the_user_wrote_is_the_focus_whatever_is_shipped(tmp_path, own):
    config = {"sampler": {"rs": {"name": "RS"}, "gsx": {"name": "GSx"}, "mine": {}}}
    edit = with_rmse(9.0, sampler=["mine"], regressor=["forest"])
    write_board(tmp_path, edit, own, samplers=["RS", "GSx", "mine"], config=config)
    assert tables_of(tmp_path)["head-to-head"].attrs["title"].startswith("mine with gp ")


def test_the_gain_is_the_mean_of_those_at_each_budget(tables):
    by_budget = tables["by-budget-gp"].loc[
        "Posterior-IVR", [f"{budget} labels" for budget in BUDGETS]
    ]
    assert by_budget.mean() == pytest.approx(
        tables["leaderboard"].loc["Posterior-IVR with gp", GAIN]
    )


def test_the_page_opens_with_the_place_on_all_sets_and_on_the_confirming_ones(tmp_path):
    uneven = with_rmse(
        lambda rows: np.where(rows.dataset.isin(SETS[1::2]), 9, 0), sampler=["Posterior-IVR"]
    )
    write_board(tmp_path, uneven, regressors=["gp"])
    assert part_of(tmp_path).sections[0].items[0] == (
        "Of 3 pairs, Posterior-IVR with gp is in place 1. "
        "On the confirming sets alone, Posterior-IVR with gp is in place 3."
    )


def test_a_curve_that_ends_above_the_baseline_saves_no_number_of_labels(tmp_path):
    dips = with_rmse(lambda rows: np.where(rows.budget == 15, 1.0, 9.0), sampler=["GSx"])
    row = tables_of(write_board(tmp_path, dips))["leaderboard"].loc["GSx with gp"]
    assert (row[SAVED], row["Against RS: Sets matched"]) == (-np.inf, 0)
    line = next(line for line in headline_of(tmp_path).splitlines() if "GSx with gp" in line)
    assert "never" in line


@pytest.mark.parametrize("whole_pool", [8.0, 9.999, 10.0, 12.0])
def test_a_set_without_signal_stays_on_the_scale(tmp_path, whole_pool):
    def flat(frame):
        frame = with_rmse(10.5, dataset=["set_0"])(frame)
        frame.loc[frame.dataset == "set_0", "rmse_of_whole_pool"] = whole_pool
        return frame

    errors = tables_of(write_board(tmp_path, flat))["errors-by-set-gp"]
    assert errors.loc["set_0", "RS"] == pytest.approx(120)
    assert "as on set_0." in errors.attrs["notes"][0]


def test_a_pairs_figures_do_not_depend_on_the_others_in_the_run(tmp_path, tables):
    fewer = tables_of(write_board(tmp_path, samplers=["RS", "Posterior-IVR"], regressors=["gp"]))
    columns = ["Error", "Error low", GAIN, f"{GAIN} high", SAVED]
    ours, theirs = (
        one["leaderboard"].loc["Posterior-IVR with gp", columns] for one in (fewer, tables)
    )
    pd.testing.assert_series_equal(ours, theirs)


def test_a_pair_that_lacks_a_set_has_no_place(tmp_path):
    edit = without(sampler=["Posterior-IVR"], regressor=["gp"], dataset=["set_3"])
    board = tables_of(write_board(tmp_path, edit))["leaderboard"]
    assert (board.index[-1], board["Pair remark"].iloc[-1]) == ("Posterior-IVR with gp", "partial")
    assert board[["Place", "Mean rank"]].iloc[-1].isna().all()
    assert board["Mean rank"].mean() == pytest.approx(3)


def test_one_wild_density_does_not_decide_the_nlpd(tmp_path):
    def edit(frame):
        return frame.assign(nlpd=frame.nlpd * 0 + np.where(frame.repeat == 0, 1e9, 0.5))

    folder = write_board(tmp_path, edit, regressors=["gp", "ridge"])
    costs = tables_of(folder)["time-and-uncertainty"]
    covered = table(folder).query("sampler == 'RS' and regressor == 'gp'").coverage.mean()
    assert costs.loc["RS with gp", "Uncertainty: NLPD"] == 0.5
    assert costs.loc["RS with gp", "Uncertainty: Coverage (%)"] == pytest.approx(100 * covered)
    assert costs.filter(like="Uncertainty").loc["RS with ridge"].isna().all()


def test_the_auc_setting_is_the_window(tmp_path):
    folder = write_board(tmp_path, config={"auc": "10..20"})
    expected = (100 * (curves_of(folder).loc["RS", "gp"][[10, 15, 20]] - 3) / 7).mean(axis=None)
    assert tables_of(folder)["leaderboard"].Error["RS with gp"] == pytest.approx(expected)


@pytest.mark.parametrize("rmse", [9.9, 1e12])
def test_the_headline_shows_the_users_method_even_in_last_place(tmp_path, rmse):
    mine = "my_sampler_with_a_long_name(temperature=0.25)"
    samplers = ["RS", "Posterior-IVR", "Kennard-Stone", *"abcdefg", mine]
    edit = with_rmse(rmse, sampler=[mine])
    text = headline_of(write_board(tmp_path, edit, [mine], samplers=samplers, datasets=SETS[:6]))
    assert sum("=0.25) with" in line and " *" in line for line in text.splitlines()) == 2


SMALL = {
    "one set": {"datasets": ["mine"], "grouped": False, "repeats": 6},
    "one of all": {
        "datasets": ["a"],
        "samplers": ["GSx"],
        "regressors": ["ridge"],
        "repeats": 1,
        "budgets": [10],
    },
    "no RS": {"samplers": ["GSx", "Posterior-IVR"], "repeats": 1},
    "own budgets": {"datasets": "ab", "budgets": {"a": [10], "b": BUDGETS}},
    "a failed pair": {"edit": without(sampler=["Posterior-IVR"]), "own": ["Posterior-IVR"]},
    "a failed baseline": {"edit": without(sampler=["RS"], dataset=["set_0"])},
    "a failed repeat": {"edit": without(sampler=["Posterior-IVR"], repeat=[0])},
    "a failed set": {"edit": without(dataset=["set_1"])},
    "no whole pair": {
        "samplers": ["RS", "Posterior-IVR"],
        "edit": lambda frame: frame[(frame.sampler == "RS") == (frame.dataset == "set_0")],
    },
    "no whole pool": {"edit": lambda frame: frame.assign(rmse_of_whole_pool=np.nan)},
    "exact fits": {"edit": lambda frame: frame.assign(rmse=0.0)},
    "constant": {"edit": lambda frame: frame.assign(rmse=0.0, rmse_of_mean=0.0)},
    "missing sets": {"missing_datasets": [{"name": n, "reason": "No network."} for n in "abcdefg"]},
}


@pytest.mark.parametrize("case", SMALL)
def test_a_small_or_broken_run_has_a_headline(tmp_path, case):
    text = headline_of(write_board(tmp_path, **{"datasets": SETS[:5]} | SMALL[case]))
    assert ("the target is constant" if case == "constant" else "Error") in text
    assert not {"nan", "inf", "-inf"} & set(text.split())


@pytest.mark.slow
@pytest.mark.parametrize("case", SMALL)
def test_a_small_or_broken_run_has_a_page(tmp_path, case):
    page = write_report(write_board(tmp_path, **{"datasets": SETS[:5]} | SMALL[case]), jobs=1)
    assert ">nan<" not in page.read_text("utf-8")


@pytest.mark.parametrize("change", [{"own": ["GSx"]}, {"config": {"auc": "10..20"}}])
def test_the_report_is_stale_once_the_shipped_cells_or_the_window_change(tmp_path, change):
    small = {"datasets": ["a"], "regressors": ["gp"], "samplers": ["RS", "GSx"]}
    write_report(write_board(tmp_path, **small), jobs=1)
    assert report_is_current(write_board(tmp_path, **small))
    assert not report_is_current(write_board(tmp_path, **small | change))


@pytest.mark.parametrize("lost", [{"repeat": [1, 2]}, {"repeat": [1], "dataset": ["set_3"]}])
def test_a_leader_that_lacks_splits_is_in_no_place_rank_or_test(tmp_path, lost):
    def edit(frame):
        return without(sampler=["Posterior-IVR"], **lost)(
            with_rmse(3.0, sampler=["Posterior-IVR"])(frame)
        )

    write_board(tmp_path, edit, regressors=["gp"])
    board = tables_of(tmp_path)["leaderboard"]
    assert (board.index[-1], board["Pair remark"].iloc[-1]) == ("Posterior-IVR with gp", "partial")
    assert board[["Place", "Mean rank"]].iloc[-1].isna().all()
    assert sorted(board.Place[:2]) == [1, 2]
    bodies = {one.name: one.body for one in part_of(tmp_path).exhibits}
    assert (
        bodies["rank-diagram-gp"].notes[-1]
        == "Left out, as they lack splits: Posterior-IVR with gp."
    )
    by_set = bodies["errors-by-set-gp"].columns[-1]
    assert (by_set.title, by_set.bold[3], by_set.remarks[3]) == ("Posterior-IVR", False, "partial")


def test_a_split_that_every_pair_lacks_costs_none_its_place(tmp_path):
    board = tables_of(write_board(tmp_path, without(repeat=[1], dataset=["set_3"])))["leaderboard"]
    assert list(board.Place) == list(range(1, 7))


def other_reference(name, factor, **match):
    """An `edit` by which the user's cells have another reference than the shipped ones."""

    def edit(frame):
        rows = frame[["sampler", *match]].isin(match | {"sampler": ["mine"]}).all(axis=1)
        frame.loc[rows, name] *= factor
        return frame

    return edit


@pytest.mark.parametrize("samplers", [["RS", "mine"], ["mine", "RS"]])
@pytest.mark.parametrize(
    ("edit", "warning"),
    [
        (other_reference("rmse_of_whole_pool", 1.5), "On 36 of 36 splits, the RMSE of the whole"),
        (other_reference("rmse_of_whole_pool", 1.01, dataset=["set_2"]), "On 3 of 36 splits"),
        (other_reference("rmse_of_mean", 1.2), "so the splits have changed"),
        (other_reference("rmse_of_whole_pool", 1.5, dataset=["set_2"], repeat=[0]), None),
        (other_reference("rmse_of_mean", 1 + 5e-7), None),
    ],
)
def test_the_shipped_references_set_the_scale(tmp_path, tables, samplers, edit, warning):
    write_board(tmp_path, edit, ["mine"], samplers=samplers, regressors=["gp"])
    errors = tables_of(tmp_path)["leaderboard"].Error
    assert errors.to_dict() == tables["leaderboard"].Error[errors.index].to_dict()
    if warning:
        (found,) = part_of(tmp_path).warnings
        assert warning in found
        assert "shipped=false" in headline_of(tmp_path)
    else:
        assert not part_of(tmp_path).warnings


def test_a_set_with_no_shipped_cell_has_its_own_references(tmp_path):
    write_board(tmp_path, other_reference("rmse_of_mean", 2), ["set_0"], samplers=["mine"])
    assert tables_of(tmp_path)["data-sets"]["RMSE of: The mean"]["set_0"] == 20
    assert not part_of(tmp_path).warnings


def test_sets_with_no_budget_in_the_window_are_left_out_and_named(tmp_path):
    budgets = dict.fromkeys(SETS, BUDGETS) | dict.fromkeys(SETS[:2], BUDGETS[:4])
    folder = write_board(tmp_path, budgets=budgets, config={"auc": "60..80"})
    curves = curves_of(folder).loc["RS", "gp"].loc[SETS[2:], [60, 80]]
    expected = (100 * (curves - 3) / 7).mean(axis=None)
    assert tables_of(folder)["leaderboard"].Error["RS with gp"] == pytest.approx(expected)
    part = part_of(folder)
    assert "on 10 data sets" in part.about
    assert part.about.endswith("averaged over 60 and 80 labels.")
    assert part.warnings == [
        "Left out, as auc=60..80 holds none of their budgets: set_0 and set_1."
    ]


def test_rivals_that_are_not_installed_are_named(tmp_path):
    missing = [{"name": name, "reason": f"{name} needs an extra."} for name in ("A", "B")]
    write_board(tmp_path, datasets=SETS[:2], missing_methods=missing)
    assert "Not installed, so left out: A and B." in headline_of(tmp_path)
    (facts,) = part_of(tmp_path).sections[-1].items
    assert ("Not installed: B", "B needs an extra.") in facts.entries
    with pytest.warns(UserWarning, match="left out: A and B"):
        alr.open_run(tmp_path)


def test_both_reports_give_one_coverage_nlpd_and_labels_saved(tmp_path):
    def edit(frame):
        return frame.assign(coverage=frame.budget / 100, nlpd=10 / frame.budget)

    ours = tables_of(write_board(tmp_path, edit, regressors=["gp"]))
    theirs = report_frames(standard.build(open_runs(tmp_path)))
    theirs = {name: frame.set_index(frame.columns[0]) for name, frame in theirs.items()}
    means = {"Coverage (%)": np.mean(BUDGETS), "NLPD": np.mean(10 / np.array(BUDGETS))}
    for title, mean in means.items():
        costs = ours["time-and-uncertainty"]
        assert costs[f"Uncertainty: {title}"]["Posterior-IVR with gp"] == pytest.approx(mean)
        assert theirs["uncertainty-gp"][title]["Posterior-IVR"] == pytest.approx(mean)
    saved = theirs["labels-saved-gp"]["RMSE: Saved (%)"]["Posterior-IVR"]
    assert saved == pytest.approx(ours["leaderboard"][SAVED]["Posterior-IVR with gp"])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("report", "name", "column", "time"),
    [
        ("suite", "time-and-uncertainty", "Seconds: Choosing", 0.003),
        *((one, "selection-times", "gp: Mean", 3) for one in ("standard", "modern")),
    ],
)
def test_shipped_cells_are_timed_on_their_first_repeat(tmp_path, report, name, column, time):
    run = {
        "datasets": SETS[:2],
        "regressors": ["gp"],
        "samplers": ["IVR", "GSx"],
        "report": report,
    }
    path = write_board(tmp_path, own=["GSx"], **run) / "timings.parquet"
    stored = pq.read_table(path)
    timings = stored.to_pandas()
    timings.loc[(timings.repeat > 0) & (timings.sampler == "IVR"), timings.columns[-2:]] = np.nan
    pq.write_table(pa.Table.from_pandas(timings).cast(stored.schema), path)
    times = alr.open_run(tmp_path).tables[name]
    assert list(times[column]) == pytest.approx([time, time])
    assert "Shipped times are of one repeat" in " ".join(times.attrs["notes"])
