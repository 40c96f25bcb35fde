"""Tell the editor's `Writing` when the writer pauses, and when they are done with a text."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Slot

from wordpilot.gui.editor.editor import Editor

_PAUSE_MS = 3000


class Learner(QObject):
    def __init__(self, editor: Editor, parent: QObject) -> None:
        super().__init__(parent)
        self._writing = editor.writing
        self.pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.pause.timeout.connect(self.finish_sentences)
        editor.moved.connect(self.pause.start)

    def turn(self, on: bool) -> None:
        self._writing.options = replace(self._writing.options, learns=on)

    @Slot()
    def finish_all(self) -> None:
        self._writing.learner.learn_all()

    @Slot()
    def finish_sentences(self) -> None:
        self._writing.learner.learn_sentences()
