"""Whatever goes wrong costs only what it must."""

import os
import signal
import time

import numpy as np
import psutil
import pytest

from alr.cli.main import main
from alr.engine.stored import Run
from tests.runs import (
    SLOW,
    SMALL,
    assert_same_results,
    is_gone,
    run_command,
    run_here,
    start,
    stored_parts,
    table,
    user_sampler,
    wait_until,
)

pytestmark = pytest.mark.heavy

posix = pytest.mark.skipif(os.name != "posix", reason="signals to a process group")


def test_bad_samplers_cost_only_their_own_cells(tmp_path):
    faults = {
        "raises": ("raise RuntimeError('no luck')", "RuntimeError: no luck"),
        "exits": ("raise SystemExit(0)", "SystemExit"),
        "repeats": ("return [0] * n", "repeated row"),
        "strays": ("return np.arange(n) - 1", "out of range"),
        "crashes": ("os.abort()", "crashed its worker"),
    }
    for name, (body, _) in faults.items():
        conf = user_sampler(tmp_path, name, body)
    folder, names = tmp_path / "run", ",".join(faults)
    grid = ["--config-dir", conf, *SMALL, f"+sampler=[{names}]", "jobs=1", "max_crashes=1"]
    errors = run_command(folder, *grid, status=1)
    run_here(tmp_path / "clean", *SMALL)
    assert_same_results(folder, tmp_path / "clean")
    failures = Run.open(folder).manifest["failures"]
    assert len(failures) == 3 * len(faults)
    for failure in failures:
        assert faults[failure["sampler"]][1] in failure["error"]
        assert failure["repeats"] == [0, 1, 2]
        assert f"Failed: {failure['sampler']} on concrete_cs" in errors
    crash = next(failure for failure in failures if failure["sampler"] == "crashes")
    assert str(folder / crash["traceback"]) in errors
    assert "crashes_sampler.py" in (folder / crash["traceback"]).read_text()
    assert main(["report", str(folder)]) == 0
    assert "no luck" in (folder / "report.html").read_text("utf-8")


def test_a_hang_ends_at_the_time_limit_even_while_it_holds_the_interpreter(tmp_path):
    conf = user_sampler(tmp_path, "hangs", "sum(range(10**15))")
    run_here(tmp_path / "clean", *SMALL, "sampler=rs")
    grid = ["--config-dir", conf, *SMALL, "sampler=[rs,hangs]", "jobs=1", "max_crashes=1"]
    errors = run_command(tmp_path / "run", *grid, "time_limit=3", status=1)
    assert "time_limit=3" in errors
    assert_same_results(tmp_path / "run", tmp_path / "clean")


def test_a_failure_on_some_repeats_spares_the_others(tmp_path):
    conf = user_sampler(tmp_path, "fickle", "assert X[0, 0] > 0; return np.arange(n)")
    run_here(tmp_path / "run", "-cd", conf, *SMALL, "sampler=fickle", "repeats=12", status=1)
    failed = Run.open(tmp_path / "run").manifest["failures"][0]["repeats"]
    assert 0 < len(failed) < 12
    assert set(table(tmp_path / "run")["repeat"]) == set(range(12)) - set(failed)


def test_a_run_in_which_everything_fails_is_still_stored(tmp_path):
    conf = user_sampler(tmp_path, "hopeless", "return None")
    run_here(tmp_path / "run", "-cd", conf, *SMALL, "sampler=hopeless", "report=true", status=1)
    assert table(tmp_path / "run").empty


@posix
@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_a_stopped_run_keeps_its_work_and_leaves_no_process(tmp_path, how):
    conf, folder = user_sampler(tmp_path, "slow", SLOW), tmp_path / "run"
    process = start(
        folder,
        *["-cd", conf, *SMALL, "sampler=slow", "repeats=1000", "jobs=2"],
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell may ignore it
    )
    wait_until(lambda: stored_parts(folder) or process.poll() is not None)
    children = psutil.Process(process.pid).children(recursive=True)
    if how == "kill":
        process.kill()
    else:
        os.killpg(process.pid, signal.SIGINT)
    errors = process.communicate(timeout=60)[1]
    wait_until(lambda: all(map(is_gone, children)), seconds=60)
    if how == "ctrl-c":
        assert process.returncode == 130
        assert errors.endswith("alr: interrupted\n")
        assert "Traceback" not in errors
    assert run_here(folder, "-cd", conf, *SMALL, "sampler=slow", "repeats=4") < 12


@pytest.mark.slow
def test_twenty_kills_end_in_the_results_of_an_undisturbed_run(tmp_path):
    """Kills land in start-up, in computing, and while a part or the final tables are written."""
    grid, folder = ["dataset=[yacht,cps]", "jobs=2"], tmp_path / "killed"
    rng, kills, repeats = np.random.default_rng(0), 0, 0
    while kills < 20:
        repeats += 5  # so that there is always work left
        moment, drafts = (
            rng.choice(["start", "computing", "part", "tables"]),
            set(folder.rglob(".draft*")),
        )
        before = len(stored_parts(folder))
        process = start(folder, *grid, f"repeats={repeats}")
        reached = {
            "start": lambda: True,
            "computing": lambda n=before: len(stored_parts(folder)) > n,
            "part": lambda old=drafts: set(folder.glob("parts/.draft*")) - old,
            "tables": lambda old=drafts: set(folder.glob(".draft*")) - old,
        }[moment]
        wait_until(lambda r=reached, p=process: r() or p.poll() is not None)
        time.sleep(
            rng.uniform(0, {"start": 4, "computing": 1, "part": 0.005, "tables": 0.1}[moment])
        )
        kills += process.poll() is None
        process.kill()
        process.communicate()
    run_command(folder, *grid, f"repeats={repeats}")
    run_command(tmp_path / "calm", *grid, f"repeats={repeats}")
    assert_same_results(folder, tmp_path / "calm")
