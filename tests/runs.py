"""Running alr from a test: in this process for speed, or as the real command."""

import subprocess
import sys
import time
from unittest import mock

import pandas as pd
import psutil
import pyarrow.parquet as pq

from alr.cli.main import main
from alr.engine.runners.base import collect
from alr.engine.runners.local import Local
from alr.engine.tasks import compute

SMALL = ["dataset=concrete_cs", "sampler=[rs,qbc,ird]", "regressor=ridge", "repeats=3"]


def arguments(folder, *overrides):
    return ["run", "--out", str(folder), "report=false", *map(str, overrides)]


def run_here(folder, *overrides, status=0):
    """Without child processes. Returns how many cells were computed, over all repeats."""
    computed = []

    def run(self, tasks, parts, limits, progress):
        computed.extend(key for task in tasks for keys in task.cells.values() for key in keys)
        return collect(map(compute, tasks), parts, progress)

    with mock.patch.object(Local, "run", run):
        assert main(arguments(folder, *overrides)) == status
    return len(computed)


def start(folder, *overrides, **options):
    command = [sys.executable, "-m", "alr", *arguments(folder, *overrides)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)


def run_command(folder, *overrides, status=0, **options):
    """The real command. Returns its standard error."""
    process = start(folder, *overrides, **options)
    errors = process.communicate(timeout=900)[1]
    assert process.returncode == status, errors
    return errors


def table(folder, name="results"):
    frame = pq.read_table(folder / f"{name}.parquet").to_pandas()
    return frame.astype(dict.fromkeys(frame.select_dtypes("category"), str))


def assert_same_results(folder, other):
    for name in ("results", "selections"):
        pd.testing.assert_frame_equal(table(folder, name), table(other, name), check_exact=True)


def stored_parts(folder):
    return sorted(folder.glob("parts/[!.]*.parquet"))


def wait_until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def user_sampler(folder, name, body):
    """A user's sampler `name`, in a config folder that this returns."""
    group = folder / "conf" / "sampler"
    group.mkdir(parents=True, exist_ok=True)
    (group / f"{name}.yaml").write_text(f"{name}:\n  _target_: {name}_sampler.Sampler\n")
    source = "import os, time\nimport numpy as np\n\nclass Sampler:\n    random_state = 0\n\n"
    (group / f"{name}_sampler.py").write_text(
        f"{source}    def select(self, X, n):\n        {body}\n"
    )
    return group.parent


#: Slow enough that a test can interfere, whatever the machine.
SLOW = "time.sleep(0.02); return np.random.default_rng(self.random_state).permutation(len(X))[:n]"
