"""Notice each word and each sentence that the writer finishes."""

from collections.abc import Callable

import regex
from PySide6.QtCore import QEvent, QObject, QTimer, Signal, Slot

from wordpilot.engine.documents import search
from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.text.context import REACH
from wordpilot.engine.text.words import APOSTROPHES, HYPHENS, ends_sentence
from wordpilot.gui.editor.editor import Editor

# A mark with no space after it may yet turn out to be part of an address, or of "?!".
_PAUSE_MS = 700
_AFTER_WORD = regex.compile(rf"(?r)(?<=\w)[^\w{regex.escape(APOSTROPHES + HYPHENS)}]\W*\Z")
_AFTER_TEXT = regex.compile(r"(?r)(?<=\w)\W*\Z")
_IN_NUMBER = regex.compile(r"(?r)\d[.,:]\Z")
_FULL_STOP = regex.compile(r"(?r)\w\. ?\Z")
_INPUT = (QEvent.Type.KeyPress, QEvent.Type.InputMethod)


class Echo(QObject):
    """Each is told of once. What is pasted, or comes back by Undo, was not just finished."""

    word_finished = Signal(str)
    sentence_finished = Signal(str)
    sentence_held = Signal()  # at a full stop that may be a decimal point or an abbreviation's

    def __init__(self, editor: Editor, pack: Callable[[], LanguagePack]) -> None:
        super().__init__(editor)
        self._editor, self._pack = editor, pack
        self._word_end = self._sentence_end = -1  # where the letters of the last ones ended
        # Only once the key has been handled is it known who made the change.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._look)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._finish_sentence)
        self._doubt = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._doubt.timeout.connect(self.sentence_held)
        editor.textChanged.connect(self._soon.start)
        editor.picked.connect(self._pass_over_pick)
        editor.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT and self._soon.isActive():
            self._look()
        return False

    @property
    def _before(self) -> str:
        return self._editor.surroundings.before[-REACH:]

    @property
    def _letters_end(self) -> int:
        marks = _AFTER_TEXT.search(self._before)
        return self._editor.position - self._editor.units(marks[0]) if marks else -1

    @Slot()
    def _pass_over_pick(self) -> None:
        self._word_end = self._letters_end

    @Slot()
    def _look(self) -> None:
        self._soon.stop()
        self._pause.stop()
        self._doubt.stop()
        before = self._before
        if self._editor.typed_to != self._editor.position:
            self._word_end = self._sentence_end = -1
            return
        if _AFTER_WORD.search(before) and not _IN_NUMBER.search(before):
            end = self._letters_end
            if end != self._word_end:
                self._word_end = end
                self.word_finished.emit(search.last_word(before, ""))
            last = before.split()[-1]
            if before.endswith("\n") or ends_sentence(last, self._pack().abbreviations):
                if before[-1].isspace():
                    self._finish_sentence()
                else:
                    self._pause.start()
                return
        if _FULL_STOP.search(before):
            self._doubt.start()

    @Slot()
    def _finish_sentence(self) -> None:
        end = self._letters_end
        if self._editor.typed_to == self._editor.position and end != self._sentence_end:
            self._sentence_end = end
            self.sentence_finished.emit(search.sentence(self._before, "", self._pack()))
