"""Check my writing: go through the findings from the start of the text, one at a time."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal, Slot

from wordpilot.engine.proofread.capitals import with_capitals
from wordpilot.engine.proofread.finding import Finding
from wordpilot.engine.proofread.sentences import sentences
from wordpilot.engine.text.words import fold
from wordpilot.gui.controllers.corrections import Corrections, Doubt
from wordpilot.gui.editor.checker import CONTEXT
from wordpilot.gui.editor.stretch import Stretch
from wordpilot.gui.page import Page

# In characters; more than any sentence has.
_READ_AHEAD = 2000


class Question(NamedTuple):
    before: str  # in its sentence
    doubt: Doubt
    after: str


class _Place(NamedTuple):
    sentence: int  # where the one to look at starts, or the space before it
    passed: int  # findings that start before this are dealt with


class Walk(QObject):
    """Each answer is followed by `progressed`, and then by `asked` or `ended`."""

    asked = Signal(object)  # a Question
    progressed = Signal(int)  # per cent
    ended = Signal()

    def __init__(self, corrections: Corrections, page: Page) -> None:
        super().__init__()
        self.corrections, self._editor, self._underlines = corrections, page.editor, page.underlines
        self._service, self._checker = page.worker.service, page.underlines.checker
        self._cursor = page.editor.textCursor()
        self._place = _Place(0, 0)
        self._answers: list[tuple[str, _Place]] = []
        self._is_editing = False
        self._awaited: Stretch | None = None  # whose capitals are being looked at
        self.question: Question | None = None
        self.is_looking = False  # for the next question
        page.worker.loaded.connect(self._look)
        page.editor.document().contentsChange.connect(self._follow_other_change)

    @property
    def tally(self) -> Counter[str]:
        """Count the answers: "changed", "skipped" and "kept"."""
        return Counter(answer for answer, _ in self._answers)

    @property
    def may_go_back(self) -> bool:
        return bool(self._answers) and self._answers[-1][0] != "kept"

    def start(self) -> None:
        self._underlines.lend_checker(True)
        self._look()

    @Slot()
    def stop(self) -> None:
        self._editor.document().contentsChange.disconnect(self._follow_other_change)
        self._awaited = None
        self._underlines.lend_checker(False)
        self._editor.setTextCursor(self._cursor)

    def take(self, correction: str) -> None:
        if self.question:
            doubt, self._is_editing = self.question.doubt, True
            self.corrections.correct(doubt, correction)
            self._is_editing = False
            self._go_on("changed", doubt.span[0] + self._editor.units(correction))

    def skip(self) -> None:
        if self.question:
            self._go_on("skipped", self.question.doubt.span[1])

    def keep(self) -> None:
        if self.question:
            self.corrections.keep(self.question.doubt)
            self._go_on("kept", self.question.doubt.span[1])

    def go_back(self) -> None:
        """Take back the last change or skip, and ask again."""
        if self.may_go_back:
            answer, self._place = self._answers.pop()
            if answer == "changed":
                self._is_editing = True
                self._editor.undo()
                self._is_editing = False
            self._look()

    def _go_on(self, answer: str, passed: int) -> None:
        self._answers.append((answer, self._place))
        self._place = self._place._replace(passed=passed)
        self._look()

    @Slot()
    def _look(self) -> None:
        """A sentence is checked again after each change, as that may show up another mistake."""
        editor, assistant = self._editor, self._service.assistant
        self.question, self.is_looking, self._awaited = None, True, None
        self._checker.cancel()
        length = editor.document().characterCount() - 1
        self.progressed.emit(100 * self._place.sentence // max(1, length))
        while assistant and (start := self._place.sentence) < length:
            ahead = editor.read(start, start + _READ_AHEAD)
            if not ahead[0].isspace():
                before = editor.read(start - CONTEXT, start)
                _, end = next(sentences(ahead, assistant.lexicon.pack.abbreviations))
                span = len(before), len(before) + end
                stretch = Stretch(start - editor.units(before), before + ahead, span)
                self._checker.check(stretch.text, span, partial(self._add_capitals, stretch))
                return
            self._place = self._place._replace(sentence=start + len(ahead) - len(ahead.lstrip()))
        if assistant:
            self.is_looking = False
            self.ended.emit()

    def _add_capitals(self, stretch: Stretch, findings: list[Finding]) -> None:
        self._awaited = stretch
        add = partial(with_capitals, findings, stretch.text, stretch.wanted)
        self._service.ask(lambda assistant: add(assistant.profile), partial(self._ask, stretch))

    def _ask(self, stretch: Stretch, findings: list[Finding]) -> None:
        if stretch is not self._awaited:
            return
        text, sentence = stretch.text, stretch.wanted
        for finding in findings:
            doubt = Doubt.of(finding, stretch)
            if (
                doubt.span[0] >= self._place.passed
                and fold(finding.phrase) not in self._checker.kept
            ):
                before, after = text[sentence[0] : finding.start], text[finding.end : sentence[1]]
                self.question, self.is_looking = Question(before, doubt, after), False
                self._editor.select(*doubt.span)
                self.asked.emit(self.question)
                return
        ((_, end),) = stretch.places([sentence])
        self._place = self._place._replace(sentence=end)
        self._look()

    @Slot(int, int, int)
    def _follow_other_change(self, position: int, removed: int, added: int) -> None:
        """If the file is read again meanwhile, say, no place is known any more."""
        if not self._is_editing and removed + added:
            self._place, self._answers = _Place(0, 0), []
            self._look()
