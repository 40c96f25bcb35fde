"""Work the installed window and its dialogs by keyboard, as a writer would."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from checks.program import CheckError, Program, soon
from checks.screen import Screen

_WINDOW = "WordPilot$"
_PAUSE_SECONDS = 1  # for the suggestions to follow, or a menu to open


@dataclass(frozen=True)
class Writer:
    program: Program
    screen: Screen

    @contextmanager
    def at_window(self, *arguments: str) -> Iterator[None]:
        with self.program.window(*arguments) as process:
            self.screen.focus(_WINDOW)
            time.sleep(3 * _PAUSE_SECONDS)
            yield
            self.screen.press("ctrl+q")
            if not soon(lambda: process.poll() == 0):
                raise CheckError("The window did not close.")

    def type(self, text: str) -> None:
        for part in filter(None, re.split("(\n)", text)):
            self.screen.press("Return") if part == "\n" else self.screen.type(part)
        time.sleep(_PAUSE_SECONDS)

    def press(self, *keys: str) -> None:
        for each in keys:
            self.screen.press(each)
            time.sleep(_PAUSE_SECONDS)

    @contextmanager
    def in_dialog(self, title: str) -> Iterator[None]:
        """What is done inside must close it."""
        self.screen.focus(f"^{title}")
        time.sleep(_PAUSE_SECONDS)
        yield
        if not soon(lambda: not self.screen.shows(f"^{title}")):
            raise CheckError(f"The dialog {title} did not close.")
        self.screen.focus(_WINDOW)
        time.sleep(_PAUSE_SECONDS)

    def answer(self, title: str, text: str) -> None:
        with self.in_dialog(title):
            self.press("ctrl+a")
            self.type(f"{text}\n")

    def saved_as(self, name: str) -> bytes:
        self.press("ctrl+shift+s")
        self.answer("Save as", name)
        return self.file(name)

    def file(self, name: str) -> bytes:
        path = self.program.folder / name
        return path.read_bytes() if soon(path.exists) else b""
