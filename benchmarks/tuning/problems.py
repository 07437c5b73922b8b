"""The problems on which the defaults may be tuned, and apart from them those on which not."""

from dataclasses import replace

import numpy as np

from alr.data.catalogue import catalogue, load_builtin, part_of_suite
from alr.data.dataset import Dataset
from alr.data.seeds import Seeds
from alr.studies.regression.split import draw_split, least_pool_size, with_equal_rows_grouped
from benchmarks.tuning.generated import GENERATORS

BUDGETS = (10, 15, 20, 30, 40, 60, 80)


def problems():
    """Return the data sets of each family."""
    laboratory = set(part_of_suite("laboratory"))
    names = [name for name in catalogue() if name != "vam_arousal"] + part_of_suite("tuning")
    real = {name: replace(load_builtin(name), name=name, components=None) for name in names}
    general = [dataset for name, dataset in real.items() if name not in laboratory]
    families = {
        "laboratory": [dataset for name, dataset in real.items() if name in laboratory],
        "general": general,
        "other target": [new for dataset in general if (new := with_other_target(dataset))],
        "generated": list(map(generated, GENERATORS)),
    }
    return {name: list(map(with_equal_rows_grouped, sets)) for name, sets in families.items()}


def confirming_sets():
    """Return the suite's other sets by family. They score what is final, and choose nothing."""
    names = part_of_suite("confirming")
    return {
        kind: [with_equal_rows_grouped(load_builtin(n)) for n in part_of_suite(kind) if n in names]
        for kind in ("laboratory", "general")
    }


def with_other_target(dataset):
    """Swap the target for a column with many values, for a new problem with real columns."""
    varied = [j for j, column in enumerate(dataset.X.T) if len(np.unique(column)) > 30]
    if not varied:
        return None
    column, X = Seeds.of(0).stream(dataset.name).choice(varied), dataset.X.copy()
    X[:, column] = dataset.y
    return replace(dataset, name=f"{dataset.name}[{column}]", X=X, y=dataset.X[:, column].copy())


def generated(generator):
    X, y = generator(Seeds.of(0).stream(generator.__name__))
    return Dataset(generator.__name__, X, y, X.shape[1])


def split_and_budgets(dataset, repeat):
    """Split as the suite does, but with seeds that it does not use."""
    seeds = Seeds((Seeds.of(0).integer(dataset.name), repeat))
    most = 0.7 * least_pool_size(dataset, 0.5)
    return draw_split(dataset, seeds, 0.5, 500), [n for n in BUDGETS if n <= most]
