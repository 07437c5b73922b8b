"""Follows docs/select.md and docs/python.md as a reader would."""

import doctest
import io
import re
import shlex
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from alr.api.commands.example import write_example
from alr.cli.main import main

pytestmark = pytest.mark.heavy

DOCS = Path(__file__).parents[2] / "docs"


def shape(text):
    """The lines without what depends on the rows that were chosen."""
    return sorted(re.sub(r" *[\d.]+|America|Europe|Japan", "#", text).splitlines())


@pytest.mark.parametrize("table", ["cars.csv", "cars.xlsx"])
def test_the_walk_through(table, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page = (DOCS / "select.md").read_text("utf-8")
    (example, greeting), *steps = re.findall(r"```console\n\$ alr (.*?)\n(.*?)```", page, re.S)
    with suppress(SystemExit):
        main(shlex.split(example))
    assert capsys.readouterr().err == greeting
    cars, truth = pd.read_csv("cars.csv"), pd.read_csv("cars-answers.csv").mpg
    for command, shown in steps:
        (cars.to_csv if table == "cars.csv" else cars.to_excel)(table, index=False)
        assert main(shlex.split(command.replace("cars.csv", table))) == 0
        out, err = capsys.readouterr()
        assert shape(out + err) == shape(shown.replace("cars.csv", table))
        if out:
            chosen = pd.read_csv(io.StringIO(out)).row - 2
            cars.loc[chosen, "mpg"] = truth[chosen]
    assert cars.mpg.count() == 15
    assert Path("choice.png").read_bytes().startswith(b"\x89PNG")
    estimates = pd.read_excel("estimates.xlsx", engine="openpyxl")
    assert np.sqrt(np.mean((estimates.mpg_estimate - truth) ** 2)) < 0.6 * truth.std()
    assert truth.between(estimates.mpg_low, estimates.mpg_high).mean() > 0.75


def test_the_example_never_overwrites_measurements(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cars.csv").write_text("mine")
    with pytest.raises(SystemExit, match="2"):
        main(["select", "--example"])
    assert Path("cars.csv").read_text() == "mine"


def test_the_python_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_example(tmp_path)
    result = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed
