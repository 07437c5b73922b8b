"""Show the studies, data sets, samplers, regressors and runners, your own included."""

import argparse
import textwrap

from alr.cli.run import add_config_dir


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_config_dir(parser)


def main(args: argparse.Namespace) -> int:
    from alr.config.listing import describe_group, describe_own_entries
    from alr.config.sources import GROUPS, Sources

    sources = Sources.find(args.config_dir)
    for group in GROUPS:
        lines = [f"  {name:<16} {text}" for name, text in describe_group(sources, group).items()]
        for study, names in describe_own_entries(sources, group).items():
            text = f"with study={study}: {', '.join(names)}"
            lines += textwrap.wrap(text, 100, initial_indent="  ", subsequent_indent="    ")
        if lines:
            print(f"{group}=", *lines, sep="\n")
    return 0
