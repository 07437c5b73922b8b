"""The sentences in which `alr predict` says how far to trust one target's estimates."""

import numpy as np

from alr.api.accuracy.estimates import Estimate, Prediction
from alr.api.accuracy.outlook import likely_factor
from alr.api.models.detection_limits import LIMITS_AS_VALUES
from alr.api.models.fitting import TableFit
from alr.numerics.arrays import Floats
from alr.shell import command_line
from alr.tables.problem import Problem
from alr.tables.wording import counted, listed, precise, rough, row_list

#: A held-out error of this share of the mean's, or more, is no better than it.
NO_BETTER = 0.95


def beats_the_mean(result: Estimate) -> bool:
    """Tell whether the held-out estimates are clearly better than the labels' mean."""
    return result.error_without_discounted < NO_BETTER * result.error_of_mean_without_discounted


def unexplained(fit: TableFit, result: Estimate) -> str:
    """Say that the columns are at fault, if a model of many labels is no better than the mean."""
    if beats_the_mean(result) or not fit.model.has_many(result.conditions):
        return ""
    return (
        f"Even with {fit.target.measured.sum():,} measurements, these columns do not explain "
        f"{fit.target.name} in this model, so more rows are unlikely to help. Look for a missing "
        "input or for scatter in measuring, and check for typos."
    )


def cautions(fit: TableFit, result: Estimate, estimated: Problem) -> list[str]:
    """Say which of the estimated rows the errors do not describe, and what bounds them."""
    model, novelty, lines = fit.model, fit.rows.novelty, []
    if fit.believed.sides.any():
        lines += [LIMITS_AS_VALUES] * bool(len(model.limits_as_values))
        if not fit.are_new:
            lines.append("On rows with a limit, the estimates are of the value that it hides.")
        lines += _extrapolations(fit, result)
    if model.stated_range and model.stated_range.is_bounded:
        lines.append(f"Estimates and intervals keep to the range: {model.target_range}.")
    lines += guessed_range(fit, result)
    if unmeasured := novelty.categories:
        lines.append(f"Never measured, so estimated from the others: {listed(unmeasured, 5)}.")
    if len(result.far):
        lines.append(
            f"Far outside the measured rows in {listed(novelty.far_columns, 3)}, so the error may "
            f"be far larger: {len(result.far):,} of {counted(len(novelty.far), 'row')} "
            f"({row_list(estimated.row_numbers[result.far])})."
        )
    return lines + on_wild_cells(fit, fit.rows.X, estimated)


def on_wild_cells(fit: TableFit, X: Floats, problem: Problem, where: str = "") -> list[str]:
    """Name the cells of a table's prepared rows `X` that the model does not take as they are."""
    rows, columns = fit.model.wild_cells.moved(X)
    if not len(rows):
        return []
    names = list(dict.fromkeys(np.take(problem.encoder.sources, columns).tolist()))
    return [
        f"Extreme in {listed(names, 3)}, so not assumed to follow the other rows' trend: "
        f"{row_list(problem.row_numbers[np.unique(rows)])}{where}. Check for a typo."
    ]


def guessed_range(fit: TableFit, result: Estimate | Prediction) -> list[str]:
    """Name the range that the model has guessed, if it cuts any of these intervals."""
    ends = fit.model.target_range
    is_guess = ends.is_bounded and not fit.model.stated_range
    if not is_guess or not np.isin(np.array(result[1:3]), ends).any():
        return []
    return [
        f"Assumed from the measurements: {fit.target.name} is {ends}. "
        f"{_range_option(fit, 'LOW..HIGH')} overrules that, "
        f"and {_range_option(fit, '..')} sets no bounds."
    ]


def _range_option(fit: TableFit, ends: str) -> str:
    return command_line(["--range", f"{fit.target.name}={ends}"])


def left_out(fit: TableFit, problem: Problem) -> list[str]:
    """Name the measurements that the model took for mistakes."""
    if not len(rows := fit.model.discounted):
        return []
    signs = np.array(["", ">", "<"])[fit.target.sides[rows]]
    values = listed([*map("{}{:g}".format, signs, fit.target.y[rows])], most=5)
    return [
        f"The model leaves out {row_list(problem.row_numbers[rows])} ({values}): far from every "
        "other measurement, and from what those predict.",
        "Check for a typo. If it is right, measure it again: values that agree always count.",
    ]


def _extrapolations(fit: TableFit, result: Estimate) -> list[str]:
    """Count the estimates where limits hide the target, since the error does not describe them."""
    used = np.setdiff1d(np.flatnonzero(fit.target.measured), result.discounted)
    y, sides, lines = fit.target.y[used], fit.target.sides[used], []
    for side, word, edge in ((-1, "below", y.min()), (1, "above", y.max())):
        past = int(np.count_nonzero(side * (result.values - edge) > 0))
        if past and side in sides:
            lines.append(
                f"Extrapolated, so the error may be far larger: {counted(past, 'estimate')} "
                f"{word} {edge:g}."
            )
    if y.min() >= 0 > result.values.min() and np.isinf(fit.model.target_range.low):
        option = _range_option(fit, "0..")
        lines.append(f"Some estimates are negative. If that cannot be, {option} prevents it.")
    return lines


def errors(fit: TableFit, result: Estimate, problem: Problem) -> list[str]:
    """Say how far to trust the estimates, and which measurements they leave out."""
    target, numbers = fit.target, problem.row_numbers
    measured = np.flatnonzero(target.measured)
    used = np.setdiff1d(measured, result.discounted)
    error, of_mean = result.error_without_discounted, result.error_of_mean_without_discounted
    lines, rows = left_out(fit, problem), row_list(numbers[result.discounted])
    others = "All other measured" if lines else "All measured"
    if np.ptp(target.y[used]) == 0:
        lines.append(f"{others} values are equal, so they say nothing of how the rows differ.")
        return lines + ["The intervals' width is only a guess."] * (result.low is not None)
    if np.isnan(of_mean):
        return [*lines, f"{others} rows have equal features, so they say nothing of the rest."]
    if sources := [*map(str, fit.model.borrows_from)]:
        lines.append(f"Borrows from {listed(sources)}, measured on further rows.")
    single = result.folds == result.conditions
    check = "Leave-one-out" if single else f"{result.folds}-fold cross-validated"
    lines.append(f"{check} error (RMSE): {_against(result.error, result.error_of_mean)}")
    if len(result.discounted):
        lines.append(f"Without {rows}: {_against(error, of_mean)}")
    if (limits := target.sides[measured] != 0).any():
        lines.append(
            "A limit counts in that only if its held-out estimate is on the wrong side, by that "
            f"distance: {np.count_nonzero(result.misses[limits]):,} of {limits.sum():,} here."
        )
    if result.error_with_gaps > 1.2 * error:
        lines.append(f"On rows with empty cells, expect about {precise(result.error_with_gaps)}.")
    if result.conditions < len(measured):
        lines.append(
            f"Rows with equal features were held out together: the {len(measured):,} "
            f"measurements are of {result.conditions:,} conditions."
        )
    lines += _outlook(fit, result)
    if not beats_the_mean(result):
        sizes = np.where(np.isin(measured, result.discounted), 0, np.abs(result.misses))
        worst = measured[np.argsort(-sizes, kind="stable")[: np.sum(sizes > sizes.max() / 2)]]
        advice = unexplained(fit, result)
        advice = f". {advice}" if advice else ": measure more rows, and check for typos."
        lines.append(
            f"That is little or no better than the mean{advice} "
            f"It misses most in {row_list(numbers[np.sort(worst[:3])])}."
        )
    return lines


def _outlook(fit: TableFit, result: Estimate) -> list[str]:
    """Say in one line what to expect, if the model knows more than the held-out error."""
    if np.isnan(result.noise):
        return []
    line = (
        f"On the {'new' if fit.are_new else 'other'} rows, expect an error of "
        f"{rough(result.expected_error)} (noise: {rough(result.noise)}), "
        f"give or take a factor of {likely_factor(result.conditions)}."
    )
    if result.forecast:
        errors = listed([*map(rough, result.forecast.values())])
        line += f" After measuring {listed(list(result.forecast))} of them: {errors}."
    return [line]


def _against(error: float, error_of_mean: float) -> str:
    return f"{precise(error)}, against {precise(error_of_mean)} for predicting the mean."
