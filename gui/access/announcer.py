"""Tell a screen reader what it would otherwise miss: the chips, picks and messages."""

import re
import shutil

from PySide6.QtCore import QObject, QProcess, QTimer, Slot
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QApplication, QWidget

from wordpilot.gui.chips.row import ChipRow
from wordpilot.gui.editor.editor import Editor
from wordpilot.gui.settings import Settings

# An older Orca ignores announcements, but reads a new description of the focused control.
_ORCA_WITH_ANNOUNCEMENTS = (45, 2)
_DESCRIPTION_MS = 1500


class Announcer(QObject):
    def __init__(self, editor: Editor, chips: ChipRow, settings: Settings) -> None:
        super().__init__(editor)
        self._editor, self._chips, self._settings = editor, chips, settings
        self._orca: QProcess | None = None
        self._orca_is_old = False
        self._described: QWidget | None = None
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._say_chips)
        self._fade = QTimer(self, singleShot=True, interval=_DESCRIPTION_MS)
        self._fade.timeout.connect(self._clear_description)
        chips.changed.connect(self._wait_for_pause)
        editor.picked.connect(self._say_pick)

    @Slot(str)
    def say(self, message: str) -> None:
        if not QAccessible.isActive():
            return
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._editor, message))
        self._clear_description()
        focused = self._editor.window().focusWidget()
        if self._orca_is_old and focused and not focused.accessibleDescription():
            focused.setAccessibleDescription(message)
            self._described = focused
            self._fade.start()

    def stop(self) -> None:
        self._pause.stop()
        if self._orca:
            self._orca.kill()
            self._orca.waitForFinished()

    @Slot()
    def _wait_for_pause(self) -> None:
        self._pause.start(self._settings.announce_ms)

    @Slot()
    def _say_chips(self) -> None:
        self._ask_orca()
        listening = self._settings.announces_chips and QApplication.focusWidget() is self._editor
        if listening and self._chips.filled:
            self.say(self._chips.spoken)

    @Slot(str)
    def _say_pick(self, words: str) -> None:
        self.say(f"Inserted {words}")

    @Slot()
    def _clear_description(self) -> None:
        if self._described:
            self._described.setAccessibleDescription("")
            self._described = None

    def _ask_orca(self) -> None:
        if self._orca is None and QAccessible.isActive() and shutil.which("orca"):
            self._orca_is_old = True  # Hearing something twice is better than missing it.
            self._orca = QProcess(self)
            self._orca.finished.connect(self._read_version)
            self._orca.start("orca", ["--version"])

    @Slot()
    def _read_version(self) -> None:
        assert self._orca
        numbers = re.findall(rb"\d+", self._orca.readAllStandardOutput().data())
        self._orca_is_old = tuple(map(int, numbers[:2])) < _ORCA_WITH_ANNOUNCEMENTS
