"""The layers that the studies' checks share."""

import math

import pytest

from alr.api.pins import repin
from alr.engine.stored import Run
from alr.report.layers import (
    PublishedCell,
    check_claims,
    check_published,
    claim_finding,
    verdict_section,
)
from alr.report.pins.shipped import check_shipped
from alr.report.verdict import Finding, Status, Verdict
from tests.synthetic import write_run

NEAR, FAR = PublishedCell("near", 10.5, 10, 0.5), PublishedCell("far", 9, 10, 0.5)
HOLDS = claim_finding("a", True, "")


@pytest.mark.parametrize(
    ("cells", "status"),
    [
        ([NEAR], "passed"),
        ([NEAR, FAR], "failed"),
        ([NEAR._replace(ours=math.nan)], "failed"),
        ([NEAR._replace(complete=False)], "failed"),
        ([NEAR, FAR._replace(required=False)], "passed"),
        ([FAR._replace(required=False)], "not applied"),
        ([NEAR._replace(required=False)], "not applied"),
        ([], "not applied"),
    ],
)
def test_only_a_required_cell_decides(cells, status):
    assert check_published(cells, "", 5).status == status


def test_a_known_miss_is_listed():
    last = check_published([NEAR, FAR._replace(required=False)], "", 5).findings[-1]
    assert (last.status, last.text) == ("missed", "far: 9.00, published 10.00, tolerance 0.5.")


def test_a_cell_that_fails_within_its_tolerance_says_why():
    last = check_published([NEAR._replace(complete=False)], "", 5).findings[-1]
    assert last.text.endswith("tolerance 0.5. Some of its results are missing.")


@pytest.mark.parametrize(
    ("claims", "status", "count"),
    [
        ([HOLDS, claim_finding("b", False, "")], "failed", "1 of 2 hold."),
        (
            [HOLDS, claim_finding("b", False, "", required=False)],
            "passed",
            "1 of 1 required claims hold, and 0 of 1 others.",
        ),
        (
            [claim_finding("b", True, "", required=False)],
            "not applied",
            "1 of 1 hold, but the check requires none.",
        ),
        (
            [HOLDS, Finding(Status.NOT_APPLIED, "b")],
            "passed",
            "1 of 1 hold. The run cannot decide 1 more.",
        ),
    ],
)
def test_only_a_required_claim_decides(claims, status, count):
    check = check_claims(claims, "Why.", 5)
    assert (check.status, check.summary) == (status, f"{count} Why.")


def test_too_few_repeats_give_no_verdict():
    checks = [check_published([FAR], "", 4), check_claims([claim_finding("a", False, "")], "", 4)]
    assert [(one.status, len(one.findings)) for one in checks] == [("not applied", 0)] * 2
    assert verdict_section(Verdict("", checks)).items == [
        "No check applies to this run. "
        "Published numbers and Claims: It needs 5 repeats, and the run has 4."
    ]


def test_each_reason_for_no_verdict_names_its_layer():
    checks = [check_published([], "", 4), check_claims([], "", 4)]
    assert verdict_section(Verdict("", checks)).items == [
        "No check applies to this run. Published numbers: The run has no cell that is published. "
        "Claims: It needs 5 repeats, and the run has 4."
    ]


def wider(frame):
    """The same means, and twice the spread."""
    means = frame.groupby(["dataset", "sampler", "regressor", "budget"]).rmse.transform("mean")
    return frame.assign(rmse=2 * frame.rmse - means)


@pytest.mark.parametrize(
    ("run", "means_only", "status", "words"),
    [
        ({"datasets": ["cps"], "repeats": 7}, False, "passed", "on 1 data set"),
        ({"edit": lambda frame: frame.assign(cc=frame.cc * 1.001)}, True, "failed", "0 of"),
        ({"edit": wider}, False, "failed", "0 of"),
        ({"edit": wider}, True, "passed", "on 2 data sets"),
        ({"seed": 1}, False, "not applied", "5 repeats from seed 0"),
        ({"repeats": 4}, False, "not applied", "5 repeats from seed 0"),
        ({"protocol": {"pool_share": 0.8}}, False, "not applied", "pool_share is 0.8"),
        ({"datasets": ["housing"]}, False, "not applied", "same data"),
        ({"datasets": ["housing"], "repeats": 2}, False, "not applied", "same data"),
    ],
)
def test_shipped_pins_hold_the_cells_that_match(tmp_path, run, means_only, status, words):
    pinned = {"datasets": ["cps", "yacht"], "repeats": 5}
    repin(write_run(tmp_path / "a", **pinned), tmp_path / "pins.yaml")
    other = Run.open(write_run(tmp_path / "b", **pinned | run))
    check = check_shipped(other, tmp_path / "pins.yaml", means_only)
    assert check.status == status
    assert words in check.summary


@pytest.mark.parametrize(("column", "status"), [("cc", "passed"), ("rmse", "failed")])
def test_shipped_pins_may_hold_only_some_columns(tmp_path, column, status):
    repin(write_run(tmp_path / "a"), tmp_path / "pins.yaml")
    other = Run.open(write_run(tmp_path / "b", edit=wider))
    assert check_shipped(other, tmp_path / "pins.yaml", columns=[column]).status == status
