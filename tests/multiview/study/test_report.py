from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from alr.api.reports import write_report
from alr.config.compose import compose_points
from alr.config.sources import Sources
from alr.engine.stored import Run
from alr.files import ROOT
from alr.multiview import A1
from alr.multiview.study import claims
from alr.multiview.study.report import build
from alr.multiview.study.results import RetrievalResults
from alr.report.document import Omitted
from tests.runs import run_here, table

pytestmark = pytest.mark.heavy

SMALL = ["study=multiview", "label_size=6", "batch_size=4", "rounds=2", "top=20"]
SWEEPS = ["label_sizes=[4,6]", "batch_sizes=[2,4]"]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    rng, path = np.random.default_rng(0), tmp_path_factory.mktemp("data") / "corel.csv"
    kind = np.arange(150) % 3
    names = ["colour_1", "colour_2", "edge_1", "edge_2"]
    frame = pd.DataFrame(rng.normal(kind[:, None], 1, (150, 4)), columns=names)
    frame.assign(kind=kind).to_csv(path, index=False)
    return ["--data", path, "--target", "kind"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory, data):
    folder = tmp_path_factory.mktemp("run")
    assert run_here(folder, *SMALL, *SWEEPS, "repeats=5", *data) == 10 * 5
    return folder


def bodies(folder):
    return {one.name: one.body for one in build([Run.open(folder)])[0].exhibits}


def test_tables_and_tests_match_the_stored_results(folder):
    write_report(folder, jobs=1)
    rows = table(folder).query("batch_size == 4 and `round` > 0")
    means = 100 * rows.groupby(["method", "repeat"])["precision"].mean().unstack()
    written = pd.read_csv(folder / "tables" / "table-1.csv", index_col="Method").sort_index()
    np.testing.assert_allclose(written["Mean of rounds 1 to 2: Mean"], means.mean(axis=1))
    np.testing.assert_allclose(written["Mean of rounds 1 to 2: SD"], means.std(axis=1))
    assert "Paper" not in written  # a user's file, though it has the name of a published set
    tests = pd.read_csv(folder / "tables" / "paired-tests.csv").query("Experiment == 'label sizes'")
    p = [stats.ttest_rel(means.loc[a], means.loc[b]).pvalue for a, b in claims.CLAIMS]
    np.testing.assert_allclose(tests["Adjusted p"], stats.false_discovery_control(p), rtol=1e-6)
    leads = pd.read_csv(folder / "tables" / "default.csv")
    gaps = [means.loc["Default"] - means.loc[f"A{number}"] for number in range(1, 8)]
    ends = [stats.ttest_1samp(gap, 0).confidence_interval().low for gap in gaps]
    np.testing.assert_allclose(leads["Label sizes low"], ends, rtol=1e-6)
    assert (folder / "figures" / "curves-corel.png").exists()


def test_each_claim_is_one_that_all_published_columns_make():
    published = pd.read_csv(ROOT / "reports" / "published" / "multiview_tables.csv")
    means = published.pivot(index=["table", "dataset"], columns="method", values="mean")
    assert all((means[better] > means[worse]).all() for better, worse in claims.CLAIMS)


def test_the_papers_order_holds_and_its_opposite_is_reversed(folder):
    results = RetrievalResults(Run.open(folder))
    (own,), rng = results.sets, np.random.default_rng(0)
    for sign, verdict in ((1, "Holds in every"), (-1, "Reversed in every")):
        measures = {
            key: rng.normal(sign * int(key[0][1]), 0.01, values.shape)
            for key, values in own.measures.items()
            if key[0] != claims.DEFAULT
        }
        results.sets = [replace(own, info=own.info | {"credit": "Wang"}, measures=measures)]
        (sentence,) = claims.summary(results)
        assert sentence.startswith(verdict)
        assert claims.orderings_table(results).columns[-1].values[0] == pytest.approx(sign)


def test_too_few_repeats_give_no_verdict(tmp_path, data):
    run_here(tmp_path, *SMALL, *SWEEPS, "method=[a1,a7,default]", "repeats=4", *data)
    found = bodies(tmp_path)
    for name in ("claims", "claims-last-round", "paired-tests", "default"):
        assert str(found[name]) == "It needs 5 repeats, and the run has 4."
    *_, gains, p = found["precision"].columns
    assert np.isfinite(gains.values[1:]).all() and np.isnan([*gains.interval, p.values]).all()
    assert not claims.summary(RetrievalResults(Run.open(tmp_path)))


def test_a_method_that_lost_repeats_gets_no_verdict(folder):
    results = RetrievalResults(Run.open(folder))
    for (method, *_), values in results.sets[0].measures.items():
        if method == "A1":
            values[2:] = np.nan
    untested = [one.claim for one in claims.outcomes(results) if one.verdict == "too few repeats"]
    assert set(untested) == {"A7 beats A1", "A2 beats A1"}
    assert claims.summary(results)[-1] == "Too few repeats for a test: A7 beats A1 and A2 beats A1."


def test_one_repeat_of_one_method_has_a_report(tmp_path, data):
    run_here(tmp_path, *SMALL, "label_sizes=[]", "batch_sizes=[]", "method=a7", "repeats=1", *data)
    found = bodies(tmp_path)
    assert all(isinstance(found[name], Omitted) for name in ("claims", "table-1", "gains"))
    assert write_report(tmp_path, jobs=1).exists()


def test_empty_cells_have_their_reason(tmp_path, data):
    run_here(tmp_path, *SMALL, *SWEEPS, "method=[a1,a7]", "repeats=1", *data)
    found = {name: " ".join(getattr(body, "notes", [])) for name, body in bodies(tmp_path).items()}
    assert "A single repeat has no standard deviation" in found["table-1"]
    assert "A1 has no gain over itself" in found["precision"]
    assert "no interval or test on fewer than 5" in found["precision"]
    assert "if none was given" in found["data-sets"]


def test_the_limits_of_a_small_set_are_named(tmp_path, data):
    sizes = ["label_sizes=[]", "batch_sizes=[]", "method=a1", "repeats=1"]
    run_here(tmp_path / "a", "study=multiview", *sizes, *data)
    ceiling, pool = build([Run.open(tmp_path / "a")])[0].warnings
    assert "no precision can pass 75.00%" in ceiling  # each class has 15 test items
    assert "all 105 training items by round 2 of 8" in pool
    assert table(tmp_path / "a").query("labelled == 105")["round"].min() == 2
    run_here(tmp_path / "b", "study=multiview", *sizes, "top=15", "rounds=2", *data)
    assert not build([Run.open(tmp_path / "b")])[0].warnings


def test_a_failed_method_is_named_and_the_others_reported(tmp_path, data, monkeypatch):
    monkeypatch.setattr(A1, "choose", lambda self, pool, k: 1 / 0)
    run_here(tmp_path, *SMALL, *SWEEPS, "method=[a1,a2,a7]", "repeats=5", *data, status=1)
    assert build([Run.open(tmp_path)])[0].warnings[0].startswith("A1 failed on corel in 5 repeats")
    assert bodies(tmp_path)["claims"].columns[0].values == ["A7 beats A2"]


@pytest.mark.parametrize(
    ("overrides", "sets", "top"),
    [
        (["study=multiview"], ["noisy_digits"], 20),
        (["study=multiview", "study/multiview@multiview=digits"], ["digits"], 50),
        (["study=multiview_full"], ["corel", "scene13"], 20),
    ],
)
def test_each_study_has_its_own_sets_and_all_methods(overrides, sets, top):
    config = compose_points(overrides, Sources(), False)[0].config
    assert (list(config["dataset"]), config["protocol"]["top"]) == (sets, top)
    assert len(config["method"]) == 10
