"""One line about each config, without loading what it configures."""

from pathlib import Path

from alr.config.sources import BUILT_IN, LIST_GROUPS, Sources, read_yaml
from alr.data.catalogue import catalogue


def describe_group(sources: Sources, group: str) -> dict[str, str]:
    """A description for each name that the group accepts."""
    descriptions = {}
    for name, path in sources.files(group).items():
        origin = "" if path.parent == BUILT_IN[group] else f" [{path}]"
        descriptions[name] = (_describe(group, name, path) + origin).strip()
    return descriptions


def describe_own_entries(sources: Sources, group: str) -> dict[str, list[str]]:
    """By study, the names in a group that only the study's own file defines."""
    found = {}
    for study, path in sources.files("study").items():
        content = read_yaml(path)
        names = [name for name in content.get(group) or {} if name not in sources.files(group)]
        if names and group in LIST_GROUPS:
            found[study] = names
    return found


def _describe(group: str, name: str, path: Path) -> str:
    content = read_yaml(path)
    entry = content.get("study" if group == "study" else name, content)
    if not isinstance(entry, dict):
        return ""
    if known := catalogue().get(entry.get("catalogue", "")):
        where = "downloaded, or " * ("url" in known) + f"{known['file']} under ALR_DATA_DIR"
        return known["about"] + (f" ({where})" if "how" in known else "")
    about = entry.get("about") or entry.get("_target_") or entry.get("file") or ""
    return f"{entry['name']}: {about}" if entry.get("name", name) != name else str(about)
