"""The study's check: the paper's cells, the claims that hold, and our own pinned numbers."""

from collections.abc import Iterator, Sequence

import pandas as pd

from alr.engine.stored import Run
from alr.files import PUBLISHED
from alr.multilabel.study.claims import by_set
from alr.multilabel.study.results import (
    BASELINES,
    DEFAULT,
    PROPOSED,
    RIVALS,
    TITLES,
    MultiLabelResults,
)
from alr.report import layers
from alr.report.pins.check import TITLE as PINS_TITLE
from alr.report.pins.shipped import check_shipped
from alr.report.published import published_tables
from alr.report.verdict import Check, Finding, Status, Verdict
from alr.report.wording import prose_list

PINS = PUBLISHED / "multilabel_pins.yaml"
TOLERANCES = PUBLISHED / "multilabel_tolerances.csv"

_TOLERANCE = (
    "The paper's figures seem to come from one split, so a tolerance is three standard deviations "
    "of the difference between one split and the mean of five."
)


def verdicts(runs: Sequence[Run]) -> list[Verdict]:
    """Return the verdict on each run."""
    return [verdict(MultiLabelResults(run)) for run in runs]


def verdict(results: MultiLabelResults) -> Verdict:
    """Apply the three layers, which cover the sets whose spread has been measured."""
    tolerances = pd.read_csv(TOLERANCES, keep_default_na=False)
    known = tolerances["dataset"].unique()
    sets = [name for name, paper in results.paper_names.items() if paper in known]
    repeats = results.manifest["repeats"]
    if not sets:
        reason = f"It needs the paper's protocol, and {' or '.join(known)}."
        titles = layers.PUBLISHED_TITLE, layers.CLAIMS_TITLE, PINS_TITLE
        return Verdict(results.about, [Check(one, Status.NOT_APPLIED, reason) for one in titles])
    scope = f"This covers {prose_list(sets)}."
    cells, claims = list(_cells(results, tolerances, sets)), list(_claims(results, sets))
    checks = [
        layers.check_published(cells, f"{scope} {_TOLERANCE}", repeats),
        layers.check_claims(claims, f"{scope} Each must hold on every set.", repeats),
        check_shipped(results.run, PINS, means_only=True),
    ]
    return Verdict(results.about, checks)


def _cells(
    results: MultiLabelResults, tolerances: pd.DataFrame, sets: list[str]
) -> Iterator[layers.PublishedCell]:
    # Table 4 repeats Table 2's figures for the proposed method.
    published = published_tables("multilabel").drop_duplicates(["dataset", "method", "metric"])
    published = published.merge(tolerances)
    for name in sets:
        own = published[published["dataset"] == results.paper_names[name]]
        for cell in own[own["method"].isin(results.planned(name))].itertuples():
            scores = results.scores(name, cell.method)[cell.metric]
            count, repeats = scores.count(), results.manifest["repeats"]
            yield layers.PublishedCell(
                f"{TITLES[cell.metric]}, {name}, {cell.method}",
                scores.mean(),
                cell.mean,
                cell.tolerance,
                required=cell.method in cell.required.split(";"),
                complete=count == repeats,
                notes=[f"Only {count} of {repeats} splits have a result."] * int(count < repeats),
                format=".4f",
            )


def _claims(results: MultiLabelResults, sets: list[str]) -> Iterator[Finding]:
    planned = {method for name in sets for method in results.planned(name)}
    others = [method for method in (*BASELINES, *RIVALS, PROPOSED) if method in planned]
    claims = {
        f"{PROPOSED} beats DNN in average precision.": (PROPOSED, ["DNN"]),
        "Latent noise helps.": (PROPOSED, [f"{PROPOSED} without DA"]),
        f"{DEFAULT} leads in average precision (not in the paper).": (DEFAULT, others),
    }
    for text, (method, rivals) in claims.items():
        ran = [name for name in sets if {method, *rivals} <= {*results.planned(name)}]
        if ran and rivals:
            gains = results.lead(method, rivals).reindex(ran)  # NaN, and so a failure, with gaps
            evidence = f"Gain over {prose_list(rivals)}: {by_set(gains, '+.4f')}."
            yield layers.claim_finding(text, (gains > 0).all(), evidence)
        else:
            yield Finding(Status.NOT_APPLIED, text, "The run lacks a method that it compares.")
