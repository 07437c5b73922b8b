"""Where and beside what a cell runs changes nothing."""

import pandas as pd
import pytest

from tests.runs import (
    assert_same_results,
    run_command,
    run_here,
    table,
)

pytestmark = pytest.mark.heavy

WHOLE = ["dataset=[yacht,cps]", "repeats=3"]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    run_command(folder, *WHOLE, "jobs=1")
    return folder


def test_two_workers_give_the_results_of_one(tmp_path, whole):
    run_command(tmp_path, *WHOLE, "jobs=2")
    assert_same_results(tmp_path, whole)


@pytest.mark.parametrize(
    ("sampler", "regressor"),
    [("ird_rd_emcm", "ridge"), ("id", "svr"), ("qbc", "svr"), ("emcm", "ridge"), ("rd", "ridge")],
)
def test_a_cell_alone_equals_the_cell_in_the_grid(tmp_path, whole, sampler, regressor):
    value = "regressor.ridge.r=0.1" if regressor == "ridge" else "regressor.svr.C=5"
    run_here(
        tmp_path, "dataset=cps", "repeats=2", f"sampler={sampler}", f"regressor={regressor}", value
    )
    keys = ["dataset", "sampler", "regressor", "repeat", "budget"]
    for name in ("results", "selections"):
        alone = table(tmp_path, name)
        pd.testing.assert_frame_equal(
            alone, alone[keys].merge(table(whole, name)), check_exact=True
        )
