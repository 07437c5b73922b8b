"""Where the package's own files lie, and how a file is written safely."""

import atexit
import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries conf/, datasets/, runners/ and reports/published/ inside the package.
ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent


@cache
def cache_folder() -> Path:
    """The folder for downloads and compiled code: the user's cache, or else a temporary one."""
    folder = Path(os.environ.get("ALR_CACHE_DIR") or platformdirs.user_cache_dir("alr"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        folder = Path(tempfile.mkdtemp(prefix="alr-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        os.environ["ALR_CACHE_DIR"] = str(folder)  # so that workers share it
    return folder


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yield a draft to write to, which replaces `path` only if the block succeeds."""
    draft = path.with_name(f".draft-{uuid.uuid4().hex}{path.suffix}")
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
