"""Adds a sampler, a data set and a study to a copy of the project, as CONTRIBUTING.md says."""

import re
import shutil
import subprocess
import sys

import pytest

from alr.files import ROOT
from tests.runs import table

pytestmark = pytest.mark.heavy

GUIDE = (ROOT / "CONTRIBUTING.md").read_text("utf-8")


def test_the_guide_s_additions_work(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")  # the copy would compile everything again
    monkeypatch.setenv("ALR_CACHE_DIR", str(tmp_path / "cache"))
    for folder in ("alr", "conf", "datasets", "runners", "reports/published"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name, content in re.findall(r"`(\S+/\S+)`:\n\n```\w+\n(.*?)```", GUIDE, re.DOTALL):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        with (tmp_path / name).open("a", encoding="utf-8") as file:
            file.write(content)

    def alr(*arguments):
        command = [sys.executable, "-m", "alr", *arguments]
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    run, lab = ["run", "jobs=1", "repeats=30"], ["--config-dir", "lab/conf"]
    grid = ["sampler=outermost", "dataset=squares", "budgets=2", "regressor=ridge"]
    alr(*run, *grid, "report=false")
    assert len(table(tmp_path / "reports" / "thesis")) == 90
    errors = dict(re.findall(r"(mean|median) +(\d\.\d+)", alr(*run, "study=centres", *lab)))
    assert float(errors["median"]) < float(errors["mean"])
    assert "Robustness: passed" in alr("check", "reports/centres", *lab)

    study = tmp_path / "alr" / "centres" / "study"
    study.mkdir(parents=True)
    (tmp_path / "lab" / "centres_report.py").rename(study / "report.py")
    alr(*run, "study=centres", "study.report=centres", *lab)
    assert "Robustness: passed" in alr("check", "reports/centres")
