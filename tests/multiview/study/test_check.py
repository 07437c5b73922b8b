"""The check on real runs. ALR_MULTIVIEW_RUN names the folder of `alr run study=multiview`."""

import os
from pathlib import Path

import numpy as np
import pytest

from alr.cli.main import main
from alr.engine.stored import Run
from alr.multiview import A2, A4, AlignedSVM
from alr.multiview.study import check, loaders
from tests.multiview.supplied import needs_images
from tests.runs import run_here

pytestmark = pytest.mark.heavy


@pytest.fixture
def quick(monkeypatch):
    """Overrides for a short run, which the check then takes for the default settings."""
    sizes = {"rounds": 1, "label_sizes": [], "batch_sizes": []}
    monkeypatch.setattr(check, "SETTINGS", check.SETTINGS | sizes)
    return [f"{name}={value}" for name, value in sizes.items()]


def checks(folder, *overrides, status=0):
    run_here(folder, "study=multiview", *overrides, status=status)
    return check.verdicts([Run.open(folder)])[0].checks


def failures(layer):
    return [one.text for one in layer.findings if one.status == "failed"]


def most_certain(self, pool, k):
    return pool.least_certain(len(pool.unlabelled))[-k:]


def test_a_broken_method_fails_the_shipped_pins(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(A2, "choose", most_certain)
    run_here(tmp_path, "study=multiview", "method=a2")
    assert main(["check", str(tmp_path)]) == 1
    assert "failed      noisy_digits, A2 moved." in capsys.readouterr().out


@pytest.mark.slow
def test_the_same_method_passes_when_it_is_whole(tmp_path):
    run_here(tmp_path, "study=multiview", "method=a2")
    assert main(["check", str(tmp_path)]) == 0


@pytest.mark.slow
def test_a_broken_default_fails_the_claims_on_any_seed(tmp_path, monkeypatch):
    monkeypatch.setattr(AlignedSVM, "choose", most_certain)
    _, claims, pins = checks(tmp_path, "method=[a1,default]", "seed=3")
    assert pins.status == "not applied"
    assert len(failures(claims)) == 2


def test_a_method_that_crashes_fails_the_claims_if_they_compare_it(tmp_path, monkeypatch, quick):
    for method in (AlignedSVM, A4):
        monkeypatch.setattr(method, "choose", lambda self, pool, k: 1 / 0)
    _, claims, _ = checks(tmp_path, "method=[a1,default,a4_scaled]", *quick, status=1)
    assert failures(claims) == ["Results are missing for Default on noisy_digits."]


def test_required_claims_that_the_run_lacks_are_listed(tmp_path, quick):
    _, claims, _ = checks(tmp_path, "method=[a1,default]", *quick)
    assert [one.text for one in claims.findings if one.status == "not applied"] == [
        "noisy_digits: Default averages at most 1 point below A2, A3, A4, A5, A6 and A7.",
        "noisy_digits: A2 beats A1.",
    ]


@pytest.mark.parametrize(
    ("overrides", "reason"),
    [(["repeats=1"], "It needs 5 repeats"), (["repeats=1", "rounds=1"], "changes rounds")],
)
def test_another_run_gets_no_verdict(tmp_path, overrides, reason):
    published, claims, pins = checks(tmp_path, "method=a1", *overrides)
    assert {published.status, claims.status, pins.status} == {"not applied"}
    assert reason in claims.summary
    assert "No cell was compared" in published.summary


def test_the_offline_task_is_the_digits_with_noise():
    clean, noisy = loaders.digits("a"), loaders.noisy_digits("b")
    before, after = np.hstack(clean.views), np.hstack(noisy.views)
    assert noisy.key in check.REQUIRED
    assert (clean.codes == noisy.codes).all()
    # With a deviation of 8, a pixel of 8 is clipped if the noise is past 7.5 either way.
    assert np.isin(after[before == 8], [0, 16]).mean() == pytest.approx(0.349, abs=0.02)


@needs_images
def test_the_full_study_s_sets_have_claims():
    assert {loaders.corel("a").key, loaders.scenes("b").key} < check.REQUIRED.keys()


@needs_images
def test_five_repeats_on_the_images_get_no_verdict(tmp_path, quick):
    run_here(
        tmp_path, "study=multiview_full", "dataset=corel", "method=[a1,a2]", "repeats=5", *quick
    )
    claims = check.verdicts([Run.open(tmp_path)])[0].checks[1]
    assert claims.summary == "It needs 10 repeats, and the run has 5."


@pytest.mark.skipif(not os.environ.get("ALR_MULTIVIEW_RUN"), reason="ALR_MULTIVIEW_RUN is unset")
def test_the_whole_run_passes_with_every_cell_pinned():
    (verdict,) = check.verdicts([Run.open(Path(os.environ["ALR_MULTIVIEW_RUN"]))])
    _, claims, pins = verdict.checks
    assert (claims.status, pins.status) == ("passed", "passed")
    assert pins.summary.startswith("10 of 10 cells")
