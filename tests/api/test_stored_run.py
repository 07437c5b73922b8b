"""`alr.run` and `alr.open_run`."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import alr
from alr.tables.options import TableOptions
from tests.runs import run_here, table, user_sampler
from tests.synthetic import write_run

pytestmark = pytest.mark.heavy

STORED = Path(__file__).parents[1] / "engine" / "format-1"
SMALL = ["sampler=[rs,gsx]", "regressor=ridge", "regressor.ridge.r=0.1", "repeats=2", "jobs=1"]


@pytest.mark.parametrize("study", ["thesis", "modern", "kernels", "multiview", "multilabel"])
def test_a_run_of_every_study_opens(study):
    run = alr.open_run(str(STORED / study))
    for name in ("results", "selections", "timings"):
        assert getattr(run, name).shape == table(STORED / study, name).shape
    assert run.failures.empty
    assert run.page is None
    assert any(len(frame.select_dtypes("number").columns) for frame in run.tables.values())
    assert f"the {study} study" in repr(run)


def test_statistics_are_numbers(tmp_path):
    run = alr.open_run(write_run(tmp_path, repeats=20))
    gains = next(iter(run.tables.values()))
    curves = (
        run.results.groupby(["sampler", "dataset", "budget"], observed=True).rmse.mean().unstack()
    )
    areas = curves.apply(np.trapezoid, axis=1).unstack()
    low = next(name for name in gains if name.endswith(" low"))
    row = gains.set_index("Sampler").loc["IRD"]
    expected = 100 * (1 - (areas.loc["IRD"] / areas.loc["RS"]).mean())
    assert row[low] < row[low.removesuffix(" low")] == pytest.approx(expected)
    assert gains[low].dtype == float
    assert gains.attrs["notes"]


def test_a_sweep_has_columns_that_tell_its_runs_apart(tmp_path):
    write_run(tmp_path / "a", repeats=2, budgets=[5, 6])
    write_run(tmp_path / "b", ["airfoil"], repeats=2, budgets=[5, 6, 7], seed=1)
    results = alr.open_run(tmp_path).results
    sizes = results.groupby(["run", "seed", "budgets"]).size().to_dict()
    assert sizes == {("a", 0, (5, 6)): 24, ("b", 1, (5, 6, 7)): 18}
    assert list(results.dataset.cat.categories) == ["yacht", "cps", "airfoil"]


def test_a_replaced_run_is_not_mixed_with_the_new_one(tmp_path):
    run = alr.open_run(write_run(tmp_path))
    write_run(tmp_path, seed=1)
    with pytest.raises(alr.InputError, match="replaced"):
        _ = run.tables


def test_a_failure_warns_and_the_rest_is_returned(tmp_path):
    configs = user_sampler(tmp_path, "faulty", "raise ValueError('Boom')")
    overrides = [*SMALL, "dataset=concrete_cs", "+sampler=faulty", "report=false"]
    with pytest.warns(UserWarning, match="1 cell failed.*Boom"):
        run = alr.run(*overrides, out=tmp_path / "run", config_dir=configs)
    assert set(run.results.sampler) == {"RS", "GSx"}
    assert "Boom" in run.failures.traceback[0].read_text("utf-8")
    assert "1 cell failed" in repr(run)


def test_the_stored_command_repeats_a_sweep_on_a_table(tmp_path):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 4)), columns=[*"abcy"])
    frame.assign(cut=["low", "mid", "top, rare"] * 20).to_csv(tmp_path / "mine.csv", index=False)
    run = alr.run(
        *SMALL,
        "seed=0,1",
        "report=false",
        out=tmp_path / "run",
        multirun=True,
        data=tmp_path / "mine.csv",
        target="y",
        table_options=TableOptions(ignore=("a", "b"), order={"cut": ("low", "mid", "top, rare")}),
    )
    assert set(run.results.seed) == {0, 1}
    assert run_here(tmp_path / "run", *run.manifests[0]["command"][1:]) == 0


@pytest.mark.parametrize("overrides", [["dataset=yachts"], [["dataset=yacht"]], ["--help"], ["="]])
def test_bad_input_raises_before_any_work(tmp_path, overrides):
    with pytest.raises(alr.InputError):
        alr.run(*overrides, out=tmp_path / "run")
    assert not (tmp_path / "run").exists()
