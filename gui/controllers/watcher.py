"""Notice when another program touches the text's file."""

import os

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from wordpilot.gui.controllers.draft import Draft

# Another program's save may come in several steps.
_SETTLE_MS = 300


class Watcher(QObject):
    touched = Signal()

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._draft, self._watcher = draft, QFileSystemWatcher(self)
        settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        settle.timeout.connect(self._watch)  # A file that was replaced is no longer watched.
        settle.timeout.connect(self.touched)
        self._watcher.fileChanged.connect(lambda: settle.start())
        draft.attached.connect(self._watch)

    def _watch(self) -> None:
        if watched := self._watcher.files():
            self._watcher.removePaths(watched)
        if (file := self._draft.file) and os.path.lexists(file.path):
            self._watcher.addPath(str(file.path))
