"""Reading Hydra's overrides, with errors that say what to write instead."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

from hydra.core.global_hydra import GlobalHydra
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Glob, Override
from hydra.errors import HydraException

from alr.config.sources import GROUPS, Sources
from alr.errors import InputError, check_name, unknown_name

MAX_SWEEP_POINTS = 10_000


def expand(texts: Sequence[str], sources: Sources, multirun: bool) -> Iterator[list[Override]]:
    """Return the plain overrides of each point of a sweep. Without a sweep there is one point."""
    parser = OverridesParser.create(GlobalHydra.instance().config_loader())
    choices = [_values(_parse(parser, text), sources, multirun) for text in texts]
    if math.prod(map(len, choices)) > MAX_SWEEP_POINTS:
        raise InputError(f"A sweep may have at most {MAX_SWEEP_POINTS} points.")
    return (parser.parse_overrides(list(point)) for point in itertools.product(*choices))


def chosen_names(override: Override, choices: list[str]) -> list[str]:
    """Return what an override such as `sampler=[rs,ird]` picks from its group."""
    group, value = override.key_or_group, override.value()
    names = [str(name) for name in value] if isinstance(value, list) else [str(value)]
    if not names or override.is_delete():
        raise InputError(f"{override.input_line}: name a {group} from {', '.join(choices)}.")
    for name in names:
        check_name(group, name, choices)
    return names


def check_key(key: str, node: Any) -> None:
    """Refuse a dotted key that the config lacks, with the nearest one as a hint."""
    steps = key.split(".")
    for depth, step in enumerate(steps):
        if not isinstance(node, dict):
            return
        if step not in node:
            choices = [".".join([*steps[:depth], name]) for name in node if name != "_target_"]
            error = unknown_name("setting", ".".join(steps[: depth + 1]), choices)
            raise InputError(f"{error} To add a new one, start it with +.") if depth else error
        node = node[step]


def _parse(parser: OverridesParser, text: str) -> Override:
    try:
        override = parser.parse_overrides([text])[0]
    except HydraException:
        raise InputError(
            f"Cannot read the override {text}. Write key=value or 'key=[a,b]', and put a value "
            "with accents, brackets or spaces in quotes of its own: \"key='a (b)'\"."
        ) from None
    if override.is_hydra_override():
        raise InputError(f"{text} has no effect. Use --out, --config-dir or runner= instead.")
    return override


def _values(override: Override, sources: Sources, multirun: bool) -> list[str]:
    """Return the plain overrides that a sweep such as `a=1,2` stands for."""
    if not override.is_sweep_override():
        return [str(override.input_line)]
    key = override.get_key_element()
    if not multirun:
        raise InputError(
            f"{override.input_line} is a sweep. Add -m, or write a list: '{key}=[a,b]'."
        )
    if isinstance(glob := override.value(), Glob) and key in GROUPS:
        values = glob.filter(list(sources.files(key)))
    else:
        values = list(itertools.islice(override.sweep_string_iterator(), MAX_SWEEP_POINTS + 1))
    if not values:
        raise InputError(f"{override.input_line} matches nothing.")
    return [f"{key}={value}" for value in values]
