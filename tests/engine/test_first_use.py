"""The smallest splits go ahead of the others only while there may be something to compile."""

import threading
from unittest import mock

import pytest

from alr.cli.main import main
from alr.engine import first_use
from alr.engine.supervisor import Supervisor
from alr.engine.tasks import compute
from tests.runs import SMALL, arguments, table


@pytest.fixture
def goes_ahead(tmp_path, monkeypatch):
    monkeypatch.setattr(first_use, "compiled_folder", tmp_path.joinpath)
    monkeypatch.setattr(Supervisor, "run", lambda _, task: compute(task))

    def run(*overrides):
        with mock.patch.object(Supervisor, "retire_child") as retire:
            assert main(arguments(tmp_path / "run", "jobs=1", *overrides)) == 0
        return retire.called

    return run


def test_once_for_each_method(goes_ahead):
    assert goes_ahead(*SMALL, "sampler=rs")
    assert not goes_ahead(*SMALL, "sampler=rs", "seed=1")
    assert goes_ahead(*SMALL, "sampler=[rs,gsx]")
    assert not goes_ahead(*SMALL, "sampler=gsx", "seed=1")


def test_each_worker_starts_with_another_method_and_no_result_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(first_use, "compiled_folder", tmp_path.joinpath)
    started, one_at_a_time = [], threading.Lock()

    def run(_, task):
        with one_at_a_time:
            started.append(list(task.cells))
            return compute(task)

    monkeypatch.setattr(Supervisor, "run", run)
    for folder in ("first", "second"):
        grid = *SMALL, "sampler=[rs,gsx,rd,irdm]", "repeats=3", "jobs=2"
        assert main(arguments(tmp_path / folder, *grid)) == 0
    usual = ["RS", "GSx", "RD", "iRDM"]
    assert [order for order in started if order != usual] == [["RD", "iRDM", "RS", "GSx"]]
    assert table(tmp_path / "first").equals(table(tmp_path / "second"))


def test_never_for_code_without_kernels():
    assert first_use.with_kernels({"alr.errors": "a", "numpy": "b"}) == ()
