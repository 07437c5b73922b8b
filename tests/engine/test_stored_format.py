"""The first release wrote `format-1/`: a run of each study, and one table of each run's report.

Every later release must open them, so never edit them.
"""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from alr import InputError
from alr.cli.main import main
from alr.config.plans import load_request
from alr.config.sources import Sources
from alr.engine.stored import TABLES, Run
from alr.multilabel.study.dataset import LabelledTable
from tests.runs import SMALL, run_here

FIXTURES = Path(__file__).with_name("format-1")
ROWS = {
    "thesis": [192, 192, 12],
    "modern": [36, 36, 12],
    "kernels": [10, 0, 10],
    "multiview": [360, 360, 6],
    "multilabel": [8, 0, 8],
}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FIXTURES / "thesis", tmp_path / "run")


def test_format_1_opens_whole(folder):
    run = Run.open(folder)
    results, selections = run.table("results"), run.table("selections")
    assert (len(results), len(selections), len(run.table("timings"))) == (192, 192, 12)
    assert list(results) == [
        "dataset",
        "sampler",
        "regressor",
        "repeat",
        "budget",
        "rmse",
        "cc",
        "angle",
    ]
    assert results["rmse"].sum() == pytest.approx(1804.9529)
    assert selections["rows"][0].tolist() == [72, 11, 71, 12, 16]


@pytest.mark.parametrize("study", ROWS)
def test_each_study_s_run_gives_the_report_that_it_gave(tmp_path, study):
    folder = shutil.copytree(FIXTURES / study, tmp_path / "run")
    assert [len(Run.open(folder).table(name)) for name in TABLES] == ROWS[study]
    assert main(["report", str(folder), "--jobs", "1"]) == 0
    (released,) = folder.glob("*.csv")
    paths = released, folder / "tables" / released.name
    then, now = (pd.read_csv(path).drop(columns="Notes") for path in paths)
    if study == "modern":
        # The release gave the next budget, 20. The mean curves, taken as straight from 10 labels to
        # 20, meet the baseline's last error at 14.3, 14.6, 17.3, 19.5 and 19.1.
        then["Labels"] = [15, 15, 18, 20, 20]
        then["Sets matched"] = "1 of 1"
    if study == "multiview":  # the release tested gains on these two repeats, which are too few
        then[["Gain over A1 low", "Gain over A1 high", "p"]] = np.nan
    pd.testing.assert_frame_equal(then, now)


@pytest.mark.parametrize("study", ["thesis", "modern", "kernels", "multiview"])
def test_a_stored_command_still_means_the_same_data_and_cells(study):
    stored = Run.open(FIXTURES / study).manifest
    upgrade = ["study/multiview@multiview=digits"] * (study == "multiview")  # as in the changelog
    overrides = [word for word in stored["command"] if "=" in word] + upgrade
    (plan,) = load_request(overrides, Sources()).plans
    found = [plan.protocol.value.describe(dataset)["fingerprint"] for dataset in plan.by_dataset]
    assert found == [info["fingerprint"] for info in stored["datasets"]]
    names = [{axis: cell[axis] for axis in cell if axis != "key"} for cell in stored["cells"]]
    assert [cell.names for cell in plan.cells] == names


def test_a_multi_label_table_keeps_the_fingerprint_of_the_first_release():
    """The stored run's table is generated, and so may differ between versions of NumPy."""
    table = LabelledTable("a", sparse.csr_array(np.eye(3)), np.eye(3, 2, dtype=bool))
    assert table.key == "ac5525723464ff18823e"


def test_a_run_cannot_name_code_to_execute(folder, capsys):
    manifest = json.loads((folder / "run.json").read_bytes())
    (folder / "run.json").write_text(json.dumps(manifest | {"report": "this"}))
    assert main(["report", str(folder)]) == 2
    assert "There is no report 'this'" in capsys.readouterr().err


def test_tables_of_two_runs_cannot_be_mixed(folder, tmp_path):
    run_here(tmp_path / "other", *SMALL)
    shutil.copy(tmp_path / "other" / "results.parquet", folder)
    with pytest.raises(InputError, match="not the file that"):
        Run.open(folder).table("results")
