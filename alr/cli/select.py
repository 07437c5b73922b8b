"""Choose the rows of your table whose measurement should give the most accurate model.

Rows that have a value in the --target column count as measured, and shape the choice.
"""

import argparse
from pathlib import Path
from typing import Any

from alr.api import defaults
from alr.cli.run import add_config_dir
from alr.cli.table_command import add_output_option, deliver, say
from alr.cli.table_options import add_table_options, add_target_option, table_options
from alr.errors import InputError

_PLOT_SUFFIXES = (".png", ".pdf", ".svg")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The command's arguments."""
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a CSV, TSV, Excel, Parquet or .npy table")
    add("-n", type=int, required=True, help="how many rows to choose")
    add_target_option(parser, "the column for your measurements; it may be empty")
    add(
        "--exclude",
        metavar="ID",
        action="append",
        default=[],
        help="a row that failed or cannot be had: its --id value, or else its row number",
    )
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
    from alr.api.file_selection import select_in_file
    from alr.api.selection import build_sampler
    from alr.data.validation import check_count
    from alr.tables.output import check_destination
    from alr.tables.problem import read_problem

    check_count("-n", args.n)
    check_count("--seed", args.seed, least=0)
    if args.output:
        check_destination(args.output, args.file)
    if args.plot:
        check_destination(args.plot, args.file, _PLOT_SUFFIXES)
    sampler = build_sampler(args.sampler, args.regressor, args.config_dir)
    problem = read_problem(args.file, args.target, table_options(args), args.exclude)
    say(*problem.notes)
    columns, outlook = select_in_file(problem, args.n, sampler, args.seed, args.plot)
    deliver(columns, problem, args.output)
    if outlook:
        say(*outlook)
    return 0


class _WriteExample(argparse.Action):
    """Like --help, it acts at once and needs no other argument."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from alr.api.example import ANSWERS, TABLE, write_example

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
