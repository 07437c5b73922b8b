"""Show the studies, data sets, samplers, regressors and runners, your own included."""

import argparse
import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING

from alr.cli.run import add_config_dir
from alr.errors import InputError

if TYPE_CHECKING:
    from alr.api.commands.listing import Choice

_WIDTH = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "topic",
        nargs="?",
        help="a group such as sampler, for what each of its names means; "
        "or a companion study such as kernels, for its names",
    )
    add_config_dir(parser)


def main(args: argparse.Namespace) -> int:
    from alr.api.commands.listing import list_choices

    choices = list_choices(args.config_dir)
    groups = list(dict.fromkeys(choice.group for choice in choices if not choice.companion))
    companions = sorted({choice.companion for choice in choices if choice.companion})
    if args.topic and args.topic not in groups + companions:
        raise InputError(f"Cannot list {args.topic!r}. Try: {', '.join(groups + companions)}.")
    companion = args.topic if args.topic in companions else None
    by_group: dict[str, list[Choice]] = {}
    for choice in choices:
        if choice.companion == companion and args.topic in (None, companion, choice.group):
            by_group.setdefault(choice.group, []).append(choice)
    for group, members in by_group.items():
        print(f"{group}=", *_lines(members, explain=group in ("study", args.topic)), sep="\n")
    if not args.topic:
        print("\nWhat each name means: alr list sampler, alr list dataset, and so on.")
        print(f"The companion studies: {', '.join(f'alr list {name}' for name in companions)}.")
    return 0


def _lines(choices: list["Choice"], explain: bool) -> Iterator[str]:
    """Yield a line for each name that is explained, and then the bare names in paragraphs."""
    bare: dict[str, list[str]] = {}
    for choice in choices:
        if choice.about and (explain or choice.is_users):
            yield f"  {choice.name:<19} {choice.about}"
        else:
            bare.setdefault(choice.heading, []).append(choice.name)
    for heading, names in sorted(bare.items()):
        text = f"{heading}: " * bool(heading) + ", ".join(names)
        indent = "    " if heading else "  "
        yield from textwrap.wrap(
            text, _WIDTH, initial_indent="  ", subsequent_indent=indent, break_on_hyphens=False
        )
