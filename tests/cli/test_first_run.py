import os
import subprocess
import sys

from alr.files import ROOT


def test_only_a_run_that_compiles_says_so(tmp_path):
    table = ROOT / "datasets" / "yacht.csv"
    command = [sys.executable, "-m", "alr", "select", table, "-n", "3", "--sampler", "gsx"]
    environment = os.environ | {"ALR_CACHE_DIR": str(tmp_path)}
    runs = [subprocess.run(command, env=environment, capture_output=True, check=True) for _ in "12"]
    assert [run.stderr.count(b"Compiling") for run in runs] == [1, 0]
    assert runs[0].stdout == runs[1].stdout
