"""Compare a stored run with the published numbers, the thesis's claims and our pinned numbers.

The status is 0 if the check passes, and 1 if it fails or if no part of it applies to the run.
"""

import argparse
from pathlib import Path

from alr.cli.run import add_config_dir
from alr.report.verdict import Status


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="the folder of a run or a sweep")
    parser.add_argument(
        "--repin",
        action="store_true",
        help="make this run's numbers the pinned ones, after a change that is meant to move them",
    )
    add_config_dir(parser)


def main(args: argparse.Namespace) -> int:
    from alr.api.reports import check_run, repin_run, trusted_reports

    trusted = trusted_reports(args.folder, args.config_dir)
    if args.repin:
        print(repin_run(args.folder, trusted))
        return 0
    verdicts = check_run(args.folder, trusted)
    print(*(verdict.text() for verdict in verdicts), sep="\n\n\n")
    return int(Status.overall(verdict.status for verdict in verdicts) is not Status.PASSED)
