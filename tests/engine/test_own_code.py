"""A result is keyed by all of the user's code that computes it."""

import importlib
import sys

import pytest

from alr.config.plans import load_request
from alr.config.sources import Sources
from alr.engine import code
from tests.runs import SMALL, run_command, table, user_sampler

pytestmark = pytest.mark.heavy

SAMPLER = "class Mine:\n    def select(self, X, n):\n        {}\n"
CONFIG = "mine:\n  _target_: own.Mine\n"


@pytest.fixture
def keys(tmp_path, monkeypatch):
    """Writes files, and gives the keys that a new process would."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path / "site-packages")])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def forget():
        for name, module in list(sys.modules.items()):
            if str(tmp_path) in str(vars(module).get("__spec__")):
                del sys.modules[name]
        code._release.cache_clear()
        importlib.invalidate_caches()

    def keys(files, overrides=("dataset=yacht", "sampler=mine", "regressor=gp")):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, newline="")
        forget()
        return load_request([*overrides, "report=false"], Sources.find(None)).plans[0].keys

    yield keys
    forget()


@pytest.mark.parametrize(
    ("source", "others", "edited"),
    [
        ("import aid\n" + SAMPLER.format("pass"), {}, "aid.py"),
        (SAMPLER.format("from aid import A"), {}, "conf/aid.py"),
        (SAMPLER.format("import aid"), {"aid.py": "import deep"}, "conf/regressor/deep.py"),
        (SAMPLER.format("import lab.a.b"), {"lab/a/b.py": "from .. import c"}, "lab/c.py"),
        (SAMPLER.format("import lab.a"), {"lab/a.py": ""}, "lab/__init__.py"),
        (
            "from lab.a import *\n" + SAMPLER.format("pass"),
            {"lab/a.py": "def f(): import aid, own"},
            "aid.py",
        ),
        (SAMPLER.format("importlib.import_module('aid')"), {}, "aid.py"),
        ("import sys; sys.path.append('lib')\n" + SAMPLER.format("import aid"), {}, "lib/aid.py"),
        ("from base import Mine; import aid", {"base.py": SAMPLER.format("pass")}, "aid.py"),
        (
            SAMPLER.format("import lab"),
            {"site-packages/lab/__init__.py": ""},
            "site-packages/lab/a.py",
        ),
    ],
    ids=range(10),
)
def test_an_edit_to_what_a_sampler_imports_changes_its_key(keys, source, others, edited):
    files = {"conf/sampler/mine.yaml": CONFIG, "conf/sampler/own.py": source, edited: "A = 1"}
    first = keys(files | others)
    assert keys({"unrelated.py": "A = 2"}) == first
    assert keys({edited: "A = 2"}) != first


def test_comments_docstrings_and_line_ends_leave_the_key_alone(keys):
    source = "import aid\n" + SAMPLER.format("return n")
    first = keys({"conf/sampler/mine.yaml": CONFIG, "own.py": source, "aid.py": "A = 1\n"})
    tidied = '"""Mine."""\n\n' + source.replace("n):", 'n):  # why\n        """What."""')
    assert keys({"own.py": tidied, "aid.py": "# one\r\nA = (\r\n 1)\r\n"}) == first


def test_a_library_counts_by_its_version(keys):
    metadata = "site-packages/lab-1.dist-info/METADATA"
    files = {"conf/sampler/mine.yaml": CONFIG, "own.py": SAMPLER.format("import lab, json, absent")}
    first = keys(files | {"site-packages/lab.py": "", metadata: "Name: lab\nVersion: 1"})
    assert keys({"site-packages/lab.py": "# built for another system"}) == first
    assert keys({metadata: "Name: lab\nVersion: 2"}) != first


def test_a_function_that_a_regressor_s_config_names_counts(keys):
    config = """mine:
      _target_: sklearn.compose.TransformedTargetRegressor
      func: {_target_: hydra.utils.get_method, path: aid.warp}
    """
    grid = ["dataset=yacht", "sampler=rs", "regressor=mine"]
    first = keys({"conf/regressor/mine.yaml": config, "aid.py": "def warp(y): return y"}, grid)
    assert keys({"aid.py": "def warp(y): return -y"}, grid) != first


def test_what_a_user_s_own_kind_of_data_imports_counts(keys):
    source = """
class Sample:
    def __init__(self, name):
        self.name, self.key, self.size = name, name, 1
    def values(self):
        import aid
"""
    protocol = """
class Protocol:
    axes = ("method",)
    settings = describe = objection = lambda *_: {}
    prepare = lambda self, axis, configured: configured
"""
    study = """# @package _global_
study: {name: mine, report: thesis}
protocol: {_target_: rules.Protocol}
dataset: {small: {loader: own.Sample}}
method: {mean: {_target_: numpy.mean, _partial_: true}}
"""
    files = {"conf/study/mine.yaml": study, "own.py": source, "rules.py": protocol, "aid.py": ""}
    first = keys(files, ["study=mine"])
    assert keys({"aid.py": "A = 2"}, ["study=mine"]) != first


def test_the_command_uses_an_edited_helper_in_the_current_folder(tmp_path):
    user_sampler(tmp_path, "mine", "import helpers; return np.arange(n) * helpers.STEP")
    chosen = []
    for step in (1, 2):
        (tmp_path / "helpers.py").write_text(f"STEP = {step}" + "\n" * step)
        run_command("run", *SMALL, "sampler=mine", "repeats=1", "jobs=1", cwd=tmp_path)
        chosen.append(table(tmp_path / "run", "selections")["rows"][0].tolist())
    assert chosen[1][:3] == chosen[0][::2]
