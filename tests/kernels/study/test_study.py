import json
import os

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer

from alr.cli.main import main
from alr.config.plans import load_request
from alr.config.sources import Sources
from alr.data.seeds import Seeds
from alr.kernels import LSSVM
from tests.runs import run_here, table

pytestmark = pytest.mark.heavy

QUICK = [
    "study=kernels",
    "dataset=[wdbc,wine,airfoil]",
    "method=[sm,fsm,smsd,one_vs_one,sk,krr,krr_dc_rf_u,pcg,cg,ps3vt,linear]",
    "dataset.wine.parts=BCF",
    "most_candidates=2",
    "tuning_rows=100",
    "method.cg.regressor.centres=0.05",
    "+method.cg.max_iter=3",
    "repeats=3",
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kernels")
    run_here(folder, *QUICK)
    assert main(["report", str(folder)]) == 0
    return folder


def errors(folder, method):
    return table(folder).query("method == @method")["error"].to_numpy()


def test_every_part_beats_the_constant_predictor(folder):
    results = table(folder).query("method != 'FSM' and converged")
    means = results.groupby(["part", "method"])[["error", "constant_error"]].mean()
    assert sorted(set(results["part"])) == list("ABCDEF")
    assert (means["error"] < 0.95 * means["constant_error"]).all()


def test_a_stored_error_is_that_of_a_plain_split_and_fit(folder):
    X, y = load_breast_cancer(return_X_y=True)
    training, test = np.split(Seeds((0, 1, 569, 30)).stream("split A", 0).permutation(569), [398])
    X = 2 * (X - X[training].min(axis=0)) / np.ptp(X[training], axis=0) - 1
    accuracy = LSSVM().fit(X[training], y[training]).score(X[test], y[test])
    assert errors(folder, "SM")[1] == pytest.approx(100 * (1 - accuracy))


def test_the_tables_hold_ours_beside_the_published(folder):
    ours, theirs = pd.read_csv(folder / "tables" / "table-5.csv")["SM"]
    assert (ours, theirs) == (pytest.approx(errors(folder, "SM").mean()), 2.29)
    ours, theirs = pd.read_csv(folder / "tables" / "table-7.csv")["SMSD-MKL"]
    assert (ours, theirs) == (pytest.approx(100 - errors(folder, "SMSD-MKL").mean()), 99.63)
    assert pd.read_csv(folder / "tables" / "table-6.csv")["FSM"][1] == pytest.approx(6.80 / 5.75)


def test_the_page_has_its_figures_and_names_what_did_not_converge(folder):
    assert {path.stem for path in folder.glob("figures/*.png")} == {"d-scaling", "e-iterations"}
    assert "did not converge in 3 fits, on airfoil" in (folder / "report.html").read_text("utf-8")


def test_a_result_does_not_depend_on_the_other_cells(folder, tmp_path):
    run_here(tmp_path, *QUICK[:2], "method=[linear,pcg]", *QUICK[3:6], "repeats=2")
    alone = table(tmp_path)
    assert len(alone) == 4
    pd.testing.assert_frame_equal(alone.merge(table(folder)), alone)


def test_missing_sets_are_named_and_a_part_may_stop_early(tmp_path, monkeypatch):
    monkeypatch.delenv("ALR_DATA_DIR", raising=False)
    run_here(tmp_path, "study=kernels", "method=[sm,linear]", "repeats=2", "+most_repeats.F=1")
    assert table(tmp_path).groupby("part")["repeat"].max().to_dict() == {"A": 1, "F": 0}
    assert main(["report", str(tmp_path)]) == 0
    assert "so left out: heart, sonar" in (tmp_path / "report.html").read_text("utf-8")


def test_the_full_study_has_the_published_grids(monkeypatch):
    monkeypatch.delenv("ALR_DATA_DIR", raising=False)
    (plan,) = load_request(["study=kernels_full"], Sources.find(None)).plans
    grids = {cell.names["method"]: cell.components["method"].value.grid for cell in plan.cells}
    assert [len(values) for values in grids["ASKL"].values()] == [21, 10, 10]
    assert grids["PCG (edges)"]["lam_i"] == [2.0**k for k in range(-15, 16)]
    assert (plan.repeats, plan.protocol.parameters["tuning_rows"]) == (50, {})


@pytest.mark.skipif("ALR_DATA_DIR" not in os.environ, reason="needs the published sets")
def test_sm_is_near_the_published_error(tmp_path):
    sets = "dataset=[bupa,colic,vehicle_2]"
    run_here(tmp_path, "study=kernels_reduced", sets, "method=sm", "repeats=50")
    means = table(tmp_path).groupby("dataset")["error"].mean()
    assert (means.to_numpy() < np.array([30.29, 15.62, 3.02]) + 3).all()
    assert json.loads((tmp_path / "run.json").read_bytes())["datasets"][2]["rows"] == 435


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("parts=G", "no part 'G'"),
        ("folds.B=0", "folds must be a whole number"),
        ("method.sm.criterion=best", "no criterion 'best'"),
        ("method.sm.lam=[1,-1]", "lam must be a number above 0"),
        ("+method.sm.lambda=1", "no parameter 'lambda'"),
        ("method.sm.most_rows=10", "most_rows=10"),
        ("task=ranks", "no task 'ranks'"),
    ],
)
def test_bad_settings_are_refused_before_any_work(tmp_path, capsys, override, message):
    assert run_here(tmp_path, "study=kernels", "dataset=wdbc", "method=sm", override, status=2) == 0
    assert message in capsys.readouterr().err


def test_any_set_of_the_benchmark_can_be_named(tmp_path):
    run_here(tmp_path, "study=kernels", "dataset=yacht", "method=[krr,no_graph]", "repeats=1")
    assert table(tmp_path)[["part", "rows"]].to_numpy().tolist() == [["D", 123], ["E", 22]]


def test_the_regressors_serve_the_active_learning_benchmark(tmp_path):
    regressors = "regressor=[krr,krr_nystrom,krr_rf,laprls]"
    run_here(tmp_path, "dataset=concrete_cs", "sampler=rd", regressors, "repeats=2", "budgets=20")
    correlations = table(tmp_path).groupby("regressor")["cc"].mean()
    assert len(correlations) == 4
    assert (correlations > 0.7).all()
