"""Write the tables, figures and page of a stored run or sweep, from its results alone."""

import argparse
from pathlib import Path

from alr.cli.run import add_config_dir


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="the folder of a run or a sweep")
    parser.add_argument(
        "--jobs", metavar="N", type=int, default=-1, help="cores to draw on (default: all)"
    )
    add_config_dir(parser)


def main(args: argparse.Namespace) -> int:
    from alr.api.reports import headline_tables, trusted_reports, write_report

    trusted = trusted_reports(args.folder, args.config_dir)
    page = write_report(args.folder, args.jobs, trusted)
    print(f"{headline_tables(args.folder, trusted)}\n\nReport: {page}")
    return 0
