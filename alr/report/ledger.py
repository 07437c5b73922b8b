"""The record of the files that a report consists of, so that the next one removes only those."""

import hashlib
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from alr.files import written_whole

LEDGER = "report.json"
PAGE = "report.html"

# A ledger comes with a run, so it is not trusted to name any other path.
_OWN_PATH = re.compile(
    r"report\.html|tables/[a-z0-9-]+\.(csv|md|tex)|figures/[a-z0-9-]+\.(pdf|png)"
)


@dataclass(frozen=True)
class Ledger:
    """A `stamp` for what a report was built from, its text for a terminal, and its files' digests.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as name:
    ...     publish(Path(name), {PAGE: b"<p>"}, stamp="1", summary="")
    ...     Ledger.read(Path(name)).is_whole(Path(name))
    True
    """

    stamp: str = ""
    summary: str = ""
    files: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, folder: Path) -> "Ledger":
        """The folder's ledger; an empty one if it is missing or damaged."""
        try:
            stored = json.loads((folder / LEDGER).read_bytes())
            files = {
                name: stored["files"][name] for name in filter(_OWN_PATH.fullmatch, stored["files"])
            }
            return cls(stored["stamp"], str(stored["summary"]), files)
        except (OSError, ValueError, KeyError, TypeError):
            return cls()

    def untouched(self, folder: Path) -> list[Path]:
        """The files that are still as they were written."""
        paths = {folder / name: digest for name, digest in self.files.items()}
        return [
            path for path in paths if path.is_file() and _digest(path.read_bytes()) == paths[path]
        ]

    def is_whole(self, folder: Path) -> bool:
        """Whether every file is."""
        return PAGE in self.files and len(self.untouched(folder)) == len(self.files)


def publish(folder: Path, files: Mapping[str, bytes], stamp: str, summary: str) -> None:
    """Replace the folder's report by these files.

    The ledger is written first, so the next report clears up after one that was interrupted.
    """
    for path in Ledger.read(folder).untouched(folder):
        path.unlink()
    ledger = Ledger(stamp, summary, {name: _digest(content) for name, content in files.items()})
    with written_whole(folder / LEDGER) as draft:
        draft.write_bytes(json.dumps(asdict(ledger), indent=1).encode())
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    for subfolder in ("tables", "figures"):
        with suppress(OSError):  # only an empty one goes
            (folder / subfolder).rmdir()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
