import re

import numpy as np
import pytest

from alr.engine.stored import open_runs
from alr.report.document import Omitted, Plot, ReportTable
from alr.report.page import to_html
from alr.report.plotting import house_style
from alr.report.writer import headline_text
from alr.studies.modern import report as modern
from alr.studies.standard import report as standard
from alr.studies.thesis import report as thesis
from alr.studies.thesis.layout import (
    ABLATIONS,
    ALL_SAMPLERS,
    EMBEDDED_SETS,
    RBF_SVR,
    RIDGE,
    SAMPLERS,
)
from tests.synthetic import with_references, without, write_run

pytestmark = pytest.mark.heavy


def part_of(folder, study=thesis, **run):
    (part,) = study.build(open_runs(write_run(folder, **run)))
    return part


def bodies_of(part):
    return {exhibit.label or exhibit.name: exhibit.body for exhibit in part.exhibits}


def test_the_full_grid_has_every_exhibit_of_the_thesis(tmp_path):
    regressors = ["ridge(r=0.01)", RIDGE, "ridge(r=1)", "svr(C=500)", RBF_SVR, "svr(C=5)"]
    bodies = bodies_of(part_of(tmp_path, samplers=ALL_SAMPLERS, regressors=regressors))
    assert all(isinstance(bodies[f"Table 4-{number}"], ReportTable) for number in range(1, 8))
    assert all(isinstance(bodies[f"Figure 4-{number}"], Plot) for number in range(1, 16))
    assert not {*ABLATIONS, "IRD+RD-EMCM"} & set(bodies["Table 4-2"].columns[0].values)


@pytest.mark.parametrize(
    ("run", "comparable"),
    [
        ({}, True),
        ({"datasets": [*EMBEDDED_SETS, "no2", "vam_arousal"]}, True),
        ({"datasets": EMBEDDED_SETS[1:]}, False),
        ({"datasets": [*EMBEDDED_SETS, "mine"]}, False),
        ({"protocol": {"label_noise": 0.1}}, False),
        ({"budgets": range(5, 11)}, False),
        ({"protocol": {"rounds": False, "initial": None, "keep_equal_rows_together": False}}, True),
        ({"protocol": {"rounds": True}}, False),
        ({"protocol": {"initial": 5}}, False),
        ({"protocol": {"keep_equal_rows_together": True}}, False),
        ({"config": {"auc": "10..20"}}, False),
    ],
)
def test_published_values_stand_only_beside_a_comparable_run(tmp_path, run, comparable):
    text = headline_text([part_of(tmp_path, **{"datasets": EMBEDDED_SETS, "repeats": 2} | run)])
    assert ("Published" in text and "33.20" in text) == comparable


def test_dunns_table_says_when_a_significant_difference_is_for_the_worse(tmp_path):
    def swapped(frame):
        return frame.assign(sampler=frame.sampler.replace({"RS": "IRD", "IRD": "RS"}))

    table = bodies_of(part_of(tmp_path, datasets=["one"], repeats=30, edit=swapped))["Table 4-6"]
    assert all(column.bold[0] and column.remarks[0] == "worse" for column in table.columns[1:])


def test_rounds_get_the_standard_report(tmp_path):
    part = part_of(tmp_path, samplers=["RS", "IRD"], protocol={"rounds": True})
    assert part.title == "Samplers and regressors compared"
    assert not any(exhibit.label for exhibit in part.exhibits)


@pytest.mark.parametrize("study", [thesis, modern, standard], ids=["thesis", "modern", "standard"])
@pytest.mark.parametrize("samplers", [["RS", "IRD"], ["RS", "iRDM"], ["GSx", "RD"]])
def test_no_title_names_a_sampler_that_did_not_run(tmp_path, study, samplers):
    part = part_of(tmp_path, study, samplers=samplers, regressors=[RIDGE, RBF_SVR])
    titles = " ".join(one.title for one in part.exhibits if not isinstance(one.body, Omitted))
    assert set(re.findall(r"[\w+-]+", titles)) & set(ALL_SAMPLERS) <= set(samplers)


def test_without_a_baseline_the_headline_is_the_auc(tmp_path):
    part = part_of(tmp_path, samplers=["IRD", "RD"])
    assert isinstance(bodies_of(part)["Table 4-2"], Omitted)
    assert "AUC of the mean RMSE and CC" in headline_text([part])


def test_a_sampler_of_ones_own_is_set_against_ird(tmp_path):
    part = part_of(tmp_path, samplers=[*SAMPLERS[RIDGE], "mine"])
    table = bodies_of(part)[f"against-ird-{RIDGE}"]
    assert table.columns[0].values == ["mine"]
    assert table.columns[1].values == pytest.approx([100 * (1 - 0.85 / 0.7)], abs=3)


def test_further_metrics_get_exhibits_but_no_ratio_to_a_negative_r2(tmp_path):
    bodies = bodies_of(part_of(tmp_path, protocol={"metrics": ["rmse", "cc", "mae", "r2"]}))
    table = bodies[f"further-gains-{RIDGE}"]
    assert table.columns[1].values == pytest.approx([20, 30], abs=2)
    assert np.isnan(table.columns[2].values).all()
    assert any("near zero or below" in note for note in table.notes)


def test_a_gain_that_fades_beyond_the_auc_is_in_the_headline(tmp_path):
    def fading(frame):
        return frame.assign(rmse=np.where((frame.sampler == "RS") | (frame.budget > 20), 1.0, 0.65))

    part = part_of(tmp_path, samplers=["RS", "IRD"], budgets=[*range(5, 21), 100], edit=fading)
    last = bodies_of(part)[f"by-budget-{RIDGE}"].columns[-1]
    assert (last.title, last.texts()) == ("100 labels", ["0.0"])
    assert "100 labels" in headline_text([part])


ODD_RUNS = {
    "one of everything": {"datasets": ["a"], "samplers": ["mine"], "repeats": 1, "budgets": [3]},
    "one repeat": {"repeats": 1, "budgets": [2, 4]},
    "only the baseline": {"samplers": ["RS"], "regressors": ["tree"]},
    "a failed baseline": {"edit": without(sampler=["RS"])},
    "a failed sampler": {"edit": without(sampler=["IRD"])},
    "a failed set": {"edit": without(dataset=["cps"])},
    "a failed regressor": {"regressors": [RIDGE, RBF_SVR], "edit": without(regressor=[RBF_SVR])},
    "no results": {"edit": lambda frame: frame.head(0)},
    "all zero": {"edit": lambda frame: frame.assign(rmse=0.0, cc=0.0, angle=0.0)},
    "infinite": {
        "edit": lambda frame: frame.assign(rmse=frame.rmse.mask(frame.repeat == 1, np.inf))
    },
    "a constant target": {
        "edit": lambda frame: frame.assign(rmse=0.0, rmse_of_mean=0.0, rmse_of_whole_pool=0.0)
    },
    "rounds that stop early": {
        "budgets": {"yacht": [10], "cps": [10, 15, 40]},
        "config": {"auc": "15..40"},
        "protocol": {"rounds": True, "metrics": ["coverage", "nlpd"]},
        "edit": lambda frame: with_references(frame).assign(coverage=np.nan, nlpd=np.inf),
    },
    "a failed variant": {
        "regressors": [RIDGE, "ridge(r=1)"],
        "edit": without(regressor=[RIDGE], dataset=["cps"]),
    },
    "no correlation": {"edit": lambda frame: frame.assign(cc=np.nan)},
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("study", [thesis, modern, standard], ids=["thesis", "modern", "standard"])
@pytest.mark.parametrize("name", ODD_RUNS)
def test_any_run_gets_a_report_without_a_nan(tmp_path, study, name):
    part = part_of(tmp_path, study, **ODD_RUNS[name])
    plots = [exhibit for exhibit in part.exhibits if isinstance(exhibit.body, Plot)]
    with house_style():
        assert all(exhibit.body.draw().axes for exhibit in plots)
    page = to_html([part], {f"figures/{exhibit.name}.png": b"" for exhibit in plots})
    assert not {"nan", "inf"} & set(page.replace("<", " ").replace(">", " ").split())
