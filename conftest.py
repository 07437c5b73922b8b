"""PyTorch is an extra. Without it, the modules and tests that need it are not collected."""

from importlib.util import find_spec

collect_ignore = [] if find_spec("torch") else ["alr/multilabel/neural", "tests/multilabel/neural"]
