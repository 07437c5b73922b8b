"""Compiled code in a folder that processes and machines share."""

import errno
import importlib
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import filelock
import numba
import numpy as np
import pytest

from alr.numerics import kernel_cache

pytestmark = pytest.mark.heavy

KERNELS = """
from alr.numerics.compiled import compiled

@compiled
def second(values):
    return values[1]
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Writes a module, and gives its kernel as a new process would have it."""
    monkeypatch.setattr(kernel_cache, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.syspath_prepend(tmp_path)

    def load(source=KERNELS):
        (tmp_path / "own_kernels.py").write_text(source)
        importlib.invalidate_caches()
        sys.modules.pop("own_kernels", None)
        return importlib.import_module("own_kernels").second

    yield load
    del sys.modules["own_kernels"]


def test_only_an_edit_to_the_code_compiles_again(load):
    values = np.arange(3.0)
    assert load()(values) == 1
    remarked = load("# A remark.\n" + KERNELS.replace("):", '):\n    """Doc."""'))
    assert remarked(values) == 1
    assert not remarked.stats.cache_misses
    assert load(KERNELS.replace("[1]", "[2]"))(values) == 2


def test_racing_saves_keep_each_key_s_own_code(load, monkeypatch):
    """Both look at the folder before either has renamed a file, as on a slow network."""
    arrays = [np.arange(4.0), np.arange(4.0)[::2]]
    signatures = [(numba.typeof(array),) for array in arrays]
    savers = [load(), load()]
    compiler = numba.njit(savers[0].py_func)
    results = [compiler.get_compile_result(numba.float64(*sig)) for sig in signatures]
    both, rename = threading.Barrier(2, timeout=60), os.replace

    def delayed(*paths):
        both.wait()
        rename(*paths)

    with monkeypatch.context() as patch, ThreadPoolExecutor(2) as pool:
        patch.setattr(os, "replace", delayed)
        list(pool.map(lambda k, *job: k._cache.save_overload(*job), savers, signatures, results))
    later = load()
    assert [later(array) for array in arrays] == [1, 2]
    assert not later.stats.cache_misses


def test_a_damaged_file_is_compiled_again(load, tmp_path):
    load()(np.arange(3))
    (file,) = tmp_path.rglob("*.nbc")
    file.write_bytes(file.read_bytes()[:100])
    assert load()(np.arange(3)) == 1
    assert file.stat().st_size > 100


@pytest.mark.posix
def test_without_locks_nothing_is_waited_for(load, monkeypatch, tmp_path):
    monkeypatch.setattr("fcntl.flock", mock.Mock(side_effect=OSError(errno.ENOLCK, "No locks")))
    monkeypatch.setattr(filelock, "FileLock", None)
    assert load()(np.arange(3)) == 1
    assert len(list(tmp_path.rglob("*.nbc"))) == 1


def test_a_suspended_compiler_holds_nobody_up_for_ever(load, monkeypatch):
    stuck, values = load(), np.arange(3)
    monkeypatch.setattr(kernel_cache, "PATIENCE_SECONDS", 0.1)
    with stuck._cache.turn_to_compile((numba.typeof(values),)), ThreadPoolExecutor() as other:
        assert other.submit(load(), values).result() == 1


PROCESS = """
import numpy as np
from own_kernels import second
print(flush=True)
input()
print(second(np.arange(3)), len(second.stats.cache_misses))
"""


def test_one_process_compiles_for_each_processor(tmp_path):
    (tmp_path / "own_kernels.py").write_text(KERNELS)
    shared = os.environ | {"ALR_CACHE_DIR": str(tmp_path / "cache")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    processes = [
        subprocess.Popen([sys.executable, "-c", PROCESS], cwd=tmp_path, env=shared | cpu, **pipes)
        for cpu in ({}, {}, {}, {"NUMBA_CPU_NAME": "generic"})
    ]
    for process in processes:
        process.stdout.readline()
    for process in processes:  # all start together
        print(file=process.stdin, flush=True)
    *alike, other = (process.communicate(timeout=300)[0].strip() for process in processes)
    assert (sorted(alike), other) == (["1 0", "1 0", "1 1"], "1 1")
    assert len(list((tmp_path / "cache" / "compiled").iterdir())) == 2


CALLER = """
from alr.numerics.compiled import compiled
from upgraded.inner import second

@compiled
def outer(values):
    return second(values)
"""


def test_an_upgrade_beneath_a_running_process_leaves_no_old_code_under_the_new_key(tmp_path):
    (package := tmp_path / "upgraded").mkdir()
    (package / "inner.py").write_text(KERNELS)
    (package / "outer.py").write_text(CALLER)
    upgrade = "import upgraded.inner as m, pathlib, time; time.sleep(0.05); "
    upgrade += f"pathlib.Path(m.__file__).write_text({KERNELS.replace('[1]', '[2]')!r}); "
    call = "import numpy, upgraded.outer as m; print(m.outer(numpy.arange(3)))"
    shared = os.environ | {"ALR_CACHE_DIR": str(tmp_path / "cache")}
    answers = [
        subprocess.check_output([sys.executable, "-B", "-c", program], cwd=tmp_path, env=shared)
        for program in (upgrade + call, call)
    ]
    assert list(map(int, answers)) == [1, 2]
