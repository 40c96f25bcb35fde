"""Learn what the writer types and picks: once, and only when it is finished."""

import re

from PySide6.QtCore import QObject, QTimer, Signal, Slot
from PySide6.QtGui import QTextCursor

from wordpilot.engine.personal.written import (
    MARGIN,
    own_words,
    unfinished_sentence,
    unfinished_word,
)
from wordpilot.gui import document
from wordpilot.gui.editor import Editor

# Finished sentences are learned after such a pause, or once so many words are waiting.
_PAUSE_MS = 3000
_MOST_WAITING = 300
_RUN = re.compile(r"\S+")


class Learner(QObject):
    """Holds a cursor over each word that waits. Qt shrinks it to nothing if the word is removed."""

    finished = Signal(str)  # text to learn

    def __init__(self, editor: Editor, parent: QObject) -> None:
        super().__init__(parent)
        self._editor = editor
        self._waiting: list[QTextCursor] = []
        self._is_on = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.finish_sentences)
        editor.wrote.connect(self._note)
        editor.moved.connect(self._wait)
        editor.emptying.connect(self.finish)
        editor.copied.connect(self.finish_all)

    def turn(self, on: bool) -> None:
        if self._is_on and not on:
            self.finish()
            self._waiting = []
        self._is_on = on

    @Slot()
    def finish(self) -> None:
        """Learn all but a word that may be half typed."""
        self._learn(but=unfinished_word(self._editor.surroundings.before))

    @Slot()
    def finish_all(self) -> None:
        self._learn(but="")

    @Slot(str)
    def _note(self, text: str) -> None:
        if not self._is_on:
            return
        offset = self._editor.textCursor().position() - document.qt_length(text)
        for start, end in document.qt_spans(text, [run.span() for run in _RUN.finditer(text)]):
            last = self._waiting[-1] if self._waiting else None
            if last and last.hasSelection() and last.position() == offset + start:
                last.setPosition(offset + end, QTextCursor.MoveMode.KeepAnchor)
            else:
                word = document.select(self._editor.document(), offset + start, offset + end)
                # Or a paste at its end would become part of it.
                word.setKeepPositionOnInsert(True)
                self._waiting.append(word)
        if len(self._waiting) > _MOST_WAITING and text[-1:].isspace():
            self.finish_sentences()
        if len(self._waiting) > _MOST_WAITING and text[-1:].isspace():
            self.finish()  # This writer uses no full stops.

    @Slot()
    def _wait(self) -> None:
        if self._waiting:
            self._pause.start()

    @Slot()
    def finish_sentences(self) -> None:
        self._learn(but=unfinished_sentence(self._editor.surroundings.before))

    def _learn(self, but: str) -> None:
        """Learn the words that wait, except those in the text `but`, which ends at the cursor."""
        cursor = self._editor.textCursor().selectionStart()
        # The cursor may be in the middle of the word.
        rest = _RUN.match(self._editor.surroundings.after) if but else None
        after = document.qt_length(rest[0]) if rest else 0
        unfinished = range(cursor - document.qt_length(but) + 1, cursor + after + 1)
        words = [word for word in self._waiting if word.position() > word.anchor()]
        self._waiting = [word for word in words if word.position() in unfinished]
        spans = sorted((w.anchor(), w.position()) for w in words if w.position() not in unfinished)
        groups: list[list[tuple[int, int]]] = []
        for span in spans:
            if not groups or span[0] - groups[-1][-1][1] > 2 * MARGIN:
                groups.append([])
            groups[-1].append(span)
        for group in groups:
            start = max(0, group[0][0] - MARGIN)
            text = document.read(self._editor.document(), start, group[-1][1] + MARGIN)
            inside = [(first - start, last - start) for first, last in group]
            self.finished.emit(own_words(text, document.text_spans(text, inside)))
