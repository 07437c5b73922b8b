"""The suite's published files, against tables prepared apart from alr and against liac-arff."""

import re

import arff
import numpy as np
import pandas as pd
import pytest

from alr.cli.main import main
from alr.config.sources import BUILT_IN, read_yaml
from alr.data.catalogue import catalogue, find_supplied, load_builtin, locate, suite
from alr.data.published_table import read_published
from alr.files import ROOT

LABORATORY, GENERAL = (
    [name for name, entry in suite().items() if entry["kind"] == kind]
    for kind in ("laboratory", "general")
)


def supplied(filename):
    return find_supplied(filename) or pytest.skip(f"needs {filename} under ALR_DATA_DIR")


def assert_same(dataset, frame, entry):
    categories = entry.get("categories", [])
    parts = [frame[entry["features"]].drop(columns=categories)]
    for name in categories:
        part = pd.get_dummies(frame[name], drop_first=frame[name].nunique() == 2, dtype=float)
        parts.append(part.mask(frame[name].isna(), axis=0))
    np.testing.assert_allclose(dataset.X, pd.concat(parts, axis=1).to_numpy(float), rtol=1e-12)
    np.testing.assert_allclose(dataset.y, frame[entry["responses"][-1]], rtol=1e-12)
    assert np.isfinite(dataset.y).all()
    assert (len(dataset.y), dataset.features) == (entry["rows"], len(entry["features"]))
    assert (dataset.kind, dataset.role) == (entry["kind"], entry["role"])


@pytest.mark.parametrize("name", LABORATORY)
def test_a_laboratory_set_equals_its_prepared_table(name):
    entry = suite()[name]
    supplied(entry["file"])
    frame = pd.read_csv(supplied(f"prepared/{name}.csv.gz"), keep_default_na=False)
    frame = frame.replace("no base", "None")
    assert list(frame) == entry["features"] + entry["responses"]
    assert_same(load_builtin(name), frame, entry)
    for response in entry["responses"][:-1]:
        _, y, _ = read_published(locate(name, entry), entry | {"responses": [response]})
        np.testing.assert_allclose(y, frame[response], rtol=1e-12)


@pytest.mark.parametrize("name", GENERAL)
def test_a_general_set_equals_what_another_reader_finds(name):
    entry = suite()[name]
    supplied(entry["file"])
    content = arff.loads(locate(name, entry).read_text(encoding="utf-8"))
    types = dict(content["attributes"])
    assert entry.get("categories", []) == [k for k, v in types.items() if isinstance(v, list)]
    assert_same(load_builtin(name), pd.DataFrame(content["data"], columns=list(types)), entry)


def test_each_kind_has_ten_sets_of_each_role():
    counts = pd.DataFrame(suite()).T.value_counts(["kind", "role"])
    assert counts.to_dict() == {
        (kind, role): 10 for kind in ("laboratory", "general") for role in ("tuning", "confirming")
    }


def test_each_set_has_a_config_and_a_name_of_its_own():
    assert not set(suite()) & set(catalogue())
    for name, entry in suite().items():
        assert read_yaml(BUILT_IN["dataset"] / f"{name}.yaml") == {name: {"catalogue": name}}
        assert not set(entry["features"]) & set(entry["responses"])
        assert entry["credit"]
        assert entry["licence"]


def test_the_page_describes_each_set_as_its_entry_does():
    page = (ROOT / "docs" / "datasets.md").read_text(encoding="utf-8")
    for name, entry in suite().items():
        sizes = f"{entry['rows']:,} | {len(entry['features'])}"
        assert f"`{name}` | {entry['about']} | {sizes} | {entry['kind']} | {entry['role']}" in page


def test_the_list_is_brief_on_the_suite_and_shows_a_user_s_namesake(tmp_path, capsys):
    (tmp_path / "dataset").mkdir()
    (tmp_path / "dataset" / "wheat.yaml").write_text("wheat: {file: mine.csv}")
    assert main(["list", "-cd", str(tmp_path)]) == 0
    listed = capsys.readouterr().out
    assert re.search(r"\n  wheat +mine\.csv \[", listed)
    brief = re.findall(r"  the suite's .*?: (.*(?:\n    .*)*)", listed)
    assert sorted(re.findall(r"\w+", " ".join(brief))) == sorted(set(suite()) - {"wheat"})
    assert main(["list", "kernels", "-cd", str(tmp_path)]) == 0
    assert re.search(r"with study=kernels: .*(\n    .*)*space_ga", capsys.readouterr().out)
