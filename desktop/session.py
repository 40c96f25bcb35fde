"""Join a `Writing` to another program, which tells of its text late, in part or never."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from wordpilot.desktop.field import RemoteField
from wordpilot.desktop.program import Choice, Program, choices
from wordpilot.engine.predict.suggestion import Kind, Suggestion
from wordpilot.engine.service.advisor import Advisor, Answer, Lesson, Request
from wordpilot.engine.text import edits
from wordpilot.engine.text.context import typed_word
from wordpilot.engine.text.edits import Edit, Surroundings
from wordpilot.engine.text.words import fold
from wordpilot.engine.writing.field import Change
from wordpilot.engine.writing.writing import Options, Writing

# What a program says this soon after a key is taken for its answer to that key.
_ECHO_SECONDS = 0.15
# A lone word may be a password in a field that is not marked as one.
_FEWEST_WORDS = 2


class Caret(NamedTuple):
    """In pixels. A selection may give it a width."""

    x: int
    y: int
    width: int
    height: int


class Session:
    """A method that takes a key gives True if it used the key up. Otherwise the program gets it."""

    def __init__(
        self, program: Program, advisor: Advisor, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._program, self._advisor, self._clock = program, advisor, clock
        self._options = Options()
        self._shown: list[Choice] = []
        self._edited_at = float("-inf")
        self._caret = Caret(0, 0, 0, 0)
        self._unmoved = 0  # characters added or deleted since the caret last moved
        self.forget()

    @property
    def options(self) -> Options:
        return self._options

    @options.setter
    def options(self, options: Options) -> None:
        if not options.learns:
            self._writing.drop_unlearned()
        self._options = self._writing.options = options

    @property
    def is_showing(self) -> bool:
        return bool(self._shown)

    def forget(self) -> None:
        """Drop all that is known of the field, and learn none of it."""
        self._field = RemoteField(self._send, self._follow)
        self._writing = Writing(self._field, self, self._show, _FEWEST_WORDS, is_whole=False)
        self._writing.options = self._options
        self._waiting_pick: Suggestion | None = None
        self._asked: tuple[Surroundings, bool] | None = None
        self._show()

    def leave(self) -> None:
        """The cursor or the focus has moved, or a key has done who knows what."""
        self._writing.finish()
        self.forget()

    def type(self, text: str) -> bool:
        """Follow a key that types `text`. Enter types a line break."""
        is_used = self._writing.type(text) and text != "\n"
        if is_used and text == " ":
            self._field.release_space()
        elif not is_used:
            # An apostrophe is most often the start of "'s", and the space could not be taken back.
            (self._field.drop_space if text in "'\n" else self._field.release_space)()
            self._pass(Edit(0, text))
        if text == "\n":
            self._writing.finish()
        self._ask()
        return is_used

    def backspace(self) -> bool:
        if is_used := self._writing.autocorrect.take_back():
            self._field.release_space()
        elif is_used := bool(self._field.held):
            self._field.drop_space()
        else:
            self._pass(Edit(max(1, edits.backspace(self._field.text.before).delete_before), ""))
        self._ask()
        return is_used

    def paste(self) -> None:
        self._field.release_space()
        self.leave()

    def pick(self, index: int) -> bool:
        places = self._writing.chips.places
        if not self.is_showing or index >= len(places):
            return False
        self._pick(places[index])
        return True

    def report(self, *readings: Surroundings) -> None:
        """The program has told its text. With no `readings`, some of it is selected."""
        if not self._field.text.report(*readings):
            self.leave()
        elif waiting := self._waiting_pick:
            self._pick(waiting)
        else:
            self._writing.autocorrect.catch_up()
            self._ask()

    def end_reports(self) -> None:
        """The program will tell its text no more. Firefox stops at the first pick."""
        self._field.text.end_reports()
        if self._asked:
            self._ask()

    def reset(self) -> None:
        """The program asks to start afresh: after a click, but also after Backspace."""
        if not self._is_echo():
            self.leave()

    def caret_moved(self, caret: Caret) -> None:
        """Without reports, this alone gives away a click or a selection."""
        earlier, self._caret = self._caret, caret
        # Chromium tells of the caret only at the next key, so an edit's own move may come late.
        reach, self._unmoved = self._unmoved * caret.height, 0
        is_explained = caret[1:] == earlier[1:] and abs(caret.x - earlier.x) <= reach
        if not (self._field.text.is_reported or self._is_echo() or is_explained):
            self.leave()

    def request(self, request: Request, answer: Callable[[Answer], None]) -> None:
        """Ask for the `Writing`, and leave out what this program could not take."""
        asked, typed = self._asked, typed_word(request.text) or ""

        def take(found: Answer) -> None:
            if asked is not self._asked:
                return
            suggestions = found.suggestions
            if not self._field.text.is_reported:
                continued = (_continued(each, typed) for each in suggestions)
                suggestions = list(dict.fromkeys(filter(None, continued)))
            answer(Answer(suggestions))

        # After Enter the field may be gone, and the F-keys are the program's again.
        if request.text[-1:] in ("", "\n"):
            take(Answer())
        else:
            # Nothing can be drawn in the program's text, so there is no grey phrase.
            self._advisor.request(replace(request, wants_phrase=False), take)

    def learn(self, lesson: Lesson) -> None:
        self._advisor.learn(lesson)

    def _is_echo(self) -> bool:
        return self._clock() - self._edited_at < _ECHO_SECONDS

    def _send(self, edit: Edit) -> None:
        self._program.apply(edit)
        self._expect_move(edit)

    def _pass(self, edit: Edit) -> None:
        self._field.follow(edit)
        self._expect_move(edit)

    def _expect_move(self, edit: Edit) -> None:
        self._edited_at = self._clock()
        self._unmoved += edit.delete_before + len(edit.insert)
        self._waiting_pick = None

    def _follow(self, change: Change) -> None:
        self._writing.changed(change)

    def _pick(self, suggestion: Suggestion | None) -> None:
        awaits_report, self._waiting_pick = self._field.text.awaits_report, None
        # A pick may not overtake a letter that is still on its way into the text.
        if not (awaits_report and self._is_echo()) and self._writing.pick(suggestion) is not None:
            self._ask()
        elif awaits_report:
            self._waiting_pick = suggestion

    def _ask(self) -> None:
        asked = self._field.surroundings, self._field.text.is_reported
        if asked != self._asked:
            self._asked = asked
            self._writing.moved()

    def _show(self) -> None:
        if (shown := choices(self._writing.chips)) != self._shown:
            self._shown = shown
            self._program.show(shown)


def _continued(suggestion: Suggestion, typed: str) -> Suggestion | None:
    """Give the suggestion with the typed letters as they are; None if it needs them gone."""
    head, rest = suggestion.text[: len(typed)], suggestion.text[len(typed) :]
    fits = rest and fold(head) == fold(typed) and suggestion.kind is not Kind.SNIPPET
    kind = Kind.PHRASE if suggestion.kind is Kind.PHRASE else Kind.WORD
    return replace(suggestion, text=typed + rest, kind=kind) if fits else None
