"""The sentences that say what the leaderboard's numbers are."""

from collections.abc import Sequence

import numpy as np

from alr.report.wording import counted, prose_list, spans
from alr.studies.analysis.scores import Pairing
from alr.studies.suite.measures import LEAST_SPAN, has_little_signal
from alr.studies.suite.standings import BASELINE, Standings, baseline_of

BOLD = "A name in bold marks results that do not ship with alr."
_PARTIAL = '"Partial" lacks splits that others have, so it has no place and is not comparable.'


def about(board: Standings) -> str:
    """Return the size of the analysis."""
    scores = board.scores
    budgets = {budget for one in scores.sets for budget in one.window}
    fewer = sum(set(one.window) != budgets for one in scores.sets)
    small = f", or as many as fit on {counted(fewer, 'small set')}" if fewer else ""
    return (
        f"{counted(len(scores.cells), 'pair')} of sampler and regressor on "
        f"{counted(len(scores.sets), 'data set')}; {scores.repeats_phrase()}. "
        f"Scores are averaged over {spans(budgets)} labels{small}."
    )


def standing(board: Standings) -> str:
    """Return where the focus stands, on all data sets and on the confirming ones."""
    text = f"Of {counted(len(board.pairs), 'pair')}, {_places(board, board.focus)}."
    if confirming := board.groups.get("confirming"):
        text += f" On the confirming sets alone, {_places(confirming, board.focus)}."
    return text


def _places(board: Standings, pairs: Sequence[Pairing]) -> str:
    return prose_list(_place(board, cell) for cell in pairs)


def _place(board: Standings, cell: Pairing) -> str:
    """Give the place among all pairs, which the regressor mostly decides, and among its own."""
    if np.isnan(place := board.places[board.pairs.index(cell)]):
        return f"{cell} lacks results"
    alike = board.places[[other.regressor == cell.regressor for other in board.pairs]]
    among = f" (place {1 + (alike < place).sum()} of the {len(alike)} with {cell.regressor})"
    return f"{cell} is in place {place:.0f}{among * (1 < len(alike) < len(board.pairs))}"


def scale(board: Standings) -> str:
    """Return what the two ends of the error are."""
    if all(np.isnan(one.reference("rmse_of_whole_pool")).all() for one in board.sets):
        zero = "no error, as the run has no model of the whole pool"
    else:
        regressor = board.scores.protocol.get("whole_pool_regressor") or "one regressor"
        zero = f"{regressor} with the whole pool labelled"
    if any(map(has_little_signal, board.sets)):
        zero += f", or {LEAST_SPAN:.0%} below the mean's RMSE if that is lower"
    return f"Error is the RMSE on a scale where 100 is predicting the mean and 0 is {zero}."


def error(board: Standings) -> str:
    """Return the whole definition of the error."""
    text = scale(board)
    if weak := [one.name for one in board.sets if has_little_signal(one)]:
        text += (
            " That keeps noise from deciding the average where the features say little, as on "
            f"{prose_list(weak)}."
        )
    return f"{text} The error is averaged over budgets and then data sets, and can pass either end."


def without_baseline(board: Standings) -> str:
    """Return a sentence on the regressors that did not run with random rows, if there are any."""
    lacking = [cell.regressor for cell in board.pairs if baseline_of(cell) not in board.pairs]
    if not lacking:
        return ""
    return f"The run has no {BASELINE} with {prose_list(dict.fromkeys(lacking))} to compare with."


def remarks(board: Standings, pairs: Sequence[Pairing]) -> list[str]:
    """Explain the remarks that stand beside some pairs' names."""
    return [BOLD] * (not board.own.isdisjoint(pairs)) + flaws(board, pairs)


def flaws(board: Standings, pairs: Sequence[Pairing]) -> list[str]:
    """Explain those of the remarks that are about missing results."""
    return [_PARTIAL] * ("partial" in map(board.flaw, pairs))
