import os
import shutil
import subprocess
import sys

import pytest

from alr.files import ROOT

pytestmark = pytest.mark.heavy

ASCII = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


@pytest.mark.parametrize(
    ("arguments", "written"),
    [
        ("select é/données.csv -n 2 --sampler rs -o é/où.parquet", "où.parquet"),
        (
            "run --data é/données.csv --target mpg --out é/été "
            "sampler=rs regressor=ridge repeats=2 jobs=1",
            "été/report.html",
        ),
    ],
)
def test_accents_in_paths_need_no_utf_8_locale(tmp_path, arguments, written):
    (tmp_path / "é").mkdir()
    shutil.copy(ROOT / "datasets" / "auto_mpg.csv", tmp_path / "é" / "données.csv")
    command = [sys.executable, "-m", "alr", *arguments.split()]
    subprocess.run(command, cwd=tmp_path, env=os.environ | ASCII, check=True)
    assert (tmp_path / "é" / written).stat().st_size
