"""The record of the files that a report consists of, so that the next one removes only those."""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from alr.files import keep_aside, written_whole

LEDGER = "report.json"
PAGE = "report.html"

# A ledger comes with a run, so it is not trusted to name any other path.
_OWN_PATH = re.compile(
    r"report\.html|tables/[a-z0-9-]+\.(csv|md|tex)|figures/[a-z0-9-]+\.(pdf|png)"
)


@dataclass(frozen=True)
class Ledger:
    """The record of a written report.

    Attributes
    ----------
    stamp : str
        A digest of what the report was built from.
    summary : str
        Its headline tables, as text for a terminal.
    files : dict of str to str
        The digest of each file, by its path in the run's folder.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as name:
    ...     replace_report(Path(name), {PAGE: b"<p>"}, stamp="1", summary="")
    ...     Ledger.read(Path(name)).is_whole(Path(name))
    True
    """

    stamp: str = ""
    summary: str = ""
    files: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, folder: Path) -> "Ledger":
        """Read a folder's ledger, or return an empty one if it is missing or damaged."""
        try:
            stored = json.loads((folder / LEDGER).read_bytes())
            names = filter(_OWN_PATH.fullmatch, stored["files"])
            files = {name: stored["files"][name] for name in names}
            return cls(stored["stamp"], str(stored["summary"]), files)
        except (OSError, ValueError, KeyError, TypeError):
            return _UNREADABLE

    def untouched(self, folder: Path) -> list[Path]:
        """List the files that are still as they were written."""
        paths = {folder / name: digest for name, digest in self.files.items()}
        return [
            path for path in paths if path.is_file() and _digest(path.read_bytes()) == paths[path]
        ]

    def is_whole(self, folder: Path) -> bool:
        """Tell whether the page and every other file are still as they were written."""
        return PAGE in self.files and len(self.untouched(folder)) == len(self.files)


_UNREADABLE = Ledger()


def replace_report(folder: Path, files: Mapping[str, bytes], stamp: str, summary: str) -> None:
    """Replace the folder's report by these files.

    Any other file that has one of their names, such as an edited one, is kept under another.
    The ledger is written first, so the next report clears up after an interrupted one.
    """
    earlier = Ledger.read(folder)
    untouched = earlier.untouched(folder)
    for path in untouched:
        path.unlink()
    if earlier is not _UNREADABLE:
        (folder / LEDGER).unlink()
    ledger = Ledger(stamp, summary, {name: _digest(content) for name, content in files.items()})
    for name, content in {LEDGER: json.dumps(asdict(ledger), indent=1).encode(), **files}.items():
        path = folder / name
        if os.path.lexists(path) and not (path.is_file() and path.read_bytes() == content):
            keep_aside(path)
        path.parent.mkdir(exist_ok=True)
        with written_whole(path) as draft:
            draft.write_bytes(content)
    for subfolder in {path.parent for path in untouched} - {folder}:
        with suppress(OSError):  # only an empty one goes
            subfolder.rmdir()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
