"""A window's hold on a draft, so that two never overwrite each other."""

from pathlib import Path

from PySide6.QtCore import QLockFile


class QtClaim:
    """Qt's lock is loaded already. Another library's would slow each start."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(f"{path}.lock")
        self._lock.setStaleLockTime(0)  # Only the death of its process frees a lock, never its age.

    def take(self) -> bool:
        """Tell whether the draft is free. On a full disk it can be, without a lock to show it."""
        lock = self._lock
        if lock.isLocked() or lock.tryLock(0):
            return True
        # A kill can leave a lock that names no process. Qt refuses to remove one that is in use.
        if lock.removeStaleLockFile() and lock.tryLock(0):
            return True
        return lock.error() != QLockFile.LockError.LockFailedError

    def release(self) -> None:
        self._lock.unlock()
