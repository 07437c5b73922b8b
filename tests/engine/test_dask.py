"""The Dask runner, on real clusters."""

import os
import signal

import psutil
import pytest

from tests.runs import (
    SLOW,
    SMALL,
    assert_same_results,
    is_gone,
    run_command,
    start,
    stored_parts,
    table,
    user_sampler,
    wait_until,
)

pytestmark = pytest.mark.heavy

distributed = pytest.importorskip("distributed")

WHOLE = ["dataset=[yacht,cps]", "repeats=3"]
PRIVATE = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
IN_THREADS = PRIVATE | {"processes": False, "protocol": "tcp://"}

# Each child notes its parent, and waits until there are as many as the test asks for.
MEETING = """from pathlib import Path
        notes = Path({notes!r})
        (notes / f"{{os.getppid()}} {{os.getpid()}}").touch()
        while len(list(notes.iterdir())) < {children}:
            time.sleep(0.01)
        return np.arange(n)"""


@pytest.fixture
def meeting(tmp_path):
    """Starts a run that ends only once so many children have worked at the same time."""
    notes, processes = tmp_path / "notes", []
    notes.mkdir()

    def begin(cluster, children, *overrides):
        conf = user_sampler(tmp_path, "meet", MEETING.format(notes=str(notes), children=children))
        grid = ["-cd", conf, *SMALL, "sampler=meet", "repeats=12", "time_limit=200", *overrides]
        runner = ["runner=dask", f"runner.address={cluster.scheduler_address}"]
        processes.append(start(tmp_path / "run", *grid, *runner))
        return processes[-1]

    begin.parents = lambda: [int(note.name.split()[0]) for note in notes.iterdir()]
    yield begin
    for process in processes:
        process.kill()


def finish(process, status=0):
    errors = process.communicate(timeout=600)[1]
    assert process.returncode == status, errors
    return errors


def test_one_worker_does_all_the_work(tmp_path, meeting):
    """The workers of these clusters are threads of the test's own process."""
    with distributed.LocalCluster(n_workers=1, **IN_THREADS) as cluster:
        finish(meeting(cluster, 1))
    assert meeting.parents() == [os.getpid()]
    assert table(tmp_path / "run")["repeat"].nunique() == 12


@pytest.mark.slow
def test_a_growing_cluster_is_used(meeting):
    with distributed.LocalCluster(n_workers=1, **IN_THREADS) as cluster:
        process = meeting(cluster, 6)
        wait_until(lambda: meeting.parents() or process.poll() is not None)
        cluster.scale(6)
        finish(process)
    assert meeting.parents() == [os.getpid()] * 6


def test_an_adaptive_cluster_starts_from_none(meeting):
    with distributed.LocalCluster(n_workers=0, **IN_THREADS) as cluster:
        cluster.adapt(minimum=0, maximum=1, interval="100ms", wait_count=20)
        assert "no workers yet" in finish(meeting(cluster, 1))
        wait_until(lambda: not cluster.scheduler.tasks)  # so that it can shrink again
    assert set(meeting.parents()) == {os.getpid()}


@pytest.mark.slow
def test_a_scheduler_that_goes_away_is_named(meeting):
    with distributed.LocalCluster(n_workers=0, **IN_THREADS) as cluster:
        process = meeting(cluster, 1, "runner.timeout=3")
        wait_until(lambda: cluster.scheduler.tasks or process.poll() is not None)
    assert "alr: The Dask scheduler has gone" in finish(process, status=1)


@pytest.mark.slow
@pytest.mark.posix
def test_ctrl_c_frees_the_cluster(tmp_path, meeting):
    with distributed.LocalCluster(n_workers=1, **IN_THREADS) as cluster:
        process = meeting(cluster, 2)
        wait_until(lambda: meeting.parents() or process.poll() is not None)
        (note,) = (tmp_path / "notes").iterdir()
        child = psutil.Process(int(note.name.split()[1]))
        process.send_signal(signal.SIGINT)
        finish(process, status=130)
        wait_until(lambda: is_gone(child) and not cluster.scheduler.tasks)


@pytest.mark.slow
def test_a_split_that_kills_its_workers_does_not_end_the_run(tmp_path):
    fatal = tmp_path / "fatal"
    body = f"""import pathlib, psutil
        fatal = pathlib.Path({str(fatal)!r})
        if not fatal.exists():
            fatal.write_text(str(X.sum()))
        if fatal.read_text() == str(X.sum()):
            psutil.Process().parent().kill()
            time.sleep(60)
        return np.arange(n)"""
    grid = ["-cd", user_sampler(tmp_path, "fatal", body), *SMALL, "sampler=fatal"]
    settings = {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0"}
    errors = run_command(
        tmp_path / "run",
        *grid,
        "repeats=6",
        "runner=dask",
        "jobs=1",
        status=1,
        env=os.environ | settings,
    )
    assert "KilledWorker" in errors
    # Dask also blames the one split that may have been next in line on that worker.
    assert table(tmp_path / "run")["repeat"].nunique() in (4, 5)


def test_a_local_dask_cluster(tmp_path):
    run_command(tmp_path / "dask", *WHOLE, "runner=dask", "jobs=2")
    run_command(tmp_path / "local", *WHOLE, "jobs=1")
    assert_same_results(tmp_path / "dask", tmp_path / "local")


@pytest.mark.slow
def test_a_dask_worker_killed_midway(tmp_path):
    conf, folder = user_sampler(tmp_path, "slow", SLOW), tmp_path / "dask"
    grid = ["-cd", conf, *WHOLE, "sampler=[rs,slow]", "regressor=ridge", "repeats=20"]
    with distributed.LocalCluster(n_workers=2, **PRIVATE) as cluster:
        process = start(folder, *grid, "runner=dask", f"runner.address={cluster.scheduler_address}")
        wait_until(lambda: stored_parts(folder) or process.poll() is not None)
        assert process.poll() is None, process.communicate()[1]
        psutil.Process(cluster.workers[0].pid).kill()
        errors = process.communicate(timeout=600)[1]
    assert process.returncode == 0, errors
    run_command(tmp_path / "local", *grid)
    assert_same_results(folder, tmp_path / "local")
