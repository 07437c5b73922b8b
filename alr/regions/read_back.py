"""Reads a table of candidates as `alr select` will, to be sure that it says what was meant."""

from pathlib import Path

import numpy as np

from alr.errors import InputError
from alr.regions.candidates import Candidates
from alr.tables.options import TableOptions
from alr.tables.problem import Problem, read_problem
from alr.tables.wording import listed, quoted


def factors_to_keep(path: Path, found: Candidates, targets: list[str]) -> list[str]:
    """Return the factors that need `--keep`, which as a rule are none. Raise if that is no cure."""
    if len(found) < 2:
        return []
    try:
        misread = _misread(read_problem(path, None, TableOptions()), found, targets)
    except InputError:  # such as a table whose only factor would be left out
        misread = found.region.names
    if not misread:
        return []
    try:
        problem = read_problem(path, None, TableOptions(keep=tuple(misread)))
    except InputError as error:
        detail = str(error).replace(path.name, "the table")
    else:
        if not (still := _misread(problem, found, targets)):
            return misread
        detail = "; ".join([listed([*map(quoted, still)]), *problem.table.notes]) + "."
    raise InputError(f"Use plainer names or levels, as alr select would misread these: {detail}")


def _misread(problem: Problem, found: Candidates, targets: list[str]) -> list[str]:
    """Name the columns that do not come back with their name and all their values."""
    if len(problem.rows) != len(found):
        return found.region.names
    features = {feature.name: feature for feature in problem.encoder.features}
    sources = np.array(problem.encoder.sources)
    misread = [name for name in targets if not problem.table.has(name)]
    for factor in found.region.factors:
        name = " ".join(factor.name.split())
        meant, feature = found.values[factor.name], features.get(name)
        read, count = problem.X[:, sources == name], len(np.unique(meant))
        if feature is None:
            is_right = count == 1
        elif factor.labels:
            is_right = (len(feature.levels) or len(np.unique(read))) == count
        else:
            is_right = not feature.levels and np.allclose(read[:, 0], meant, rtol=1e-14, atol=0)
        if not is_right or np.isnan(read).any():
            misread.append(factor.name)
    return misread
