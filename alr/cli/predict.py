"""Estimate the target for every row of your table, from the rows that have a value."""

import argparse
from pathlib import Path

from alr.api import defaults
from alr.cli.run import add_config_dir
from alr.cli.table_command import add_output_option, deliver, say
from alr.cli.table_options import add_table_options, add_target_option, table_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The command's arguments."""
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a CSV, TSV, Excel, Parquet or .npy table")
    add_target_option(parser, "the column with your measurements", required=True)
    add("--regressor", metavar="NAME", default=defaults.REGRESSOR, help="(default: %(default)s)")
    add_config_dir(parser)
    add_output_option(parser)
    add_table_options(parser)


def main(args: argparse.Namespace) -> int:
    """Print the table with an estimate for each row."""
    from alr.api.file_prediction import estimate_in_file
    from alr.api.model import Model
    from alr.config.methods import build_method
    from alr.tables.output import check_destination
    from alr.tables.problem import read_problem

    if args.output:
        check_destination(args.output, args.file)
    build_method("regressor", args.regressor, args.config_dir)  # a bad name fails before the read
    problem = read_problem(args.file, args.target, table_options(args))
    say(*problem.notes)
    columns, verdict = estimate_in_file(problem, Model(args.regressor, args.config_dir))
    deliver(columns, problem, args.output)
    say(*verdict)
    return 0
