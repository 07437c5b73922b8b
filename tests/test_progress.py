"""Long steps say what they are doing, on a terminal alone."""

import io
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest

import alr
from alr import progress
from alr.cli.main import main
from alr.progress import in_steps, stage


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.written = threading.Condition()

    def isatty(self):
        return True

    def write(self, text):
        with self.written:
            self.written.notify_all()
            return super().write(text)

    def comes_to_show(self, text):
        with self.written:
            return self.written.wait_for(lambda: text in self.getvalue(), timeout=60)


def at_once(monkeypatch, stream):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", stream)
    return stream


def test_a_step_shows_its_share_and_is_wiped(monkeypatch):
    terminal, threads = at_once(monkeypatch, Terminal()), set(threading.enumerate())
    with stage("Outer"), stage("Inner"):
        for item in in_steps("abcd", 4):
            if item == "b":
                assert terminal.comes_to_show("25%")
    *shown, wiped, end = terminal.getvalue().split("\r")
    assert "Outer ... 00:00" in shown and "Inner" not in "".join(shown)
    assert wiped.isspace() and not end
    assert not [one for one in set(threading.enumerate()) - threads if "tick" in one.name]


def test_a_quick_step_and_a_pipe_get_nothing(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 3600)
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with stage("Quick"):
        pass
    pipe = at_once(monkeypatch, io.StringIO())
    with stage("Piped"):
        assert list(in_steps("ab", 2)) == ["a", "b"]
    assert terminal.getvalue() == pipe.getvalue() == ""


def test_standard_error_may_be_a_programs_own_log(monkeypatch, tmp_path):
    lines = []
    at_once(monkeypatch, SimpleNamespace(write=lines.append, flush=lambda: None))
    assert sorted(alr.select([[0.0], [4], [5], [9]], 2, "d_optimal")) == [0, 3]
    assert not lines
    settings = "dataset=yacht sampler=rs regressor=ridge repeats=1 jobs=1 report=false"
    alr.run(*settings.split(), out=tmp_path / "run")
    assert "1/1" in "".join(lines)


def test_a_step_that_fails_makes_way_for_the_next(monkeypatch):
    terminal = at_once(monkeypatch, Terminal())
    with pytest.raises(KeyboardInterrupt), stage("First"):
        raise KeyboardInterrupt
    with stage("Second"):
        assert terminal.comes_to_show("Second")


def test_predict_names_each_of_its_steps(monkeypatch, tmp_path):
    (table := tmp_path / "table.csv").write_text("x,y\n1,2.5\n2,\n4,8.1\n7,13.9\n5,\n3,6.2\n")
    terminal = at_once(monkeypatch, Terminal())
    assert main(["predict", str(table), "--target", "y", "-o", str(tmp_path / "out.csv")]) == 0
    for step in ("Reading", "Fitting", "Estimating", "Writing"):
        assert f"\r{step} ..." in terminal.getvalue()


def test_a_warning_from_within_a_step_points_to_the_caller():
    model = alr.fit(np.array([[1.0], [2], [4], [7]]), [2.5, 4.0, 8.1, 13.9])
    with pytest.warns(UserWarning, match="too few") as caught:
        model.importance()
    assert caught[0].filename == __file__
