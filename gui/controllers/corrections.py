"""Find a marked word and its corrections; correct it, or keep it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, Signal

from wordpilot.engine import Assistant
from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.proofread.finding import Fault, Finding
from wordpilot.engine.text.words import fold
from wordpilot.gui.controllers.base import Controller
from wordpilot.gui.controllers.private import PrivateMode
from wordpilot.gui.controllers.words import Words
from wordpilot.gui.editor.stretch import Span, Stretch
from wordpilot.gui.page import Page

# F7 looks so far back from the cursor, or on from it.
_SEARCHED = 100_000
# A word further back is not what the writer is looking at.
_KEPT_WITHIN = 300
_NONE_NEAR = "No marked word is near."


class Doubt(NamedTuple):
    """A finding, in the document."""

    span: Span
    word: str  # or words
    corrections: list[str]
    kind: Fault
    kept_as: str  # a misspelled word, or a real one with its neighbours

    @classmethod
    def of(cls, finding: Finding, stretch: Stretch) -> "Doubt":
        text, (span,) = stretch.text, stretch.places([(finding.start, finding.end)])
        word = text[finding.start : finding.end]
        return cls(span, word, finding.corrections, finding.kind, finding.phrase)

    @property
    def is_misspelled(self) -> bool:
        return self.kind is Fault.MISSPELLING

    @property
    def kept_word(self) -> str:
        return self.kept_as if self.is_misspelled else self.word


class Corrections(Controller):
    found = Signal(object, object)  # the Doubt or None, and the QPoint of a context menu or None

    def __init__(self, words: Words, private: PrivateMode, page: Page) -> None:
        super().__init__(page)
        self._editor, self._service, self._words = page.editor, page.worker.service, words
        self._private, self._underlines = private, page.underlines
        self._checker = page.underlines.checker
        self._passed: int | None = None  # where the word that was last found and left starts
        page.editor.menu_wanted.connect(self._find_at)
        page.editor.textChanged.connect(self._forget_passed)
        page.settings.changed.connect(self._follow_setting)

    def find_nearest(self) -> None:
        """Go back to the nearest marked word, and from the first round to the last."""
        cursor = self._editor.position
        limit = cursor if self._passed is None else self._passed - 1
        offer = partial(self._offer, self._editor.document().revision(), None)
        self._ask(cursor - _SEARCHED, cursor + _SEARCHED, partial(_nearest, limit), offer)

    def keep_last(self) -> None:
        """Keep the marked word that the cursor is in, or the last one before it."""
        cursor = self._editor.position
        self._ask(cursor - _KEPT_WITHIN, cursor, partial(_last_before, cursor), self._keep_found)

    def correct(self, doubt: Doubt, correction: str) -> None:
        """This is one undo step, and the cursor stays where the writer is working."""
        editor, place = self._editor, self._editor.textCursor()
        if editor.read(*doubt.span) != doubt.word:
            self.said.emit("The text has changed, so nothing was corrected.")
            return
        if doubt.is_misspelled:
            if self._private.may_store:
                self._words.run(lambda profile: profile.unlearn(doubt.kept_as), bool)
            editor.writing.learner.expect_correction(doubt.word, doubt.span[0])
        editor.replace_spans([doubt.span], correction, is_own=True)
        editor.setTextCursor(place)
        self.said.emit(f"Corrected to “{correction}”.")

    def may_store(self, doubt: Doubt) -> bool:
        """A real word is kept with its neighbours, which may have been written in private."""
        return self._words.may_add if doubt.is_misspelled else self._private.may_store

    def keep(self, doubt: Doubt) -> None:
        def store(profile: Profile) -> None:
            if doubt.is_misspelled:
                profile.add(doubt.kept_as)
            else:
                profile.keep(doubt.kept_as)

        def report(_: None) -> None:
            self._checker.kept.discard(fold(doubt.kept_as))
            self._words.changed.emit(
                f"{'Added' if doubt.is_misspelled else 'Kept'} “{doubt.kept_word}”."
            )

        self._checker.kept.add(fold(doubt.kept_as))
        if self.may_store(doubt):
            self._words.run(store, report)
        else:
            self._underlines.refresh()
            self.said.emit(f"Private mode keeps “{doubt.kept_word}” only until this window closes.")

    def _keep_found(self, doubt: Doubt | None) -> None:
        if doubt:
            self.keep(doubt)
        else:
            self.said.emit(_NONE_NEAR)

    def _find_at(self, position: int, point: QPoint) -> None:
        if self._service.assistant:
            offer = partial(self._offer, self._editor.document().revision(), point)
            self._ask(position, position, partial(_touching, position), offer)
        else:
            self.found.emit(None, point)

    def _ask(
        self,
        first: int,
        last: int,
        choose: Callable[[list[Span]], int | None],
        then: Callable[[Doubt | None], object],
    ) -> None:
        stretch = Stretch.between(self._editor.document(), first, last)

        def find(assistant: Assistant) -> Doubt | None:
            findings = self._checker.survey(stretch, assistant).findings
            chosen = choose(stretch.places([(each.start, each.end) for each in findings]))
            if chosen is None:
                return None
            doubt = Doubt.of(findings[chosen], stretch)
            if doubt.corrections or not doubt.is_misspelled:
                return doubt
            before = stretch.text[: findings[chosen].start]
            return doubt._replace(corrections=assistant.corrections(before, doubt.word))

        self._service.ask(find, then)

    def _offer(self, revision: int, point: QPoint | None, doubt: Doubt | None) -> None:
        if revision != self._editor.document().revision():
            return  # The writer has typed on, and a menu would swallow the next keys.
        if point is not None:
            self.found.emit(doubt, point)
        elif doubt:
            self._passed = doubt.span[0]
            self.found.emit(doubt, None)
        else:
            self.said.emit(_NONE_NEAR)

    def _forget_passed(self) -> None:
        self._passed = None

    def _follow_setting(self, name: str) -> None:
        if name == "erased":
            self._checker.kept.clear()


def _touching(position: int, spans: list[Span]) -> int | None:
    return next((n for n, (start, end) in enumerate(spans) if start <= position <= end), None)


def _nearest(limit: int, spans: list[Span]) -> int | None:
    before = sum(start <= limit for start, _ in spans)
    return (before - 1) % len(spans) if spans else None


def _last_before(cursor: int, spans: list[Span]) -> int | None:
    near = (n for n, (start, end) in enumerate(spans) if start <= cursor < end + _KEPT_WITHIN)
    return max(near, default=None)
