"""Hydra's launcher plugins as runners. Each of their jobs is handed a share of the splits."""

import multiprocessing
from concurrent.futures import BrokenExecutor
from functools import partial
from pathlib import Path
from typing import Any

import hydra
from hydra._internal.callbacks import Callbacks
from hydra.core.config_store import ConfigStore
from hydra.core.global_hydra import GlobalHydra
from hydra.plugins.launcher import Launcher
from hydra.types import HydraContext
from omegaconf import DictConfig

from alr.config.components import build_component
from alr.config.compose import Config, Point
from alr.config.hydra_settings import HydraSettings, escaped
from alr.config.hydra_setup import DEALING_KEYS, own_hydra
from alr.data.validation import check_count
from alr.engine.runners.base import Runner, import_extra
from alr.engine.runners.local import Local, worker_count
from alr.engine.runners.shares import Ending, Job, Shares
from alr.engine.runners.slurm import Slurm, minutes_of
from alr.engine.runners.slurm_queue import await_earlier_array
from alr.engine.tasks import Failure
from alr.errors import InputError, check_name

_JOBLIB = "hydra_plugins.hydra_joblib_launcher.joblib_launcher"
_SUBMITIT = "hydra_plugins.hydra_submitit_launcher.submitit_launcher"


def build_runner(point: Point, settings: HydraSettings) -> Runner:
    """Return the runner that `runner` or `hydra/launcher` chooses."""
    runner, options = build_component("", point.config["runner"]).value, dict(settings.launcher)
    target = str(options.pop("_target_", None))
    if target.endswith(".BasicLauncher"):
        is_slurm = isinstance(runner, Slurm)
        return _on_slurm(runner, settings.folder.absolute() / "slurm") if is_slurm else runner
    if "runner" in point.typed or not isinstance(runner, Local):
        raise InputError(
            "runner and hydra/launcher both say where to run. Leave out the runner, or write "
            "hydra/launcher=basic."
        )
    if target == f"{_SUBMITIT}.SlurmLauncher":
        dealing = {key: options.pop(key) for key in DEALING_KEYS if key in options}
        logs = options.pop("submitit_folder")
        return _on_slurm(Slurm(**dealing, options=options), logs)
    if target == f"{_SUBMITIT}.LocalLauncher":
        cpus = check_count("cpus_per_task", options["cpus_per_task"] or 1)
        minutes = check_count("timeout_min", minutes_of(options["timeout_min"]))
        launcher = _submitit_launcher("LocalLauncher", options | {"timeout_min": minutes})
        return Shares(partial(_submit, launcher, None), max(runner.jobs // cpus, 1), 1, cpus)
    if target == f"{_JOBLIB}.JoblibLauncher":
        jobs = runner.jobs if options["n_jobs"] == -1 else worker_count(options["n_jobs"], "n_jobs")
        launcher = import_extra(_JOBLIB, "joblib").JoblibLauncher(**options | {"n_jobs": jobs})
        return Shares(partial(_in_parallel, launcher), jobs)
    raise InputError(
        f"alr has the launchers joblib, submitit_local and submitit_slurm, not {target}."
    )


def _on_slurm(slurm: Slurm, logs: Path | str) -> Shares:
    launcher = _submitit_launcher("SlurmLauncher", slurm.options | {"submitit_folder": logs})
    launch = partial(_submit, launcher, slurm)
    earlier = partial(await_earlier_array, slurm.poll_seconds)
    return Shares(launch, slurm.job_limit(), slurm.min_splits_per_job, slurm.cpus_per_task, earlier)


def _submitit_launcher(kind: str, options: Config) -> Launcher:
    given = options | options.get("additional_parameters", {})
    for key in ("nodes", "tasks_per_node", "ntasks", "ntasks_per_node", "ntasks-per-node"):
        if given.get(key, 1) not in (1, "1"):
            raise InputError(
                f"{key} must be 1, or each task would compute the job's whole share. For more "
                "cores, raise cpus_per_task."
            )
    submitit = import_extra("submitit", "slurm")
    executors = submitit.AutoExecutor, getattr(submitit, kind.replace("Launcher", "Executor"))
    known = {"submitit_folder", "max_num_timeout"}.union(
        *(e._valid_parameters() for e in executors)
    )
    for key in options:
        check_name("setting of submitit called", key, sorted(known))
    return getattr(import_extra(_SUBMITIT, "slurm"), kind)(**options)


def _submit(
    launcher: Launcher, slurm: Slurm | None, job: Job, count: int, folder: Path
) -> list[Ending]:
    from alr.engine.runners.submitted import store_before_ending, waiting_for_jobs

    with waiting_for_jobs(slurm, folder):
        jobs = _launch(launcher, partial(store_before_ending, job), count, folder)
    return [Ending(value.return_value if value else [], error, log) for value, error, log in jobs]


def _in_parallel(launcher: Launcher, job: Job, count: int, folder: Path) -> list[Ending]:
    lost = "a job of joblib was killed or ran out of time"
    try:
        returned = _launch(launcher, job, count, folder)
    except (BrokenExecutor, multiprocessing.TimeoutError) as error:
        return [Ending([], lost, repr(error))] * count
    except ValueError as error:
        raise InputError(f"joblib refused the settings: {error}") from None
    return [Ending(one.return_value, lost) for one in returned]


def _launch(launcher: Launcher, job: Job, count: int, folder: Path) -> list[Any]:
    """Launch a sweep over the shares' numbers, so that no job reads the user's configs again."""
    quiet = [{f"override hydra/{kind}_logging": "none"} for kind in ("hydra", "job")]
    no_files = {"output_subdir": None, "sweep": {"dir": escaped(str(folder)), "subdir": "."}}
    with own_hydra():
        node = {"defaults": ["_self_", *quiet], "share": 0, "hydra": no_files}
        ConfigStore.instance().store("shares", node)
        launcher.setup(
            hydra_context=HydraContext(GlobalHydra.instance().config_loader(), Callbacks()),
            task_function=partial(_compute_share, job),
            config=hydra.compose("shares", return_hydra_config=True),
        )
        return list(launcher.launch([[f"share={number}"] for number in range(count)], 0))


def _compute_share(job: Job, config: DictConfig) -> list[Failure]:
    return job(config.share)
