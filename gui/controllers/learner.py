"""Tell the editor's `Writing` whether it may learn, and when the writer pauses."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer

from wordpilot.gui.controllers.private import PrivateMode
from wordpilot.gui.page import Page

_PAUSE_MS = 3000


class Learner(QObject):
    def __init__(self, private: PrivateMode, page: Page) -> None:
        super().__init__(page)
        self._writing, self._settings, self._private = page.editor.writing, page.settings, private
        self.pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.pause.timeout.connect(self._writing.learner.learn_sentences)
        page.editor.moved.connect(self.pause.start)
        private.may_store_changed.connect(self._follow_settings)
        page.settings.follow(self._follow_settings)

    def turn(self, on: bool) -> None:
        self._writing.options = replace(self._writing.options, learns=on)

    def _follow_settings(self) -> None:
        self.turn(on=self._settings.learns and self._private.may_store)
