from functools import partial

import numpy as np
import pytest

from alr import InputError, multiview
from alr.data.seeds import Seeds
from alr.multiview import A3, A4, A5, A6, A7, Learner, solver
from alr.multiview.methods import hierarchical
from tests.multiview import reference

NAMES = [*(f"A{number}" for number in range(1, 8)), "AlignedSVM"]


@pytest.mark.parametrize(
    ("name", "options", "n", "k"),
    [
        ("A2", {}, 200, 12),
        ("A3", {}, 200, 12),
        ("A4", {}, 70, 8),
        ("A4", {"mu": "1/m"}, 70, 8),
        ("A5", {}, 200, 8),
        ("A5", {}, 300, 30),  # clustered
        ("A6", {"rule": "agreed"}, 150, 8),
        ("A7", {}, 200, 8),
        ("A7", {}, 120, 40),  # filled up
        ("A7", {"mu": "1/m"}, 400, 10),  # clustered
    ],
)
def test_batches_and_scores_match_a_plain_reading(name, options, n, k, blobs, monkeypatch):
    def thirds(points, *_):  # k-means draws differ, so both sides get the same clusters
        return np.split(np.argsort(points[:, 0]), [5, len(points) // 2])

    monkeypatch.setattr(hierarchical, "spectral_clusters", thirds)
    monkeypatch.setattr(solver, "SVM_TOLERANCE", 1e-9)
    monkeypatch.setattr(reference, "programme", partial(reference.programme, ftol=1e-13))
    views, truth = blobs(n + 40, gap=0.4)
    train, test = [view[:n] for view in views], [view[n:] for view in views]
    method = getattr(multiview, name)(**options)
    run = reference.Run(name, *reference.kernels(train, test, method.joined), tol=1e-9, **options)
    run.clusters = thirds
    learner, y, batch, expected = Learner(train, method), np.full(n, np.nan), np.arange(15), []
    for number in range(1, 5):
        y[batch] = truth[batch]
        run.teach(batch, truth)
        expected.append(run.H)
        np.testing.assert_allclose(learner.teach(y).scores(test)[:, 1], run.H, atol=1e-5)
        batch, run.rng = learner.query(k), Seeds.of(0).stream("query", number)  # for ties
        assert sorted(batch) == sorted(run.query(k))
    np.testing.assert_allclose(learner.staged_scores(test)[:, :, 1], expected, atol=1e-5)


def test_the_rules_order_items_as_defined():
    p = np.array([[0.0, 0.9, 1.0, 0.2, 1.0], [0.0, 0.6, 0.0, 0.3, 1.0 - 1e-8]])
    orders = {tuple(A7()._preference(p, np.random.default_rng(seed))) for seed in range(20)}
    assert orders == {(0, 4, 3, 1, 2), (4, 0, 3, 1, 2)}
    assert A7(rule="agreed")._preference(p, np.random.default_rng(0)).tolist() == [4, 1, 3, 2, 0]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("seed", range(6))
def test_no_item_is_asked_for_twice(name, seed, blobs):
    rng = np.random.default_rng(seed)
    views, truth = blobs(260, classes=2 + seed % 3, gap=0.3, seed=seed)
    if seed >= 4:  # many equal items or, in the end, nothing else
        views = [np.sign(view[:, :2]) * (seed == 4) for view in views]
    options = {"threshold": 15, "max_candidates": 40} if name in ("A5", "A6", "A7") else {}
    learner = Learner(views, getattr(multiview, name)(**options), seed)
    y = np.where(np.arange(260) < 8, truth, np.nan)
    while left := np.isnan(y).sum():
        k = int(rng.choice([1, 3, 20, 70]))
        batch = learner.teach(y).query(k)
        assert len(set(batch)) == len(batch) == min(k, left) and np.isnan(y[batch]).all()
        y[batch] = truth[batch]
    assert len(learner.teach(y).query(5)) == 0
    assert ((learner.scores() >= 0) & (learner.scores() <= 1)).all()


@pytest.mark.parametrize(
    ("method", "message"),
    [
        (A7(C=0), "C must be"),
        (A7(most_error=0.5), "below 0.5"),
        (A7(recency=-1), "recency"),
        (A7(rule="agree"), "Did you mean 'agreed'"),
        (A6(gamma=2), "gamma must be a number from 0 to 1"),
        (A5(breadth=0), "breadth"),
        (A4(mu="1/k"), "'1/m'"),
        (A4(candidates=10**6), "at most 10,000"),
        (A3(eta="half"), "eta"),
        ("A7", r"such as A3\(\)"),
    ],
)
def test_bad_parameters_are_named(method, message, blobs):
    with pytest.raises(InputError, match=message):
        Learner(blobs()[0], method)
