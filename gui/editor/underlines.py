"""Underline the doubtful words that are in sight."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Slot
from PySide6.QtGui import QPalette, QTextCharFormat
from PySide6.QtWidgets import QTextEdit

from wordpilot.engine.text.words import APOSTROPHES, HYPHENS
from wordpilot.gui.editor import document
from wordpilot.gui.editor.editor import Editor
from wordpilot.gui.settings import Settings
from wordpilot.gui.worker import Worker

_DELAY_MS = 250
# Text is read this far past the view, so that a word which it cuts in two is out of sight.
_MARGIN = 200
_MOST = 20_000


class Underlines(QObject):
    def __init__(self, editor: Editor, worker: Worker, settings: Settings) -> None:
        super().__init__(editor)
        self._editor, self._worker, self._settings = editor, worker, settings
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._ask)
        editor.moved.connect(self.refresh)
        editor.verticalScrollBar().valueChanged.connect(self.refresh)
        editor.resized.connect(self.refresh)

    @Slot()
    def refresh(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    @Slot()
    def _ask(self) -> None:
        editor, view = self._editor, self._editor.viewport().rect()
        first, last = (
            editor.cursorForPosition(p).position() for p in (view.topLeft(), view.bottomRight())
        )
        start = max(0, first - _MARGIN)
        text = document.read(editor.document(), start, min(last, first + _MOST) + _MARGIN)
        text = text if self._settings.underlines else ""
        show = partial(self._show, editor.document().revision(), start, text)
        self._worker.service.ask(lambda assistant: assistant.doubts(text), show)

    def _show(self, revision: int, offset: int, text: str, spans: list[tuple[int, int]]) -> None:
        editor = self._editor
        if revision != editor.document().revision():
            self.refresh()
            return
        look = QTextCharFormat()
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(editor.palette().color(QPalette.ColorRole.LinkVisited))
        cursor = editor.textCursor().position()
        waits = editor.surroundings.before.endswith((*APOSTROPHES, *HYPHENS))
        lines = []
        for start, end in document.qt_spans(text, spans):
            # A word is not wrong while it is being typed.
            if cursor != editor.typed_to or not end <= cursor - offset <= end + waits:
                line = QTextEdit.ExtraSelection()
                word = document.select(editor.document(), offset + start, offset + end)
                word.setKeepPositionOnInsert(True)
                line.cursor, line.format = word, look
                lines.append(line)
        if lines or editor.extraSelections():
            editor.setExtraSelections(lines)
