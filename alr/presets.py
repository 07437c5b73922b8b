"""The built-in samplers and regressors by name, without Hydra's start-up time."""

import pkgutil
from typing import Any

import yaml

from alr.errors import unknown_name
from alr.files import ROOT

#: Keys of a sampler's or regressor's YAML file that describe it; the rest construct it.
DESCRIPTION_KEYS = ("name", "about", "vary", "default", "linear")


def preset_names(group: str) -> list[str]:
    """The config names in a group, such as "sampler"."""
    return sorted(path.stem for path in (ROOT / "conf" / group).glob("*.yaml"))


def read_preset(group: str, name: str) -> dict[str, Any]:
    """The entry of one built-in YAML file."""
    if name not in preset_names(group):
        raise unknown_name(group, name, preset_names(group))
    return yaml.safe_load((ROOT / "conf" / group / f"{name}.yaml").read_bytes())[name]


def build_preset(group: str, name: str) -> Any:
    """One object, by its config or printed name. A varied parameter takes its `default` value."""
    spelt_alike = (known for known in preset_names(group) if _letters(known) == _letters(name))
    entry = read_preset(group, next(spelt_alike, name))
    arguments = {key: value for key, value in entry.items() if key not in DESCRIPTION_KEYS}
    return _build(arguments | entry.get("default", {}))


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def _build(node: Any) -> Any:
    if not isinstance(node, dict):
        return node
    arguments = {key: _build(value) for key, value in node.items() if key != "_target_"}
    return pkgutil.resolve_name(node["_target_"])(**arguments)
