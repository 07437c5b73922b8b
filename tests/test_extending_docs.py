"""Follows docs/extending.md from top to bottom, in an empty folder."""

import re
import shlex
import subprocess
import sys

import pytest

from alr.files import ROOT
from tests.runs import table

pytestmark = pytest.mark.heavy

PAGE = (ROOT / "docs" / "extending.md").read_text("utf-8")


def test_the_examples_work(tmp_path):
    for name, content in re.findall(r"`(conf/\S+)`:\n\n```\w+\n(.*?)```", PAGE, re.DOTALL):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content, "utf-8")
    for line in "".join(re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)).splitlines():
        program, *arguments = shlex.split(line)
        if program == "alr":
            arguments = ["-m", "alr", *arguments, "jobs=1"]
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr

    first = table(tmp_path / "first")
    assert set(first["sampler"]) == {"RS", "IRD", "Spread"}
    assert first["repeat"].nunique() == 10
    assert "Spread" in (tmp_path / "first" / "report.html").read_text("utf-8")
    assert set(table(tmp_path / "second")["sampler"]) == {"RS", "extreme", "believing"}
    assert set(table(tmp_path / "third")["dataset"]) == {"patients", "yacht"}
    assert table(tmp_path / "reports" / "mine")["budget"].max() == 10
