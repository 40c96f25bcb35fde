"""Tell a word that the writer is typing in front of from one that they went back into."""

import regex

from wordpilot.engine.text.words import APOSTROPHES, HYPHENS

_AHEAD = regex.compile(rf"[\w{APOSTROPHES}\{HYPHENS}]*")
_BEHIND = regex.compile(rf"(?r)(?:\w+[{APOSTROPHES}]?)*")

# So much of the text after a word tells it from the same word elsewhere.
_CONTEXT = 30


class WordFront:
    """Follows the cursor. It counts from the end of the text, which typing leaves alone."""

    def __init__(self) -> None:
        self._fronts: set[int] = set()
        self._place, self._word = (0, 0), ""
        # The last word that was typed in front of, with what was typed; and its own length.
        self._joined = "", 0

    def follow(self, before: str, after: str, position: int, length: int) -> int | None:
        """Give how far into `after` such a word begins, if one does.

        `position` is the end of the selection, and `before` runs up to there.
        """
        behind, ahead = (_BEHIND.match(before) or [""])[0], (_AHEAD.match(after) or [""])[0]
        here = length - position
        self._fronts = {front for front in self._fronts if 0 <= here - front < len(ahead)}
        joined = behind + after[: len(ahead) + _CONTEXT]
        if joined == self._joined[0] and self._joined[1] <= len(ahead):
            self._fronts.add(here - len(ahead) + self._joined[1])  # The cursor has come back.
        if ((position, length), behind + ahead) != (self._place, self._word):
            # To delete a word's first letters is to go into it.
            is_cut = length < self._place[1] and self._word[1:].endswith(ahead)
            if ahead and not (behind or is_cut):
                self._fronts.add(here)
            self._place, self._word = (position, length), behind + ahead
        if not self._fronts:
            return None
        distance = here - max(self._fronts)
        if behind:
            self._joined = joined, len(ahead) - distance
        return distance
