"""Runs every speed and memory benchmark, or one: python -m benchmarks [NAME [ARGUMENT...]]"""

import os
import subprocess
import sys

from benchmarks.commands import ONE_THREAD

#: These time whole commands, which choose their own threads. The others get one thread.
COMMANDS = ["selection", "engine", "report"]
ALGORITHMS = [
    "thesis_grid",
    "peers",
    "shapes",
    "growth",
    "large_pools",
    "ivr",
    "rounds",
    "forest",
    "kernels",
    "multiview",
    "multilabel",
]

failed = []
for name in sys.argv[1:2] or ALGORITHMS + COMMANDS:
    print(f"\n# {name}", flush=True)
    command = [sys.executable, "-m", f"benchmarks.{name}", *sys.argv[2:]]
    environment = os.environ | ({} if name in COMMANDS else ONE_THREAD)
    if subprocess.run(command, env=environment, check=False).returncode:
        failed.append(name)
sys.exit(f"\nFailed, or missed a target: {', '.join(failed)}" if failed else 0)
