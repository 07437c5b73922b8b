"""The order of the suite's report: the leaderboard, the focus against the rest, and the details."""

from collections.abc import Sequence
from dataclasses import replace

from alr.engine.stored import Run
from alr.report.document import Exhibit, Part, Section, attempt
from alr.report.provenance import missing_sets
from alr.report.wording import counted, prose_list
from alr.stats.bootstrap import FEWEST_FOR_INTERVAL
from alr.studies.analysis import provenance
from alr.studies.analysis.budgets import budget_table
from alr.studies.analysis.scores import Scores
from alr.studies.analysis.sections import credit_exhibit
from alr.studies.analysis.swept import sweep_exhibits
from alr.studies.suite import by_set, figures, leaderboard, notes
from alr.studies.suite.brief import brief_table
from alr.studies.suite.head_to_head import head_to_head_table
from alr.studies.suite.standings import BASELINE, GROUPS, Standings

# How many missing sets a warning names.
_MOST_NAMED = 6


def build(runs: Sequence[Run]) -> list[Part]:
    """Return a part for each analysis of the runs."""
    return [_part(*analysis) for analysis in provenance.titled_analyses(runs, "Leaderboard")]


def _part(scores: Scores, title: str) -> Part:
    board = Standings.of(scores)
    steps = _opening, _head_to_head, _groups, _budgets, _sweeps, _ranks, _costs, _sets
    sections = [step(board) for step in steps if board.sets]
    sections += [provenance.gap_section(scores), _data(scores), provenance.repeat_section(scores)]
    return Part(title, notes.about(board), sections, _warnings(board))


def _opening(board: Standings) -> Section:
    sets = counted(len(board.sets), "data set")
    brief, whole = brief_table(board), leaderboard.leaderboard_table(board)
    plot = attempt(figures.leaderboard_plot, board)
    items: list[Exhibit | str] = [
        *[notes.standing(board)] * (len(board.pairs) > 1),
        Exhibit("leaderboard", f"Every pair on {sets}", whole),
        Exhibit("leaderboard-brief", "The leaderboard in brief", brief, headline=True, folded=True),
        Exhibit("errors-and-gains", "Errors and gains", plot),
    ]
    return Section("The leaderboard", items)


def _head_to_head(board: Standings) -> Section:
    items = [
        Exhibit(
            f"head-to-head-{cell}" if number else "head-to-head",
            f"{cell} against every other pair",
            attempt(head_to_head_table, board, cell),
            folded=number > 0,
        )
        for number, cell in enumerate(board.focus)
    ]
    return Section("Head to head", items)


def _groups(board: Standings) -> Section:
    items: list[Exhibit | str] = [
        Exhibit(
            "-and-".join(names),
            f"{prose_list(names).capitalize()} sets",
            attempt(leaderboard.group_table, board, names),
        )
        for names in GROUPS.values()
        if board.groups.keys() & set(names)
    ]
    if "confirming" in board.groups:
        items.insert(
            0,
            "alr's own methods may have been tuned on any but the confirming sets, so those are "
            "the fair test. Tune yours on the tuning sets alone.",
        )
    for name, group in board.groups.items():
        table = leaderboard.leaderboard_table(group)
        title = f"The whole leaderboard on {counted(len(group.sets), f'{name} set')}"
        items.append(Exhibit(f"leaderboard-{name}", title, table, folded=True))
    return Section("Groups of data sets", items)


def _budgets(board: Standings) -> Section:
    scores, items = replace(board.scores, sets=board.sets), []
    for number, name in enumerate(_compared_regressors(board) or [board.focus[0].regressor]):
        lineup = scores.lineup(
            name, [cell.sampler for cell in board.pairs if cell.regressor == name]
        )
        # Without random rows, the sampler in last place is the yardstick.
        baseline = lineup.get(BASELINE) or list(lineup.values())[-1]
        curve = attempt(figures.curve_plot, board, baseline)
        across_sets = len(scores.sets) >= FEWEST_FOR_INTERVAL
        table = attempt(budget_table, scores, lineup, baseline, across_sets)
        title = f"Gain over {baseline.sampler} at each budget (%), {name}"
        items += [
            Exhibit(f"learning-curve-{name}", f"Learning curves, {name}", curve, folded=number > 0),
            Exhibit(f"by-budget-{name}", title, table, folded=number > 0),
        ]
    return Section("By budget", items)


def _sweeps(board: Standings) -> Section:
    focus = [cell.sampler for cell in board.focus]
    note = (
        "An AUC is a trapezoid area, which weighs a budget by the gaps to its neighbours. The "
        "leaderboard weighs all budgets equally, so its gain is not one minus this ratio."
    )
    exhibits = sweep_exhibits(board.scores, BASELINE, focus, samplers=[BASELINE, *focus], note=note)
    return Section("Swept parameters", exhibits)


def _ranks(board: Standings) -> Section:
    items = []
    for name in _compared_regressors(board):
        plot = attempt(figures.rank_plot, board, name)
        table = attempt(figures.p_value_table, board, name)
        items += [
            Exhibit(f"rank-diagram-{name}", f"Critical-difference diagram, {name}", plot),
            Exhibit(f"p-values-{name}", f"The diagram's p-values, {name}", table, folded=True),
        ]
    return Section("Ranks", items)


def _costs(board: Standings) -> Section:
    table = leaderboard.cost_table(board)
    title = "Time and uncertainty"
    return Section(title, [Exhibit("time-and-uncertainty", f"{title} of every pair", table)])


def _sets(board: Standings) -> Section:
    kinds = [
        ("errors", "Error", by_set.errors_by_set, board.scores.regressors),
        ("gains", f"Gain over {BASELINE} (%)", by_set.gains_by_set, _compared_regressors(board)),
    ]
    items = [
        Exhibit(
            f"{stem}-by-set-{name}",
            f"{title} on each data set, {name}",
            attempt(table, board, name),
            folded=True,
        )
        for stem, title, table, regressors in kinds
        for name in regressors
    ]
    return Section("By data set", items)


def _data(scores: Scores) -> Section:
    sets = Exhibit("data-sets", "The data sets", by_set.sets_table(scores), folded=True)
    items = [sets, credit_exhibit(scores)]
    if missing := missing_sets(scores.runs):
        title, table = "Data sets that were not found", by_set.missing_table(scores)
        items.insert(0, Exhibit("missing-sets", title, table, folded=len(missing) > _MOST_NAMED))
    return Section("The data", items)


def _warnings(board: Standings) -> list[str]:
    scores, warnings = board.scores, []
    if missing := list(missing_sets(scores.runs)):
        names = prose_list(missing) if len(missing) <= _MOST_NAMED else f"{len(missing)} data sets"
        warnings.append(
            f"Not found, so left out: {names}. These figures do not compare with the whole suite's."
        )
    if unscored := [one.name for one in scores.sets if one not in board.sets]:
        warnings.append(
            f"Left out, as no pair has results or the target is constant: {prose_list(unscored)}."
        )
    return [*warnings, *provenance.warnings(scores)]


def _compared_regressors(board: Standings) -> list[str]:
    """Return the regressors that ran with several samplers, with that of the focus first."""
    names = dict.fromkeys(cell.regressor for cell in [*board.focus[:1], *board.pairs])
    return [name for name in names if len(board.scores.samplers(name)) > 1]
