"""One writer's keys in other programs: what is offered, what a pick does, and what is learned."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from rapidfuzz.distance import Prefix

from wordpilot.engine.inputmethod.field import Field
from wordpilot.engine.personal.written import MARGIN, own_words, unfinished_word
from wordpilot.engine.suggestion import Kind, Suggestion
from wordpilot.engine.text import edits
from wordpilot.engine.text.context import last_chunk, typed_word
from wordpilot.engine.text.edits import Edit, Surroundings
from wordpilot.engine.text.slots import keep_places
from wordpilot.engine.text.words import characters, ends_sentence, fold

# What a program says this soon after a key is taken for its answer to that key.
_ECHO_SECONDS = 0.15
# A long paragraph is learned in parts of about this many characters.
_MOST_UNLEARNED = 2000
_LONGEST_CONTRACTION = len("'ll")


class Program(Protocol):
    """The program that is typed into, as a platform's front end reaches it."""

    def apply(self, edit: Edit) -> None: ...

    def show(self, words: Sequence[str], hint: str) -> None:
        """Show the words at the cursor, "" for an empty place; or hide them, if there are none."""


class Advisor(Protocol):
    """The engine. Neither call may wait for it."""

    def request(
        self, text: str, count: int, answer: Callable[[list[Suggestion]], None]
    ) -> None: ...

    def learn(self, text: str) -> None: ...


class Caret(NamedTuple):
    """In pixels. A selection may give it a width."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Options:
    count: int = 3
    letters_to_wait: int = 0
    adds_spaces: bool = True
    learns: bool = False


class Session:
    """A method that takes a key gives True if it used the key up. Otherwise the program gets it."""

    def __init__(
        self, program: Program, advisor: Advisor, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.options = Options()
        self._program, self._advisor, self._clock = program, advisor, clock
        self._shown: list[Suggestion | None] = []
        self._hint = ""
        self._edited_at = float("-inf")
        self._caret = Caret(0, 0, 0, 0)
        self._unmoved = 0  # characters added or deleted since the caret last moved
        self.forget()

    @property
    def is_showing(self) -> bool:
        return any(self._shown) or bool(self._hint)

    def forget(self) -> None:
        """Drop all that is known of the field, and learn none of it."""
        self._field = Field()
        self._since_pick: str | None = None  # what was typed after a pick, while that matters
        # Where a space could not be taken back for a comma, it waits for the next key.
        self._owed = ""
        self._waiting_pick: Suggestion | None = None
        self._asked: tuple[str, bool] | None = None
        self._offered_at = ""
        self._show([], "")

    def leave(self) -> None:
        """The cursor or the focus has moved, or a key has done who knows what."""
        self._learn(but="" if self._owed else unfinished_word(self._field.before))
        self.forget()

    def type(self, text: str) -> bool:
        """Follow a key that types `text`. Enter types a line break."""
        used = self._type_after_pick(text)
        if not used:
            self._note(Edit(0, text))
        is_long = self._field.written > _MOST_UNLEARNED and text.isspace()
        if text == "\n" or (is_long and ends_sentence(last_chunk(self._field.before.rstrip()))):
            self._learn()
        self._ask()
        return used

    def backspace(self) -> bool:
        owed, self._since_pick, self._owed = self._owed, None, ""
        if not owed:
            self._note(Edit(max(1, edits.backspace(self._field.before).delete_before), ""))
        self._ask()
        return bool(owed)

    def paste(self) -> None:
        if self._owed:
            self._make(Edit(0, self._owed))
        self.leave()

    def pick(self, index: int) -> bool:
        # Beside a hint, too, a writer presses F1 by habit. It must not open the program's help.
        if not self.is_showing or index >= len(self._shown):
            return False
        self._pick(self._shown[index])
        return True

    def report(self, *readings: Surroundings) -> None:
        """The program has told its text. With no `readings`, some of it is selected."""
        if not self._field.report(*readings):
            self.leave()
        elif waiting := self._waiting_pick:
            self._pick(waiting)
        else:
            self._ask()

    def end_reports(self) -> None:
        """The program will tell its text no more. Firefox stops at the first pick."""
        self._field.end_reports()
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
        if not (self._field.is_reported or self._is_echo() or is_explained):
            self.leave()

    @property
    def _surroundings(self) -> Surroundings:
        around = self._field.surroundings
        return replace(around, before=around.before + self._owed)

    def _is_echo(self) -> bool:
        return self._clock() - self._edited_at < _ECHO_SECONDS

    def _note(self, edit: Edit) -> None:
        self._field.apply(edit)
        self._edited_at = self._clock()
        self._unmoved += edit.delete_before + len(edit.insert)
        self._waiting_pick = None

    def _make(self, edit: Edit) -> None:
        self._program.apply(edit)
        self._note(edit)

    def _pick(self, suggestion: Suggestion | None) -> None:
        field, around = self._field, self._surroundings
        self._waiting_pick = None
        if not suggestion or not edits.still_fits(suggestion.text, self._offered_at, around.before):
            return
        spaced = self.options.adds_spaces
        edit = _narrowed(edits.pick(suggestion.text, around, spaced=spaced), around.before)
        is_sure = field.is_sure_of(edit)
        # Nor may a pick overtake a letter that is still on its way into the text.
        if field.awaits_report and (self._is_echo() or not is_sure):
            self._waiting_pick = suggestion
        if self._waiting_pick or not is_sure:
            return
        if suggestion.kind is Kind.SNIPPET:
            self._learn(but=typed_word(around.before) or "")
        insert, self._owed = self._owed + edit.insert, ""
        if not field.could_take_a_space_back and insert.endswith(" "):
            insert, self._owed = insert[:-1], " "
        self._make(replace(edit, insert=insert))
        if suggestion.kind is Kind.SNIPPET:
            field.written = 0
        self._since_pick = "" if spaced else None
        self._ask()

    def _type_after_pick(self, key: str) -> bool:
        before, since, owed = self._surroundings.before, self._since_pick, self._owed
        self._since_pick, self._owed = None, ""
        if since is None or not (picked := before.removesuffix(since)):
            return False
        edit = edits.key_after_pick(key, picked, since)
        if edit is None:
            # An apostrophe is most often the start of "'s", and the space could not be taken back.
            if owed and key != "'":
                self._make(Edit(0, owed))
            self._since_pick = since + key if len(since) < _LONGEST_CONTRACTION else None
            return False
        if owed and edit.insert == key + owed:
            self._make(Edit(0, key))
            self._owed = owed
        elif owed or not self._field.is_sure_of(edit):
            return False
        elif key == "\n":
            # Enter may send a message, so the program must get the key itself.
            self._make(replace(edit, insert=edit.insert.removesuffix(key)))
            return False
        elif edit.insert:
            self._make(edit)
        self._since_pick = "" if edits.pick_still_matters(edit, key) else None
        return True

    def _ask(self) -> None:
        around = self._surroundings
        asked = around.before, self._field.is_reported
        if asked == self._asked:
            return
        self._asked = asked
        typed = typed_word(around.before, around.after)
        # After Enter the field may be gone, and the F-keys are the program's again.
        is_line_start = around.before[-1:] in ("", "\n")
        if typed is None or is_line_start or len(characters(typed)) < self.options.letters_to_wait:
            self._show([], "")
            return

        def answer(suggestions: list[Suggestion]) -> None:
            if asked is self._asked:
                self._offer(suggestions, typed)

        self._advisor.request(around.before, self.options.count, answer)

    def _offer(self, suggestions: list[Suggestion], typed: str) -> None:
        hint = ""
        if not self._field.is_reported:
            best = suggestions[0] if suggestions else None
            if best and best.kind is Kind.CORRECTION:
                hint = f"Spelling: {best.text}"
            continued = (_continued(each, typed) for each in suggestions)
            suggestions = list(dict.fromkeys(filter(None, continued)))
        before = self._surroundings.before
        stays = self._shown and edits.same_word(self._offered_at, before)
        self._offered_at = before
        places = self._shown if stays else [None] * self.options.count
        self._show(keep_places(places, suggestions), hint)

    def _show(self, shown: list[Suggestion | None], hint: str) -> None:
        words = [each.text if each else "" for each in shown] if any(shown) else []
        was_showing = self.is_showing
        is_new = (shown, hint) != (self._shown, self._hint)
        self._shown, self._hint = shown, hint
        if is_new and (self.is_showing or was_showing):
            self._program.show(words, hint)

    def _learn(self, but: str = "") -> None:
        field = self._field
        written, field.written = min(field.written, len(field.before)), 0
        text = field.before[max(0, len(field.before) - written - MARGIN) :]
        start, end = len(text) - written, len(text) - len(but)
        # A lone word may be a password in a field that is not marked as one.
        if self.options.learns and len(text[start:end].split()) > 1:
            self._advisor.learn(own_words(text[:end], [(start, end)]))


def _narrowed(edit: Edit, before: str) -> Edit:
    """Leave the letters alone that the edit would only put back. A completion deletes nothing."""
    same = Prefix.similarity(before[len(before) - edit.delete_before :], edit.insert)
    return Edit(edit.delete_before - same, edit.insert[same:], edit.delete_after)


def _continued(suggestion: Suggestion, typed: str) -> Suggestion | None:
    """Give the suggestion with the typed letters as they are; None if it needs them gone."""
    head, rest = suggestion.text[: len(typed)], suggestion.text[len(typed) :]
    fits = rest and fold(head) == fold(typed) and suggestion.kind is not Kind.SNIPPET
    return Suggestion(typed + rest) if fits else None
