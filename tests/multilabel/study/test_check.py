import os
from pathlib import Path
from unittest import mock

import pandas as pd
import pytest

from alr.cli.main import main
from alr.engine.child import Child
from alr.engine.stored import Run
from alr.engine.tasks import compute
from alr.multilabel import default
from alr.multilabel.study.check import PINS, TOLERANCES, verdicts
from alr.multilabel.study.results import RIVALS, TITLES
from alr.report.pins.file import PinFile

pytestmark = pytest.mark.heavy

(PINNED,) = PinFile.read(PINS).runs


def checks(edit=lambda rows: rows, repeats=5, seed=0, cells=PINNED.cells):
    """The layers of a run whose every split has the pinned means."""
    rows = [
        {"dataset": name, "method": method, "repeat": repeat}
        | {metric: mean for metric, (mean, _) in numbers.items()}
        for (name, method), numbers in cells.items()
        for repeat in range(repeats)
    ]
    manifest = {
        "datasets": [{"name": name, "paper": name, **own} for name, own in PINNED.datasets.items()],
        "cells": [{"dataset": name, "method": method} for name, method in cells],
        **{"protocol": PINNED.protocol, "repeats": repeats, "seed": seed, "failures": []},
    }
    with mock.patch.object(Run, "table", return_value=edit(pd.DataFrame(rows))):
        (verdict,) = verdicts([Run(Path("run"), manifest)])
    return verdict.checks


def shifted(method, change):
    def edit(rows):
        rows.loc[rows["method"] == method, "average_precision"] += change
        return rows

    return edit


def lost(query):
    """A run without some results. It has another seed, so that the pins do not notice."""
    return {"edit": lambda rows: rows.query(f"not ({query})"), "seed": 1}


@pytest.mark.parametrize(
    ("run", "expected"),
    [
        ({}, ["passed", "passed", "passed"]),
        ({"seed": 1}, ["passed", "passed", "not applied"]),
        ({"repeats": 4}, ["not applied"] * 3),
        ({"edit": shifted("VIME", -0.1)}, ["failed", "passed", "failed"]),
        ({"edit": shifted("Proposed", -0.012)}, ["passed", "failed", "failed"]),
        ({"edit": shifted("Ridge(alpha=10)", -0.04)}, ["passed", "passed", "failed"]),
        (lost("method == 'DNN'"), ["failed", "failed", "not applied"]),
        (lost("method == 'Kernel ridge'"), ["passed", "failed", "not applied"]),
        (lost("dataset == 'corel5k'"), ["failed", "failed", "not applied"]),
    ],
)
def test_each_layer_sees_its_own_kind_of_fault(run, expected):
    assert [str(check.status) for check in checks(**run)] == expected


def test_a_cell_that_lacks_a_split_says_so():
    published, _, _ = checks(**lost("method == 'DNN' and repeat == 0"))
    misses = [
        one.text for one in published.findings if one.status == "failed" and "DNN" in one.text
    ]
    assert misses and all(text.endswith("Only 4 of 5 splits have a result.") for text in misses)


def test_the_default_is_set_against_the_studys_own_methods_and_they_are_named():
    cells = {name: own for name, own in PINNED.cells.items() if name[1] in ("Prior", "Default")}
    cells["corel5k", "Mine"] = cells["rcv1-s1", "Mine"] = {"average_precision": (0.9, 0)}
    _, claims, _ = checks(cells=cells)
    assert [str(one.status) for one in claims.findings] == ["not applied", "not applied", "passed"]
    assert claims.findings[2].evidence.startswith("Gain over Prior: corel5k +0.0")


def test_the_tolerances_come_from_the_spread_between_splits():
    for row in pd.read_csv(TOLERANCES).itertuples():
        spreads = [PINNED.cells[row.dataset, one][row.metric][1] for one in (*RIVALS, "Proposed")]
        pooled = (pd.Series(spreads) ** 2).mean() ** 0.5
        assert row.tolerance == pytest.approx(3 * pooled * (1 + 1 / 5) ** 0.5, rel=0.1)
    assert set(pd.read_csv(TOLERANCES)["metric"]) == set(TITLES)


@pytest.mark.skipif(not os.environ.get("ALR_DATA_DIR"), reason="needs ALR_DATA_DIR")
@pytest.mark.parametrize("broken", [False, True])
def test_the_check_fails_if_the_default_ignores_the_unlabelled_rows(
    broken, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(Child, "run", lambda _, task, limit: compute(task))  # so patches apply
    if broken:
        project = default.denoising_projection
        monkeypatch.setattr(
            default, "denoising_projection", lambda rows, *rest: project(rows[:300], *rest)
        )
    overrides = ["study=multilabel", "dataset=rcv1_s1", "method=default", "repeats=5"]
    assert main(["run", "--out", str(tmp_path), *overrides, "jobs=1", "report=false"]) == 0
    assert main(["check", str(tmp_path)]) == broken
    assert ("rcv1-s1, Default moved" in capsys.readouterr().out) == broken
