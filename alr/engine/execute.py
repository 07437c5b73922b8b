"""From plans to stored runs, doing only the work that the folder does not hold yet."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from alr.engine.ownership import SUPERSEDED, sweep_folders
from alr.engine.parts import Parts
from alr.engine.plan import Plan, digest
from alr.engine.publish import manifest_of, publish, record_failures, remove, set_aside
from alr.engine.runners.base import Runner
from alr.engine.stored import MANIFEST, Run
from alr.engine.supervisor import Limits
from alr.engine.tasks import Failure, missing_tasks
from alr.errors import InputError
from alr.files import keep_aside
from alr.progress import is_on_terminal

_log = logging.getLogger(__name__)


def execute(
    plans: Sequence[Plan], folder: Path, runner: Runner, limits: Limits, command: Sequence[str] = ()
) -> list[Run]:
    """Compute what is missing and store a run for each plan, in a folder that is `claimed`."""
    folders = [folder] if len(plans) == 1 else [folder / _subfolder(plan) for plan in plans]
    parts = Parts(folder)
    for part in {part for plan in plans for part in plan.shipped_parts}:
        parts.adopt(part)
    tasks = missing_tasks(plans, parts.finished())
    total = sum(len(plan.by_dataset) * plan.repeats for plan in plans)
    if len(tasks) < total:
        _log.info("%d of %d splits are finished already in %s.", total - len(tasks), total, folder)
    failures: dict[str, Failure] = {}
    if tasks:
        interval = 0.2 if is_on_terminal() else 10
        with tqdm(total=len(tasks), unit="split", mininterval=interval, smoothing=0.1) as bar:
            failures = runner.run(tasks, parts, limits, bar.update)

    finished = parts.finished()
    manifests = []
    for plan, place in zip(plans, folders, strict=True):
        place.mkdir(exist_ok=True)
        failed = record_failures(plan, place, finished, failures)
        manifests.append(manifest_of(plan, failed, command))
    _make_way(folder, dict(zip(folders, manifests, strict=True)))
    return [publish(*entry, parts) for entry in zip(plans, manifests, folders, strict=True)]


def _subfolder(plan: Plan) -> str:
    identity = [plan.study, plan.protocol.value.settings(), plan.variant]
    return f"seed-{plan.seed}-{digest(identity)[:6]}"


def _make_way(folder: Path, manifests: dict[Path, dict[str, Any]]) -> None:
    """Afterwards the folder shows only this command's runs. No earlier result is lost."""
    for place in (folder, *sweep_folders(folder)):
        try:
            run = Run.open(place)
            run.verify()
        except InputError:  # no run, or a damaged one, whose manifest would stop the report
            if place not in manifests and (place / MANIFEST).exists():
                keep_aside(place / MANIFEST)
            continue
        if not any(_includes(manifest, run.manifest) for manifest in manifests.values()):
            set_aside(run, folder / SUPERSEDED)
        if place not in manifests:
            remove(run)


def _includes(new: dict[str, Any], old: dict[str, Any]) -> bool:
    keys = {cell["key"] for cell in new["cells"]}
    covered = new["repeats"] >= old["repeats"] and all(c["key"] in keys for c in old["cells"])
    return covered and all(failure in old["failures"] for failure in new["failures"])
