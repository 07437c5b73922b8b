"""alr's samplers beside other libraries', in CPU time on one thread.

    python -m benchmarks.peers [gsx lcmd kennard_stone igs qbc rd]

Peers whose requirements clash with ours are installed in environments of their own, in .peers/.
"""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

from benchmarks.commands import ONE_THREAD

HERE = Path(__file__).resolve().parent
ENVIRONMENTS = {
    "bmdal_reg": ("bmdal_reg", ["bmdal_reg==3.0.2", "numpy<2", "torch==2.13.0"]),
    "astartes": ("kennard", ["astartes==1.3.3", "kennard-stone==3.0.1"]),
    "kennard_stone": ("kennard", ["astartes==1.3.3", "kennard-stone==3.0.1"]),
    "modal": ("modal", ["modAL-python==0.4.2.1", "scikit-learn<1.6"]),
}
SIZES = [(2449, 11, 20), (10_000, 20, 100), (100_000, 20, 100)]
# These hold a matrix of all pairs, which takes 74 GiB at the largest size.
ALL_PAIRS = ("astartes", "kennard_stone", "skactiveml:igs")

#: By sampler: the least ratio that we aim for, our contestant, and the peers.
CONTESTS = {
    "gsx": (2, "alr_label_free:gsx", ["bmdal_reg:MaxDist"]),
    "lcmd": (2, "alr_label_free:lcmd", ["bmdal_reg:LargestClusterMaxDist"]),
    "kennard_stone": (10, "alr_label_free:kennard_stone", ["astartes", "kennard_stone"]),
    "igs": (5, "alr_model_based:igs", ["skactiveml:igs"]),
    "qbc": (5, "alr_model_based:qbc", ["skactiveml:qbc", "modal"]),
    "rd": (2, "alr_kmeans", ["sklearn_kmeans"]),
}


def python_for(contestant):
    library = contestant.partition(":")[0]
    if library not in ENVIRONMENTS:
        return sys.executable
    name, requirements = ENVIRONMENTS[library]
    folder = HERE.parents[1] / ".peers" / name
    python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not (folder / "installed").exists():
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        subprocess.run([python, "-m", "pip", "install", "--quiet", *requirements], check=True)
        (folder / "installed").touch()
    return python


def measure(contestant, size, data):
    module = "benchmarks.peers.contestants"
    command = [python_for(contestant), "-m", module, contestant, *map(str, size), data]
    return json.loads(
        subprocess.check_output(command, env=os.environ | ONE_THREAD).splitlines()[-1]
    )


def main():
    for sampler in sys.argv[1:] or CONTESTS:
        target, ours, peers = CONTESTS[sampler]
        for data in ("noise", "blobs"):
            for size in [(500, 8, 10)] * (sampler == "rd") + SIZES:
                seconds, inertia = measure(ours, size, data)
                able = [peer for peer in peers if size[0] <= 10_000 or peer not in ALL_PAIRS]
                line = f"{sampler:<14}{data:<6}{size[2]:>4} of {size[0]:>7,} x {size[1]:<3}"
                line += f"{seconds:9.4f} s"
                if able:
                    (theirs, their_inertia), peer = min((measure(p, size, data), p) for p in able)
                    line += f"  {peer} {theirs:.4f} s  {theirs / seconds:.1f}x (target: {target})"
                    line += f"  inertia {inertia / their_inertia:.3f}x" if inertia else ""
                print(line, flush=True)


if __name__ == "__main__":
    main()
