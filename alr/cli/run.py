"""Run a grid of data sets, samplers and regressors, and write its report.

The same command again does only what is missing.
"""

import argparse
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from alr.cli.table_options import add_table_options, add_target_option, table_options
from alr.cli.text import storable
from alr.errors import InputError

if TYPE_CHECKING:
    from alr.config.plans import Request
    from alr.engine.stored import Run


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_grid_arguments(parser, "reports/STUDY")
    parser.add_argument(
        "-m", "--multirun", action="store_true", help="sweep values such as seed=0,1"
    )
    parser.add_argument("--data", type=Path, metavar="FILE", help="run on your own table")
    add_target_option(parser, "the column of --data to predict")
    add_table_options(parser)


def add_grid_arguments(parser: argparse.ArgumentParser, default_folder: str) -> None:
    parser.add_argument(
        "overrides",
        nargs="*",
        metavar="OVERRIDE",
        help="Hydra overrides, such as dataset=yacht 'sampler=[rs,ird]' repeats=10; see 'alr list'",
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help=f"default: {default_folder}")
    add_config_dir(parser)


def add_config_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config-dir", "-cd", type=Path, metavar="DIR", help="your own configs (default: ./conf)"
    )


def main(args: argparse.Namespace) -> int:
    table = _table_entry(args)
    from alr.config.plans import load_request
    from alr.config.sources import Sources

    request = load_request(args.overrides, Sources.find(args.config_dir), args.multirun, table)
    folder = args.out or Path("reports", "sweep" if args.multirun else request.plans[0].study)
    status, page = run_request(request, folder, args.command_line)
    print(page or folder)
    return status


def run_request(request: "Request", folder: Path, command: list[str]) -> tuple[int, Path | None]:
    """Compute, report and list the failures. Returns the exit status and the report's page."""
    from alr.engine.execute import claimed, execute
    from alr.report import ledger
    from alr.studies import reporting

    page = None
    with claimed(folder):
        if request.report:
            ledger.check_ledger(folder)
        runs = execute(request.plans, folder, request.runner, request.limits, command)
        try:
            if request.report and any(map(_has_results, runs)):
                if not reporting.report_is_current(folder):
                    print("Writing the report.", file=sys.stderr)
                    reporting.write_report(folder, request.plans[0].config["jobs"])
                print(reporting.summary(folder))
                page = folder / ledger.PAGE
            elif ledger.Ledger.read(folder).files and not reporting.report_is_current(folder):
                ledger.publish(folder, {}, stamp="", summary="")  # it describes other results
        finally:
            for run in runs:
                _list_failures(run)
    return int(any(run.manifest["failures"] for run in runs)), page


def _table_entry(args: argparse.Namespace) -> dict[str, Any] | None:
    options = table_options(args)
    if args.data is None:
        if args.target is not None or options != type(options)():
            raise InputError("--target and the table options describe the file given with --data.")
        return None
    file = str(args.data.expanduser().absolute())
    return {
        "name": storable(args.data.stem),
        "file": file,
        "target": args.target,
        **asdict(options),
    }


def _has_results(run: "Run") -> bool:
    failed = sum(len(failure["repeats"]) for failure in run.manifest["failures"])
    return failed < len(run.manifest["cells"]) * run.manifest["repeats"]


def _list_failures(run: "Run") -> None:
    groups: dict[tuple[str, str, str], list[dict[str, Any]]] = {}
    _, method, *further = (axis for axis in run.manifest["cells"][0] if axis != "key")
    for failure in run.manifest["failures"]:
        groups.setdefault((failure[method], failure["dataset"], failure["error"]), []).append(
            failure
        )
    for (name, dataset, error), failures in groups.items():
        partners = "".join(f" with {', '.join(f[axis] for f in failures)}" for axis in further)
        repeats = len({repeat for failure in failures for repeat in failure["repeats"]})
        print(
            f"Failed: {name} on {dataset}{partners}, in {repeats} of "
            f"{run.manifest['repeats']} repeats: {error}\n"
            f"  traceback: {run.folder / failures[0]['traceback']}",
            file=sys.stderr,
        )
    if groups:
        print("All else is stored. The same command again retries what failed.", file=sys.stderr)
