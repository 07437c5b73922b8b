"""Choose the rows of your table whose measurement should give the most accurate model.

Rows that have a value in the --target column count as measured, and shape the choice.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from alr.api import defaults
from alr.cli.table_command import add_output_option, deliver, say
from alr.cli.table_options import add_table_options, add_target_option, table_options
from alr.errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from alr.data.pool import Pool
    from alr.tables.problem import Problem

_PLOT_SUFFIXES = (".png", ".pdf", ".svg")
_MOST_ROWS_FOR_OUTLOOK = 2_000  # its cost is cubic in the measured and chosen rows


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
    add("--seed", metavar="S", type=int, default=0, help="(default: %(default)s)")
    add("--plot", metavar="FILE", type=Path, help="draw the choice in a .png, .pdf or .svg file")
    add_output_option(parser)
    add("--example", action=_WriteExample, nargs=0, help="write a table to try this on, and exit")
    add_table_options(parser)


def main(args: argparse.Namespace) -> int:
    """Print the chosen rows, with their row numbers in the file."""
    import numpy as np

    from alr.api.inputs import standardised
    from alr.api.selection import choose_rows
    from alr.config.methods import build_method
    from alr.data.pool import Pool
    from alr.data.seeds import Seeds
    from alr.data.validation import check_count
    from alr.tables.output import check_destination
    from alr.tables.problem import read_problem
    from alr.tables.results import chosen_rows

    check_count("-n", args.n)
    check_count("--seed", args.seed, least=0)
    if args.output:
        check_destination(args.output, args.file)
    if args.plot:
        check_destination(args.plot, args.file, _PLOT_SUFFIXES)
    sampler = build_method("sampler", args.sampler)
    problem = read_problem(args.file, args.target, table_options(args), args.exclude)
    say(*problem.notes)

    X, y = standardised(problem.X.copy() if args.plot else problem.X), problem.y
    if not problem.available.all():
        X, y = X[problem.available], y[problem.available]
    pool = Pool(X, Seeds.of(args.seed))
    rows = choose_rows(pool, args.n, sampler, y)
    chosen = np.flatnonzero(problem.available)[rows]
    outlook = _outlook(pool, np.flatnonzero(~np.isnan(y)), rows)
    if args.plot:
        _plot(problem, chosen, args.plot)
    deliver(chosen_rows(problem, chosen), problem, args.output)
    if outlook:
        say(*outlook)
    return 0


def _outlook(pool: "Pool", labelled: "NDArray[np.int64]", rows: "NDArray[np.int64]") -> list[str]:
    """Two aligned lines on where further labels stop adding much."""
    import numpy as np

    from alr.samplers.ivr import assumed_process

    measured = len(labelled)
    if measured + len(rows) > _MOST_ROWS_FOR_OUTLOOK:
        return []
    shares = assumed_process(pool).removed(pool, labelled, rows)
    counts = np.arange(1, len(rows) + 1)
    if len(rows) > 15:
        counts = np.unique(np.linspace(0, len(rows), 11).round().astype(int).clip(1))
    return [
        f"How much of the table's {'remaining ' if measured else ''}variety the first rows span. "
        "This is not accuracy:",
        "  first rows" + "".join(f"{count:>5}" for count in counts),
        "  spanned   " + "".join(f"{shares[count - 1]:>5.0%}" for count in counts),
        "It comes from the features alone. 'alr predict' gives the error, once rows are measured.",
    ]


def _plot(problem: "Problem", chosen: "NDArray[np.int64]", path: Path) -> None:
    import numpy as np

    from alr.api.plot import draw_choice
    from alr.files import written_whole

    captions = problem.table.row_numbers[problem.rows[chosen]]
    labelled = np.flatnonzero(~np.isnan(problem.y))
    with written_whole(path) as draft:
        draw_choice(problem.X, problem.names, chosen, labelled, captions).savefig(draft)


class _WriteExample(argparse.Action):
    """Like --help, it acts at once and needs no other argument."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: str | Sequence[Any] | None,
        option_string: str | None = None,
    ) -> None:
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
