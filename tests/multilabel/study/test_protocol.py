import subprocess
import sys

import numpy as np
import pytest

from alr.errors import InputError
from alr.multilabel.study.paper_sets import generate
from alr.multilabel.study.protocol import FewLabels

WITHOUT_TORCH = """
import sys
from importlib.machinery import PathFinder

find = PathFinder.find_spec
PathFinder.find_spec = lambda name, *rest: None if name == "torch" else find(name, *rest)
from alr.cli.main import main

sys.exit(main())
"""


@pytest.mark.parametrize(("rows", "sizes"), [(593, [119, 30, 444]), (115, [23, 6, 86])])
def test_a_split_holds_out_a_fifth_and_labels_a_twentieth(rows, sizes):
    split = FewLabels().split(generate("table", rows, 5, 3), 0, 0)
    assert list(map(len, split)) == sizes
    assert sorted(np.concatenate(split)) == list(range(rows))


def test_a_tuning_split_has_no_test_row_of_the_reported_repeats():
    table = generate("table", 400, 5, 3)
    tests = [FewLabels().split(table, 0, repeat).test for repeat in range(3)]
    tuning = FewLabels(avoid_test_rows=3).split(table, 0, 1)
    assert set(np.concatenate(tuning)) == set(range(400)) - set(np.concatenate(tests))
    assert len(tuning.labelled) == 20


def test_a_table_that_is_too_small_is_refused():
    with pytest.raises(InputError, match="1 would be labelled"):
        FewLabels().describe(generate("table", 20, 5, 3))


def test_without_pytorch_the_study_says_how_to_install_it(tmp_path):
    command = [
        sys.executable,
        "-c",
        WITHOUT_TORCH,
        "run",
        "study=multilabel",
        "--out",
        str(tmp_path),
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, 'pip install ".[torch]"' in done.stderr) == (2, True), done.stderr
