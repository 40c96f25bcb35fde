"""Have the engine learn what the writer types and picks, as it ends up in the text.

Text stays open after it is learned: if the writer changes it, its lesson is changed too. Once it
is copied, cleared or far behind, it is settled, and what it taught stays.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce

from wordpilot.engine.language.english import ENGLISH
from wordpilot.engine.language.packs import pack_for
from wordpilot.engine.service.advisor import Advisor, Lesson
from wordpilot.engine.text.context import last_chunk
from wordpilot.engine.text.words import WORD, ends_sentence
from wordpilot.engine.writing import own_text
from wordpilot.engine.writing.field import Change, Field, Span
from wordpilot.engine.writing.own_text import Spans

# In characters. Past this, the half that is furthest from the cursor is settled.
_MOST_OPEN = 8000
_CHUNK = re.compile(r"\S+")


@dataclass(frozen=True, slots=True)
class _Correction:
    word: str  # as the writer had it
    start: int
    step: int  # in the field's undo history, before the correction
    is_undone: bool = False


class Learner:
    def __init__(self, field: Field, advisor: Advisor, fewest_words: int = 1) -> None:
        self._field, self._advisor, self._fewest_words = field, advisor, fewest_words
        self.language = ENGLISH.tag  # at the cursor; it tells which full stops end a sentence
        self._step = 0
        self._typed_to: int | None = None  # the end of the last change, unless that was a pick
        self._wrong: Spans = ()  # real words that are marked as mistakes
        self.forget()

    def forget(self) -> None:
        """Leave what was learned as it is, and learn no more of the present text."""
        self._spans: Spans = ()
        self._taught = ""
        self._history: dict[int, Spans] = {self._step: ()}
        self._correction: _Correction | None = None

    def follow(self, change: Change, step: int) -> None:
        """`step` counts the changes that Undo could take back."""
        if self._taught and self._replaces_everything(change):
            self.forget()  # The writer is done with that text, and did write it.
        self._follow_wrong(change)
        if self._spans or change.is_own:
            self._spans = own_text.changed(self._spans, change)
        self._typed_to = change.start + change.added
        while self._history and next(reversed(self._history)) > step:
            self._history.popitem()  # What was undone cannot be redone now.
        self._step, self._history[step] = step, self._spans
        if self._correction and self._correction.is_undone:
            self._decline(self._correction, change)
        if sum(end - start for start, end in self._spans) > _MOST_OPEN:
            self._settle_furthest()

    def rewind(self, change: Change, step: int) -> None:
        """Follow Undo or Redo, which bring the writer's own text back as their own."""
        known = self._history.get(step)
        self._follow_wrong(change)
        self._spans = own_text.changed(self._spans, change) if known is None else known
        self._step, self._typed_to = step, change.start + change.added
        if correction := self._correction:
            self._correction = replace(correction, is_undone=step == correction.step)

    def expect_correction(self, word: str, start: int) -> None:
        """The next change corrects `word`. The writer may yet decline that."""
        self._correction = _Correction(word, start, self._step)

    def withhold(self, wrong: Iterable[Span], checked: Iterable[Span]) -> None:
        """Leave the `wrong` words out of lessons. The `checked` sentences have no others."""
        others = reduce(own_text.without, checked, self._wrong)
        own = (s for s in {*others, *wrong} if own_text.without(self._spans, s) != self._spans)
        earlier, self._wrong = self._wrong, tuple(sorted(own))
        if self._taught and self._wrong != earlier:
            self.learn_sentences()

    def end_word(self) -> None:
        """The last change was a pick, so its word is whole."""
        self._typed_to = None

    def learn_sentences(self) -> None:
        """Learn all but the sentence that is being written; in mid-text, all but the word."""
        around = self._field.surroundings
        is_last = around.is_at_line_end
        self._teach(
            _unfinished_sentence(around.before, self._abbreviations)
            if is_last
            else self._half_typed()
        )

    def learn_all(self) -> None:
        self._teach("")

    def learn_whole_words(self) -> None:
        """Call this last. A word that may be half typed counts only as its sentence's end."""
        word = self._half_typed() if self._field.surroundings.is_at_line_end else ""
        self._teach(word, uncut=self._lesson(self._spans) if word else "")

    @property
    def _abbreviations(self) -> frozenset[str]:
        return pack_for(self.language).abbreviations

    def _teach(self, but: str, uncut: str = "") -> None:
        """Learn the open text, except for `but`, which ends at the cursor."""
        if not (self._spans or self._taught):
            return
        cursor = self._field.position
        spans = own_text.without(self._spans, (cursor - self._field.units(but), cursor))
        text = self._lesson(spans)
        if sum(len(self._field.read(*span).split()) for span in spans) < self._fewest_words:
            text = ""
        if text != self._taught or (text and uncut):
            self._advisor.learn(Lesson(text, self._taught, uncut=uncut if text else ""))
            self._taught = text

    def _lesson(self, spans: Spans) -> str:
        return own_text.lesson(
            self._field, reduce(own_text.without, self._wrong, spans), self._abbreviations
        )

    def _follow_wrong(self, change: Change) -> None:
        if self._wrong:
            self._wrong = own_text.changed(self._wrong, replace(change, is_own=False))

    def _half_typed(self) -> str:
        before = self._field.surroundings.before
        word = last_chunk(before)
        is_signature = word.istitle() and before.removesuffix(word).rstrip(" ").endswith(
            (",", "\n")
        )
        is_whole = is_signature or word.endswith((".", "!", "?"))
        return word if self._typed_to == self._field.position and not is_whole else ""

    def _replaces_everything(self, change: Change) -> bool:
        """Tell whether one stroke took the whole text, as the last of many Backspaces does not."""
        if 2 * change.removed < len(self._taught):
            return False
        end = change.start + change.added
        return not self._field.read(change.start - 1, change.start) + self._field.read(end, end + 1)

    def _decline(self, correction: _Correction, change: Change) -> None:
        """The writer has undone a correction. If they go on and leave the word, it was right."""
        self._correction = None
        end = correction.start + self._field.units(correction.word)
        written = WORD.match(self._field.read(correction.start, end + 2))
        goes_on = change.is_own and not change.removed and change.start >= end
        if goes_on and written and written[0] == correction.word:
            self._advisor.learn(Lesson(declined=correction.word))

    def _settle_furthest(self) -> None:
        cursor, reach = self._field.position, _MOST_OPEN // 4
        behind = self._field.read(cursor - reach, cursor)
        ahead = self._field.read(cursor, cursor + reach)
        # Both cuts fall between sentences, or failing that between words.
        behind = behind[_first_break(behind, self._abbreviations) :]
        ahead = ahead.removesuffix(_unfinished_sentence(ahead, self._abbreviations))
        near: Span = cursor - self._field.units(behind), cursor + self._field.units(ahead)
        kept = own_text.split(own_text.split(self._spans, near[0])[1], near[1])[0]
        self._spans = own_text.without(self._spans, near)
        self.learn_all()
        self.forget()
        self._spans = self._history[self._step] = kept


def _unfinished_sentence(before: str, abbreviations: frozenset[str]) -> str:
    line = before.rpartition("\n")[2]
    # A full stop with no space after it may be the middle of an address.
    ends = (
        c.end() for c in reversed([*_CHUNK.finditer(line)]) if ends_sentence(c[0], abbreviations)
    )
    return line[next((end for end in ends if end < len(line)), 0) :]


def _first_break(text: str, abbreviations: frozenset[str]) -> int:
    chunks = list(_CHUNK.finditer(text))[:-1]
    ends = (
        chunk
        for chunk in chunks
        if ends_sentence(chunk[0], abbreviations) or text[chunk.end()] == "\n"
    )
    return next(ends, chunks[0]).end() if chunks else 0
