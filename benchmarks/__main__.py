"""Runs every speed and memory benchmark, or those named: python -m benchmarks [NAME...]"""

import subprocess
import sys

BENCHMARKS = [
    "thesis_grid",
    "engine",
    "report",
    "selection",
    "shapes",
    "large_pools",
    "ivr",
    "peers",
    "kernels",
    "multiview",
    "multilabel",
]

status = 0
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n# {name}", flush=True)
    command = [sys.executable, "-m", f"benchmarks.{name}"]
    status |= subprocess.run(command, check=False).returncode != 0
sys.exit(status)
