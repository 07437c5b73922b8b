"""A user's config replaces a built-in one of its name, so that a new name breaks nobody's work."""

import shutil

import pytest

from alr import InputError
from alr.config.methods import build_method
from alr.config.plans import load_request
from alr.config.sources import BUILT_IN, Sources
from alr.samplers import RD

pytestmark = pytest.mark.heavy


def write(folder, name, text):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text)


def only_cell(conf, *overrides):
    (cell,) = load_request([*overrides, "regressor=gp"], Sources.find(conf)).plans[0].cells
    return cell


def test_a_user_s_data_set_wins_with_one_note(tmp_path, caplog):
    conf = tmp_path / "é [1]"
    write(conf, "dataset/wheat.yaml", "wheat: {file: mine.csv, target: y}")
    write(conf, "dataset/mine.csv", "x,y\n" + "".join(f"{i % 7}.{i},{i % 9}\n" for i in range(99)))
    for _ in range(2):
        dataset = only_cell(conf, "dataset=wheat", "sampler=rs").dataset
        assert (dataset.X.shape, dataset.kind) == ((99, 1), "")
    assert caplog.text.count("wheat.yaml takes the place of the built-in config") == 1


def test_a_user_s_sampler_wins_in_a_run_and_by_name(tmp_path):
    write(tmp_path, "sampler/lcmd.yaml", "lcmd: {name: Mine, _target_: alr.samplers.RD}")
    assert only_cell(tmp_path, "dataset=yacht", "sampler=lcmd").names["sampler"] == "Mine"
    assert isinstance(build_method("sampler", "lcmd", tmp_path), RD)
    assert only_cell(None, "dataset=yacht", "sampler=lcmd").names["sampler"] == "LCMD"


def test_a_copy_of_a_built_in_file_gets_no_note(tmp_path, caplog):
    shutil.copytree(BUILT_IN["dataset"], tmp_path / "dataset")
    assert Sources.find(tmp_path).files("dataset") == Sources().files("dataset")
    assert not caplog.text


def test_the_main_config_cannot_be_replaced(tmp_path):
    (tmp_path / "dataset").mkdir()
    write(tmp_path, "config.yaml", "repeats: 1")
    with pytest.raises(InputError, match="name of a built-in config"):
        Sources.find(tmp_path)
