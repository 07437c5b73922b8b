"""Labels saved: how many a cell needs to match a baseline at its largest budget."""

from collections.abc import Sequence

import numpy as np

from alr.report.document import Omitted, ReportColumn, ReportTable
from alr.report.wording import spans
from alr.stats.curves import labels_to_match
from alr.stats.median import median_with_interval
from alr.studies.analysis.gains import PARTIAL_NOTE, best, partial_remarks
from alr.studies.analysis.scores import (
    HIGHER_IS_BETTER,
    MAIN_METRICS,
    TITLES,
    Lineup,
    Pairing,
    Scores,
    SetScores,
    sets_note,
)


def savings_table(scores: Scores, lineup: Lineup, baseline: Pairing) -> ReportTable:
    """Tabulate each sampler's median labels needed, the share saved and the sets matched."""
    others = {name: cell for name, cell in lineup.items() if cell != baseline}
    if not others:
        raise Omitted("The run has nothing to compare with the baseline.")
    columns, cells = [ReportColumn("Sampler", list(others))], list(others.values())
    for metric in MAIN_METRICS:
        own, notes = savings_columns(scores, cells, baseline, metric, TITLES[metric])
        columns += own
    return ReportTable(columns, notes)


def savings_columns(
    scores: Scores,
    cells: Sequence[Pairing],
    baseline: Pairing,
    metric: str,
    group: str,
    within_window: bool = False,
) -> tuple[list[ReportColumn], list[str]]:
    """Return the columns of `savings_table` for one metric, and their notes."""
    if baseline not in scores.cells:
        raise Omitted(f"The run has no {baseline} to compare with.")
    budgets = {one: one.window if within_window else one.budgets for one in scores.sets}
    sets = [one for one in scores.sets if one.done(baseline).any() and len(budgets[one]) > 1]
    if not sets:
        raise Omitted("Labels saved need the baseline's results at two budgets or more.")
    needed = np.array(
        [
            [labels_needed(one, cell, baseline, metric, budgets[one]) for one in sets]
            for cell in cells
        ]
    )
    largest = np.array([budgets[one][-1] for one in sets])
    medians = np.apply_along_axis(median_with_interval, -1, [needed, needed / largest])
    labels, shares = medians[..., 0]
    saved = np.where(np.isfinite(shares), 100 * (1 - shares), np.nan)
    has = (~np.isnan(needed)).sum(axis=1)
    remarks = partial_remarks(has, len(sets))
    bold = best(np.where(has == len(sets), labels, np.nan), highest=False) & np.isfinite(labels)
    reached = [
        f"{np.isfinite(row).sum()} of {count}" for row, count in zip(needed, has, strict=True)
    ]
    columns = [
        ReportColumn("Labels", labels, _labels_text, group, bold, remarks=remarks),
        ReportColumn("Saved (%)", saved, ".0f", group),
        ReportColumn("Sets matched", reached, group=group),
    ]
    notes = [
        sets_note([one.name for one in sets], "On"),
        f"Labels is the budget from which the mean score stays as good as that of {baseline} at "
        f"its last budget ({spans(set(largest.tolist()))}), and at least the first budget."
        + " It is the median over the sets, so never means on half of them or more."
        * (len(sets) > 1),
    ]
    return columns, notes + [PARTIAL_NOTE] * any(remarks)


def _labels_text(labels: float) -> str:
    return f"{labels:.1f}".removesuffix(".0") if np.isfinite(labels) else "never"


def labels_needed(
    own: SetScores, cell: Pairing, baseline: Pairing, metric: str, budgets: Sequence[int]
) -> float:
    """Return the labels from which a cell stays as good as the baseline at the last budget."""
    sign = -1 if metric in HIGHER_IS_BETTER else 1
    ours, theirs = sign * own.paired(cell, baseline, metric, budgets)
    if not len(ours):
        return np.nan
    return labels_to_match(ours.mean(axis=0), budgets, theirs.mean(axis=0)[-1])
