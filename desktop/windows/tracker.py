"""Match what a field shows to the keys that went to it.

The field says which characters were typed, so dead keys and layouts need no imitation. The keys
say that it was the writer who typed them, and whether more are still on their way.
"""

import unicodedata
from collections.abc import Callable

from wordpilot.desktop.windows.keys import Effect
from wordpilot.desktop.windows.sighting import edited
from wordpilot.engine.text.edits import Edit, Surroundings

# A key that has shown nothing for so long never will: it is a dead key, or the field is full.
_LOST_SECONDS = 0.5
# Where the keys may outnumber their characters, this much stillness shows that all have arrived.
_STILL_SECONDS = 0.1
# A program may be caught in the middle of a change; for longer, if the change is WordPilot's.
_MID_KEY_SECONDS, _MID_EDIT_SECONDS = 0.05, 0.5
_SAME_BEFORE, _SAME_AFTER = 200, 40
_ACCENTS = "^`'\"~´¨"


class Tracker:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.seen: Surroundings | None = None
        self._keys: list[Effect] = []  # that have not shown yet
        self._may_have_spare_keys = False
        self._stirred_at = clock()
        self._has_answered = False  # whether anything has shown since the last key
        self._strange_at: float | None = None
        self._before_edit: Surroundings | None = None  # until the edit shows

    @property
    def is_settled(self) -> bool:
        """Tell whether the field holds just what was seen, with nothing more on its way."""
        return not (self._keys or self._before_edit) and self._strange_at is None

    @property
    def is_typing(self) -> bool:
        return Effect.TEXT in self._keys

    @property
    def is_lost(self) -> bool:
        """Tell whether the field has shown something unexplained for too long."""
        patience = _MID_EDIT_SECONDS if self._before_edit else _MID_KEY_SECONDS
        return self._strange_at is not None and self._clock() - self._strange_at > patience

    def press(self, effect: Effect) -> None:
        self._keys.append(effect)
        self._stirred_at, self._has_answered = self._clock(), False

    def expect(self, edit: Edit) -> Surroundings:
        """Give the text that WordPilot's own `edit` will leave."""
        assert self.seen
        self._before_edit, self.seen = self.seen, edited(self.seen, edit)
        return self.seen

    def explain(self, text: Surroundings) -> Edit | None:
        """Give what the writer's keys have done since the last look; None if it was not they."""
        is_old = self._before_edit is not None and _is_same(self._before_edit, text)
        for count in range(len(self._keys) + 1 if self.seen and not is_old else 0):
            if edit := self._done_by(self._keys[:count], text):
                del self._keys[:count]
                self.seen, self._before_edit, self._strange_at = text, None, None
                if count:
                    self._stirred_at, self._has_answered = self._clock(), True
                    may_have = self._may_have_spare_keys or any(
                        map(_may_take_two_keys, edit.insert)
                    )
                    self._may_have_spare_keys = may_have and bool(self._keys)
                return edit
        if self._strange_at is None:
            self._strange_at = self._clock()
        return None

    def adopt(self, text: Surroundings) -> None:
        """Go on from a text that the keys do not explain. It may hold some of them already."""
        self.seen, self._before_edit, self._strange_at = text, None, None
        self._keys = [Effect.TEXT] * len(self._keys)
        self._may_have_spare_keys, self._stirred_at = bool(self._keys), self._clock()

    def write_off(self) -> bool:
        """Stop waiting for keys that are overdue. Give True if the last one has shown nothing."""
        is_exact = not self._may_have_spare_keys
        # Keys beyond the first few spare ones are those of a program that has stalled.
        is_brief = not is_exact and len(self._keys) <= 2
        if self._clock() - self._stirred_at < (_STILL_SECONDS if is_brief else _LOST_SECONDS):
            return False
        keys, self._keys, self._may_have_spare_keys = self._keys, [], False
        return is_exact and bool(keys) and not self._has_answered

    def _done_by(self, keys: list[Effect], text: Surroundings) -> Edit | None:
        assert self.seen
        deleted, typed = 0, list[Effect]()
        for key in keys:
            if key is not Effect.BACKSPACE:
                typed.append(key)
            elif typed:
                typed.pop()
            else:
                deleted += 1
        if deleted > len(self.seen.before) or len(typed) > len(text.before):
            return None
        edit = Edit(deleted, text.before[len(text.before) - len(typed) :])
        breaks = [each == "\n" for each in edit.insert]
        fits = breaks == [key is Effect.ENTER for key in typed]
        expected = edited(self.seen, edit) if keys else self.seen
        return edit if fits and _is_same(expected, text) else None


def _is_same(one: Surroundings, other: Surroundings) -> bool:
    # An empty editor in a browser holds a line break, which goes at the first key.
    return (
        one.before[-_SAME_BEFORE:] == other.before[-_SAME_BEFORE:]
        and one.after[:_SAME_AFTER].rstrip() == other.after[:_SAME_AFTER].rstrip()
        and one.has_selection == other.has_selection
    )


def _may_take_two_keys(character: str) -> bool:
    return (
        character in _ACCENTS or character > "\uffff" or bool(unicodedata.decomposition(character))
    )
