"""The thesis grid as a plain scikit-learn script, which `thesis_grid` times. It imports no alr.

    python -m benchmarks.plain_thesis_grid FOLDER REPEATS

It reads each .npz file of the folder as a data set, and writes results.csv there.
"""

import csv
import sys
from pathlib import Path

import numpy as np

from tests import reference


def results(name, X, y, components, repeat):
    pool, test = np.array_split(np.random.default_rng(repeat).permutation(len(y)), 2)
    X_pool, X_test = reference.prepare(X[pool], X[test], components)
    cells = reference.run_split(X_pool, y[pool], X_test, y[test], reference.Chance(repeat))
    for cell, (sets, curve) in cells.items():
        for rows, scores in zip(sets, curve, strict=True):
            yield name, *cell, repeat, len(rows), *scores, pool[rows].tolist()


def main():
    folder, repeats = Path(sys.argv[1]), int(sys.argv[2])
    with (folder / "results.csv").open("w", newline="", encoding="utf-8") as file:
        for path in sorted(folder.glob("*.npz")):
            data = np.load(path)
            X, y, components = data["X"], data["y"], int(data["components"])
            for repeat in range(repeats):
                csv.writer(file).writerows(results(path.stem, X, y, components, repeat))


if __name__ == "__main__":
    main()
