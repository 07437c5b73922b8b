"""The check on made-up runs that have exactly the published improvements, and on real ones."""

import textwrap

import numpy as np
import pandas as pd
import pytest

from alr.cli.main import main
from alr.report.verdict import Status
from alr.studies.thesis import pins, published
from alr.studies.thesis.check import verdict
from alr.studies.thesis.layout import (
    ALL_SAMPLERS,
    EMBEDDED_SETS,
    RBF_SVR,
    RIDGE,
)
from tests.synthetic import scores_of, without, write_run

pytestmark = pytest.mark.heavy

UNPUBLISHED = {"iDM": 0.95, "ID": 0.95, "iRDM+RD-EMCM": 1, "IRD+RD-EMCM": 1}


@pytest.fixture
def own_pins(tmp_path, monkeypatch):
    monkeypatch.setattr(pins, "PINS", tmp_path / "pins.yaml")
    return pins.PINS


def write_faithful_run(folder, shifted=None, **run):
    """A run with the published improvements, but for `shifted` cells of table 4-2."""
    gains = {cell[1:5]: cell.percent / 100 for cell in published.improvements()}
    for sampler, points in (shifted or {}).items():
        gains[RIDGE, "mean", "rmse", sampler] += points / 100

    def gain(regressor, statistic, metric, sampler):
        share = UNPUBLISHED.get(sampler)
        known = gains.get((regressor, statistic, metric, "iRDM" if share else sampler), 0)
        return known * (share or 1)

    def faithful(frame):
        wobble = 0.3 * np.cos(frame.repeat * (2 * np.pi / 100)) * (1 + frame.budget % 2 / 9)
        cells = pd.MultiIndex.from_frame(frame[["regressor", "sampler"]])
        codes, distinct = cells.factorize()
        for metric, sign in (("rmse", -1), ("cc", 1)):
            mean, spread = (
                np.array([gain(r, one, metric, s) for r, s in distinct])[codes]
                for one in ("mean", "std")
            )
            frame[metric] = 0.5 * (1 + sign * mean + (1 - spread) * wobble)
        return frame

    edit = run.pop("edit", lambda frame: frame)
    grid = {
        "datasets": EMBEDDED_SETS,
        "samplers": ALL_SAMPLERS,
        "regressors": [RIDGE, RBF_SVR],
        "repeats": 100,
    }
    return write_run(folder, edit=lambda frame: edit(faithful(frame)), **grid | run)


def findings(check, status):
    return [finding.text for finding in check.findings if finding.status is status]


def test_two_misses_are_listed_and_allowed(tmp_path):
    folder = write_faithful_run(tmp_path, {"QBC": -6, "EMCM": -6, "GSx": -9})
    numbers, claims, pinned = verdict(scores_of(folder)).checks
    assert "28 of 30 cells of tables 4-2" in findings(numbers, Status.PASSED)[0]
    assert "Table 4-2, RMSE, QBC: 9.45, published 15.45, tolerance 5.7." in findings(
        numbers, Status.MISSED
    )
    assert (numbers.status, claims.status, pinned.status) == ("passed", "passed", "not applied")


def test_three_misses_fail_and_each_cell_and_claim_is_named(tmp_path, capsys):
    folder = write_faithful_run(tmp_path, {"QBC": -6, "EMCM": -6, "IRD": -8})
    assert main(["check", str(folder)]) == 1
    failed = [line for line in capsys.readouterr().out.splitlines() if line.startswith("  failed")]
    for text in (
        "27 of 30",
        "RMSE, QBC",
        "RMSE, EMCM",
        "RMSE, IRD",
        "IRD is first",
        "IRD beats ID",
    ):
        assert any(text in line for line in failed), text


def test_a_cell_that_failed_to_run_fails_the_check(tmp_path):
    edit = without(dataset=["cps"], sampler=["GSx"], regressor=[RBF_SVR], repeat=[3])
    numbers, *_ = verdict(
        scores_of(write_faithful_run(tmp_path, edit=edit, samplers=ALL_SAMPLERS[:11]))
    ).checks
    assert (numbers.status, numbers.summary) == (
        "failed",
        "Results are missing for GSx with svr(C=50) on cps.",
    )


def test_a_part_of_the_grid_is_judged_by_the_claims_that_it_covers(tmp_path):
    datasets = [*EMBEDDED_SETS, "vam_arousal"]
    folder = write_faithful_run(
        tmp_path, datasets=datasets, samplers=["RS", "RD", "ID", "IRD"], seed=3
    )
    outcome = verdict(scores_of(folder))
    assert len(findings(outcome.checks[1], Status.PASSED)) == 2
    assert outcome.conclusion == "The check passed in part: only 1 of 3 layers applied."


@pytest.mark.parametrize(
    ("run", "reason"),
    [
        ({"repeats": 10, "datasets": EMBEDDED_SETS}, "It needs 100 repeats"),
        ({"seed": 1}, "The pins are for 100 repeats from seed 0"),
        ({"protocol": {"pool_share": 0.8}}, "pool_share=0.8"),
        ({"budgets": [5, 10]}, "AUCs over 5 to 20 labels"),
        ({}, "No cell of the run has a pin for the same data"),
        ({"report": "modern"}, "no published or pinned numbers"),
    ],
)
def test_a_run_to_which_nothing_applies_is_not_passed(tmp_path, capsys, run, reason):
    assert main(["check", str(write_run(tmp_path, **{"repeats": 100} | run))]) == 1
    printed = " ".join(capsys.readouterr().out.split())
    assert reason in printed
    assert "Not checked" in printed
    assert "passed" not in printed


@pytest.mark.parametrize(("factor", "status"), [(1 + 1e-9, 0), (1 + 1e-4, 1)])
def test_pins_allow_rounding_and_no_more(tmp_path, own_pins, factor, status):
    pinned = write_run(tmp_path / "a", repeats=100)
    assert main(["check", str(pinned), "--pins", str(own_pins), "--repin"]) == 0
    moved = write_run(
        tmp_path / "b",
        datasets=["cps"],
        repeats=120,
        edit=lambda frame: frame.assign(cc=frame.cc * factor),
    )
    assert main(["check", str(moved)]) == status


def test_a_pinned_cell_that_failed_fails(tmp_path, own_pins):
    pinned = write_run(tmp_path / "a", repeats=100)
    assert main(["check", str(pinned), "--pins", str(own_pins), "--repin"]) == 0
    cell = {"dataset": "cps", "sampler": "IRD", "regressor": RIDGE}
    broken = write_run(
        tmp_path / "b",
        repeats=100,
        edit=without(dataset=["cps"], sampler=["IRD"]),
        failures=[cell | {"repeats": list(range(100)), "error": "ValueError"}],
    )
    check = pins.check_pins(scores_of(broken))
    assert findings(check, Status.FAILED) == ["cps, IRD with ridge(r=0.1) failed to run."]


def real_run(folder, *overrides):
    grid = ["dataset=concrete_cs", "report=false", "jobs=1", *overrides]
    assert main(["run", "--out", str(folder), *grid]) == 0
    return str(folder)


def stand_in(folder, group, entry):
    """A config folder in which another class runs under a built-in's printed name."""
    (folder / group).mkdir(parents=True)
    (folder / group / "broken.yaml").write_text(f"broken:\n{textwrap.indent(entry, '  ')}", "utf-8")
    return ["--config-dir", str(folder), f"{group}=broken"]


def test_the_real_code_has_the_pinned_numbers(tmp_path):
    assert main(["check", real_run(tmp_path, "sampler=[rs,ird]", "regressor=ridge")]) == 0


def test_a_broken_ird_fails(tmp_path, capsys):
    without_hyperplane = stand_in(
        tmp_path / "conf", "sampler", "name: IRD\n_target_: alr.samplers.irdm.IRDM"
    )
    assert main(["check", real_run(tmp_path / "run", *without_hyperplane, "regressor=ridge")]) == 1
    assert "failed      concrete_cs, IRD with ridge(r=0.1)" in capsys.readouterr().out


def test_a_ridge_that_does_not_standardise_again_fails(tmp_path, capsys):
    entry = f"name: {RIDGE}\nlinear: true\n_target_: sklearn.linear_model.Ridge\nalpha: 0.1"
    plain = stand_in(tmp_path / "conf", "regressor", entry)
    assert main(["check", real_run(tmp_path / "run", *plain, "sampler=rs")]) == 1
    assert "failed      concrete_cs, RS with ridge(r=0.1)" in capsys.readouterr().out
