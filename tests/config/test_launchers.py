"""Hydra's launchers on this machine, and what would be sent to Slurm."""

import os
import shutil
from pathlib import Path

import pytest

from alr import InputError
from alr.config.plans import load_request
from alr.config.sources import Sources
from alr.engine.runners import slurm
from alr.engine.stored import open_runs
from tests.runs import assert_same_results, run_command, run_here, user_sampler

pytestmark = pytest.mark.heavy

pytest.importorskip("hydra_plugins.hydra_submitit_launcher")
pytest.importorskip("hydra_plugins.hydra_joblib_launcher")

TINY = ["dataset=yacht", "sampler=rs", "regressor=ridge", "budgets=[5]", "repeats=2"]
SLURM = "hydra/launcher=submitit_slurm"


@pytest.fixture(autouse=True)
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def sent(monkeypatch):
    """Give the parameters that the Slurm launcher gets, on a machine that need not have Slurm."""
    monkeypatch.setattr(shutil, "which", lambda name: name)
    monkeypatch.setattr(slurm.Slurm, "job_limit", lambda self: self.max_jobs)

    def parameters(*overrides):
        launcher, _ = load_request([*TINY, *overrides], Sources.find(None)).runner.launch.args
        return launcher.params

    return parameters


@pytest.mark.slow
@pytest.mark.posix
@pytest.mark.parametrize("launcher", ["joblib", "submitit_local"])
def test_a_sweep_gives_a_local_run_s_results_and_failures(tmp_path, launcher):
    user_sampler(tmp_path, "broken", "raise ValueError('no rows today')")
    sweep = ["-m", *TINY, "seed=0,1", "jobs=2", f"hydra/launcher={launcher}"]
    errors = run_command(Path("launched"), *sweep, "+sampler=broken", status=1)
    assert errors.count("in 2 of 2 repeats: ValueError: no rows today") == 2
    assert "4 of 4 splits are finished already" in run_command(Path("launched"), *sweep)
    run_here(Path("local"), *sweep[:-1])
    pairs = list(zip(open_runs(Path("launched")), open_runs(Path("local")), strict=True))
    assert len(pairs) == 2
    for launched, local in pairs:
        assert_same_results(launched.folder, local.folder)


@pytest.mark.slow
@pytest.mark.posix
@pytest.mark.parametrize("launcher", ["joblib", "submitit_local"])
def test_a_job_that_is_killed_is_reported(tmp_path, launcher):
    user_sampler(tmp_path, "killer", "os.kill(os.getppid(), 9); time.sleep(60)")
    grid = [*TINY, "sampler=killer", "jobs=2", f"hydra/launcher={launcher}"]
    assert "ran out of time" in run_command(Path("run"), *grid, status=1)


#: Once, it warns every process of its job that time is nearly up, as Slurm does.
WARNING = """import psutil, signal
        if not os.path.exists("warned"):
            open("warned", "w").close()
            job = psutil.Process().parent()
            others = [one for one in job.children() if one.pid != os.getpid()]
            for one in [*others, job]:
                one.send_signal(signal.SIGUSR2)
            time.sleep(60)
        return np.arange(n)"""


@pytest.mark.slow
@pytest.mark.posix
def test_a_time_out_leaves_no_traceback_in_the_log(tmp_path):
    user_sampler(tmp_path, "warner", WARNING)
    run_command(Path("run"), *TINY, "sampler=warner", "jobs=1", "hydra/launcher=submitit_local")
    logs = "".join(path.read_text() for path in Path("run").glob(".submitit/*/*_log.*"))
    assert "Requeued job" in logs
    assert "Traceback" not in logs


@pytest.mark.parametrize(
    ("limit", "minutes"),  # the formats that sbatch's manual lists
    [
        (90, 90),
        ("90:01", 91),
        ("12:00:00", 720),
        ("2-12", 3600),
        ("1-0:30", 1470),
        ("1-02:03:00", 1563),
        ("UNLIMITED", 0),
    ],
)
def test_time_formats(limit, minutes):
    assert slurm.minutes_of(limit) == minutes


@pytest.mark.parametrize(
    ("choice", "key"),
    [
        ("runner=slurm", "runner.options.time"),
        (SLURM, "hydra.launcher.timeout_min"),
        (SLURM, "+hydra.launcher.additional_parameters.time"),
    ],
)
def test_a_time_means_the_same_when_typed_and_in_a_file(sent, choice, key):
    text = "12:00:00"
    for step in reversed(key.lstrip("+").split(".")):
        text = f"{{{step}: {text}}}"
    Path("conf/experiment").mkdir(parents=True)
    Path("conf/experiment/long.yaml").write_text(f"# @package _global_\n{text}")
    typed = sent(choice, f"{key}=12:00:00")
    assert typed == sent(choice, "+experiment=long")
    assert (typed["timeout_min"], typed["additional_parameters"]) == (720, {"requeue": True})


def test_a_copy_of_the_first_release_s_runner_file(sent):
    Path("conf/runner").mkdir(parents=True)
    Path("conf/runner/lab.yaml").write_text(
        "_target_: alr.engine.runners.slurm.Slurm\nmax_jobs: 9\nmin_splits_per_job: 5\n"
        "cpus_per_task: 4\npoll_seconds: 5\noptions: "
        "{job_name: a, time: 1:30:00, qos: null, mem: 2G}"
    )
    expected = {"job_name": "a", "timeout_min": 90, "mem": "2G", "cpus_per_task": 4}
    assert sent("runner=lab").items() >= (expected | {"max_num_timeout": 10}).items()


def test_an_experiment_chooses_a_launcher_whose_logs_follow_the_folder(sent):
    Path("conf/experiment").mkdir(parents=True)
    Path("conf/experiment/big.yaml").write_text(
        "# @package _global_\ndefaults: [override /hydra/launcher: submitit_slurm]\n"
        "hydra: {launcher: {partition: long, setup: ['echo \\${HOME}']}}"
    )
    parameters = sent("+experiment=big", "hydra.run.dir=here")
    assert (parameters["partition"], parameters["setup"][-1]) == ("long", "echo ${HOME}")
    assert Path(parameters["submitit_folder"]) == Path.cwd() / "here" / ".submitit" / "%j"


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ("hydra/launcher=ray", "There is no launcher 'ray'. The launchers are"),
        ("hydra.launcher.partition=a", "needs a launcher"),
        ("+hydra.launcher.partition=a", "needs a launcher"),
        (f"{SLURM} hydra.launcher.partiton=a", "Did you mean 'hydra.launcher.partition'"),
        (f"{SLURM} runner=local", "both say where to run"),
        (f"{SLURM} hydra.launcher.tasks_per_node=2", "raise cpus_per_task"),
        (f"{SLURM} hydra.launcher.timeout_min=12h", "not a time limit"),
        (f"{SLURM} hydra.launcher.max_jobs=0", "max_jobs must be"),
        ("hydra.launcher=joblib", "with a slash: hydra/launcher=joblib"),
        (f"{SLURM} +hydra.launcher.partiton=a", "Did you mean 'partition'"),
        ("runner=slurm +runner.options.constrant=a", "Did you mean 'constraint'"),
        (f"{SLURM} hydra.launcher.timeout_min=2 hydra.launcher.signal_delay_s=120", "as it starts"),
        ("hydra/launcher=joblib hydra.launcher.n_jobs=0", "n_jobs must be"),
        ("runner=slurm runner.options.time=1.5", "not a time limit"),
    ],
)
def test_bad_settings_are_refused(sent, overrides, message):
    with pytest.raises(InputError, match=message):
        sent(*overrides.split())


def test_an_outer_job_s_variables_are_hidden_and_the_user_s_are_not(monkeypatch):
    own, jobs = {"SLURM_CONF", "SBATCH_ACCOUNT"}, {"SLURM_CPU_BIND", "SLURM_MEM_PER_NODE"}
    for name in own | jobs:
        monkeypatch.setenv(name, "x")
    with slurm.outside_any_job():
        assert (own | jobs) & os.environ.keys() == own
    assert own | jobs <= os.environ.keys()
