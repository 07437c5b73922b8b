"""What `alr select` and `alr predict` share: their messages and where their table goes."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from alr.progress import stage

if TYPE_CHECKING:
    from alr.tables.problem import Problem
    from alr.tables.table import Column


def add_output_option(parser: argparse.ArgumentParser) -> None:
    """Add `-o`, which `deliver` reads."""
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="write a .csv, .tsv, .xlsx or .parquet file (default: CSV on standard output)",
    )


def say(*lines: str) -> None:
    """Notes go to standard error, so that standard output is the table alone."""
    print(*lines, sep="\n", file=sys.stderr, flush=True)


def deliver(columns: Sequence["Column"], problem: "Problem", output: Path | None) -> None:
    """Print the table, or write it in the manner of the input."""
    from alr.tables.output import print_table, write_table

    if output is None:
        print_table(columns, sys.stdout.buffer)
        return
    try:
        with stage("Writing"):
            write_table(columns, output, problem.table.delimiter, problem.decimal)
    except OSError as error:
        is_locked = isinstance(error, PermissionError)
        advice = " If it is open in a spreadsheet, close it." if is_locked else ""
        raise OSError(f"{output} was not written: {error.strerror or error}.{advice}") from None
    say(f"Wrote {output}.")
