"""The options that say how to read a user's table."""

import argparse
from collections.abc import Sequence
from typing import Any

from alr.errors import InputError
from alr.tables.options import TableOptions

_COLUMN_LISTS = {
    "--ignore": "a column that is not a feature",
    "--keep": "a column to use although it would be left out",
    "--category": "a column to read as categories, such as numbered machines",
}


class _Once(argparse.Action):
    """Refuses a second value, of which argparse would keep only the last."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: str | Sequence[Any] | None,
        option_string: str | None = None,
    ) -> None:
        first = getattr(namespace, self.dest)
        if first not in (None, values):
            parser.error(f"{option_string} takes one name, but got {first!r} and {values!r}.")
        setattr(namespace, self.dest, values)


def add_column_option(parser: argparse.ArgumentParser, option: str, about: str) -> None:
    """Add an option that names one column."""
    parser.add_argument(option, metavar="COL", action=_Once, help=about)


def add_targets_option(parser: argparse.ArgumentParser, about: str, required: bool = False) -> None:
    """Add a `--target` that may be repeated. `read_problem` takes the list that it gives."""
    parser.add_argument("--target", metavar="COL", action="append", required=required, help=about)


def add_table_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that `table_options` reads."""
    group = parser.add_argument_group(
        "reading the table", "To name several columns, repeat the option or put commas between."
    )
    group.add_argument("--id", metavar="COL", action=_Once, help="the column that names the rows")
    for option, meaning in _COLUMN_LISTS.items():
        group.add_argument(option, metavar="COL", action="append", default=[], help=meaning)
    group.add_argument(
        "--order",
        metavar="COL=A,B,C",
        action="append",
        default=[],
        help="a column of ordered categories, with all its levels from the lowest up",
    )
    group.add_argument("--sheet", metavar="NAME", action=_Once, help="the sheet of a workbook")
    group.add_argument(
        "--encoding", metavar="NAME", help="of a text file, such as cp1252 (default: UTF-8)"
    )
    group.add_argument(
        "--decimal", choices=("point", "comma"), help="the decimal mark, if 1,234 could be either"
    )


def table_options(args: argparse.Namespace) -> TableOptions:
    """The options as the reader takes them."""
    from alr.tables.lists import split_list

    orders: dict[str, tuple[str, ...]] = {}
    for column, _, levels in (text.partition("=") for text in args.order):
        if not levels or column in orders:
            raise InputError(
                "Give --order once for each column, as in --order cut=Fair,Good,Ideal."
            )
        orders[column] = tuple(split_list(levels))
    return TableOptions(
        id=args.id,
        ignore=tuple(args.ignore),
        keep=tuple(args.keep),
        category=tuple(args.category),
        sheet=args.sheet,
        encoding=args.encoding,
        decimal=args.decimal,
        order=orders,
    )
