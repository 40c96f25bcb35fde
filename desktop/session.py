"""Join a `Writing` to another program, which tells of its text late, in part or never."""

import time
from collections.abc import Callable
from dataclasses import replace

from wordpilot.desktop.bearings import Bearings, Caret, Landing
from wordpilot.desktop.field import RemoteField
from wordpilot.desktop.partial import FEWEST_WORDS
from wordpilot.desktop.program import Choice, Program, choices
from wordpilot.engine.predict.suggestion import Suggestion
from wordpilot.engine.service.advisor import Advisor, Answer, Lesson, Request
from wordpilot.engine.text import edits
from wordpilot.engine.text.edits import Edit, Surroundings
from wordpilot.engine.writing.field import Change
from wordpilot.engine.writing.writing import Options, Writing

# What a program says this soon after a key is taken for its answer to that key.
_ECHO_SECONDS = 0.15


class Session:
    """A method that takes a key gives True if it used the key up. Otherwise the program gets it."""

    def __init__(
        self, program: Program, advisor: Advisor, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._program, self._advisor, self._clock = program, advisor, clock
        self._options = Options()
        self._shown: list[Choice] = []
        self._edited_at = float("-inf")
        self._bearings = Bearings(clock)
        self._start()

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

    @property
    def awaits_pick(self) -> bool:
        return self._field.text.awaits_pick

    def forget(self, landing: Landing | None = None) -> None:
        """Drop all that is known of the field, and learn none of it. No letter stays held."""
        if self._field.shows_held:
            self._field.release()
        self._field.draw()
        self._bearings.landing = landing or self._bearings.landing
        self._start()

    def leave(self, landing: Landing | None = None) -> None:
        """The cursor or the focus has moved, or a key has done who knows what."""
        self._writing.finish()
        self.forget(landing)

    def let_go(self) -> None:
        """The program has taken the held text as it stood, as it does at a click."""
        self._field.let_go()
        self._field.draw()

    def is_behind(self, text: str | None) -> bool:
        """Tell whether a key that types `text`, or a pick if None, had better wait for a report."""
        reports = self._field.text
        if text is None:
            return self.is_showing and reports.awaits_letters
        return reports.awaits_pick and not all(key.isalnum() or key == " " for key in text)

    def type(self, text: str) -> bool:
        """Follow a key that types `text`. Enter types a line break."""
        field = self._ready_field()
        held = field.held
        is_used = self._writing.type(text) and text != "\n"
        if not is_used:
            is_used = field.type(text)
        elif text == " " and (field.held == held or not field.shows_held):
            field.release()  # But a word that this key corrected stays held, for Backspace.
        if text == "\n":
            self._writing.finish()
        self._ask()
        return is_used

    def backspace(self) -> bool:
        field = self._ready_field()
        edit = Edit(max(1, edits.backspace(field.held or field.text.before).delete_before), "")
        if is_used := self._writing.autocorrect.take_back():
            field.release()
        elif not (is_used := bool(field.held) and field.apply(edit, is_own=True)):
            field.follow(edit)
        self._ask()
        return is_used

    def paste(self) -> None:
        self._field.release()

    def end_text(self) -> None:
        """No more is to come here, as when a message is sent, so a pick needs no space."""
        self._writing.finish()
        self._field.drop_picks_space()

    def move_away(self) -> None:
        """A key is about to move the cursor. Only words added in mid-text are then done with."""
        if self._field.is_added_to_a_word:
            self.end_text()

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
            return
        self._field.begins_word = True
        if waiting := self._waiting_pick:
            self._pick(waiting)
        else:
            self._writing.autocorrect.catch_up()
            self._ask()

    def end_reports(self) -> None:
        """The program will tell its text no more."""
        self._field.text.end_reports()
        if self._asked:
            self._ask()

    def reset(self) -> None:
        """The program asks to start afresh: after a click, but also after Backspace."""
        if not self._is_echo():
            self.leave()

    def caret_moved(self, caret: Caret, *, resets_at_clicks: bool = False) -> None:
        """Without reports or pre-edit, this alone may give away a click or a selection."""
        field, is_explained = self._field, self._bearings.follow(caret)
        # A new line may scroll the text, and so leave the caret at any height.
        is_explained |= field.text.before.endswith("\n") and self._bearings.is_at_margin
        is_sure = resets_at_clicks or field.text.is_reported or (field.shows_held and field.held)
        if not (is_sure or is_explained or self._is_echo()):
            self.leave()

    def request(self, request: Request, answer: Callable[[Answer], None]) -> None:
        """Ask for the `Writing`, and leave out what this program could not take."""
        asked = self._asked

        def take(found: Answer) -> None:
            if asked is self._asked:
                answer(Answer([each for each in found.suggestions if self._could_take(each)]))

        # After Enter the field may be gone, and the F-keys are the program's again.
        if request.text[-1:] in ("", "\n") or self._field.is_lost:
            take(Answer())
        else:
            # Nothing can be drawn in the program's text, so there is no grey phrase.
            self._advisor.request(replace(request, wants_phrase=False), take)

    def learn(self, lesson: Lesson) -> None:
        self._advisor.learn(lesson)

    def _start(self) -> None:
        self._field = RemoteField(self._program, self._follow)
        self._writing = Writing(self._field, self, self._show, FEWEST_WORDS, is_whole=False)
        self._writing.options = self._options
        self._waiting_pick: Suggestion | None = None
        self._asked: tuple[Surroundings, bool] | None = None
        self._show()

    def _ready_field(self) -> RemoteField:
        field = self._field
        if not field.held:
            field.shows_held = self._program.can_hold()
            if not (field.text.before or field.is_as_begun):
                field.begins_word = self._bearings.begins_word()
        return field

    def _could_take(self, suggestion: Suggestion) -> bool:
        field = self._field
        return field.text.is_reported or field.can_apply(
            edits.pick(suggestion.text, field.surroundings, replaces=suggestion.replaces)
        )

    def _is_echo(self) -> bool:
        return self._clock() - self._edited_at < _ECHO_SECONDS

    def _follow(self, change: Change) -> None:
        self._edited_at, self._waiting_pick = self._clock(), None
        self._bearings.edited(abs(change.added - change.removed) or 1, adds=bool(change.added))
        self._writing.changed(change)

    def _pick(self, suggestion: Suggestion | None) -> None:
        reports, self._waiting_pick = self._field.text, None
        awaits_report = reports.awaits_report
        # A pick may not overtake a key that is still on its way, but edits keep their order.
        is_key_due = awaits_report and not reports.awaits_pick and self._is_echo()
        is_early = is_key_due or reports.awaits_letters
        if not is_early and self._writing.pick(suggestion) is not None:
            self._field.release_words()
            self._ask()
        elif awaits_report:
            self._waiting_pick = suggestion

    def _ask(self) -> None:
        self._field.draw()
        asked = self._field.surroundings, self._field.text.is_reported
        if asked != self._asked:
            self._asked = asked
            self._writing.moved()

    def _show(self) -> None:
        if (shown := choices(self._writing.chips)) != self._shown:
            self._shown = shown
            self._program.show(shown)
