"""Shipping a small study's results, and running it with them."""

import json
import shutil
import sys
from unittest import mock

import pandas as pd
import pytest

from alr.config import extras
from alr.engine import shipped
from alr.engine.runners.base import collect
from alr.engine.runners.local import Local
from alr.engine.tasks import compute
from scripts import ship_results
from tests.runs import run_here, table

pytestmark = pytest.mark.heavy

STUDY = """# @package _global_
defaults: [/protocol: rounds, /dataset: [yacht, cps], /sampler: [rs, gsx, rival], _self_]
study: {name: small, report: modern, only_with: {slow: gsx}}
regressor:
  ridge: {_target_: alr.regressors.Ridge}
  slow: {_target_: alr.regressors.Ridge, r: 5}
repeats: 2
shipped: true
"""
RIVAL = "class Last:\n    def select(self, X, n, y):\n        return (y != y).nonzero()[0][-n:]\n"
CELLS = 2 * 4


def ship(*overrides):
    def run(self, tasks, parts, limits, progress):
        return collect(map(compute, tasks), parts, progress)

    found = ship_results.Sources.find(None)
    with (
        mock.patch.object(Local, "run", run),
        mock.patch.object(ship_results, "Sources", lambda: found),
    ):
        ship_results.main("small", *overrides)


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """Its rival comes from a package with the name of an extra."""
    files = {
        "conf/study/small.yaml": STUDY,
        "conf/sampler/rival.yaml": "rival:\n  _target_: some_extra.Last\n",
        "some_extra.py": RIVAL,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(shipped, "FOLDER", tmp_path / "shipped")
    monkeypatch.setitem(extras.LIBRARIES, "some_extra", "Some")
    ship()
    yield
    sys.modules.pop("some_extra", None)


def uninstall_the_rival(folder):
    (folder / "some_extra.py").unlink()
    shutil.rmtree(folder / "__pycache__", ignore_errors=True)
    del sys.modules["some_extra"]


def assert_same(folder, other):
    pd.testing.assert_frame_equal(table(folder), table(other), rtol=1e-6)
    pd.testing.assert_frame_equal(table(folder, "selections"), table(other, "selections"))


def test_a_user_computes_only_their_own_method_and_needs_no_rival_s_library(tmp_path):
    assert run_here("all", "study=small", "+sampler=lcmd", "shipped=false") == 2 * (CELLS + 2)
    uninstall_the_rival(tmp_path)
    assert run_here("own", "study=small", "+sampler=lcmd") == 2 * 2
    assert_same(tmp_path / "own", tmp_path / "all")
    manifest = json.loads((tmp_path / "own" / "run.json").read_bytes())
    own = [cell for cell in manifest["cells"] if cell["key"] not in manifest["shipped"]["keys"]]
    assert {cell["sampler"] for cell in own} == {"LCMD"}
    timed = table(tmp_path / "own", "timings").dropna().groupby("sampler")["repeat"].agg(set)
    assert timed.to_dict() == {"RS": {0}, "GSx": {0}, "rival": {0}, "LCMD": {0, 1}}


@pytest.mark.parametrize(
    ("override", "computed"),
    [
        ("repeats=1", 0),
        ("auc=10..40", 0),
        ("dataset=yacht", 0),
        ("repeats=3", 3 * CELLS),
        ("seed=1", 2 * CELLS),
        ("initial=5", 2 * CELLS),
        ("regressor.slow.r=6", 2 * 2),
        ("+dataset=housing", CELLS),
        ("regressor=slow", 2 * 4),  # a regressor that is named meets every sampler
    ],
)
def test_only_what_differs_from_the_shipped_cells_is_computed(override, computed):
    assert run_here("run", "study=small", override) == computed


def test_a_rival_that_is_not_installed_is_left_out_unless_it_is_named(tmp_path, capsys):
    uninstall_the_rival(tmp_path)
    assert run_here("run", "study=small", "seed=1") == 2 * (CELLS - 2)
    assert "Left out: rival needs Some. In alr's folder, run: pip" in capsys.readouterr().err
    (missing,) = json.loads((tmp_path / "run" / "run.json").read_bytes())["missing_methods"]
    assert missing["name"] == "rival"
    assert run_here("run", "study=small", "seed=1", "sampler=rival", status=2) == 0


def test_shipping_some_cells_keeps_the_others_and_drops_those_that_left_the_study(tmp_path):
    (tmp_path / "conf/study/small.yaml").write_text(
        STUDY.replace("rival", "lcmd").replace(", cps", "")
    )
    ship("sampler=[lcmd,rs,ird]")  # of which the study lacks the last
    assert run_here("run", "study=small") == 0
    run_here("all", "study=small", "shipped=false")
    assert_same(tmp_path / "run", tmp_path / "all")
    (part,) = (tmp_path / "shipped" / "small").glob("*.parquet")
    assert len(pd.read_parquet(part)) == 2 * 4
