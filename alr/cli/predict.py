"""Estimate the target for every row of your table, from the rows that have a value."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from alr.api import defaults
from alr.cli.run import add_config_dir
from alr.cli.table_command import add_output_option, deliver, say
from alr.cli.table_options import (
    add_column_option,
    add_table_options,
    add_targets_option,
    table_options,
)
from alr.cli.target_options import (
    add_range_option,
    parse_range,
    parse_spec,
    ranges_by_target,
    spec_by_target,
)
from alr.errors import InputError

if TYPE_CHECKING:
    from alr.api.commands.file_prediction import FilePrediction


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The command's arguments."""
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a CSV, TSV, Excel, Parquet or .npy table")
    add_targets_option(parser, "a column with your measurements; it may be repeated", required=True)
    add("--for", dest="new", type=Path, metavar="NEW", help="estimate this table's rows instead")
    add("--for-sheet", metavar="NAME", help="the sheet of NEW, if that is a workbook")
    add_column_option(parser, "--cost", "the column of costs from alr select, which is no feature")
    add("--regressor", metavar="NAME", default=defaults.REGRESSOR, help="(default: %(default)s)")
    add_range_option(parser)
    add(
        "--spec",
        metavar="LIMIT",
        action="append",
        default=[],
        help='add the chance of meeting every such limit, as in "strength>=40" or "pH=6..8"',
    )
    add("--report", metavar="PAGE.html", type=Path, help="write a page that explains the results")
    add_config_dir(parser)
    add_output_option(parser)
    add_table_options(parser)


def main(args: argparse.Namespace) -> int:
    """Print the table with an estimate for each row."""
    from alr.api.commands.file_prediction import FilePrediction
    from alr.api.commands.prediction_input import read_files
    from alr.api.model import Model
    from alr.config.methods import build_method

    _check_files(args)
    build_method("regressor", args.regressor, args.config_dir)  # a bad name fails before the read
    for text in args.range:
        parse_range(text)
    for text in args.spec:
        parse_spec(text)
    measured, new = read_files(
        args.file, args.target, table_options(args), args.cost, args.new, args.for_sheet
    )
    model = Model(args.regressor, args.config_dir, ranges_by_target(args.range, measured))
    spec = spec_by_target(args.spec, measured)
    say(*measured.notes, *(new.notes if new else ()))
    prediction = FilePrediction.of(measured, model, new, spec)
    columns, verdict = prediction.output()
    deliver(columns, prediction.estimated, args.output)
    say(*verdict)
    if args.report:
        _write_page(prediction, args.report, args.id)
    return 0


def _write_page(prediction: "FilePrediction", path: Path, id_: str | None) -> None:
    from alr.api.commands.page.whole import page_of  # Matplotlib is slow to import
    from alr.files import storable, written_whole

    with written_whole(path) as draft:
        draft.write_text(storable(page_of(prediction, id_)), "utf-8")
    say(f"Wrote {path}.")


def _check_files(args: argparse.Namespace) -> None:
    from alr.tables.output import check_destination

    if args.for_sheet and not args.new:
        raise InputError("--for-sheet needs --for, which may name the measured file again.")
    for source in filter(None, (args.file, args.new)):
        if args.output:
            check_destination(args.output, source)
        if args.report:
            check_destination(args.report, source, (".html", ".htm"))
