"""Automatic capitals, and correction of sure slips as a word ends.

Each key is decided at once, from the text alone, so the speed of typing changes nothing. A word
that turns out to be part of an address or a code gets back the letters that were typed.
"""

import re
from dataclasses import dataclass, replace

from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.case import starts_sentence
from wordpilot.engine.text.context import last_chunk, typed_word
from wordpilot.engine.text.edits import CLOSERS, Edit
from wordpilot.engine.text.words import LONGEST_WORD, SENTENCE_START, WORD, fold, tokenize
from wordpilot.engine.writing.field import Change, Field
from wordpilot.engine.writing.sure_slips import sure_correction

_OPENERS = "\"'“‘„«([¿¡"
_ENDS = "".join(CLOSERS) + '"»'
_LOOK_BACK = 300
# A sentence may well go on after 'incl.', '5 p.m.' and '"Why?"'.
_LAST_STOP = re.compile(r"""(?:([\w.]*)\.|[!?]["'”’»)\]]+)[^\S\n]+\Z""")
# A word that is so short and rare is taken for an abbreviation, unless it looks misspelled.
_SHORT, _RARE = 4, 1e-6
# In characters: a mend that is this far behind the cursor is given up.
_REACH = 200


@dataclass(frozen=True, slots=True)
class _Mend:
    start: int
    old: str
    new: str


class Autocorrect:
    def __init__(self, field: Field, *, is_whole: bool) -> None:
        """A field that `is_whole` shows all of its text, and can always be edited and undone."""
        self._field, self._is_whole = field, is_whole
        self._typed_to: int | None = None
        self._made: _Mend | None = None  # in the last word: as it was typed, and as it stands
        self._last: _Mend | None = None  # the last correction
        self._is_fresh = False  # whether nothing has changed since
        self._declined: _Mend | None = None
        self._kept: set[str] = set()  # slips that the writer took back and then left standing
        self._waiting: list[_Mend] = []

    def changed(self, change: Change, *, by_undo: bool) -> None:
        is_paste = change.added and not (change.is_own or by_undo)
        self._typed_to = None if is_paste else change.start + change.added
        self._is_fresh = False
        if by_undo and (last := self._last) and self._stands(last.start, last.old):
            self._decline(last)

    def type(self, key: str, profile: Profile, *, capitals: bool, slips: bool) -> bool:
        """Give True if the key is used up."""
        field, around = self._field, self._field.surroundings
        chunk = last_chunk(around.before)
        opening = len(chunk) - len(shown := chunk.lstrip(_OPENERS))
        start = field.position - field.units(shown)
        if len(chunk) > LONGEST_WORD or (shown and self._typed_to != field.position):
            return False
        self._waiting = [mend for mend in self._waiting if mend.start < start]
        self._made = self._made if shown else None
        typed = self._as_typed(start, shown)
        if self._is_declined(start, typed + key):
            return False
        before = around.before[-_LOOK_BACK : -len(chunk) or None]
        is_finished = not (around.after[:1].isalnum() and around.next_word != 0)
        wanted = self._tidied(
            typed + key,
            before + chunk[:opening],
            profile,
            capitals=capitals and (not shown or typed[0] != shown[0]),
            slips=slips and is_finished,
        )
        if wanted == shown + key:
            return False
        return self._replace(_Mend(start, shown + key, wanted), typed + key)

    def take_back(self) -> bool:
        """Act on Backspace: give True if it restored what the last key had changed."""
        last, field = self._last, self._field
        if not (last and self._is_fresh and field.position == self._typed_to):
            return False
        self._decline(last)
        return self._apply(_Mend(last.start, last.new, last.old))

    def catch_up(self) -> None:
        """Make a mend that had to wait until the field had shown its text."""
        while self._waiting:
            mend = self._waiting[-1]
            is_near = self._field.position - mend.start < _REACH
            if is_near and self._stands(mend.start, mend.old):
                is_last = self._field.position == mend.start + self._field.units(mend.old)
                if not self._apply(mend):
                    return
                self._last, self._is_fresh = mend, is_last
                if (made := self._made) and made.start > mend.start:
                    self._made = replace(made, start=made.start + len(mend.new) - len(mend.old))
            self._waiting.pop()

    def forget(self) -> None:
        self._made = self._last = self._declined = None
        self._kept, self._waiting = set(), []

    def _decline(self, mend: _Mend) -> None:
        self._made, self._last, self._declined = None, None, mend

    def _tidied(
        self, typed: str, before: str, profile: Profile, *, capitals: bool, slips: bool
    ) -> str:
        """Give what should stand for a word and the keys after it."""
        body = _body(typed)
        is_over = body != typed
        if not body[:1].isalpha() or _is_code(body) or typed_word(typed.strip()) is None:
            return typed
        lexicon = profile.lexicon_at(before)
        is_first = self._begins_sentence(before.rstrip(_OPENERS), lexicon)
        word = body
        # A letter before a bracket, or alone before a full stop, numbers a list.
        is_label = len(body) == 1 and (typed[1:2] in ")]" or (is_first and typed[1:2] == "."))
        is_name = body[0].isupper()
        may_mend = slips and is_over and WORD.fullmatch(body) and fold(body) not in self._kept
        if may_mend and not is_label and (is_first or not is_name):
            word = sure_correction(body, before, profile, may_be_name=is_name) or body
        if capitals and is_first and not (is_over and is_label):
            word = lexicon.pack.case.with_capital(word[0]) + word[1:]
        return word + typed[len(body) :]

    def _begins_sentence(self, before: str, lexicon: Lexicon) -> bool:
        pack = lexicon.pack
        if not self._is_whole:
            # Another program's line may be a command, or go on from text that it has not shown.
            before = before.rpartition("\n")[2]
        tokens = [SENTENCE_START] * self._is_whole + tokenize(before, pack.abbreviations)
        if not starts_sentence(tokens, len(tokens)):
            return False
        if not (stop := _LAST_STOP.search(before)):
            return True
        if (word := stop[1]) is None:
            return False
        is_dotted = "." in word and all(len(part) <= 2 for part in word.split("."))
        is_short_and_rare = (
            word.islower() and len(word) <= _SHORT and lexicon.frequency(word) < _RARE
        )
        return not (
            (is_dotted and word[-1:].isalpha())
            or word.lower().lstrip("0123456789") in pack.closing_abbreviations
            or (is_short_and_rare and not lexicon.is_misspelled(word))
        )

    def _as_typed(self, start: int, shown: str) -> str:
        made = self._made
        if made and made.start == start and shown.startswith(made.new):
            return made.old + shown[len(made.new) :]
        return shown

    def _is_declined(self, start: int, typed: str) -> bool:
        if not (declined := self._declined):
            return False
        word = fold(_body(declined.old))
        if declined.start == start:
            return fold(typed).startswith(word)
        self._declined = None
        if len(word) > 1 and self._stands(declined.start, declined.old):
            self._kept.add(word)
        return False

    def _replace(self, mend: _Mend, typed: str) -> bool:
        field, key = self._field, mend.old[-1]
        if self._is_whole:
            # The key is a step of its own, so that Undo takes only the correction.
            is_used = field.apply(Edit(0, key), is_own=True) and self._apply(mend)
        else:
            is_used = field.apply(Edit(len(mend.old) - 1, mend.new), is_own=True)
            if not is_used:
                self._waiting.append(mend)
        self._made = None if typed == mend.new else _Mend(mend.start, typed, mend.new)
        self._last, self._is_fresh = self._made and mend, is_used
        return is_used

    def _apply(self, mend: _Mend) -> bool:
        written = self._field.read(mend.start, self._field.position)
        edit = Edit(len(written), mend.new + written[len(mend.old) :])
        return written.startswith(mend.old) and self._field.apply(edit, is_own=True)

    def _stands(self, start: int, text: str) -> bool:
        return self._field.read(start, start + self._field.units(text)) == text


def _body(typed: str) -> str:
    return typed.rstrip().rstrip(_ENDS)


def _is_code(word: str) -> bool:
    """Tell "iPhone" and "sort(x)" from a plain word."""
    return word[1:] != word[1:].lower() or any(sign in word for sign in "([{<=")
