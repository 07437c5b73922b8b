"""The results that ship with alr are whole, and are those that today's code gives."""

import json
import os
from importlib.metadata import version
from importlib.util import find_spec

import numpy as np
import pytest

from alr.config.plans import load_request
from alr.config.sources import Sources
from alr.engine.shipped import FOLDER, INDEX
from tests.runs import run_here, table

pytestmark = [
    pytest.mark.heavy,
    pytest.mark.skipif("ALR_DATA_DIR" not in os.environ, reason="needs the suite's sets"),
]
REBUILD = "If the change is meant, run 'make leaderboard'."


def plan_of(*overrides):
    return load_request([*overrides, "report=false"], Sources()).plans[0]


def is_as_shipped(module, distribution, study):
    """Another release of a rival may choose other rows, through no change of ours."""
    packages = json.loads((FOLDER / study / INDEX).read_bytes())["packages"]
    return find_spec(module) and version(distribution) == packages[distribution]


@pytest.mark.parametrize(("study", "sets"), [("suite", 40), ("suite_large", 7)])
def test_every_cell_of_the_study_ships(study, sets):
    plan = plan_of(f"study={study}")
    assert len(plan.by_dataset) == sets
    assert all(cell.shipped_key for cell in plan.cells), REBUILD


@pytest.mark.slow
@pytest.mark.parametrize(
    ("study", "sample"),
    [
        ("suite", ["dataset=[silver_particles,bodyfat]"]),  # numbers
        ("suite", ["dataset=[suzuki_in_flow,wheat]"]),  # categories, and equal rows
        ("suite_large", ["dataset=kin8nm", "sampler=posterior_ivr"]),
    ],
)
def test_a_sample_computed_afresh_gives_the_shipped_results(tmp_path, study, sample):
    grid = [f"study={study}", "repeats=1", *sample]
    assert run_here(tmp_path / "shipped", *grid) == 0
    assert run_here(tmp_path / "fresh", *grid, "shipped=false") > 0
    names = ["sampler", "regressor", "dataset"]
    both = table(tmp_path / "fresh").merge(table(tmp_path / "shipped"), on=[*names, "budget"])
    both["same"] = True
    for metric in ("rmse", "nlpd", "rmse_of_mean", "rmse_of_whole_pool"):
        both["same"] &= np.isclose(both[f"{metric}_x"], both[f"{metric}_y"], rtol=1e-3)

    # Another processor's rounding can tip a near tie, and the paths then part. A changed method
    # differs on both sets of a kind.
    agrees = both.groupby(names)["same"].all().groupby(names[:2]).any()
    changed = {sampler for sampler, _ in agrees.index[~agrees]}
    for entry in plan_of(*grid).config["sampler"].values():
        for library in [("skactiveml", "scikit-activeml"), ("botorch", "botorch")]:
            if library[0] in entry["_target_"] and not is_as_shipped(*library, study):
                changed.discard(entry["name"])
    assert not changed, REBUILD


@pytest.mark.parametrize(
    ("study", "part", "sets"),
    [("suite", "tuning", 20), ("thesis", "laboratory", 20), ("suite_large", "confirming", 3)],
)
def test_a_part_of_the_suite_can_be_named(study, part, sets):
    datasets = plan_of(f"study={study}", f"dataset={part}").by_dataset
    assert [part in (one.kind, one.role) for one in datasets] == [True] * sets
