"""Another program's text field, as a `Writing` sees it."""

from collections.abc import Callable
from dataclasses import replace

import regex
from rapidfuzz.distance import Prefix

from wordpilot.desktop.partial import PartialField
from wordpilot.desktop.program import Program
from wordpilot.desktop.reports import ReportedText
from wordpilot.engine.text.context import last_chunk
from wordpilot.engine.text.edits import Edit, Surroundings
from wordpilot.engine.writing.field import Change

# It stands for letters that were never seen. To the engine it is a code in mid-sentence.
_UNSEEN = "x0"
_MOST_HELD = 120
_MARKS_AND_SPACE = regex.compile(r"(?r)\p{P}{0,3} ?\Z")
# A field that is begun so may want each key as it comes: a date, a card number, a mention.
_NO_WORD = regex.compile(r"[\s\d@#]")
_AFTER_A_WORD = regex.compile(r"[.,;:]? .*")


class RemoteField(PartialField):
    """The end of the text is `held` here while the program could not take it back.

    A program that `shows_held` text, as pre-edit, has the word that is being written held.
    Any other has only the space after a pick held, out of sight, until the next key.
    """

    def __init__(self, program: Program, changed: Callable[[Change], None]) -> None:
        super().__init__(changed)
        self.text = ReportedText()
        self.held = ""
        self.shows_held = False
        self.begins_word = True  # whether the known text does
        self._program = program
        self._drawn: str | None = ""
        self._has_held = self._holds_picks_space = False

    @property
    def surroundings(self) -> Surroundings:
        around = self.text.surroundings
        unseen = "" if self.begins_word or self.text.is_reported else _UNSEEN
        return replace(around, before=unseen + around.before + self.held)

    @property
    def is_lost(self) -> bool:
        """Tell whether the word at the cursor may have begun before the known text."""
        if self.begins_word or self.text.is_reported:
            return False
        return not any(map(str.isspace, self.text.before + self.held))

    @property
    def is_as_begun(self) -> bool:
        """Tell whether all that was held has been deleted again, and no more."""
        return self._has_held and not self.position

    @property
    def is_added_to_a_word(self) -> bool:
        """Tell whether the text was begun at a word's end, whose own space or mark may follow."""
        return not self.begins_word and bool(_AFTER_A_WORD.fullmatch(self.text.before))

    def can_apply(self, edit: Edit) -> bool:
        return self.text.is_sure_of(self._with_held(edit))

    def _try(self, edit: Edit) -> bool:
        if not self.text.is_sure_of(sent := self._with_held(edit)):
            return False
        if self.shows_held:
            self.held, self._has_held = sent.insert, True
            self._holds_picks_space &= self.held.endswith(" ")
        else:
            holds = edit.insert.endswith(" ") and not self.text.could_take_a_space_back
            self.held = " " if holds and sent.insert.endswith(" ") else ""
        self._make(replace(sent, insert=sent.insert.removesuffix(self.held)))
        return True

    def type(self, key: str) -> bool:
        """Add a key's plain text. Give False if the program is to get the key, and do that."""
        if self._takes(key):
            # Editors mishandle pre-edit that begins with a space, and no edit reaches that one now.
            if self.held == " " and key.isalnum():
                self.release()
            self.apply(Edit(0, key), is_own=True)
            if key.isspace() or len(self.held) > _MOST_HELD:
                self.release()
            return True
        # An apostrophe is most often the start of "'s", and the space could not be taken back.
        if key in "'\n" and not self.shows_held and self.held:
            self.apply(Edit(1, ""), is_own=True)
        self.release()
        self.follow(Edit(0, key))
        return False

    def follow(self, edit: Edit) -> None:
        """The program gets a key, and makes this edit itself."""
        self.text.apply(edit)
        self._report(edit, is_own=True)

    def release(self, keep: str = "") -> None:
        """Put the held text into the program, but for its end `keep`."""
        text, self.held = self.held.removesuffix(keep), keep
        self._holds_picks_space = False
        self._make(Edit(0, text))

    def release_words(self) -> None:
        """Hold only what the keys after a pick may change."""
        end = _MARKS_AND_SPACE.search(self.held)
        self.release(keep=end[0] if end else "")
        self._holds_picks_space = self.held.endswith(" ")

    def drop_picks_space(self) -> None:
        if self._holds_picks_space and self.shows_held and self.held:
            self.apply(Edit(1, ""), is_own=True)

    def let_go(self) -> None:
        """The program has put what it showed into its text by itself."""
        if self.shows_held:
            self.text.apply(Edit(0, self.held))
            self.held = ""

    def draw(self) -> None:
        if (shown := self.held if self.shows_held else "") != self._drawn:
            self._drawn = shown
            self._program.hold(shown)

    def _takes(self, key: str) -> bool:
        """A key that is given back could be overtaken, so none is once text has been held."""
        if not self.shows_held or key == "\n":
            return False
        word = last_chunk(self.text.before + key) or key
        return self._has_held or not (self.is_lost or _NO_WORD.match(word))

    def _with_held(self, edit: Edit) -> Edit:
        """Give what the edit, and the release of the held text, would do to the program's own."""
        edit = _narrowed(edit, self.surroundings.before)
        kept = len(self.held) - edit.delete_before
        return Edit(max(0, -kept), self.held[: max(0, kept)] + edit.insert, edit.delete_after)

    def _make(self, edit: Edit) -> None:
        if edit != Edit(0, ""):
            self._program.apply(edit)
            self.text.apply(edit)
            self._drawn = None if self._drawn else ""  # It takes the place of any pre-edit.


def _narrowed(edit: Edit, before: str) -> Edit:
    """Leave the letters alone that the edit would only put back. A completion deletes nothing."""
    same = Prefix.similarity(before[len(before) - edit.delete_before :], edit.insert)
    return Edit(edit.delete_before - same, edit.insert[same:], edit.delete_after)
