"""The second layer of the check: what the thesis concludes from the mean curves."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from alr.report.layers import claim_finding
from alr.report.verdict import Finding
from alr.studies.analysis.comparison import compare
from alr.studies.analysis.scores import MAIN_METRICS, TITLES, Pairing, Scores
from alr.studies.thesis.layout import BASELINE, RIDGE, SAMPLERS, STARTS


class Claim(NamedTuple):
    """That every sampler of each tier improves on `baseline` by more than all of the next tier."""

    text: str
    regressor: str
    tiers: Sequence[Sequence[str]]
    baseline: str = BASELINE
    metrics: Sequence[str] = MAIN_METRICS
    required: bool = True

    def __str__(self) -> str:
        return f"{self.text}, with {self.regressor}."

    @property
    def cells(self) -> set[Pairing]:
        """The cells that it needs."""
        names = [self.baseline, *(name for tier in self.tiers for name in tier)]
        return {Pairing(name, self.regressor) for name in names}


def claims() -> Iterator[Claim]:
    """Return all the claims.

    >>> next(claims()).text
    'IRD is first and iRDM second of 10 samplers'
    """
    for regressor, samplers in SAMPLERS.items():
        text = f"IRD is first and iRDM second of {len(samplers)} samplers"
        yield Claim(text, regressor, [["IRD"], ["iRDM"], samplers[:-2]])
    tiers = [SAMPLERS[RIDGE][1:], [BASELINE]]
    yield Claim("Every sampler beats RS", RIDGE, tiers, metrics=["rmse"])
    for whole, ablation in (("iRDM", "iDM"), ("IRD", "ID")):
        text = f"{whole} beats {ablation}, which beats RD"
        yield from (Claim(text, regressor, [[whole], [ablation], ["RD"]]) for regressor in SAMPLERS)
    text = "iRDM and IRD are the best starts for RD-EMCM"
    yield Claim(text, RIDGE, [STARTS[-2:], STARTS[:-2]], STARTS[0])
    # The thesis says this too, but an independent implementation did not reproduce it.
    text = "Every label-free start gives RD-EMCM a better CC than RS's start"
    yield Claim(text, RIDGE, [STARTS[1:], STARTS[:1]], STARTS[0], ["cc"], required=False)


def judge(scores: Scores, claim: Claim) -> Finding:
    """Say whether a claim holds, with the improvements of the samplers that decide it."""
    lineup = {cell.sampler: cell for cell in claim.cells}
    evidence, verdicts = [], []
    for metric in claim.metrics:
        comparison = compare(scores, lineup, lineup[claim.baseline], metric)
        gains = {name: comparison.gain(name)[0] for name in lineup} | {claim.baseline: 0.0}
        tiers = [sorted(tier, key=lambda name: -gains[name]) for tier in claim.tiers]
        borders = [(upper[-1], lower[0]) for upper, lower in pairwise(tiers)]
        on_every_set = len(comparison.sets) == len(scores.sets)
        holds = on_every_set and all(gains[a] > gains[b] for a, b in borders)
        deciding = dict.fromkeys(name for border in borders for name in border)
        figures = ", ".join(f"{name} {gains[name]:.1f}" for name in deciding)
        evidence.append(f"{TITLES[metric]}{'' if holds else ' fails'}: {figures}.")
        verdicts.append(holds)
    return claim_finding(str(claim), all(verdicts), " ".join(evidence), claim.required)
