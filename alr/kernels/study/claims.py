"""What the papers claim, as comparisons that a run can decide."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from alr.kernels.study.results import PartResults, is_clear, lead_of
from alr.numerics.arrays import Floats
from alr.report.layers import claim_finding, too_few_repeats
from alr.report.pins.numbers import CellName
from alr.report.verdict import Finding
from alr.report.wording import prose_list, significant
from alr.stats.paired import mean_of


def _beats(own: Floats, other: Floats) -> bool:
    lead = lead_of(own, other)
    return lead.mean > 0 and is_clear(lead)


def _at_most(own: Floats, other: Floats, times: float = 1) -> bool:
    return mean_of(own).mean <= times * mean_of(other).mean


class Claim(NamedTuple):
    """On each of `sets`, `method` passes `test` against `rival`, in a column of the results."""

    text: str
    part: str
    sets: Sequence[str]
    method: str
    rival: str
    test: Callable[[Floats, Floats], bool] = _beats
    required: bool = True  # False for a claim that is known not to hold
    column: str = "error"


_A, _B = ("wdbc", "heart", "sonar", "australian"), ("iris", "wine", "glass", "svmguide2")
_C, _D = ("segment", "space_ga", "letter", "poker"), ("airfoil", "friedman")
_E, _F = ("concrete", "airfoil", "space_ga"), ("wine", "vehicle", "pendigits", "letter")
# The sources give orders of error and of cost, without constants, so these factors are ours.
_NEAR, _HALF = partial(_at_most, times=1.5), partial(_at_most, times=0.5)
_PCG = "PCG (labelled)"

CLAIMS = (
    Claim("SM beats FSM.", "A", _A, "SM", "FSM"),
    Claim("SM errs no more than CV.", "A", _A, "SM", "CV", _at_most, required=False),
    Claim("SMSD-MKL beats the linear LMC.", "B", ("glass", "vowel"), "SMSD-MKL", "LMC"),
    Claim("Conv-MKL beats the linear LMC.", "B", ("glass", "vowel"), "Conv-MKL", "LMC"),
    Claim("SMSD-MKL beats One-vs-One.", "B", _B, "SMSD-MKL", "One-vs-One", required=False),
    Claim("SMSD-MKL beats UFO-MKL.", "B", _B, "SMSD-MKL", "UFO-MKL", required=False),
    Claim("Learning the frequencies helps: NSKL beats NSK.", "C", _C, "NSKL", "NSK"),
    Claim("NSK beats SK.", "C", _C, "NSK", "SK", required=False),
    Claim("ASKL beats NSKL.", "C", _C, "ASKL", "NSKL", required=False),
    *(
        Claim(f"{method} has at most 1.5 times KRR's error.", "D", _D, method, "KRR", _NEAR)
        for method in ("KRR-DC", "KRR-Nyström", "KRR-RF", "KRR-DC-RF")
    ),
    Claim("Unlabelled rows help KRR-DC.", "D", _D, "KRR-DC (unlabelled)", "KRR-DC", required=False),
    Claim("PCG has at most 1.5 times the exact error.", "E", _E, _PCG, "Exact LapRLS", _NEAR),
    *(
        Claim(f"{one} halves CG's steps.", "E", _E, one, "CG", _HALF, column="iterations")
        for one in (_PCG, "PCG (paper)")
    ),
    Claim("The graph helps LapRLS.", "E", _E, _PCG, "No graph", required=False),
    Claim("PS3VT's two terms help.", "F", _F, "PS3VT", "Neither term", required=False),
)


def judge(
    claim: Claim, parts: dict[str, PartResults], sets: Sequence[str], failed: Collection[CellName]
) -> Finding | None:
    """Decide a claim on those of `sets` that it names, if any has enough splits of both methods.

    It does not hold on a set where either method failed.
    """
    part, outcomes, figures = parts.get(claim.part), [], []
    for name in (name for name in sets if name in claim.sets):
        if broken := [one for one in (claim.method, claim.rival) if (name, one) in failed]:
            outcomes.append(False)
            figures.append(f"{name} unknown ({prose_list(broken)} failed)")
        elif part and name in part.names:
            pair = part.paired(name, claim.method, claim.rival, claim.column)
            if not too_few_repeats(pair.shape[1]):
                outcomes.append(claim.test(*pair))
                own, other = (significant(mean, 3) for mean in pair.mean(axis=1))
                figures.append(f"{name} {own} against {other}{'' if outcomes[-1] else ' (no)'}")
    if not outcomes:
        return None
    evidence = f"Mean {claim.column}: {', '.join(figures)}."
    return claim_finding(f"{claim.part}. {claim.text}", all(outcomes), evidence, claim.required)
