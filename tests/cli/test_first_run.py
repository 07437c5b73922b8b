import os
import subprocess
import sys

import pytest

from alr.files import ROOT

pytestmark = pytest.mark.heavy


def test_only_a_run_that_compiles_says_so(tmp_path):
    table = ROOT / "datasets" / "yacht.csv"
    command = [sys.executable, "-m", "alr", "select", table, "-n", "3", "--sampler", "gsx"]
    environment = os.environ | {"ALR_CACHE_DIR": str(tmp_path)}
    runs = [subprocess.run(command, env=environment, capture_output=True, check=True) for _ in "12"]
    assert [run.stderr.count(b"Compiling") for run in runs] == [1, 0]
    assert runs[0].stdout == runs[1].stdout


def test_the_command_leaves_arrow_able_to_read_pandas(tmp_path):
    (table := tmp_path / "table.csv").write_text("dose\n1.5\n9.5\n10.5\n")
    script = (
        "import sys; from alr.cli.main import main; from alr.tables.frames import read_frame\n"
        "main(['select', sys.argv[1], '-n', '1', '--sampler', 'gsx']); import pandas as pd\n"
        "print(read_frame(pd.DataFrame({'machine': pd.Categorical([7, 8, 9])})).X.shape)"
    )
    run = subprocess.run([sys.executable, "-c", script, table], capture_output=True, check=True)
    assert run.stdout.splitlines()[-1] == b"(3, 3)"
