"""Finished work is reused when, and only when, nothing that it depends on has changed."""

import errno
import json
from unittest import mock

import pandas as pd
import pyarrow.parquet as pq
import pytest

from alr.engine.claim import claimed
from alr.engine.stored import Run, open_runs
from tests.runs import (
    SMALL,
    assert_same_results,
    run_command,
    run_here,
    stored_parts,
    table,
    user_sampler,
)

pytestmark = pytest.mark.heavy

CELLS = 9


def test_only_what_is_missing_is_computed(tmp_path):
    grown, whole = tmp_path / "grown", tmp_path / "whole"
    assert run_here(grown, *SMALL) == 3 * CELLS
    written = (grown / "results.parquet").stat().st_mtime_ns
    assert run_here(grown, *SMALL, "budgets=[5..19,20]") == 0
    assert (grown / "results.parquet").stat().st_mtime_ns == written
    assert run_here(grown, *SMALL, "repeats=5") == 2 * CELLS
    assert run_here(grown, *SMALL, "repeats=5", "+sampler=rd") == 5 * 3
    run_here(whole, *SMALL, "repeats=5", "+sampler=rd")
    assert_same_results(grown, whole)
    assert not (grown / "superseded").exists()


@pytest.mark.parametrize(
    ("change", "cells"),
    [("seed=1", CELLS), ("pool_share=0.6", CELLS), ("sampler.ird.max_sweeps=1", 3)],
)
def test_a_change_is_recomputed_and_the_earlier_run_is_kept(tmp_path, change, cells):
    run_here(tmp_path / "before", *SMALL)
    run_here(tmp_path / "after", *SMALL, change)
    run_here(tmp_path / "run", *SMALL)
    assert run_here(tmp_path / "run", *SMALL, change) == 3 * cells
    assert_same_results(tmp_path / "run", tmp_path / "after")
    (earlier,) = open_runs(tmp_path / "run" / "superseded")
    assert_same_results(earlier.folder, tmp_path / "before")
    assert run_here(tmp_path / "run", *SMALL) == 0


def test_changed_data_is_recomputed(tmp_path):
    frame = pd.DataFrame({"a": [i * 7 % 11 for i in range(50)], "y": [i % 9 for i in range(50)]})
    data = ["--data", tmp_path / "t.csv", "--target", "y", *SMALL[1:]]
    for value, expected in [(1, 3 * CELLS), (1, 0), (2, 3 * CELLS)]:
        frame.loc[0, "y"] = value
        frame.to_csv(tmp_path / "t.csv", index=False)
        assert run_here(tmp_path / "run", *data) == expected


def test_a_change_to_a_module_that_a_user_s_sampler_imports_is_recomputed(tmp_path):
    conf = user_sampler(tmp_path, "mine", "import offset; return np.arange(n) + offset.FIRST")
    grid = ["--config-dir", conf, *SMALL, "sampler=[rs,mine]", "repeats=1", "jobs=1"]
    first_rows = []
    for text in ("FIRST = 0", "FIRST = 10"):
        (conf / "sampler" / "offset.py").write_text(text)
        run_command(tmp_path / "run", *grid)
        first_rows.append(table(tmp_path / "run", "selections")["rows"].iloc[-1][0])
    assert first_rows[0] != first_rows[1]
    assert sorted(pq.read_metadata(part).num_rows for part in stored_parts(tmp_path / "run")) == [
        3,
        6,
    ]


@pytest.mark.parametrize("victim", ["part", "results.parquet", "selections.parquet", "run.json"])
def test_a_truncated_file_is_named_and_mended(tmp_path, capsys, victim):
    run_here(tmp_path / "clean", *SMALL)
    folder = tmp_path / "run"
    run_here(folder, *SMALL, "repeats=1")
    first_part = stored_parts(folder)[0]
    run_here(folder, *SMALL)
    path = first_part if victim == "part" else folder / victim
    path.write_bytes(path.read_bytes()[:200])
    capsys.readouterr()
    assert run_here(folder, *SMALL) == (CELLS if victim == "part" else 0)
    assert "damaged" in capsys.readouterr().err
    assert_same_results(folder, tmp_path / "clean")


def test_a_full_disk_loses_no_finished_work(tmp_path, capsys):
    run_here(tmp_path, *SMALL, "repeats=2")
    with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        run_here(tmp_path, *SMALL, status=1)
    assert "The disk is full" in capsys.readouterr().err
    Run.open(tmp_path).verify()
    assert not list(tmp_path.rglob(".draft*"))
    assert run_here(tmp_path, *SMALL) == CELLS


def test_two_runs_cannot_share_a_folder(tmp_path, capsys):
    with claimed(tmp_path):
        assert run_here(tmp_path, *SMALL, status=2) == 0
    assert "Another run is using" in capsys.readouterr().err
    assert run_here(tmp_path, *SMALL) == 3 * CELLS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("results.parquet", "mine", "not a run's folder"),
        ("run.json", json.dumps({"format": 99}), "newer"),
    ],
)
def test_other_files_are_never_overwritten(tmp_path, capsys, name, content, message):
    (tmp_path / name).write_text(content)
    run_here(tmp_path, *SMALL, status=2)
    assert message in capsys.readouterr().err
    assert (tmp_path / name).read_text() == content


def test_a_report_of_other_results_does_not_stay_beside_the_new_ones(tmp_path):
    grid = [*SMALL, "sampler=rs", "regressor.ridge.r=1", "jobs=1"]
    run_here(tmp_path, *grid, "report=true")
    run_here(tmp_path, *grid)
    assert (tmp_path / "report.html").exists()
    run_here(tmp_path, *grid, "seed=1")
    assert not (tmp_path / "report.html").exists()


def test_a_sweep_computes_no_cell_twice_and_keeps_protocols_apart(tmp_path):
    sweep = ["-m", *SMALL, "sampler=[rs,rd],[rs,gsx]", "regressor.ridge.r=0.01,1", "seed=0,1"]
    assert run_here(tmp_path, *sweep, "pool_share=0.5,0.6") == 3 * 2 * 3 * 4
    runs = open_runs(tmp_path)
    kinds = {(run.manifest["seed"], run.manifest["protocol"]["pool_share"]) for run in runs}
    assert kinds == {(0, 0.5), (0, 0.6), (1, 0.5), (1, 0.6)}
    assert [len(run.table("timings")) for run in runs] == [18] * 4
    assert run_here(tmp_path, *sweep) == 0
    assert len(open_runs(tmp_path)) == len(open_runs(tmp_path / "superseded")) == 2


def test_code_that_changes_while_a_run_goes_on_is_not_stored_as_the_old_code(tmp_path):
    conf = user_sampler(tmp_path, "edited", "return np.arange(n)")
    with (conf / "sampler" / "edited_sampler.py").open("a") as file:
        # It edits its code whenever it is imported. A comment would be no change.
        file.write("open(__file__, 'a').write('edited = True\\n')\n")
    errors = run_command(
        tmp_path / "run", "-cd", conf, *SMALL, "sampler=edited", "jobs=1", status=1
    )
    assert "edited_sampler is not the one that the run started with" in errors
