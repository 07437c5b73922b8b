"""Compare a stored run with the published numbers, the thesis's claims and our pinned numbers.

The status is 0 if the check passes, and 1 if it fails or if no part of it applies to the run.
"""

import argparse
from pathlib import Path

from alr.report.verdict import Status


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="the folder of a run or a sweep")
    parser.add_argument(
        "--repin",
        action="store_true",
        help="make this run's numbers the pinned ones, after a change that is meant to move them",
    )


def main(args: argparse.Namespace) -> int:
    from alr.studies.reporting import repin

    if args.repin:
        print(repin(args.folder))
        return 0
    return int(print_verdict(args.folder) is not Status.PASSED)


def print_verdict(folder: Path) -> Status:
    """Print each layer's outcome with every cell or claim that misses, and return the status."""
    from alr.studies.reporting import verdicts

    found = verdicts(folder)
    print("\n\n\n".join(verdict.text() for verdict in found))
    return Status.overall(verdict.status for verdict in found)
