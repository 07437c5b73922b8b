"""The record of the files that a report consists of, so that the next one removes only those."""

import hashlib
import itertools
import json
import logging
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from alr.files import could_start_with, in_the_way, written_whole

LEDGER = "report.json"
PAGE = "report.html"

# A ledger comes with a run, so it is not trusted to name any other path.
_OWN_PATH = re.compile(
    r"report\.html|tables/[a-z0-9-]+\.(csv|md|tex)|figures/[a-z0-9-]+\.(pdf|png)"
)

_log = logging.getLogger(__name__)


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
            files = {
                name: stored["files"][name] for name in filter(_OWN_PATH.fullmatch, stored["files"])
            }
            return cls(stored["stamp"], str(stored["summary"]), files)
        except (OSError, ValueError, KeyError, TypeError):
            return _UNKNOWN

    def untouched(self, folder: Path) -> list[Path]:
        """List the files that are still as they were written."""
        paths = {folder / name: digest for name, digest in self.files.items()}
        return [
            path for path in paths if path.is_file() and _digest(path.read_bytes()) == paths[path]
        ]

    def is_whole(self, folder: Path) -> bool:
        """Tell whether the page and every other file are still as they were written."""
        return PAGE in self.files and len(self.untouched(folder)) == len(self.files)


_UNKNOWN = Ledger()


def check_ledger(folder: Path) -> None:
    """Raise `InputError` if the ledger's name is taken by a file that alr did not write."""
    path = folder / LEDGER
    if os.path.lexists(path) and not (path.is_file() and _is_ledger(path)):
        raise in_the_way(path)


def replace_report(folder: Path, files: Mapping[str, bytes], stamp: str, summary: str) -> None:
    """Replace the folder's report by these files.

    A file that the user has edited is kept under another name, and one that no report wrote is
    refused. The ledger is written first, so the next report clears up after an interrupted one.
    """
    check_ledger(folder)
    earlier = Ledger.read(folder)
    # Any file may have been on a ledger that is damaged.
    is_lost = (folder / LEDGER).exists() and earlier is _UNKNOWN
    untouched = earlier.untouched(folder)
    edited = []
    for name, content in files.items():
        path = folder / name
        if not os.path.lexists(path) or path in untouched:
            continue
        if path.is_file() and content.startswith(path.read_bytes()):  # whole, or cut short
            untouched.append(path)
        elif name in earlier.files or is_lost:
            edited.append(path)
        else:
            raise in_the_way(path)
    for path in edited:
        _keep(path)
    for path in untouched:
        path.unlink()
    ledger = Ledger(stamp, summary, {name: _digest(content) for name, content in files.items()})
    with written_whole(folder / LEDGER) as draft:
        draft.write_bytes(json.dumps(asdict(ledger), indent=1).encode())
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    for subfolder in {path.parent for path in untouched} - {folder}:
        with suppress(OSError):  # only an empty one goes
            subfolder.rmdir()


def _is_ledger(path: Path) -> bool:
    try:
        stored = json.loads(path.read_bytes())
    except ValueError:
        return could_start_with(path, b'{\n "stamp": ')
    return isinstance(stored, dict) and stored.keys() >= asdict(Ledger()).keys()


def _keep(path: Path) -> None:
    names = (path.with_stem(f"{path.stem}.edited-{number}") for number in itertools.count(1))
    kept = path.rename(next(name for name in names if not os.path.lexists(name)))
    _log.warning("%s is not as alr wrote it; it is kept as %s.", path, kept.name)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
