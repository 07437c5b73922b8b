import os
import subprocess
import sys

import pytest

from alr.files import ROOT


def test_only_a_run_that_compiles_says_so(tmp_path):
    table = ROOT / "datasets" / "yacht.csv"
    command = [sys.executable, "-m", "alr", "select", table, "-n", "3", "--sampler", "gsx"]
    environment = os.environ | {"ALR_CACHE_DIR": str(tmp_path)}
    runs = [subprocess.run(command, env=environment, capture_output=True, check=True) for _ in "12"]
    assert [run.stderr.count(b"Compiling") for run in runs] == [1, 0]
    assert runs[0].stdout == runs[1].stdout


@pytest.mark.parametrize(("cell", "imported"), [("{}.5", False), ("2024-03-{:02}", True)])
def test_select_imports_pandas_only_for_dates(tmp_path, cell, imported):
    cells = [cell.format(day) for day in (1, 9, 10, 12, 28)]
    (table := tmp_path / "table.csv").write_text("\n".join(["when", *cells]))
    command = ["-X", "importtime", "-m", "alr", "select", table, "-n", "2", "--sampler", "gsx"]
    run = subprocess.run([sys.executable, *command], capture_output=True, check=True)
    assert run.stdout.decode().split() == ["row,when", f"5,{cells[3]}", f"6,{cells[4]}"]
    assert (b"pandas.core" in run.stderr) == imported
