"""What the paper says of its method, tried on a run's results."""

from collections.abc import Iterator

import pandas as pd

from alr.multilabel.study.results import PROPOSED, RIVALS, TITLES, MultiLabelResults
from alr.report.document import Omitted, ReportColumn, ReportTable
from alr.report.layers import LEAST_REPEATS, too_few_repeats

LITTLE_EFFECT = 0.01  # of average precision

_PARTS = {
    "Latent noise helps": "without DA",
    "Neighbour attention helps": "without NA",
    "Pseudo-labels help": "without pseudo-labels",
    "The teacher beats temporal ensembling": "with temporal ensembling",
}

ClaimRow = tuple[str, pd.Series, str]  # its words, whether it holds in each case, and the evidence


def claims_table(results: MultiLabelResults) -> ReportTable:
    """Tabulate each claim whose methods the run has."""
    if reason := too_few_repeats(results.manifest["repeats"]):
        raise Omitted(f"No claim is judged. {reason}")
    claims = [claim for claim in _claims(results) if len(claim[1])]
    if not claims:
        raise Omitted(f"The claims need {PROPOSED} and another method on {LEAST_REPEATS} splits.")
    texts, cases, evidence = zip(*claims, strict=True)
    return ReportTable(
        [
            ReportColumn("Claim", texts),
            ReportColumn("Holds in", [f"{held.sum()} of {len(held)}" for held in cases]),
            ReportColumn("Evidence", evidence, wrap=True),
        ],
        [
            "A case is a set, or in the first two claims a set and a metric. Methods are compared "
            f"by their means on the splits that they share, if these are at least {LEAST_REPEATS}. "
            "There is no test of significance: set small differences against the spread."
        ],
    )


def _claims(results: MultiLabelResults) -> Iterator[ClaimRow]:
    for text, rivals in (("is the best of the seven methods", RIVALS), ("beats DNN", RIVALS[:1])):
        leads = {metric: results.lead(PROPOSED, list(rivals), metric) > 0 for metric in TITLES}
        evidence = ", ".join(f"{TITLES[m]} {won.sum()}/{len(won)}" for m, won in leads.items())
        yield f"{PROPOSED} {text}", pd.concat(leads.values()), evidence
    for text, variant in _PARTS.items():
        yield _gain(text, results.lead(PROPOSED, [f"{PROPOSED} {variant}"]))
    betas = results.sweep("beta")
    if 0 in betas and len(betas) > 1:
        gains = [results.lead(method, [betas[0]]) for beta, method in betas.items() if beta]
        yield _gain("β = 0 is the worst", pd.concat(gains, axis=1).min(axis=1))
    if len(neighbours := results.sweep("neighbours")) > 1:
        means = results.paired(list(neighbours.values()))
        spans = means.max(axis=1) - means.min(axis=1)
        text = f"K has little effect (under {LITTLE_EFFECT})"
        yield text, spans < LITTLE_EFFECT, f"Range of average precision: {by_set(spans, '.4f')}"
    if results.linear:
        text = f"{PROPOSED} beats every linear model (not tried in the paper)"
        yield _gain(text, results.lead(PROPOSED, results.linear))


def _gain(text: str, gains: pd.Series) -> ClaimRow:
    return text, gains > 0, f"Gain in average precision: {by_set(gains, '+.4f')}"


def by_set(values: pd.Series, form: str) -> str:
    """List each set's name with its value, in the format `form`."""
    texts = ("too few results" if pd.isna(value) else f"{value:{form}}" for value in values)
    return ", ".join(f"{name} {text}" for name, text in zip(values.index, texts, strict=True))
