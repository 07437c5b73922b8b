"""Choose the rows of your table whose measurement should give the most accurate model.

Rows that have a value in each --target column count as measured, and shape the choice.
"""

import argparse
from pathlib import Path
from typing import Any

from alr.api import defaults
from alr.cli.run import add_config_dir
from alr.cli.table_command import add_output_option, deliver, say
from alr.cli.table_options import (
    add_column_option,
    add_table_options,
    add_targets_option,
    table_options,
)
from alr.cli.target_options import add_range_option, parse_range, ranges_by_target
from alr.errors import InputError
from alr.progress import stage

_PLOT_SUFFIXES = (".png", ".pdf", ".svg")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The command's arguments."""
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a CSV, TSV, Excel, Parquet or .npy table")
    add("-n", type=int, help="how many rows to choose; with --budget, at most")
    add_targets_option(parser, "a column for your measurements, which may be empty; repeatable")
    add_column_option(parser, "--cost", "the column that says what each row costs to measure")
    add("--budget", metavar="TOTAL", type=_number, help="the most that the chosen rows may cost")
    add(
        "--exclude",
        metavar="ID",
        action="append",
        default=[],
        help="a row that failed or cannot be had: its --id value, or else its row number",
    )
    add_range_option(parser)
    add("--sampler", metavar="NAME", default=defaults.SAMPLER, help="(default: %(default)s)")
    add("--regressor", metavar="NAME", help="for a model-based sampler (default: ridge)")
    add("--seed", metavar="S", type=int, default=0, help="(default: %(default)s)")
    add("--plot", metavar="FILE", type=Path, help="draw the choice in a .png, .pdf or .svg file")
    add_config_dir(parser)
    add_output_option(parser)
    add("--example", action=_WriteExample, nargs=0, help="write a table to try this on, and exit")
    add_table_options(parser)


def main(args: argparse.Namespace) -> int:
    """Print the chosen rows, with their row numbers in the file."""
    from alr.api.commands.file_selection import Request, select_in_file
    from alr.api.costs import check_total
    from alr.api.selection import build_sampler
    from alr.data.validation import check_count
    from alr.tables.output import check_destination
    from alr.tables.problem import read_problem

    if (args.cost is None) != (args.budget is None):
        raise InputError("--cost and --budget go together, as in --cost price --budget 2000.")
    if args.budget is not None:
        check_total("--budget", args.budget)
    elif args.n is None:
        raise InputError("Give -n, the number of rows to choose, or --cost and --budget.")
    if args.n is not None:
        check_count("-n", args.n)
    check_count("--seed", args.seed, least=0)
    if args.output:
        check_destination(args.output, args.file)
    if args.plot:
        check_destination(args.plot, args.file, _PLOT_SUFFIXES)
    for text in args.range:
        parse_range(text)
    if args.range and not args.target:
        raise InputError("--range needs a --target.")
    sampler = build_sampler(args.sampler, args.regressor, args.config_dir)
    with stage("Reading"):
        problem = read_problem(args.file, args.target, table_options(args), args.exclude, args.cost)
    ranges = ranges_by_target(args.range, problem)
    say(*problem.notes)
    request = Request(args.n, sampler, args.seed, args.plot, args.budget, ranges)
    columns, outlook = select_in_file(problem, request)
    deliver(columns, problem, args.output)
    if outlook:
        say(*outlook)
    return 0


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        message = f"give a plain number such as 2000 or 12.5, without a unit, not {text!r}"
        raise argparse.ArgumentTypeError(message) from None


class _WriteExample(argparse.Action):
    """Like --help, it acts at once and needs no other argument."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from alr.api.commands.example import ANSWERS, TABLE, write_example

        try:
            write_example(Path())
        except (InputError, OSError) as error:
            parser.exit(2, f"alr: {error}\n")
        say(
            f"Wrote {TABLE}: 392 cars whose fuel economy (mpg) is still to be measured.",
            f"Wrote {ANSWERS}: the real values, to look up in place of measuring.",
            f"Try: alr select {TABLE} -n 10 --id car --target mpg",
        )
        parser.exit()
