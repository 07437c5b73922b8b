"""Following jobs, with scripts that stand in for Slurm's commands."""

import os
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest

from alr.config.plans import load_request
from alr.config.sources import Sources
from alr.engine.execute import execute
from alr.engine.runners import slurm_queue
from alr.engine.runners.local import Local
from alr.engine.runners.shares import Ending, Shares
from alr.engine.runners.slurm_queue import NOTE, JobArray
from tests.runs import run_here, stored_parts

pytest.importorskip("hydra_plugins.hydra_submitit_launcher")
pytestmark = [pytest.mark.posix, pytest.mark.heavy]

GRID = ["dataset=yacht", "sampler=rs", "regressor=ridge", "budgets=[5]", "repeats=2"]
ON_SLURM = [*GRID, "hydra/launcher=submitit_slurm", "hydra.launcher.poll_seconds=0.01"]
FAR = "+hydra.launcher.additional_parameters.clusters=far"
#: Job 7 is on the cluster "far", where it is listed twice. Then it delivers any file in `work/`.
COMMANDS = {
    "sbatch": 'echo "Submitted batch job 7 on cluster far"',
    "squeue": """[ "$SLURM_CLUSTERS" = far ] || { echo "Invalid job id specified" >&2; exit 1; }
        echo "CLUSTER: far"
        if [ -n "$SQUEUE_PARTITION" ]; then exit; fi
        if [ "$(grep -c squeue calls)" -le 2 ]; then echo 7; else cp work/* run/parts || :; fi""",
    "scancel": '[ "$SLURM_CLUSTERS $1" = "far 7" ] && [ -z "$SCANCEL_STATE" ] && touch cancelled',
    "scontrol": "",
    "srun": "",
}


@pytest.fixture(autouse=True)
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("SQUEUE_PARTITION", "other")
    monkeypatch.setenv("SCANCEL_STATE", "PENDING")
    for name, body in COMMANDS.items():
        Path(name).write_text(f"#!/bin/sh\necho {name} >> calls\n{body}\n")
        Path(name).chmod(0o755)


def calls(command):
    return Path("calls").read_text().split().count(command)


@pytest.mark.parametrize("is_typed", [True, False])
def test_jobs_are_followed_on_their_cluster_whatever_the_user_s_filters(monkeypatch, is_typed):
    if not is_typed:
        monkeypatch.setenv("SBATCH_CLUSTERS", "far")
    run_here(Path("run"), *ON_SLURM, *[FAR] * is_typed, status=1)  # as the job did nothing
    assert calls("squeue") == 3
    assert "never started" in next(Path("run", "failures").iterdir()).read_text()
    assert not Path("run", NOTE).exists()


def test_ctrl_c_cancels_the_jobs(monkeypatch):
    monkeypatch.setattr(JobArray, "is_queued", mock.Mock(side_effect=KeyboardInterrupt))
    run_here(Path("run"), *ON_SLURM, FAR, status=130)
    assert Path("cancelled").exists()


def test_the_jobs_of_a_killed_command_are_waited_for_and_their_work_is_not_redone(
    monkeypatch, capsys
):
    run_here(Path("local"), *GRID)
    Path("local", "parts").rename("work")
    with monkeypatch.context() as killed:  # the stand-in job outlives scancel
        killed.setattr(JobArray, "is_queued", mock.Mock(side_effect=KeyboardInterrupt))
        run_here(Path("run"), *ON_SLURM, FAR, status=130)
    assert not stored_parts(Path("run"))
    run_here(Path("run"), *ON_SLURM, "--dry-run")
    assert "Slurm job 7 of an earlier run" in capsys.readouterr().out
    Path("run", "parts", ".shares-left").mkdir()
    run_here(Path("run"), *ON_SLURM)
    assert not list(Path("run").glob("parts/.shares-*"))
    assert (calls("sbatch"), calls("squeue")) == (1, 3)
    assert not Path("run", NOTE).exists()


def test_a_job_skips_what_another_command_finished_while_it_was_queued():
    def launch(job, count, folder):
        run_here(folder, *GRID)
        with mock.patch.object(Local, "run", side_effect=AssertionError("computed twice")):
            return [Ending(job(number), "") for number in range(count)]

    run_here(Path("run"), *GRID, "repeats=1")
    request = load_request(GRID, Sources())
    (run,) = execute(request.plans, Path("run"), Shares(launch, 1), request.limits)
    assert not run.manifest["failures"]


def test_squeue_is_asked_rarely_and_a_lost_job_is_noticed(tmp_path, monkeypatch):
    clock, queries, hours = [0], [], 10
    time = SimpleNamespace(monotonic=lambda: clock[-1], sleep=lambda s: clock.append(clock[-1] + s))
    monkeypatch.setattr(slurm_queue, "time", time)

    def is_queued(self):
        queries.append(clock[-1])
        return clock[-1] < hours * 3600

    monkeypatch.setattr(JobArray, "is_queued", is_queued)
    NOTE.parent.mkdir()
    JobArray("1").follow(tmp_path, 5, have_results=lambda: False)
    assert len(queries) < 12 * hours + 20
    assert 0 <= clock[-1] - hours * 3600 <= 300
