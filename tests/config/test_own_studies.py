"""Studies and data sets in a user's config folder."""

from pathlib import Path

import pytest

from alr import InputError
from alr.config.datasets import DatasetLoader
from alr.config.plans import load_request
from alr.config.sources import Sources

pytestmark = pytest.mark.heavy

HEAD = (
    "# @package _global_\ndefaults: [/protocol: active_learning, /sampler: [rs], /regressor: [gp], "
)
STUDY = HEAD + "{}_self_]\nstudy: {{name: mine, report: thesis}}\n{}"
ROWS = [f"{i * 7 % 11}.5,{i * 5 % 13}.5,{i * 3 % 17}.5,{i % 3}" for i in range(60)]


def load(folder, files, *overrides):
    (folder / "own.csv").write_text("\n".join(["a1,b1,2020,kind", *ROWS]))
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text.replace("OWN", (folder / "own.csv").as_posix()))
    (plan,) = load_request(overrides, Sources.find(folder)).plans
    return {dataset.name: dataset for dataset in plan.by_dataset}


@pytest.mark.parametrize("defaults", ["", "/dataset: [], ", "/dataset: [yacht], "])
def test_a_study_s_own_entry_may_have_the_name_of_a_built_in_file(tmp_path, defaults):
    study = STUDY.format(defaults, "dataset: {cps: {file: OWN, target: kind}}")
    sets = load(tmp_path, {"study/mine.yaml": study}, "study=mine", "dataset=[housing,cps,yacht]")
    sizes = [(name, len(dataset.y)) for name, dataset in sets.items()]
    assert sizes == [("housing", 506), ("cps", 60), ("yacht", 308)]


def test_a_study_without_data_sets_takes_any(tmp_path):
    files = {"study/mine.yaml": STUDY.format("", "")}
    assert list(load(tmp_path, files, "study=mine", "dataset=yacht")) == ["yacht"]


@pytest.mark.parametrize(
    ("study", "message"),
    [
        (STUDY.format("", "").removeprefix("# @package _global_"), "must start with the line"),
        (STUDY.format("", "").replace(", report: thesis", ""), "no study.report"),
        (STUDY.format("", "").replace("/protocol: active_learning, ", ""), "no protocol._target_"),
        (STUDY.format("", "").replace("thesis", "theses"), "no report 'theses'"),
        (STUDY.format("", "").replace("thesis", "absent.report"), "No module named 'absent'"),
        (STUDY.format("", "").replace("thesis", "json"), "with a function build"),
        (STUDY.format("", "dataset: {a: {fiel: OWN}}"), "Its keys are: fiel"),
        (STUDY.format("", "dataset: {a: {file: OWN}}"), "needs a target"),
        (STUDY.format("", "dataset: [yacht]"), "under 'defaults:'"),
        (STUDY.format("", "dataset: {yacht: }"), "dataset.yacht must hold settings"),
        (STUDY.format("/dataset: [flat], ", ""), "must start with 'flat:'"),
        (STUDY.format("", "dataset: {a: {loader: absent.load}}"), "No module named 'absent'"),
        (STUDY.format("", "dataset: {a: {loader: copy.copy, y: 1}}"), "keyword argument 'y'"),
    ],
    ids=range(13),
)
def test_a_fault_in_a_study_is_named_before_any_work(tmp_path, study, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, {"study/mine.yaml": study, "dataset/flat.yaml": "file: a"}, "study=mine")


def test_a_named_table_is_read_as_its_study_reads_data(tmp_path):
    files = {"dataset/own.yaml": "own: {file: OWN, target: kind, ignore: 2020, credit: Us}"}
    (own,) = load(tmp_path, files, "study=kernels", "dataset=own", "method=lmc").values()
    assert (own.class_count, own.X.shape, own.credit) == (3, (60, 2), "Us")
    small = ["label_size=5", "label_sizes=5", "top=5"]
    (own,) = load(tmp_path, files, "study=multiview", "dataset=own", *small).values()
    assert [view.shape for view in own.views] == [(60, 1), (60, 1)]


def test_only_a_loader_s_files_become_paths(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "own_profiles.py").write_text(
        "def load(name, file, label_file, profile):\n    return file, label_file, profile\n"
    )
    entry = {"loader": "own_profiles.load", "file": "a.csv", "label_file": "b.csv", "profile": 3}
    assert DatasetLoader(Sources()).load("own", entry) == (Path("a.csv"), Path("b.csv"), 3)
