"""Where the user's data lives, and how a file is replaced safely."""

import glob
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from platformdirs import user_data_path

# With the rest of a partial file's name, this many characters fit any file system's limit.
_NAME_CHARACTERS = 50
_RETRY_SECONDS = (0.01, 0.04, 0.15, 0.3) if os.name == "nt" else ()


def home() -> Path:
    return Path(os.environ.get("WORDPILOT_HOME") or user_data_path("wordpilot", appauthor=False))


def write_whole(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Write all of `content`, or leave what was at `path` untouched.

    A file that is there keeps its permissions, and a link to it stays a link.
    """
    path = Path(os.path.realpath(path))
    partial = path.with_name(f".{path.name[:_NAME_CHARACTERS]}.{uuid4().hex}.part")
    replacing = path.exists()
    try:
        partial.touch(0o600 if replacing else mode, exist_ok=False)
        with partial.open("wb") as file:
            if replacing:
                _copy_permissions(path, partial)
                os.utime(partial)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _replace(partial, path)
    finally:
        partial.unlink(missing_ok=True)
    _sync_folder(path.parent)


def remove_partials(path: Path) -> None:
    """Delete what a process that was killed while it wrote `path` left beside it."""
    path = Path(os.path.realpath(path))
    pattern = f".{glob.escape(path.name[:_NAME_CHARACTERS])}.{'[0-9a-f]' * 32}.part"
    with suppress(OSError):
        for partial in path.parent.glob(pattern):
            partial.unlink()


def _replace(partial: Path, path: Path) -> None:
    """Windows refuses while another program reads either file, as virus scanners briefly do."""
    for pause in _RETRY_SECONDS:
        with suppress(PermissionError):
            partial.replace(path)
            return
        time.sleep(pause)
    partial.replace(path)


def _copy_permissions(source: Path, target: Path) -> None:
    if hasattr(os, "chown"):
        status = source.stat()
        # Only root may give a file away, but any member of its group may keep the group.
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(target, owner, group)
    with suppress(PermissionError):  # A memory stick's file system has no permissions to set.
        shutil.copystat(source, target)


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut, on the systems that can open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
