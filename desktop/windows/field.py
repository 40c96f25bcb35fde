"""Another program's field, as a `Writing` sees it."""

from collections.abc import Callable
from dataclasses import replace

import regex
from rapidfuzz.distance import Prefix

from wordpilot.desktop.partial import PartialField
from wordpilot.desktop.windows.sighting import edited
from wordpilot.engine.text.context import typed_word, window_start
from wordpilot.engine.text.edits import Edit, Surroundings
from wordpilot.engine.writing.field import Change

# Programs disagree on how many keys delete these: line breaks, pictures, emoji and accents.
_UNSURE_BEFORE = regex.compile(r"[\p{Cc}\p{Script=Inherited}\ufffc\U00010000-\U0010ffff]")
_UNSURE_AFTER = regex.compile(rf"\p{{M}}|{_UNSURE_BEFORE.pattern}")


class MendedField(PartialField):
    """Keys reach the program first. The `Writing` hears of them later, and may want another result.

    So there are two texts: the one that is wanted, and the one that the program has.
    """

    def __init__(self, text: Surroundings, changed: Callable[[Change], None]) -> None:
        super().__init__(changed)
        self._wanted = self._actual = text
        self._written = 0  # how much of the text before the cursor is new

    @property
    def surroundings(self) -> Surroundings:
        word_is_new = self._written >= len(typed_word(self._wanted.before) or "")
        return replace(self._wanted, next_word=0 if word_is_new else None)

    @property
    def needs_mend(self) -> bool:
        return self._wanted != self._actual

    def follow(self, edit: Edit) -> None:
        """A key's own edit is wanted as it is."""
        self._try(edit)
        self._report(edit, is_own=True)

    def program_made(self, edit: Edit, seen: Surroundings) -> None:
        """The program has made `edit`, and now shows `seen`."""
        self._actual = edited(self._actual, edit)
        if not self.needs_mend:
            before = max(self._wanted.before, seen.before, key=len)
            self._wanted = Surroundings(before[window_start(len(before)) :], seen.after)
            self._actual = self._wanted

    def mend(self) -> Edit | None:
        """Give the least that makes the program's text the wanted one, if it is safe to do."""
        wanted, actual = self._wanted, self._actual
        same = Prefix.similarity(wanted.before, actual.before)
        gone, gone_after = actual.before[same:], actual.after.removesuffix(wanted.after)
        if _UNSURE_BEFORE.search(gone) or _UNSURE_AFTER.search(gone_after):
            return None
        return Edit(len(gone), wanted.before[same:], len(gone_after))

    def _try(self, edit: Edit) -> bool:
        self._wanted = edited(self._wanted, edit)
        self._written = max(0, self._written - edit.delete_before) + len(edit.insert)
        return True
