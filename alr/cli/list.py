"""Show the studies, data sets, samplers, regressors and runners, your own included."""

import argparse

from alr.cli.run import add_config_dir


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_config_dir(parser)


def main(args: argparse.Namespace) -> int:
    from alr.config.listing import describe_group
    from alr.config.sources import GROUPS, Sources

    sources = Sources.find(args.config_dir)
    for group in GROUPS:
        print(f"{group}=")
        for name, description in describe_group(sources, group).items():
            print(f"  {name:<16} {description}")
    return 0
