"""Settings for every test and doctest."""

import logging
import os
from importlib.util import find_spec

import pytest

# Whether this note appears depends on the cache, not on the test.
logging.getLogger("alr.numerics.compiled").setLevel(logging.WARNING)

# pytest's warning filters do not reach a run's workers, which do all of a study's fitting.
os.environ.setdefault("PYTHONWARNINGS", "error::FutureWarning")

# With a worker on every core, further threads would only wait for each other.
if "PYTEST_XDIST_WORKER" in os.environ:
    os.environ.update({f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL")})

# PyTorch is an extra. Without it, the modules and tests that need it are not collected.
collect_ignore = [] if find_spec("torch") else ["alr/multilabel/neural", "tests/multilabel/neural"]


def pytest_runtest_setup(item):
    if item.get_closest_marker("posix") and os.name != "posix":
        pytest.skip("needs a POSIX system")
