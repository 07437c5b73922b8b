"""Show the studies, data sets, samplers, regressors and runners, your own included."""

import argparse
import textwrap

from alr.cli.run import add_config_dir


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_config_dir(parser)


def main(args: argparse.Namespace) -> int:
    from alr.api.listing import list_choices

    for group, (descriptions, by_study) in list_choices(args.config_dir).items():
        lines = [f"  {name:<16} {text}" for name, text in descriptions.items()]
        for study, names in by_study.items():
            text = f"with study={study}: {', '.join(names)}"
            lines += textwrap.wrap(text, 100, initial_indent="  ", subsequent_indent="    ")
        if lines:
            print(f"{group}=", *lines, sep="\n")
    return 0
