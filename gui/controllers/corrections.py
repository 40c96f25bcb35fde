"""Find a doubtful word and its corrections; correct it, or keep it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QTextCursor

from wordpilot.engine import Assistant
from wordpilot.engine.text.context import REACH
from wordpilot.gui.controllers.base import Controller
from wordpilot.gui.controllers.words import Words
from wordpilot.gui.editor import document
from wordpilot.gui.page import Page

Span = tuple[int, int]

# F7 looks so far back from the cursor, or on from it.
_SEARCHED = 100_000
# A word further back is not what the writer is looking at.
_KEPT_WITHIN = 300


class Doubt(NamedTuple):
    span: Span  # in the document
    word: str
    corrections: list[str]


class Corrections(Controller):
    found = Signal(object, object)  # the Doubt or None, and the QPoint of a context menu or None

    def __init__(self, words: Words, page: Page) -> None:
        super().__init__(page)
        self._editor, self._service, self._words = page.editor, page.worker.service, words
        self._passed: int | None = None  # where the word that was last found and left starts
        page.editor.menu_wanted.connect(self._find_at)
        page.editor.textChanged.connect(self._forget_passed)

    def find_nearest(self) -> None:
        """Go back to the nearest doubtful word, and from the first round to the last."""
        cursor = self._editor.position
        limit = cursor if self._passed is None else self._passed - 1
        self._ask(cursor - _SEARCHED, cursor + _SEARCHED, partial(_nearest, limit), None)

    def keep_last(self) -> None:
        """Add the underlined word that the cursor is in, or the last one before it."""
        around = self._editor.surroundings
        before = around.before[-REACH:]
        text = before + around.after

        def find(assistant: Assistant) -> list[str]:
            spans = (span for span in assistant.doubts(text) if span[0] <= len(before))
            return [text[start:end] for start, end in spans if end > len(before) - _KEPT_WITHIN]

        self._service.ask(find, self._keep)

    def correct(self, word: QTextCursor, correction: str) -> None:
        """The cursor stays where the writer is working."""
        place = self._editor.textCursor()
        self._words.unlearn(word.selectedText())
        self._editor.writing.learner.expect_correction(word.selectedText(), word.anchor())
        self._editor.replace_spans([(word.anchor(), word.position())], correction, is_own=True)
        self._editor.setTextCursor(place)
        self.said.emit(f"Corrected to “{correction}”.")

    def _keep(self, words: list[str]) -> None:
        if not self._words.may_add:
            self.said.emit("Private mode is on, so nothing can be added.")
        elif words:
            self._words.add(words[-1])
        else:
            self.said.emit("No underlined word is near.")

    def _find_at(self, position: int, point: QPoint) -> None:
        if self._service.assistant:
            self._ask(position - REACH, position + REACH, partial(_touching, position), point)
        else:
            self.found.emit(None, point)

    def _ask(
        self, start: int, end: int, choose: Callable[[list[Span]], int | None], point: QPoint | None
    ) -> None:
        start = max(0, start)
        text, revision = self._editor.read(start, end), self._editor.document().revision()

        def find(assistant: Assistant) -> Doubt | None:
            spans = assistant.doubts(text)
            places = [(start + a, start + b) for a, b in document.qt_spans(text, spans)]
            if (chosen := choose(places)) is None:
                return None
            before, word = text[: spans[chosen][0]], text[slice(*spans[chosen])]
            return Doubt(places[chosen], word, assistant.corrections(before, word))

        self._service.ask(find, partial(self._report, revision, point))

    def _report(self, revision: int, point: QPoint | None, doubt: Doubt | None) -> None:
        if revision != self._editor.document().revision():
            return  # The writer has typed on, and a menu would swallow the next keys.
        if point is not None:
            self.found.emit(doubt, point)
        elif doubt:
            self._passed = doubt.span[0]
            self.found.emit(doubt, None)
        else:
            self.said.emit("No doubtful words are near.")

    def _forget_passed(self) -> None:
        self._passed = None


def _touching(position: int, spans: list[Span]) -> int | None:
    return next((n for n, (start, end) in enumerate(spans) if start <= position <= end), None)


def _nearest(limit: int, spans: list[Span]) -> int | None:
    before = sum(start <= limit for start, _ in spans)
    return (before - 1) % len(spans) if spans else None
