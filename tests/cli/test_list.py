"""`alr list` fits one screen, and every other name is one question away."""

import re

import pytest

from alr.cli.main import main
from alr.config.sources import BUILT_IN, GROUPS, read_yaml

COMPANIONS = ("kernels", "multilabel", "multiview")


@pytest.fixture
def listed(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        assert main(["list", *arguments]) == 0
        return capsys.readouterr().out

    return run


def words(text):
    return set(re.findall(r"[\w.-]+", text))


def test_one_screen_has_every_name_of_the_main_study_and_none_of_a_companion(listed):
    names, _, hints = listed().partition("\n\n")
    lines = listed().splitlines()
    assert len(lines) <= 40
    assert max(map(len, lines)) <= 100
    files = {path.stem for group in GROUPS for path in BUILT_IN[group].glob("*.yaml")}
    assert files & words(names) == {name for name in files if not name.startswith(COMPANIONS)}
    assert "method=" not in names
    assert all(f"alr list {name}" in hints for name in COMPANIONS)


@pytest.mark.parametrize("companion", COMPANIONS)
def test_a_companion_s_names_are_shown_when_asked(listed, companion):
    shown = words(listed(companion))
    assert not shown & {"thesis", "ird", *COMPANIONS} - {companion}
    for path in BUILT_IN["study"].glob(f"{companion}*.yaml"):
        assert {path.stem, *read_yaml(path).get("method", ())} <= shown


def test_a_group_s_names_are_explained_when_asked(listed):
    heading, *lines = listed("sampler").splitlines()
    assert heading == "sampler="
    files = sorted(BUILT_IN["sampler"].glob("*.yaml"))
    for line, path in zip(lines, files, strict=True):
        assert line.split()[0] == path.stem
        assert line.endswith(read_yaml(path)[path.stem]["about"])


def test_a_user_s_study_is_no_companion_whatever_its_name(listed, tmp_path):
    (tmp_path / "conf" / "study").mkdir(parents=True)
    study = "study: {about: My own grid}\nmethod: {mean: {}, median: {}}"
    (tmp_path / "conf" / "study" / "kernels_mine.yaml").write_text(study)
    assert re.search(r"\n  kernels_mine +My own grid \[", listed())
    assert "method=\n  with study=kernels_mine: mean, median\n" in listed()


def test_an_unknown_topic_is_refused_with_the_known_ones(capsys):
    assert main(["list", "samplers"]) == 2
    assert re.search(r"'samplers'.* sampler, .* kernels", capsys.readouterr().err)
