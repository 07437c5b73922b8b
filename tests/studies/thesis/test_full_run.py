"""The whole thesis, for which ALR_FULL_RUN names the folder that `alr reproduce` wrote."""

import os
from pathlib import Path

import pandas as pd
import pytest

from alr.files import PUBLISHED
from alr.report.verdict import Status
from alr.studies.analysis.comparison import compare
from alr.studies.analysis.scores import Pairing
from alr.studies.thesis.check import verdict
from alr.studies.thesis.layout import EMBEDDED_SETS
from tests.synthetic import scores_of

pytestmark = pytest.mark.skipif(not os.environ.get("ALR_FULL_RUN"), reason="ALR_FULL_RUN is unset")


@pytest.fixture(scope="module")
def scores():
    return scores_of(Path(os.environ["ALR_FULL_RUN"]))


def test_every_cell_is_near_the_independent_implementation(scores):
    assert {one.name for one in scores.sets} == {*EMBEDDED_SETS, "no2"}, "it has the 11 public sets"
    cells = pd.read_csv(PUBLISHED / "thesis_independent.csv")
    cells["ours"] = [
        compare(scores, scores.lineup(regressor), Pairing("RS", regressor), metric, statistic).gain(
            sampler
        )[0]
        for regressor, statistic, metric, sampler, *_ in cells.itertuples(index=False)
    ]
    near = (cells.ours - cells.percent).abs() <= 4 * cells.sd + 1
    assert near.sum() == 60, cells[~near].to_string()


def test_all_three_layers_apply_and_pass(scores):
    outcome = verdict(scores)
    assert [check.status for check in outcome.checks] == [Status.PASSED] * 3, outcome.text()
    assert "no pins" not in outcome.checks[2].summary
