import json
import subprocess
import sys

import pytest

from alr.api import reports
from alr.api.reports import headline_tables, report_is_current, write_report
from alr.cli.main import main
from alr.report import writer
from tests.synthetic import write_run


@pytest.fixture(autouse=True)
def undrawn(monkeypatch):
    """Figures take most of the time, and test_written_report.py looks at them."""
    monkeypatch.setattr(writer, "render", lambda draw: {"pdf": b"pdf", "png": b"png"})


def contents(folder):
    return {
        path.name: path.read_bytes() for path in [folder / "report.html", *folder.glob("tables/*")]
    }


def test_the_command_prints_the_headline_and_the_page(tmp_path, capsys):
    assert main(["report", str(write_run(tmp_path)), "--jobs", "1"]) == 0
    printed = capsys.readouterr().out
    assert "Table 4-2" in printed
    assert "Averaged over 2 data sets: yacht and cps." in printed
    assert printed.endswith(f"{tmp_path / 'report.html'}\n")


def test_rebuilding_gives_the_same_bytes(tmp_path):
    write_report(write_run(tmp_path), 1)
    first = contents(tmp_path)
    write_report(tmp_path, 1)
    assert contents(tmp_path) == first


def test_a_report_is_current_until_the_run_the_files_or_the_code_change(tmp_path, monkeypatch):
    folder = write_run(tmp_path / "run")
    assert not report_is_current(folder)
    for change in (
        lambda: write_run(folder, seed=1),
        lambda: (folder / "tables/table-4-2.csv").unlink(),
        lambda: (folder / "report.html").write_bytes(b""),
        lambda: monkeypatch.setattr(reports, "PUBLISHED", tmp_path),
    ):
        write_report(folder, 1)
        assert report_is_current(folder)
        change()
        assert not report_is_current(folder)


def test_a_current_report_answers_without_heavy_imports(tmp_path):
    write_report(write_run(tmp_path), 1)
    script = (
        "import sys, pathlib; from alr.api.reports import *;"
        "folder = pathlib.Path(sys.argv[1]);"
        "assert report_is_current(folder) and 'IRD' in headline_tables(folder);"
        "assert not {'matplotlib', 'pandas', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)


def test_the_summary_is_never_that_of_an_earlier_run(tmp_path):
    write_report(write_run(tmp_path), 1)
    assert "One data set: other." in headline_tables(write_run(tmp_path, datasets=["other"]))


def test_an_exhibit_that_no_longer_applies_goes_with_its_reason(tmp_path):
    write_report(write_run(tmp_path), 1)
    page = write_report(write_run(tmp_path, repeats=1), 1).read_text("utf-8")
    assert not list(tmp_path.glob("tables/table-4-4.*"))
    assert "One repeat has no standard deviation. Left out: Table 4-4; Figure 4-9." in page


def test_protocols_of_a_sweep_get_a_part_each(tmp_path):
    write_run(tmp_path / "a")
    write_run(tmp_path / "b", protocol={"label_noise": 0.1})
    write_run(tmp_path / "c", report="modern")
    page = write_report(tmp_path, 1).read_text("utf-8")
    assert "label_noise=0.1</h1>" in page
    names = ["part-1-table-4-2", "part-2-table-4-2", "part-3-shares"]
    assert all((tmp_path / f"tables/{name}.csv").exists() for name in names)


def test_names_that_differ_only_in_signs_keep_their_own_files(tmp_path):
    write_report(write_run(tmp_path, regressors=["m(a=1)", "M(a=-1)", "../\N{SNOWMAN}"]), 1)
    names = sorted(path.stem for path in tmp_path.glob("tables/gains*.csv"))
    assert names == ["gains", "gains-m-a-1", "gains-m-a-1-2"]


def edit_manifest(**changes):
    def edit(folder):
        manifest = json.loads((folder / "run.json").read_bytes())
        (folder / "run.json").write_text(json.dumps(manifest | changes), "utf-8")

    return edit


@pytest.mark.parametrize("command", ["report", "check"])
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / "run.json").unlink(), "is not a run"),
        (lambda folder: (folder / "timings.parquet").unlink(), "timings.parquet is damaged"),
        (lambda folder: (folder / "results.parquet").write_bytes(b"PAR1"), "is damaged"),
        (lambda folder: write_run(folder, edit=lambda frame: frame.drop(columns="cc")), "'cc'"),
        (edit_manifest(report="os"), "There is no report 'os'"),
        (edit_manifest(cells=[{"dataset": "yacht"}]), "an entry of 'cells'"),
        (edit_manifest(datasets=[]), "describes no work"),
        (edit_manifest(repeats=2), "rows that run.json does not describe"),
    ],
)
def test_a_damaged_run_gets_a_clear_error(tmp_path, capsys, command, damage, message):
    damage(write_run(tmp_path))
    assert main([command, str(tmp_path)]) == 2
    assert message in capsys.readouterr().err
