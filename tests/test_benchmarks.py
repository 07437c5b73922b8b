"""The benchmarks take too long to run here, but a renamed function must not break one unseen."""

import importlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SCRIPTS = sorted(set(ROOT.glob("benchmarks/**/*.py")) - {ROOT / "benchmarks" / "__main__.py"})


@pytest.mark.posix
@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_a_benchmark_finds_all_that_it_imports(path):
    pytest.importorskip("botorch")
    module = importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    assert module.__doc__
