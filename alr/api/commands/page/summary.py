"""The plain sentences with which the page opens."""

import numpy as np

from alr.api.accuracy.estimates import Estimate
from alr.api.accuracy.importance import Importance
from alr.api.accuracy.outlook import SETTLED, likely_factor
from alr.api.commands.trust import NO_BETTER, beats_the_mean, unexplained
from alr.api.models.fitting import TableFit
from alr.tables.problem import Problem
from alr.tables.wording import counted, listed, precise, rough, row_list

#: By the most that the held-out error may be, as a share of that of predicting the mean.
_GRADES = {
    0.35: "explains most of how the rows differ",
    0.7: "explains a good part of how the rows differ",
    NO_BETTER: "explains only a little of how the rows differ",
    np.inf: "is no better than guessing the average, so do not rely on it",
}
_WORTHWHILE = 0.1  # the share of the error that the most further rows must remove


def mostly_far(fits: list[TableFit]) -> str:
    """Warn if most of the rows to estimate lie far outside those that any target is measured on."""
    for fit in fits:
        far = fit.rows.novelty.far[fit.unmeasured]
        if 2 * far.sum() > len(far):
            return (
                f"Do not rely on most of these estimates: {far.sum():,} of the "
                f"{counted(len(far), 'row')} to estimate lie far outside those with a measurement "
                f"of {fit.target.name}, in {listed(fit.rows.novelty.far_columns, 3)}. The errors "
                "there may be far larger than any figure below. Measure some of those rows."
            )
    return ""


def how_good(fit: TableFit, result: Estimate, measured: Problem) -> str:
    """Say how large the errors are."""
    name, of_mean = fit.target.name, result.error_of_mean_without_discounted
    if np.isnan(result.expected_error):
        return f"The measurements of {name} are too alike to learn from. Measure other rows."
    error, count = result.error_without_discounted, len(fit.unmeasured)
    grade = next(words for most, words in _GRADES.items() if error <= most * of_mean)
    text = (
        f"The model of {name} {grade}. On measurements that were hidden from it, it was typically "
        f"off by {precise(error)}, where guessing the average was off by {precise(of_mean)}."
    )
    if len(result.discounted):
        left_out = row_list(measured.row_numbers[result.discounted])
        text += f" That is without {left_out}, which the model leaves out as a likely typo."
    if count:
        rows = counted(count, "new row" if fit.are_new else "unmeasured row")
        text += f" On the {rows}, expect it to be off by about {rough(result.expected_error)}."
    return text


def whether_to_go_on(fit: TableFit, result: Estimate) -> str:
    """Say what further measurements would gain, if that is known."""
    if (hopeless := unexplained(fit, result)) or not result.forecast:
        return hopeless
    more, error = max(result.forecast.items())
    gain, name = 1 - error / result.expected_error, fit.target.name
    if not beats_the_mean(result):
        opening = f"It is too early to tell whether more measurements of {name} will help"
    elif gain >= _WORTHWHILE:
        opening = f"More measurements of {name} should help"
    elif result.conditions < SETTLED:
        opening = f"More measurements of {name} seem to gain little, but it is early to stop"
    else:
        opening = f"A few more measurements of {name} will gain little"
    return (
        f"{opening}: measuring {more} of the {'new' if fit.are_new else 'other'} rows should bring "
        f"the error to about {rough(error)}, which is {gain:.0%} lower. About "
        f"{rough(result.noise)}, and often more, looks like noise, from measuring or from causes "
        "that are not in the table. These figures are rough: they can be off by a "
        f"factor of {likely_factor(result.conditions)}, and sometimes more."
    )


def what_matters(name: object, importance: Importance) -> str:
    """Name the inputs that clearly matter."""
    if not importance.is_telling:
        return f"For {name}: {importance.why_none}"
    return (
        f"The inputs that clearly matter for {name}, largest first: {listed(importance.clear, 6)}."
    )
