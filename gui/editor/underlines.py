"""Mark what is wrong in the text that is in sight, and have its finished sentences checked."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Slot
from PySide6.QtGui import QPalette, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from wordpilot.engine import Assistant
from wordpilot.engine.proofread.finding import Fault
from wordpilot.engine.text.context import last_chunk
from wordpilot.engine.text.words import APOSTROPHES, HYPHENS, ends_sentence
from wordpilot.gui.editor import document
from wordpilot.gui.editor.checker import CONTEXT, Checker, Survey
from wordpilot.gui.editor.editor import Editor
from wordpilot.gui.editor.stretch import Span, Stretch
from wordpilot.gui.settings import Settings
from wordpilot.gui.worker import Worker

_DELAY_MS = 200
_MOST = 20_000
_SHADE = 0.16


class Underlines(QObject):
    def __init__(self, editor: Editor, worker: Worker, settings: Settings) -> None:
        super().__init__(editor)
        self._editor, self._service, self._settings = editor, worker.service, settings
        self.checker = Checker(worker.service)
        self._may_check = True
        self._wrong_words: list[tuple[QTextCursor, str]] = []  # the marks, and what each was on
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._ask)
        editor.moved.connect(self._wait)
        editor.verticalScrollBar().valueChanged.connect(self._wait)
        editor.resized.connect(self._wait)
        editor.reset.connect(self.refresh)

    @Slot()
    def refresh(self) -> None:
        """What was found may no longer hold."""
        self.checker.forget()
        self._wait()

    def lend_checker(self, is_lent: bool) -> None:
        self._may_check = not is_lent
        self.checker.cancel()
        self._wait()

    @Slot()
    def _wait(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    @Slot()
    def _ask(self) -> None:
        editor, view = self._editor, self._editor.viewport().rect()
        if not self._settings.underlines:
            self._draw([], [])
            return
        first, last = (
            editor.cursorForPosition(p).position() for p in (view.topLeft(), view.bottomRight())
        )
        stretch = Stretch.between(editor.document(), first, min(last, first + _MOST))
        show = partial(self._show, editor.document().revision(), stretch)
        self._service.ask(partial(self.checker.survey, stretch), show)

    def _show(self, revision: int, stretch: Stretch, survey: Survey) -> None:
        editor, assistant = self._editor, self._service.assistant
        if revision != editor.document().revision() or not assistant:
            self._wait()
            return
        cursor = editor.textCursor().position()
        waits = editor.surroundings.before.endswith((*APOSTROPHES, *HYPHENS))
        spans = stretch.places([(each.start, each.end) for each in survey.findings])
        unchecked = stretch.places(survey.unchecked)
        misspelled, wrong = [], self._still_wrong(unchecked)
        for finding, (start, end) in zip(survey.findings, spans, strict=True):
            if finding.kind is not Fault.MISSPELLING:
                wrong.append((start, end))
            # A word is not wrong while it is being typed.
            elif cursor != editor.typed_to or not end <= cursor <= end + waits:
                misspelled.append((start, end))
        self._draw(misspelled, sorted(wrong))
        editor.writing.learner.withhold(wrong, stretch.places(survey.checked))

        due = [
            (abs(end - cursor), start, end)
            for span, (start, end) in zip(survey.unchecked, unchecked, strict=True)
            if not self._is_being_written(stretch.text[slice(*span)], (start, end), assistant)
        ]
        if due and self._may_check:
            self._check(*min(due)[1:])

    def _check(self, start: int, end: int) -> None:
        read = self._editor.read
        before, sentence = read(start - CONTEXT, start), read(start, end)
        span = len(before), len(before + sentence)
        self.checker.check(
            before + sentence + read(end, end + CONTEXT), span, lambda _: self._ask()
        )

    def _still_wrong(self, unchecked: list[Span]) -> list[Span]:
        """A sentence that has changed keeps its marks until it is checked again."""
        return [
            (mark.anchor(), mark.position())
            for mark, written in self._wrong_words
            if mark.selectedText() == written
            and any(start <= mark.anchor() < end for start, end in unchecked)
        ]

    def _is_being_written(self, sentence: str, place: Span, assistant: Assistant) -> bool:
        editor, (start, end) = self._editor, place
        cursor = editor.position
        if cursor != editor.typed_to or cursor <= start:
            return False
        # After a pick or the space bar, the cursor stands a little past the end.
        is_inside = cursor <= end + 2 and not editor.read(end, max(end, cursor)).strip(" ")
        abbreviations = assistant.lexicon.pack.abbreviations
        return is_inside and not ends_sentence(last_chunk(sentence), abbreviations)

    def _draw(self, misspelled: list[Span], wrong: list[Span]) -> None:
        editor, lines = self._editor, []
        for spans, is_misspelled in ((misspelled, True), (wrong, False)):
            look = _look(editor.palette(), is_misspelled)
            marks = [document.select(editor.document(), *span) for span in spans]
            for mark in marks:
                mark.setKeepPositionOnInsert(True)
                line = QTextEdit.ExtraSelection()
                line.cursor, line.format = mark, look
                lines.append(line)
        self._wrong_words = [(mark, mark.selectedText()) for mark in marks]
        if lines or editor.extraSelections():
            editor.setExtraSelections(lines)


def _look(palette: QPalette, is_misspelled: bool) -> QTextCharFormat:
    """The two differ in line and in shading, for those who cannot tell their colours apart."""
    look = QTextCharFormat()
    if is_misspelled:
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(palette.color(QPalette.ColorRole.LinkVisited))
    else:
        colour = palette.color(QPalette.ColorRole.Accent)
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DashUnderline)
        look.setUnderlineColor(colour)
        colour.setAlphaF(_SHADE)
        look.setBackground(colour)
    return look
