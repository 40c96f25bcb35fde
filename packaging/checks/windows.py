"""Check the Windows installer. This also runs under Wine."""

import ctypes
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import start
from checks.program import (
    CheckError,
    Program,
    check_commands,
    check_window,
    expect,
    keeping_user_data,
    remembers,
    run,
    soon,
)

_UNINSTALL_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\WordPilot"
_LOGIN_ENTRY = (r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run", "/v", "WordPilot")
_END_TO_END = "tests/desktop/windows/end_to_end"
_KEY_CODES = {"ctrl": 0x11, "F1": 0x70}
_RELEASE = 2
_REFUSED = 2


class Keyboard:
    def __init__(self) -> None:
        self._user32 = vars(ctypes)["windll"].user32  # which type checkers know only on Windows

    def focus(self) -> None:
        def in_front() -> bool:
            title = ctypes.create_unicode_buffer(200)
            self._user32.GetWindowTextW(self._user32.GetForegroundWindow(), title, len(title))
            return "WordPilot" in title.value

        if not soon(in_front):
            raise CheckError("No window came to the front.")

    def type(self, text: str) -> None:
        for character in text:
            self._chord([character])

    def press(self, keys: str) -> None:
        self._chord(keys.split("+"))

    def _chord(self, keys: list[str]) -> None:
        codes = [_KEY_CODES.get(key) or ord(key.upper()) for key in keys]
        for flags, order in ((0, codes), (_RELEASE, codes[::-1])):
            for code in order:
                self._user32.keybd_event(code, self._user32.MapVirtualKeyW(code, 0), flags, 0)
                time.sleep(0.04)


def check(setup: Path) -> None:
    local = Path(os.environ["LOCALAPPDATA"])
    folder, home = local / "Programs/WordPilot", local / "wordpilot"
    shortcut = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/WordPilot.lnk")
    if folder.exists() or home.exists():
        raise CheckError(f"Use an account that has neither {folder} nor {home}.")
    os.environ.pop("WORDPILOT_HOME", None)
    builders_path = os.environ["PATH"]
    # The program must not find a library in the builder's Python.
    os.environ["PATH"] = str(Path(os.environ["SYSTEMROOT"], "System32"))

    run(setup, "/S")
    expect(b"wordpilotw.exe" in shortcut.read_bytes(), "it is in the Start menu")
    expect(_is_registered(_UNINSTALL_KEY), "it is in the list of programs")
    with TemporaryDirectory(prefix="wordpilot ") as scratch:
        terminal, window = folder / "wordpilot.exe", folder / "wordpilotw.exe"
        program = Program([terminal], [window], Path(scratch), home)
        check_commands(program)
        run(window, "evaluate", "own.txt", cwd=program.folder)
        print("ok: the program with no console starts child processes too")
        check_window(program, Keyboard())
        expect(not (_is_running(window) or _is_registered(*_LOGIN_ENTRY)), "the tray starts off")

        tests = [sys.executable, start.__file__, "test", _END_TO_END]
        settings = os.environ | {"PATH": builders_path, "WORDPILOT_PROGRAM": str(terminal)}
        expect(subprocess.call(tests, env=settings) == 0, "it suggests in other programs")

        _check_upgrade(setup, program, folder)
        _check_upgrade_with_tray(setup, program, window)
        with keeping_user_data(program, "uninstalling"):
            # The uninstaller starts a copy of itself, and returns at once.
            run(folder / "uninstall.exe", "/S")
            gone = soon(lambda: not (folder.exists() or _is_registered(_UNINSTALL_KEY)))
        expect(gone and not shortcut.exists(), "uninstalling ends the tray and leaves no files")
        expect(not _is_registered(*_LOGIN_ENTRY), "nothing is left to start at login")


def _check_upgrade(setup: Path, program: Program, folder: Path) -> None:
    stale = folder / "_internal/from-an-older-version.dll"
    stale.touch()
    with keeping_user_data(program, "an upgrade"):
        run(setup, "/S")
    expect(remembers(program) and not stale.exists(), "an upgrade replaces the program whole")
    expect(not _is_running(folder / "wordpilotw.exe"), "an upgrade leaves the tray off")


def _check_upgrade_with_tray(setup: Path, program: Program, window: Path) -> None:
    program.output("tray")
    program.output("tray", "--login")
    with program.window():
        Keyboard().focus()
        expect(subprocess.call([setup, "/S"]) == _REFUSED, "an upgrade waits for an open window")
    expect(_stays_running(window), "the tray is back after a refused upgrade")
    run(setup, "/S")
    expect(_stays_running(window), "a running tray is upgraded and started again")
    expect(_is_registered(*_LOGIN_ENTRY), "it still starts at login")


def _is_running(program: Path) -> bool:
    try:
        program.open("ab").close()
    except PermissionError:
        return True
    return False


def _stays_running(program: Path) -> bool:
    return soon(lambda: _is_running(program)) and not soon(lambda: not _is_running(program), 15)


def _is_registered(*entry: str) -> bool:
    return not subprocess.run(["reg", "query", *entry], capture_output=True).returncode
