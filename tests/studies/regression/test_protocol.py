from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mean_absolute_error, r2_score

from alr.data.catalogue import load_builtin
from alr.data.seeds import Seeds
from alr.engine.plan import Component
from alr.regressors import Ridge
from alr.samplers import IGS, QBC
from alr.studies.regression.metrics import measure
from alr.studies.regression.protocol import ActiveLearning
from alr.studies.regression.split import draw_split
from tests import reference
from tests.pools import SameChance, labelled_at
from tests.runs import run_here, table

YACHT = load_builtin("yacht")


def seeds_of(dataset, repeat=0):
    return Seeds((0, repeat, *dataset.X.shape))


def record(sampler, dataset=YACHT, **settings):
    with ActiveLearning(**settings).trial(dataset, 0, 0) as score:
        return score(Component("a", sampler), Component("b", Ridge()))


@pytest.mark.parametrize("name", ["auto_mpg", "ee_cooling"])
def test_a_stored_run_equals_the_reference_in_all_68_cells(tmp_path, name):
    run_here(tmp_path, f"dataset={name}", "repeats=1")
    dataset = load_builtin(name)
    order = seeds_of(dataset).stream("split").permutation(len(dataset.y))
    pool, test = np.array_split(order, 2)
    X, X_test = reference.prepare(dataset.X[pool], dataset.X[test], dataset.components)
    chance = SameChance(seeds_of(dataset))
    expected = reference.run_split(X, dataset.y[pool], X_test, dataset.y[test], chance)

    stored = table(tmp_path).merge(table(tmp_path, "selections"))
    assert len(stored) == 68 * 16
    for (sampler, regressor), found in stored.groupby(["sampler", "regressor"]):
        sets, curve = expected[sampler, regressor]
        same = [list(a) == list(pool[b]) for a, b in zip(found["rows"], sets, strict=True)]
        # libsvm's tolerance can tip a near tie between predictions, and the paths then part.
        assert all(same) or (sampler in ("QBC", "RSAL") and "svr" in regressor and same[0])
        tolerance = 1e-8 if "ridge" in regressor else 5e-3
        np.testing.assert_allclose(found[["rmse", "cc"]][same], curve[same], atol=tolerance)


def test_metrics_equal_scikit_learn_s():
    rng = np.random.default_rng(0)
    y = 1e4 + rng.normal(size=50)
    estimates = np.array([y + rng.normal(size=50), np.full(50, 0.1), 1e4 + 2e-12 * (y > 1e4)])
    expected = [
        [*reference.scores(e, y), mean_absolute_error(y, e), r2_score(y, e)] for e in estimates
    ]
    np.testing.assert_allclose(measure(estimates, y).T, expected, rtol=1e-9)
    assert measure(estimates, y)[1, 1:].tolist() == [0, 0]


def test_the_angle_is_that_of_a_standardised_target():
    found, split = record(QBC(), budgets=[8]), draw_split(YACHT, seeds_of(YACHT), 0.5, None)
    y = split.pool_y / split.pool_y.std(ddof=1)
    rows = np.isin(split.pool_rows, found["selections"]["rows"][0].as_py())
    a, b = (np.r_[1, -Ridge().fit(split.pool.X[r], y[r]).coef_] for r in (rows, slice(None)))
    angle = np.degrees(np.arccos(a @ b / np.linalg.norm(a) / np.linalg.norm(b)))
    assert found["results"]["angle"] == pytest.approx([angle])


def test_test_rows_influence_no_choice():
    cps = load_builtin("cps")
    test = np.setdiff1d(range(534), draw_split(cps, seeds_of(cps), 0.5, None).pool_rows)
    X, y = cps.X.copy(), cps.y.copy()
    X[test], y[test] = 7 * X[test] + 1, -y[test]
    changed = record(IGS(), replace(cps, X=X, y=y), label_noise=0.3)
    assert (
        changed["selections"]["rows"] == record(IGS(), cps, label_noise=0.3)["selections"]["rows"]
    )


def test_batches_are_what_a_user_would_be_given():
    split = draw_split(YACHT, seeds_of(YACHT), 0.5, None)
    rows = list(IGS().select(split.pool.X, 5))
    for batch in (4, 4, 2):
        rows += list(IGS().select(split.pool.X, batch, labelled_at(rows, split.pool_y)))
    found = record(IGS(), batch_size=4, budgets=[3, 7, 15])["selections"]["rows"].to_pylist()
    assert found == [split.pool_rows[rows[:m]].tolist() for m in (3, 7, 15)]


def test_noise_reaches_the_pool_s_labels_only():
    linear = replace(YACHT, y=YACHT.X[:, 5])
    clean, noisy = (record(QBC(), linear, label_noise=s, budgets=[150])["results"] for s in (0, 1))
    # The error of a fit on 150 noisy labels is well below the noise itself.
    assert 20 * clean["rmse"] < noisy["rmse"] < 0.5 * linear.y.std()


@pytest.mark.parametrize(("share", "rows"), [(0.5, 52), (0.3, 31), (0.9, 93)])
def test_the_pool_s_share_is_rounded_up(share, rows):
    split = draw_split(load_builtin("concrete_cs"), Seeds.of(0), share, None)
    assert (len(split.pool), len(split.test)) == (rows, 103 - rows)


def test_no_group_is_on_both_sides():
    groups = np.random.default_rng(0).geometric(0.3, size=308)
    pools = set()
    for seed in range(20):
        rows = draw_split(replace(YACHT, groups=groups), Seeds.of(seed), 0.5, None).pool_rows
        assert 154 <= len(rows) < 308
        assert set(groups[rows]).isdisjoint(np.delete(groups, rows))
        pools.add(frozenset(rows))
    assert len(pools) > 10


def test_a_user_s_table_with_groups_or_a_test_file(tmp_path):
    frame = pd.DataFrame(YACHT.X).add_prefix("x").assign(y=YACHT.y, hull=np.arange(308) // 14)
    frame[:210].to_csv(tmp_path / "pool.csv", index=False)
    frame[210:].to_csv(tmp_path / "test.csv", index=False)
    grid = ["--data", tmp_path / "pool.csv", "--target", "y", "sampler=rs", "regressor=ridge"]
    grid += ["regressor.ridge.r=1", "repeats=1", "metrics=[mae,r2]"]

    run_here(
        tmp_path / "a",
        *grid,
        "--ignore",
        "hull",
        f"test_file='{tmp_path / 'test.csv'}'",
        "budgets=210",
    )
    estimates = reference.ridge(1)(YACHT.X[:210], YACHT.y[:210])(YACHT.X[210:])
    assert table(tmp_path / "a")["r2"][0] == pytest.approx(r2_score(YACHT.y[210:], estimates))

    run_here(tmp_path / "b", *grid, "group=hull", "budgets=105")
    lines = table(tmp_path / "b", "selections")["rows"][0]
    assert frame["hull"][lines - 2].nunique() == 8  # the header is the file's first row
