"""`format-1/` was written by the first release. Every later one must open it, so never edit it."""

import json
import shutil
from pathlib import Path

import pytest

from alr import InputError
from alr.cli.main import main
from alr.engine.stored import Run
from tests.runs import SMALL, run_here

FIXTURE = Path(__file__).with_name("format-1")


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FIXTURE, tmp_path / "run")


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
    assert main(["report", str(folder)]) == 0
    assert "IRD" in (folder / "tables" / "table-4-2.csv").read_text("utf-8")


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
