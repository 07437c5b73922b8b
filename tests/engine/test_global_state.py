"""Users' code may draw from `numpy.random` and `random`: alr seeds them, and restores them."""

# ruff: noqa: NPY002

import pickle
import random

import numpy as np
import pandas as pd
import pytest

import alr
from tests.runs import run_command, table

pytestmark = pytest.mark.heavy

SOURCE = """
import random
import numpy as np
from alr.data.dataset import Dataset
from alr.regressors.ridge import Ridge
from alr.samplers.base import Sampler

def load(name):
    return Dataset(name, np.random.rand(60, 2), np.random.rand(60), 2)

class Plain:
    def select(self, X, n):
        return np.random.permutation(len(X))[:n]

class Python:
    def select(self, X, n):
        return random.sample(range(len(X)), n)

class Early:
    def __init__(self):
        self.order = np.random.permutation(20)
    def select(self, X, n):
        return self.order[:n]

class Scorer:
    def score(self, X, y, regressor):
        return np.random.rand(len(X))

class Subclass(Sampler):
    def choose(self, pool, n, labels):
        return np.random.permutation(len(pool))[:n]

class Noisy:
    def fit(self, X, y):
        self.level = np.random.rand()
    def predict(self, X):
        return self.level + np.random.rand(len(X))

class Shaken(Ridge):
    def fit_many(self, pool, sets):
        return super().fit_many(pool, sets._replace(targets=np.random.rand(len(sets.rows))))
"""
SAMPLERS = ["Plain", "Python", "Early", "Scorer", "Subclass"]
REGRESSORS = ["Noisy", "Shaken"]
X = np.random.default_rng(0).normal(size=(60, 2))
Y = np.where(np.arange(60) < 8, X[:, 0], np.nan)


def test_a_result_depends_on_the_seed_and_not_on_the_rest_of_the_grid(tmp_path):
    (tmp_path / "own.py").write_text(SOURCE)
    entries = {("sampler", name): f"_target_: own.{name}" for name in SAMPLERS}
    entries |= {("regressor", name): f"_target_: own.{name}" for name in REGRESSORS}
    for (group, name), text in (entries | {("dataset", "drawn"): "loader: own.load"}).items():
        (tmp_path / "conf" / group).mkdir(parents=True, exist_ok=True)
        (tmp_path / "conf" / group / f"{name}.yaml").write_text(f"{name}: {{{text}}}")

    def run(name, step, *overrides):
        grid = [f"sampler=[{','.join(SAMPLERS[::step])}]", "dataset=drawn", "budgets=[6,8]"]
        grid += [f"regressor=[{','.join(REGRESSORS[::step])}]", "repeats=2", "jobs=1"]
        run_command(name, *grid, *overrides, cwd=tmp_path)
        both = table(tmp_path / name).merge(table(tmp_path / name, "selections"))
        both["rows"] = both["rows"].map(tuple)
        return both.set_index(["sampler", "regressor", "repeat", "budget"]).sort_index()

    first = run("first", 1)
    pd.testing.assert_frame_equal(run("reversed", -1), first, check_exact=True)
    assert (run("other", 1, "seed=1")["rows"] != first["rows"]).all()
    assert (first.xs(0, level="repeat")["rows"] != first.xs(1, level="repeat")["rows"]).all()


class Plain:
    def select(self, X, n, y=None):
        return 8 + np.random.permutation(50)[random.sample(range(50), n)]


class Scorer:
    def score(self, X, y, regressor):
        return np.random.rand(len(X))


class Subclass(alr.samplers.Sampler):
    def choose(self, pool, n, labels):
        return Plain().select(pool.X, n)


class Noisy:
    def fit(self, X, y):
        self.level = np.random.rand()

    def predict(self, X):
        return self.level + np.random.rand(len(X))


def global_state():
    return pickle.dumps((np.random.get_state(), random.getstate()))


@pytest.mark.parametrize(
    "select",
    [
        *(lambda seed, kind=kind: alr.select(X, 5, kind(), Y, seed) for kind in (Plain, Scorer)),
        lambda seed: Subclass(random_state=seed).select(X, 5),
        lambda seed: alr.samplers.QBC(regressor=Noisy(), random_state=seed).select(X, 5, Y),
    ],
    ids=["select", "score", "subclass", "regressor"],
)
def test_python_s_select_follows_its_seed_and_leaves_the_state(select):
    before, first = global_state(), select(0).tolist()
    assert global_state() == before
    np.random.rand(), random.random()
    assert select(0).tolist() == first != select(1).tolist()


def test_the_state_is_restored_after_an_error():
    before = global_state()
    with pytest.raises(ValueError, match="larger than population"):
        alr.select(X, 55, Plain())
    assert global_state() == before
