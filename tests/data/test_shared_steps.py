"""Steps are shared by calling one function, and never by choosing one name."""

import pickle
from dataclasses import dataclass
from functools import partial

import numpy as np
import pytest

from alr.data.pool import NO_LABELS, Pool
from alr.data.seeds import Seeds
from alr.samplers import IRD, IRDM, IVR, RD, RS, DOptimal, IOptimal, Sampler, clusters
from alr.samplers.designs import design

X = np.random.default_rng(0).normal(size=(60, 3))


def new_pool():
    return Pool(X, Seeds.of(0))


def chosen(sampler, pool):
    return sampler.ask(pool, 8, NO_LABELS).tolist()


@dataclass(kw_only=True)
class Sorted(Sampler):
    column: int = 0

    def choose(self, pool, n, labels):
        return pool.shared("order", lambda: pool.X[:, self.column].argsort())[:n]


class Tweaked(IOptimal):
    """It has a built-in design's key."""

    def choose(self, pool, n, labels):
        process = design.Design(lambda a, b: 1.0 * (a[:, None] == b), self.penalty, key="linear")
        return process.choose(pool, n, labels)


@pytest.mark.parametrize("step", [1, -1])
def test_no_sampler_changes_what_another_chooses(step):
    samplers = [Sorted(), Sorted(column=1), Tweaked(), RS(), IOptimal(), DOptimal(), IRD(), IVR()]
    pool = new_pool()
    for sampler in samplers[::step]:
        assert chosen(sampler, pool) == chosen(sampler, new_pool())


def test_one_name_serves_different_functions():
    pool = new_pool()
    twins = [eval(compile("lambda: value", f"{n}.py", "eval"), {"value": n}) for n in (0, 1)]
    steps = [*twins, partial(abs, -2), partial(len, "abc"), np.int64(4).item]
    assert [pool.shared("name", step) for step in steps] == [0, 1, 2, 3, 4]


def test_a_design_s_key_is_its_own_too():
    pool = new_pool()
    Tweaked().choose(pool, 8, NO_LABELS)  # as a built-in sampler would be called
    assert chosen(IOptimal(), pool) == chosen(IOptimal(), new_pool())


def test_built_in_samplers_share_their_steps(monkeypatch):
    calls = []

    def counted(function):
        return lambda *arguments: calls.append(function.__name__) or function(*arguments)

    monkeypatch.setattr(clusters, "_cluster_labels", counted(clusters._cluster_labels))
    monkeypatch.setattr(design.Shortlist, "of", counted(design.Shortlist.of))
    pool = new_pool()
    for sampler in (RD(), Sorted(), IRDM(), DOptimal(), IOptimal(), IVR()):
        chosen(sampler, pool)
    assert calls == ["_cluster_labels", "of"]


def test_a_user_s_sampler_keeps_its_step_from_call_to_call():
    pool, sampler = new_pool(), Sorted()
    assert np.shares_memory(*(sampler.ask(pool, n, NO_LABELS) for n in (3, 5)))


def test_a_pool_with_steps_pickles():
    pool = new_pool()
    rows = chosen(RS(), pool)
    assert chosen(RS(), pickle.loads(pickle.dumps(pool))) == rows


@pytest.mark.parametrize("sampler", [IVR(), DOptimal()])
def test_a_restricted_pool_shares_the_steps_but_not_the_candidates(sampler):
    pool, odd = new_pool(), np.arange(len(X)) % 2 == 1
    for eligible in (odd, None, ~odd):
        own = pool if eligible is None else pool.restricted_to(eligible)
        expected = sampler.choose(Pool(X, Seeds.of(0), eligible=eligible), 6, NO_LABELS)
        assert sampler.choose(own, 6, NO_LABELS).tolist() == expected.tolist()
        assert design.shortlist_of(own) is design.shortlist_of(pool)
