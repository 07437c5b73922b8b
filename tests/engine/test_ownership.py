"""alr writes only into a folder of its own, and removes only the files that it wrote."""

import json
import shutil
import uuid
from pathlib import Path

import pandas as pd
import pytest

from alr.cli.main import main
from alr.engine.ownership import MARK
from alr.engine.stored import Run, open_runs
from alr.report import writer
from tests.runs import run_here, stored_parts, user_sampler
from tests.synthetic import write_run

pytestmark = pytest.mark.heavy

TINY = ["dataset=concrete_cs", "sampler=rs", "regressor=ridge", "regressor.ridge.r=1", "repeats=2"]
SWEEP = ["-m", *TINY, "seed=0,1"]
TABLE = pd.DataFrame({"mine": [1, 2]}).to_parquet()
FORMAT_1 = Path(__file__).with_name("format-1") / "thesis"
HEX = uuid.UUID(int=7).hex


@pytest.fixture(autouse=True)
def undrawn(monkeypatch):
    monkeypatch.setattr(writer, "render", lambda draw: {"pdf": b"pdf", "png": b"png"})


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


@pytest.mark.parametrize("command", ["run", "reproduce"])
@pytest.mark.parametrize(
    "files",
    [
        {"parts/list.csv": b"bolt", "results.parquet": TABLE},
        {f"parts/{HEX}.parquet": TABLE},
        {"report.json": b"{}"},
        {"run.json": b""},
        {"failures/notes.txt": b"mine"},
        {"paper.md": b"mine", ".draft-paper.md": b"mine"},
    ],
    ids=lambda files: next(iter(files))[:12],
)
def test_a_user_s_folder_is_refused_and_unchanged(tmp_path, capsys, command, files):
    put(tmp_path, files)
    before = contents(tmp_path)
    assert main([command, "--out", str(tmp_path), *TINY]) == 2
    assert "is not a run's folder" in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_a_folder_that_looks_empty_is_taken(tmp_path):
    hidden = dict.fromkeys([".DS_Store", ".gitkeep", ".draft-paper.md", "Thumbs.db"], b"mine")
    put(tmp_path, hidden)
    assert run_here(tmp_path, *TINY) == 2
    assert hidden.items() <= contents(tmp_path).items()


def test_a_user_s_files_in_a_run_s_folder_outlast_every_kind_of_run(tmp_path):
    folder, conf = tmp_path / "run", user_sampler(tmp_path, "broken", "return None")
    failing = ["-cd", conf, "sampler=[rs,broken]", "report=true", "jobs=1"]
    run_here(folder, *SWEEP, *failing, status=1)
    first, second = (run.folder.name for run in open_runs(folder))
    names = [".draft-paper.md", "failures/notes.txt", "tables/mine.csv", "parts/broken.parquet"]
    names += [f"{first}/{name}" for name in names] + ["superseded/notes.txt", "slurm/job.sh"]
    mine = dict.fromkeys(names, b"mine") | {"notes/run.json": b'{"lr": 1}'}
    mine |= {"parts/list.parquet": TABLE, f"parts/{HEX}.parquet": TABLE}
    mine |= {f"seed-0-backup/{path.name}": path.read_bytes() for path in FORMAT_1.iterdir()}
    put(folder, mine | {f".draft-{HEX}.json": b"{", f"{first}/.draft-{HEX}.parquet": b"PAR1"})

    run_here(folder, *TINY, *failing, status=1)
    assert not (folder / second).exists()
    assert [path.name for path in (folder / first / "failures").iterdir()] == ["notes.txt"]
    assert run_here(folder, *SWEEP, "report=true", "jobs=1") == 0
    after = contents(folder)
    assert {name: after.get(name) for name in mine} == mine
    assert not list(folder.rglob(f".draft-{HEX}*"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("results.parquet", TABLE),
        ("timings.parquet", b"a,b\n1,2\n"),
        ("run.json", b'{"format": 1, "lr": 0.1}'),
        ("run.json", b"{not json"),
        ("report.json", b'{"files": {}}'),
        ("report.json", b"notes"),
    ],
    ids=range(6),
)
@pytest.mark.parametrize("earlier", [TINY, SWEEP], ids=["run", "sweep"])
@pytest.mark.parametrize("later", [TINY, SWEEP], ids=["then run", "then sweep"])
def test_a_user_s_file_with_one_of_our_names_is_kept(
    tmp_path, capsys, earlier, later, name, content
):
    run_here(tmp_path, *earlier)
    put(tmp_path, {name: content})
    run_here(tmp_path, *later, "repeats=3", "report=true", "jobs=1")
    in_the_way = later is TINY or name.endswith(".json")
    kept = name.replace(".", ".edited-1.") if in_the_way else name
    assert (tmp_path / kept).read_bytes() == content
    assert (f"kept as {kept}" in capsys.readouterr().err) == in_the_way
    for run in open_runs(tmp_path):
        run.verify()
        assert run.manifest["repeats"] == 3


def test_a_later_release_s_run_in_a_sweep_is_not_replaced(tmp_path, capsys):
    run_here(tmp_path, *SWEEP)
    manifest = open_runs(tmp_path)[0].folder / "run.json"
    manifest.write_text(json.dumps({"format": 99}))
    run_here(tmp_path, *SWEEP, status=2)
    assert "newer" in capsys.readouterr().err
    assert json.loads(manifest.read_text()) == {"format": 99}


def test_the_first_release_s_run_is_taken_and_kept(tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "run")
    run_here(folder, *TINY)
    (kept,) = open_runs(folder / "superseded")
    assert kept.manifest == Run.open(FORMAT_1).manifest
    put(folder, {"superseded/notes.txt": b"mine"})
    assert main(["report", str(folder / "superseded"), "--jobs", "1"]) == 0


@pytest.mark.parametrize(
    ("left", "computed"), [("seed-*/*", 4), ("parts/[!.]*", 0), ("parts/.lock", 4)]
)
def test_an_unmarked_sweep_or_interrupted_run_is_taken(tmp_path, left, computed):
    whole, folder = tmp_path / "whole", tmp_path / "run"
    run_here(whole, *SWEEP)
    (whole / "parts" / ".lock").touch()
    put(folder, {path.relative_to(whole): path.read_bytes() for path in whole.glob(left)})
    assert run_here(folder, *SWEEP) == computed
    assert (folder / MARK).exists()
    assert stored_parts(folder)


def test_a_report_is_written_beside_runs_but_not_among_other_files(tmp_path, capsys):
    for seed in (0, 1):
        write_run(tmp_path / f"trial {seed}", seed=seed)
    put(tmp_path, {"paper.tex": b"mine", ".DS_Store": b""})
    before, report = contents(tmp_path), ["report", str(tmp_path), "--jobs", "1"]
    assert main(report) == 2
    assert "holds paper.tex" in capsys.readouterr().err
    assert contents(tmp_path) == before
    (tmp_path / "paper.tex").unlink()
    assert [main(report), main(report)] == [0, 0]
