"""Several runs from one process, as in a notebook, with edits between them."""

import importlib
import sys
from pathlib import Path

import pytest

from alr import InputError
from alr.config.plans import load_request
from alr.config.sources import Sources
from tests.runs import run_here, table

pytestmark = pytest.mark.heavy

GRID = ["dataset=yacht", "sampler=mine", "regressor=ridge", "regressor.ridge.r=1"]
GRID += ["budgets=[5]", "repeats=1"]
SAMPLER = """
import numpy as np
{}

class Mine:
    def __init__(self):
        self.step = STEP

    def select(self, X, n):
        return np.arange(n) * self.step
"""


@pytest.fixture(autouse=True)
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    Path("conf/sampler").mkdir(parents=True)
    Path("conf/sampler/mine.yaml").write_text("mine: {_target_: edited.Mine}")
    Path("edited.py").write_text(SAMPLER.format("from edited_step import STEP"))
    Path("edited_step.py").write_text("STEP = 1")
    yield
    for name in ("edited", "edited_step"):
        sys.modules.pop(name, None)


def chosen(*overrides):
    run_here(Path("run"), *GRID, *overrides)
    return table(Path("run"), "selections")["rows"][0].tolist()


@pytest.mark.parametrize(
    ("file", "text"), [("edited.py", SAMPLER.format("STEP = 2")), ("edited_step.py", "STEP = 2")]
)
def test_the_next_run_uses_an_edit(file, text):
    first = chosen()
    Path(file).write_text(text)
    assert chosen()[:3] == first[::2]
    built = sys.modules["edited"].Mine
    assert run_here(Path("run"), *GRID) == 0
    assert sys.modules["edited"].Mine is built


def test_an_edit_between_the_user_s_import_and_the_first_run():
    importlib.import_module("edited")
    Path("edited_step.py").write_text("STEP = 2")
    (plan,) = load_request(GRID, Sources.find(None)).plans
    assert sys.modules["edited"].Mine().step == 2
    assert "edited_step" in plan.cells[0].components["sampler"].code


def test_an_edit_that_breaks_the_module_is_named_until_it_is_mended():
    chosen()
    Path("edited_step.py").write_text("STEP = (")
    for _ in range(2):
        with pytest.raises(InputError, match=r"edited_step\.py cannot be imported: SyntaxError"):
            load_request(GRID, Sources.find(None))


def test_a_class_of_the_notebook_is_never_taken_for_its_earlier_self(monkeypatch):
    def cell(step):
        names = {"__name__": "__main__"}
        exec(SAMPLER.format(f"STEP = {step}"), names)
        monkeypatch.setattr(sys.modules["__main__"], "Mine", names["Mine"], raising=False)
        return chosen("sampler.mine._target_=__main__.Mine")

    assert cell(1)[::2] == cell(2)[:3]


def test_a_variable_in_an_override_is_read_again(monkeypatch):
    for seed in (3, 4):
        monkeypatch.setenv("SEED", str(seed))
        overrides = ["dataset=yacht", "sampler=rs", "seed='${oc.decode:${oc.env:SEED}}'"]
        assert load_request(overrides, Sources()).plans[0].seed == seed
