"""Estimate the target for every row of your table, from the rows that have a value."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from alr.api import defaults
from alr.cli.table_command import add_output_option, deliver, say
from alr.cli.table_options import add_table_options, table_options
from alr.errors import InputError

if TYPE_CHECKING:
    from alr.api.prediction import Estimate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The command's arguments."""
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a CSV, TSV, Excel or Parquet table")
    add("--target", metavar="COL", required=True, help="the column with your measurements")
    add("--regressor", metavar="NAME", default=defaults.REGRESSOR, help="(default: %(default)s)")
    add_output_option(parser)
    add_table_options(parser)


def main(args: argparse.Namespace) -> int:
    """Print the table with an estimate for each row."""
    import numpy as np

    from alr.api.inputs import standardised
    from alr.api.prediction import estimate_rows
    from alr.data.tables.output import check_destination
    from alr.data.tables.problem import read_problem
    from alr.data.tables.results import with_estimates
    from alr.presets import build_preset

    if args.output:
        check_destination(args.output, args.file)
    regressor = build_preset("regressor", args.regressor)
    problem = read_problem(args.file, args.target, table_options(args))
    say(*problem.notes)
    measured = problem.y[~np.isnan(problem.y)]
    if len(measured) < 2:
        raise InputError(
            f"Estimates need at least 2 rows with a value of {args.target}, and better 10. "
            "'alr select' says which rows to measure."
        )
    result = estimate_rows(standardised(problem.X), problem.y, regressor, defaults.INTERVAL_LEVEL)
    columns = with_estimates(problem, [result.values, result.low, result.high])
    deliver(columns, problem, args.output)
    say(*_verdict(result, len(measured), all_equal=np.ptp(measured) == 0))
    if result.low is not None:
        low, high = (column.name for column in columns[-2:])
        say(f"{low} to {high} is a {defaults.INTERVAL_LEVEL:.0%} interval.")
    return 0


def _verdict(result: "Estimate", measured: int, all_equal: bool) -> list[str]:
    if all_equal:
        return ["All measured values are equal, so they say nothing of how the rows differ."]
    check = "Leave-one-out" if result.folds == measured else f"{result.folds}-fold cross-validated"
    lines = [
        f"{check} error (RMSE): {_figure(result.error)}, "
        f"against {_figure(result.error_of_mean)} for predicting the mean."
    ]
    if not result.error < 0.95 * result.error_of_mean:
        lines.append(
            "That is little or no better than the mean: measure more rows, and check for typos."
        )
    return lines


def _figure(value: float) -> str:
    return f"{value:.0f}" if 1000 <= value < 1e9 else f"{value:.3g}"
