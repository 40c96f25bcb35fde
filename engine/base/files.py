"""Where the user's data lives, and how a file is replaced safely."""

import errno
import glob
import os
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from platformdirs import user_data_path

# With the rest of a partial file's name, this many characters fit any file system's limit.
_NAME_CHARACTERS = 50
# Windows refuses to replace a file while another program reads it, as virus scanners briefly do.
_RETRY_SECONDS = (0.01, 0.04, 0.15, 0.3)
_UNABLE_TO_REMOVE_REPLACED = 1175
_IGNORE_MERGE_ERRORS = 0x2


def home() -> Path:
    return Path(os.environ.get("WORDPILOT_HOME") or user_data_path("wordpilot", appauthor=False))


def write_whole(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Write all of `content`, or leave what was at `path` untouched.

    A file that is there keeps its permissions, and a link to it stays a link.
    """
    path = Path(os.path.realpath(path))
    partial = _partial(path)
    replacing = path.exists()

    def create(name: str, flags: int) -> int:
        return os.open(name, flags, 0o600 if replacing else mode)

    try:
        with open(partial, "xb", opener=create) as file:
            file.write(content)
            file.flush()
            _sync(file.fileno())
        if replacing:
            _copy_permissions(path, partial)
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


def _partial(path: Path) -> Path:
    return path.with_name(f".{path.name[:_NAME_CHARACTERS]}.{uuid4().hex}.part")


def _replace(partial: Path, path: Path) -> None:
    for pause in (*_RETRY_SECONDS, None):
        try:
            if sys.platform == "win32" and path.exists():
                _replace_keeping_access_list(partial, path)
            else:
                partial.replace(path)
            return
        except OSError as error:
            is_held = getattr(error, "winerror", 0) == _UNABLE_TO_REMOVE_REPLACED
            if pause is None or not (is_held or isinstance(error, PermissionError)):
                raise
            time.sleep(pause)


def _replace_keeping_access_list(partial: Path, path: Path) -> None:
    """Windows' rename would drop the old file's access list, encryption and streams."""
    import ctypes

    windows: Any = ctypes  # It has these names on Windows alone.
    replace_file = windows.WinDLL("kernel32", use_last_error=True).ReplaceFileW
    # With no backup, a failure half-way would leave no old file at all.
    backup = _partial(path)
    # On a share that lets nobody set an access list, the file must still be saved.
    if not replace_file(str(path), str(partial), str(backup), _IGNORE_MERGE_ERRORS, None, None):
        error = windows.WinError(windows.get_last_error())
        if backup.exists() and not path.exists():
            backup.rename(path)
        raise error
    with suppress(OSError):
        backup.unlink()


def _copy_permissions(source: Path, target: Path) -> None:
    """Copy what the file system has: a memory stick or a network share may refuse any of it."""
    status = source.stat()
    if sys.platform != "win32":
        # Only root may give a file away, but any member of its group may keep the group.
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(target, owner, group)
    if sys.platform == "linux":
        with suppress(OSError):
            for name in os.listxattr(source):  # The access list is one of these.
                with suppress(OSError):
                    os.setxattr(target, name, os.getxattr(source, name))
    with suppress(OSError):
        target.chmod(stat.S_IMODE(status.st_mode))


def _sync(descriptor: int) -> None:
    try:
        os.fsync(descriptor)
    except OSError as error:
        # Some shares cannot. Any other failure means that the bytes may not be there.
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.ENOSYS):
            raise


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut, on the systems that can open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
