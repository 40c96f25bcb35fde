"""Turn suggestions in other programs on and off, now and at each login."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

assert sys.platform == "win32"

import winreg

import pywintypes
import win32api
import win32event
import winerror

from wordpilot.desktop.command import own_command
from wordpilot.engine.base.errors import WordPilotError

# Named events, which last as long as a process has them open. To set the first ends the tray.
_TRAY, _PARTS, _WINDOW = (rf"Local\WordPilot-{name}" for name in ("tray", "parts", "window"))
_READY = r"Local\WordPilot-ready"
_AT_LOGIN = r"Software\Microsoft\Windows\CurrentVersion\Run"
_NAME = "WordPilot"
_PATIENCE_SECONDS = 60


def is_on() -> bool:
    return _exists(_TRAY)


def turn_on() -> None:
    if not is_on():
        tray = start("tray", "--serve")
        _wait(lambda: _exists(_READY) or tray.poll() is not None)
        if not is_on():
            raise WordPilotError("WordPilot could not start its tray icon.")


def turn_off() -> None:
    start_at_login(False)
    stop()


def stop() -> bool:
    """Return once all its processes have ended. Give whether it was running."""
    was_on = is_on()
    win32event.SetEvent(_event(_TRAY))
    _wait(lambda: not (is_on() or _exists(_PARTS)))
    return was_on


@contextmanager
def stopped() -> Iterator[None]:
    """Windows deletes no file that the tray has open. It is turned on again if it was on."""
    was_on = stop()
    try:
        yield
    finally:
        if was_on:
            turn_on()


def start(*arguments: str) -> subprocess.Popen[bytes]:
    """Start WordPilot with no console. It outlives this process."""
    return subprocess.Popen(
        _command(*arguments),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=subprocess.DETACHED_PROCESS,
        cwd=Path.home(),  # Windows could not delete or eject the present folder meanwhile.
        env={name: _absolute(name, value) for name, value in os.environ.items()},
    )


def starts_at_login() -> bool:
    with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, _AT_LOGIN) as key:
        return bool(winreg.QueryValueEx(key, _NAME))
    return False


def start_at_login(is_wanted: bool) -> None:
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _AT_LOGIN) as key:
        if is_wanted:
            command = subprocess.list2cmdline(_command("tray", "--serve"))
            winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, command)
        elif starts_at_login():
            winreg.DeleteValue(key, _NAME)


def become_tray() -> Callable[[], object] | None:
    """Give what waits for the order to stop, or None if there is a tray already."""
    event = _event(_TRAY)
    if win32api.GetLastError() == winerror.ERROR_ALREADY_EXISTS:
        return None
    return lambda: win32event.WaitForSingleObject(event, win32event.INFINITE)


def become_part(*, is_ready: bool = False) -> None:
    """`stop` waits for this process too. `turn_on` waits for one that `is_ready` for keys."""
    _event(_READY if is_ready else _PARTS).Detach()


class Claim:
    """The window has suggestions of its own, so the tray stands aside while it is in use."""

    def hold(self, is_active: bool) -> None:
        self._event = _event(_WINDOW) if is_active else None


def window_is_in_use() -> bool:
    return _exists(_WINDOW)


def _command(*arguments: str) -> list[str]:
    program, *rest = own_command()
    # As pythonw.exe is to python.exe, so is wordpilotw.exe to wordpilot.exe.
    path = Path(program)
    return [str(path.with_stem(path.stem.removesuffix("w") + "w")), *rest, *arguments]


def _absolute(name: str, value: str) -> str:
    return str(Path(value).absolute()) if name == "WORDPILOT_HOME" and value else value


def _event(name: str) -> Any:
    return win32event.CreateEvent(None, True, False, name)


def _exists(name: str) -> bool:
    with suppress(pywintypes.error):
        return bool(win32event.OpenEvent(win32event.SYNCHRONIZE, False, name))
    return False


def _wait(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise WordPilotError("WordPilot's tray icon does not answer. End it in Task Manager.")
        time.sleep(0.05)
