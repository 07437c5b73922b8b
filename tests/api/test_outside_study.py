"""A study whose config, protocol, data, report and check all lie in a user's folder."""

import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.heavy

STUDY = """\
# @package _global_
study: {name: sums, report: lab.report}
protocol: {_target_: lab.protocol.Sums}
dataset: {digits: {loader: lab.protocol.Numbers, size: 10}}
method: {total: {_target_: numpy.sum, _partial_: true}}
repeats: 2
jobs: 1
"""
PROTOCOL = """\
from contextlib import nullcontext

class Numbers:
    def __init__(self, name, size):
        self.name, self.size, self.key = name, size, str(size)

class Sums:
    axes = ("method",)
    def settings(self): return {}
    def describe(self, dataset): return {"name": dataset.name}
    def prepare(self, axis, configured): return configured
    def objection(self, cell): return None
    def trial(self, data, seed, repeat):
        return nullcontext(lambda method: {"results": {"sum": [method.value(range(data.size))]}})
"""
REPORT = """\
from pathlib import Path
from alr.report.document import Exhibit, Part, ReportColumn, ReportTable, Section
from alr.report.verdict import Check, Status, Verdict

Path(__file__).with_name("imported").touch()

def total(runs):
    return int(runs[0].table("results")["sum"].sum())

def build(runs):
    table = ReportTable([ReportColumn("Sum", [total(runs)])])
    exhibit = Exhibit("sum", "Grand total", table, headline=True)
    return [Part("Sums", "", [Section("Results", [exhibit])])]

def verdicts(runs):
    status = Status.PASSED if total(runs) == 90 else Status.FAILED
    return [Verdict("Sums", [Check("Gauss", status, "Twice 45.")])]
"""


def alr(folder, *arguments, status=0):
    command = [sys.executable, "-m", "alr", *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    files = {"conf/study/sums.yaml": STUDY, "lab/protocol.py": PROTOCOL, "lab/report.py": REPORT}
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    assert "Grand total" in alr(folder, "run", "study=sums", "--out", "run")
    (folder / "lab" / "imported").unlink()
    return folder


@pytest.fixture
def project(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "project")


def test_it_is_reported_checked_and_pinned(project):
    assert (project / "run/tables/sum.csv").read_text("utf-8-sig").split() == ["Sum", "90"]
    assert "Grand total" in alr(project, "report", "run")
    assert "Pinned 1 cell" in alr(project, "check", "run", "--pins", "pins.yaml", "--repin")
    assert "total: {sum: [45.0, 0.0]}" in (project / "pins.yaml").read_text("utf-8")
    elsewhere = ["check", project / "run", "--config-dir", project / "conf"]
    assert "Gauss: passed" in alr(project.parent, *elsewhere)


def test_a_changed_report_is_written_again_without_computing(project):
    (project / "lab/report.py").write_text(REPORT.replace("Grand total", "Sum of sums"))
    printed = alr(project, "run", "study=sums", "--out", "run")
    assert "2 of 2 splits are finished" in printed
    assert "Sum of sums" in printed


def test_a_report_that_only_the_run_names_is_not_imported(project):
    (project / "conf/study/sums.yaml").write_text(STUDY.replace("lab.report", "thesis"))
    assert "only if a study in ./conf or --config-dir" in alr(project, "report", "run", status=2)
    assert not (project / "lab" / "imported").exists()


def test_configs_that_came_with_a_run_are_not_trusted_unasked(project):
    for name in ("conf", "lab"):
        shutil.move(project / name, project / "run")
    assert "no report 'lab.report'" in alr(project / "run", "check", ".", status=2)
    assert not (project / "run/lab/imported").exists()
    assert "Gauss: passed" in alr(project / "run", "check", ".", "--config-dir", "conf")
