"""WordPilot's window has chips of its own, so the input method stands aside while it is in use.

IBus does not say which program has the focus. The window locks WordPilot's folder instead.
"""

import fcntl
import os
from contextlib import suppress

from wordpilot.engine.base.files import home


class Claim:
    """The system gives it up if the window's process dies."""

    def __init__(self) -> None:
        self._folder: int | None = None

    def hold(self, is_active: bool) -> None:
        if self._folder is not None:
            os.close(self._folder)
            self._folder = None
        if is_active:
            with suppress(OSError):
                home().mkdir(mode=0o700, parents=True, exist_ok=True)
                self._folder = os.open(home(), os.O_RDONLY)
                fcntl.flock(self._folder, fcntl.LOCK_SH | fcntl.LOCK_NB)


def is_in_use() -> bool:
    try:
        folder = os.open(home(), os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        finally:
            os.close(folder)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False
