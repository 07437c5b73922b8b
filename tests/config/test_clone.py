"""An installed alr, used in a clone, whose conf/ holds a copy of every built-in file."""

import shutil

import pytest

from alr.cli.main import main
from alr.config.compose import compose_points
from alr.config.sources import Sources
from alr.files import ROOT
from tests.runs import SMALL, run_here, table, user_sampler

pytestmark = pytest.mark.heavy


@pytest.fixture
def clone(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "conf", tmp_path / "clone" / "conf")
    monkeypatch.chdir(tmp_path / "clone")
    return tmp_path / "clone"


def test_copies_change_nothing_whatever_their_line_ends(clone, monkeypatch, capsys):
    config = clone / "conf" / "config.yaml"
    config.write_bytes(b"\r\n".join(config.read_bytes().splitlines()))
    assert main(["list"]) == 0
    inside = capsys.readouterr().out
    monkeypatch.chdir(clone.parent)
    main(["list"])
    assert inside == capsys.readouterr().out


def test_a_file_that_was_added_is_used(clone):
    user_sampler(clone, "added", "return np.arange(n)")
    run_here(clone / "run", *SMALL, "sampler=[rs,added]")
    assert set(table(clone / "run")["sampler"]) == {"RS", "added"}


@pytest.mark.parametrize(
    "name",
    ["config", "sampler/rs", "protocol/active_learning", "study/multiview/digits", "runner/local"],
)
def test_a_copy_that_differs_is_named_and_only_the_main_config_is_refused(clone, capsys, name):
    path = clone / "conf" / f"{name}.yaml"
    path.parent.mkdir(exist_ok=True)
    with path.open("a") as file:
        file.write("changed: 1\n")
    status, note = (2, "has the name of a") if name == "config" else (0, "takes the place of the")
    assert main(["list"]) == status
    assert f"{path} {note} built-in" in capsys.readouterr().err


@pytest.mark.parametrize(("name", "used"), [("config", False), ("protocol/active_learning", True)])
def test_a_lone_file_is_used_unless_it_is_another_program_s(tmp_path, monkeypatch, name, used):
    path = tmp_path / "conf" / f"{name}.yaml"
    path.parent.mkdir(parents=True)
    path.write_text((ROOT / "conf" / f"{name}.yaml").read_text() + "changed: 1\n")
    monkeypatch.chdir(tmp_path)
    (point,) = compose_points([], Sources.find(None), multirun=False)
    assert ("changed" in point.config) == used
