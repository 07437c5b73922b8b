import itertools
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
import pytest

from alr.cli.main import main
from alr.engine.stored import Run
from alr.multilabel.study.report import build
from alr.multilabel.study.results import RIVALS, TITLES, sign
from alr.report.document import Omitted, Plot
from alr.report.published import published_tables

pytestmark = pytest.mark.heavy

SCORES = {
    "Ridge(alpha=10)": 0.52,
    **dict.fromkeys(RIVALS, 0.4),
    "Proposed": 0.5,
    "Proposed without DA": 0.47,
    "Proposed without NA": 0.51,
    "Proposed sweep(beta=0)": 0.48,
    "Proposed sweep(beta=3)": 0.49,
    "Proposed sweep(neighbours=3)": 0.45,
}


def bodies(scores, paper="corel5k", labelled_share=0.05, lost=(), repeats=6):
    """The exhibits of a run whose odd repeats score 0.02 above the even ones."""
    rows = [
        {"dataset": "corel5k", "method": method, "repeat": repeat, "fit_seconds": 1.0}
        | dict.fromkeys(TITLES, scores[method] + 0.02 * (repeat % 2))
        for method, repeat in itertools.product(scores, range(repeats))
        if (method, repeat) not in lost
    ]
    info = dict.fromkeys(["rows", "labelled", "features", "labels", "labels_per_row"], 9)
    info["fingerprint"] = "0"
    manifest = {key: [] for key in ("command", "failures", "missing_datasets")} | {
        "datasets": [info | {"name": "corel5k", "paper": paper, "credit": "", "generated": False}],
        "cells": [{"dataset": "corel5k", "method": method} for method in scores],
        "protocol": {"test_share": 0.2, "labelled_share": labelled_share, "avoid_test_rows": 0},
        **{"repeats": repeats, "seed": 0, "packages": {}, "machine": {}, "config": {}},
    }
    with mock.patch.object(Run, "table", return_value=pd.DataFrame(rows)):
        (part,) = build([Run(Path("run"), manifest)])
    return {exhibit.name: exhibit.body for exhibit in part.exhibits}


def test_our_means_stand_beside_the_published_ones():
    found = bodies(SCORES)
    _, ours, paper = found["table-2-average-precision"].columns
    assert (ours.values[-1], ours.remarks[-1]) == (pytest.approx(0.51), "sd 0.011")
    assert paper.values[[0, 1, -1]] == pytest.approx([np.nan, 0.1996, 0.2190], nan_ok=True)
    assert list(found["table-3-coverage"].columns[1].bold) == [False, *[True] * 6, False]
    assert found["table-4"].columns[2].values[:3] == pytest.approx([0.2190, 0.2133, 0.2170])


@pytest.mark.parametrize("change", [{"paper": ""}, {"labelled_share": 0.1}])
def test_another_table_or_protocol_is_not_set_beside_the_paper(change):
    columns = bodies(SCORES, **change)["table-2-average-precision"].columns
    assert [column.title for column in columns] == ["Method", "Here"]


def test_claims_are_judged_on_the_repeats_that_methods_share():
    _, holds, evidence = bodies(SCORES, lost=[("Proposed without NA", 1)])["claims"].columns
    assert holds.values == ["2 of 6", "2 of 6", "1 of 1", "0 of 1", "1 of 1", "0 of 1", "0 of 1"]
    gains = [text.split()[-1] for text in evidence.values[2:]]
    assert gains == ["+0.0300", "-0.0100", "+0.0100", "0.0500", "-0.0200"]


def test_no_claim_is_judged_on_too_few_splits():
    assert "It needs 5 repeats, and the run has 4" in str(bodies(SCORES, repeats=4)["claims"])
    lost = [("Proposed without NA", repeat) for repeat in (0, 1)]
    claims = bodies(SCORES, lost=lost)["claims"].columns[0].values
    assert "Latent noise helps" in claims
    assert "Neighbour attention helps" not in claims


def test_an_empty_cell_has_its_reason():
    results = bodies(SCORES | {"DNN": np.nan})
    assert results["table-2-macro-auc"].notes[1:] == [
        "Empty under Paper: it prints no figure for Ridge(alpha=10).",
        "Empty under Here, as no test row or label defines the metric: DNN on corel5k.",
    ]


def test_a_sweep_includes_the_proposed_method_itself():
    (line,) = bodies(SCORES)["sweep-beta"].draw().axes[0].lines
    assert line.get_xydata() == pytest.approx(np.array([[0, 0.49], [1, 0.51], [3, 0.5]]))


def test_a_run_of_one_variant_leaves_out_what_it_cannot_show():
    found = bodies({"Proposed without NA": 0.5})
    shown = [name for name, body in found.items() if not isinstance(body, Omitted)]
    assert shown == ["table-4", "data-sets", "time"]
    assert isinstance(bodies({"Prior": 0.2})["precision-1"], Plot)


def test_the_published_tables_give_the_proposed_method_46_firsts_and_55_wins_over_dnn():
    rows = published_tables("multilabel").query("table < 4")
    rows = rows.assign(mean=rows["mean"] * rows["metric"].map(sign))
    cells = rows.pivot(index=["dataset", "metric"], columns="method", values="mean")
    assert (cells["Proposed"] >= cells.max(axis=1)).sum() == 46
    assert (cells["Proposed"] > cells["DNN"]).sum() == 55


def test_with_no_real_set_the_command_reports_on_generated_data(tmp_path, monkeypatch, capsys):
    monkeypatch.delenv("ALR_DATA_DIR", raising=False)
    overrides = ["study=multilabel", "dataset=corel5k", "method=[prior,ridge]", "jobs=1"]
    assert main(["run", "--out", str(tmp_path), *overrides]) == 0
    assert "generated-1" in capsys.readouterr().out
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "Generated data: generated-1" in page
    assert "use the labelled rows alone" in page and "Proposed is the method" not in page
    assert "corel5k or rcv1-s1" in page and "The pins are for" not in page
    prior, ridge, _ = pd.read_parquet(tmp_path / "results.parquet")["average_precision"]
    assert ridge > prior
