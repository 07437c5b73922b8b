"""Write the tables, figures and page of a stored run or sweep, from its results alone."""

import argparse
from pathlib import Path

from alr.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="the folder of a run or a sweep")
    parser.add_argument(
        "--jobs", metavar="N", type=int, default=-1, help="cores to draw on (default: all)"
    )


def main(args: argparse.Namespace) -> int:
    from alr.studies.reporting import summary, write_report

    if args.jobs == 0:
        raise InputError("--jobs must be a number of cores, or -1 for all.")
    page = write_report(args.folder, args.jobs)
    print(f"{summary(args.folder)}\n\nReport: {page}")
    return 0
