"""docs/leaderboard.md shows the results that ship, and its example works."""

import os
import re
import shlex
import sys

import pytest

import alr
from alr.files import ROOT
from tests.runs import run_here

pytestmark = [
    pytest.mark.heavy,
    pytest.mark.skipif("ALR_DATA_DIR" not in os.environ, reason="needs the suite's sets"),
]
PAGE = (ROOT / "docs" / "leaderboard.md").read_text("utf-8")


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shipped")
    assert run_here(folder, "study=suite") == 0
    return alr.open_run(folder).tables


def test_the_standings_are_the_shipped_ones(shipped):
    errors = shipped["leaderboard"].set_index("Pair")["Error"].round(1)
    rows = re.findall(r"^\| (\S+) \| ([\d.]+) \| [\d.]+ \| ([\d.]+) \|", PAGE, re.MULTILINE)
    shown = {f"{name} with gp": float(gp) for name, gp, _ in rows}
    shown |= {f"{name} with forest": float(forest) for name, _, forest in rows}
    shown["BoTorch-IVR with botorch"] = float(re.search(r"has an error of (\d+\.\d)", PAGE)[1])
    assert shown == errors.to_dict()


def test_the_head_to_head_and_the_readme_s_claims_are_the_shipped_ones(shipped):
    duels = shipped["head-to-head"].set_index("Against")
    gains = duels["On confirming sets"]
    closest, botorch, random = gains.idxmin(), "BoTorch-IVR with botorch", "RS with gp"
    for pair in (closest, botorch, random, "BoTorch-IVR with gp"):
        cells = [
            "{:.1f} [{:.1f}, {:.1f}]".format(
                *duels.loc[pair, [name, f"{name} low", f"{name} high"]]
            )
            for name in ("Gain (%)", "On confirming sets")
        ]
        assert " | ".join(cells).replace("-", "\N{MINUS SIGN}") in PAGE
    readme = " ".join((ROOT / "README.md").read_text("utf-8").split())
    assert f"alr has {gains[botorch]:.0f}% less error" in readme
    assert f"give {gains[random]:.0f}% less error than random rows" in readme
    assert (
        f"{closest.split()[0]}, with alr's model. alr leads it by {gains[closest]:.0f}%" in readme
    )


def test_the_example_joins_the_leaderboard(tmp_path, monkeypatch):
    for name, content in re.findall(r"`(conf/\S+)`:\n\n```\w+\n(.*?)```", PAGE, re.DOTALL):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content, "utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    overrides = shlex.split(re.search(r"```sh\nalr run (.*)", PAGE)[1])
    try:
        assert run_here("run", *overrides) == 2 * 2 * 2  # sets, repeats and regressors
    finally:
        sys.modules.pop("mine", None)
    board = alr.open_run("run").tables["leaderboard"]
    assert len(board) == 41
    assert board["Pair"].str.startswith("Mine with").sum() == 2
