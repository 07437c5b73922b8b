"""Describes each config in one line, without loading what it configures."""

from pathlib import Path
from typing import Any, NamedTuple

from alr.config.sources import BUILT_IN, GROUPS, LIST_GROUPS, Sources, read_yaml
from alr.data.catalogue import catalogue, suite
from alr.files import PACKAGE


class Choice(NamedTuple):
    """A name that a config group accepts."""

    group: str
    name: str
    about: str = ""
    heading: str = ""  # its part of the suite, or the study whose own file defines it
    companion: str | None = None  # the companion study that it belongs to
    is_users: bool = False


def list_choices(config_dir: Path | None = None) -> list[Choice]:
    """Return the choices of each config group in turn, the user's own included."""
    sources, choices = Sources.find(config_dir), []
    study_files = sources.files("study")
    studies = {name: read_yaml(path) for name, path in study_files.items()}
    companions = {name: _companion(path) for name, path in study_files.items()}
    for group in GROUPS:
        files = sources.files(group)
        for name, path in files.items():
            about = _describe(group, name, path)
            if path.parent != BUILT_IN[group]:
                choices.append(Choice(group, name, f"{about} [{path}]".strip(), is_users=True))
            elif group == "dataset" and (entry := suite().get(name)):
                part = f"the suite's ({entry['kind']}, {entry['role']})"
                choices.append(Choice(group, name, about, part))
            else:
                companion = companions[name] if group == "study" else None
                choices.append(Choice(group, name, about, companion=companion))
        for study, content in studies.items() if group in LIST_GROUPS else ():
            entries = content.get(group) or {}
            choices += [
                Choice(group, name, heading=f"with study={study}", companion=companions[study])
                for name in entries
                if name not in files or _loads(entries, name)
            ]
    return choices


def _companion(study_file: Path) -> str | None:
    """The companion that a built-in study belongs to: `kernels` for kernels_full.yaml.

    A companion has a package of its name, with its study in the folder `study`.
    """
    family = study_file.stem.partition("_")[0]
    is_built_in = study_file.parent == BUILT_IN["study"]
    return family if is_built_in and (PACKAGE / family / "study").is_dir() else None


def _loads(entries: Any, name: str) -> bool:
    """Whether a study's entry has a loader, and so is another set than a file of its name."""
    return isinstance(entries, dict) and name in suite() and "loader" in (entries[name] or {})


def _describe(group: str, name: str, path: Path) -> str:
    content = read_yaml(path)
    entry = content.get("study" if group == "study" else name, content)
    if not isinstance(entry, dict):
        return ""
    if known := catalogue().get(entry.get("catalogue", "")):
        where = "downloaded, or " * ("url" in known) + f"{known['file']} under ALR_DATA_DIR"
        return known["about"] + (f" ({where})" if "how" in known else "")
    if known := suite().get(entry.get("catalogue", "")):
        return str(known["about"])
    about = entry.get("about") or entry.get("_target_") or entry.get("file") or ""
    return f"{entry['name']}: {about}" if entry.get("name", name) != name else str(about)
