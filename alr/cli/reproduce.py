"""Run the thesis's grid, write its report, and check it against the published numbers."""

import argparse
from pathlib import Path

from alr.cli.check import print_verdict
from alr.cli.run import add_grid_arguments, run_request
from alr.errors import InputError
from alr.report.verdict import Status

FOLDER = Path("reports", "reproduce")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_grid_arguments(parser, str(FOLDER))


def main(args: argparse.Namespace) -> int:
    from alr.config.plans import load_request
    from alr.config.sources import Sources

    request = load_request(args.overrides, Sources.find(args.config_dir))
    if request.plans[0].study != "thesis":
        raise InputError("'alr reproduce' runs the thesis. For another study, use 'alr run'.")
    folder = args.out or FOLDER
    status, page = run_request(request, folder, args.command_line)
    if status == 0 and print_verdict(folder) is Status.FAILED:
        status = 1
    print(page or folder)
    return status
