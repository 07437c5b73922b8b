"""`alr check` on real runs of a few cells, with the methods whole and broken."""

import itertools
import math

import pytest
from scipy.stats import ttest_rel

import alr
from alr.cli.main import main
from alr.engine.stored import Run
from alr.kernels import criteria, mkl
from alr.kernels.study import check, tables
from alr.kernels.study.results import load_parts
from alr.report.document import Omitted
from tests.runs import run_here, table

pytestmark = pytest.mark.heavy

SM = ["study=kernels", "dataset=wdbc", "method=[sm,fsm,kta]"]
CONV = ["study=kernels", "dataset=iris", "method=conv"]


def layers_of(folder, status):
    assert main(["check", str(folder)]) == status
    return [str(one.status) for one in check.verdict(Run.open(folder)).checks]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    run_here(folder, *SM)
    return folder


def test_all_three_layers_pass(whole):
    assert layers_of(whole, 0) == ["passed"] * 3


def test_the_tolerance_is_three_standard_errors(whole):
    errors = table(whole).query("method == 'FSM'")["error"]
    run = Run.open(whole)
    cells = {cell.name: cell for cell, _ in check._cells(run, "A", load_parts(run)["A"], ())}
    sd = max(errors.std(), 3.83)  # ours or the published one
    assert cells["A. wdbc, error of FSM"].tolerance == round(3 * sd * math.sqrt(1 / 5 + 1 / 50), 2)


def test_a_criterion_of_the_wrong_sign_fails_every_layer(tmp_path, monkeypatch):
    measure = criteria.spectral_measure
    monkeypatch.setattr(criteria, "spectral_measure", lambda *given: -measure(*given))
    run_here(tmp_path, *SM)
    assert layers_of(tmp_path, 1) == ["failed"] * 3


def test_a_method_that_crashes_fails_every_layer(tmp_path, monkeypatch):
    monkeypatch.setattr(criteria, "spectral_measure", lambda *given: 1 / 0)
    run_here(tmp_path, *SM, status=1)
    assert layers_of(tmp_path, 1) == ["failed"] * 3


def test_a_part_that_crashes_whole_fails_where_no_pin_applies(tmp_path, monkeypatch):
    monkeypatch.setattr(criteria, "solve_lssvm", lambda *given: 1 / 0)
    grid = ["dataset=[wdbc,iris]", "method=[sm,fsm,one_vs_one]", "seed=1"]
    run_here(tmp_path, "study=kernels", *grid, status=1)
    assert layers_of(tmp_path, 1) == ["failed", "failed", "not applied"]


def test_a_crash_on_one_split_fails_and_is_not_taken_for_too_few_splits(tmp_path, monkeypatch):
    solve, calls = criteria.solve_lssvm, itertools.count()
    monkeypatch.setattr(
        criteria, "solve_lssvm", lambda *given: 1 / 0 if next(calls) < 2 else solve(*given)
    )
    run_here(tmp_path, "study=kernels", "dataset=wdbc", "method=[sm,fsm]", "seed=1", status=1)
    assert layers_of(tmp_path, 1) == ["failed", "failed", "not applied"]


def test_the_pins_catch_a_fault_that_the_published_numbers_allow(tmp_path, monkeypatch):
    run_here(tmp_path / "whole", *CONV)
    assert layers_of(tmp_path / "whole", 0) == ["passed", "not applied", "passed"]
    tails = mkl._tails
    monkeypatch.setattr(mkl, "_tails", lambda X, taus, zeta: tails(X, taus, 0))
    run_here(tmp_path / "broken", *CONV)
    assert layers_of(tmp_path / "broken", 1) == ["passed", "not applied", "failed"]


def test_the_verdict_names_what_it_did_not_check(tmp_path):
    grid = ["dataset=[wdbc,iris]", "method=[sm,fsm,one_vs_one]", "+most_repeats.B=2"]
    run_here(tmp_path, "study=kernels", *grid, "method.fsm.lam=2")
    text = " ".join(check.verdict(Run.open(tmp_path)).text().split())
    assert "not checked: FSM(lam=2)." in text
    assert "too few splits for a verdict: part B." in text
    assert "covers 1 of the 44 required cells" in text


def test_four_splits_give_no_verdict(tmp_path):
    run_here(tmp_path, *SM, "repeats=4")
    checks = check.verdict(Run.open(tmp_path)).checks
    assert [str(one.status) for one in checks] == ["not applied"] * 3
    part = load_parts(Run.open(tmp_path))["A"]
    assert not any(any(column.bold) for column in tables.error_table(part).columns[2:])
    with pytest.raises(Omitted, match="needs 5 repeats"):
        tables.tests_table(part)


def test_an_empty_cell_has_its_reason(whole):
    notes = alr.open_run(whole).tables["table-5"].attrs["notes"]  # KTA's is not published
    assert any("published cell is empty" in note for note in notes)
    assert not any("of ours is empty" in note for note in notes)


def test_five_splits_give_the_paired_t(whole):
    errors = table(whole).pivot(index="repeat", columns="method", values="error")
    t = alr.open_run(whole).tables["table-5-tests"]["FSM"][0]
    assert t == pytest.approx(ttest_rel(errors["FSM"], errors["SM"]).statistic)
