"""Hydra's overrides, composed into one plain config for each point of a sweep."""

import copy
import itertools
import math
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import hydra
import yaml
from hydra.core.config_store import ConfigStore
from hydra.core.global_hydra import GlobalHydra
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Glob, Override, Quote, QuotedString
from hydra.errors import HydraException
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from alr.config.sources import BUILT_IN, GROUPS, LIST_GROUPS, Sources
from alr.errors import InputError, unknown_name
from alr.files import ROOT

MAX_SWEEP_POINTS = 10_000


class Point(NamedTuple):
    """One composed config."""

    config: dict[str, Any]
    defaults: dict[str, Any]  # the same choice of files, without any value overridden
    named: dict[str, list[str]]  # by group, what the user asked for by name


def compose_points(overrides: Sequence[str], sources: Sources, multirun: bool) -> list[Point]:
    """One point, or with `multirun` one for each combination of the swept values."""
    for path in BUILT_IN["runner"].glob("*.yaml"):  # Hydra would want the folder named "runner"
        ConfigStore.instance().store(path.stem, OmegaConf.load(path), group="runner")
    _composed.cache_clear()
    try:
        with hydra.initialize_config_dir(str(ROOT / "conf"), version_base="1.3"):
            parser = OverridesParser.create(GlobalHydra.instance().config_loader())
            choices = [_values(_parse(parser, text), sources, multirun) for text in overrides]
            if math.prod(map(len, choices)) > MAX_SWEEP_POINTS:
                raise InputError(f"A sweep may have at most {MAX_SWEEP_POINTS} points.")
            points = (parser.parse_overrides(list(texts)) for texts in itertools.product(*choices))
            return [_point(point, sources) for point in points]
    except (HydraException, OmegaConfBaseException, yaml.YAMLError, UnicodeError) as error:
        raise InputError(f"The config cannot be composed: {error.__cause__ or error}") from None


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
    """The plain overrides that a sweep such as `a=1,2` stands for."""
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


def _point(overrides: list[Override], sources: Sources) -> Point:
    # The study comes first: it decides which groups there are, and may hold entries of its own.
    texts = [f"hydra.searchpath=[{_quoted(f'file://{sources.user}')}]"] if sources.user else []
    for override in overrides:
        if (group := override.key_or_group) in GROUPS and group not in LIST_GROUPS:
            name, *others = _names(override, list(sources.files(group)))
            if others:
                raise InputError(f"A run has one {group}. To sweep, write -m {group}=a,b.")
            texts.append(f"{group}={_quoted(name)}")
    study = _compose(*texts)

    named: dict[str, list[str]] = {}
    chosen: dict[str, list[str]] = {}
    for override in overrides:
        if (group := override.key_or_group) in LIST_GROUPS:
            if group not in study:
                raise unknown_name("group in this study called", group, filter(study.get, GROUPS))
            names = _names(override, list(study[group] | sources.files(group)))
            named.setdefault(group, []).extend(names)
            kept = chosen.get(group, list(study[group])) if override.is_add() else []
            chosen[group] = list(dict.fromkeys(kept + names))  # +sampler=mine joins the study's
    for group, names in chosen.items():
        files = sources.files(group)
        from_files = [_quoted(sources.checked(group, name)) for name in names if name in files]
        if files.keys() & study[group].keys():
            texts.append(f"{group}=[{','.join(from_files)}]")
        elif from_files:
            texts.append(f"+{group}=[{','.join(from_files)}]")

    defaults = _narrowed(_compose(*texts), chosen, study) if chosen else study
    settings = [override for override in overrides if override.key_or_group not in GROUPS]
    for override in settings:
        if not (override.is_add() or override.is_force_add()):
            _check_key(override.key_or_group, defaults)
    texts += [str(override.input_line) for override in settings]
    return Point(
        _narrowed(_compose(*texts), chosen, study) if settings else defaults, defaults, named
    )


def _names(override: Override, choices: list[str]) -> list[str]:
    group, value = override.key_or_group, override.value()
    names = [str(name) for name in value] if isinstance(value, list) else [str(value)]
    if not names or override.is_delete():
        raise InputError(f"{override.input_line}: name a {group} from {', '.join(choices)}.")
    for name in names:
        if name not in choices:
            raise unknown_name(group, name, choices)
    return names


def _narrowed(
    config: dict[str, Any], chosen: dict[str, list[str]], study: dict[str, Any]
) -> dict[str, Any]:
    """Without the entries that the study's own file holds and the user did not choose."""
    for group, names in chosen.items():
        found = config.get(group, {})
        config[group] = {k: v for k, v in found.items() if k in names or k not in study[group]}
    return config


def _check_key(key: str, node: Any) -> None:
    steps = key.split(".")
    for depth, step in enumerate(steps):
        if not isinstance(node, dict):
            return
        if step not in node:
            choices = [".".join([*steps[:depth], name]) for name in node if name != "_target_"]
            error = unknown_name("setting", ".".join(steps[: depth + 1]), choices)
            raise InputError(f"{error} To add a new one, start it with +.") if depth else error
        node = node[step]


def _compose(*overrides: str) -> dict[str, Any]:
    return copy.deepcopy(_composed(overrides))


@cache  # the points of a sweep share most of their steps
def _composed(overrides: tuple[str, ...]) -> dict[str, Any]:
    composed = hydra.compose("config", list(overrides))
    config: Any = OmegaConf.to_container(composed, resolve=True, throw_on_missing=True)
    return config


def _quoted(text: str) -> str:
    return QuotedString(text, Quote.single).with_quotes()
